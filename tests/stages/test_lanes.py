import threading

from blogmap.stages.run import BUSY_TASKS
from tests.neighbours import healths, opml, rss


def test_silent_hosts_hold_up_no_others(user, web):
    """None answers until all have been asked, and they are more than may be busy at once."""
    urls = [f"http://host{n}.example/feed" for n in range(BUSY_TASKS + 20)]
    everyone = threading.Barrier(len(urls), timeout=25)
    web.instead = lambda hit: everyone.wait() >= 0 and rss(hit.url)
    user.crawl("feeds", opml=opml(user, *urls))
    assert set(healths(user).values()) == {"ok"}

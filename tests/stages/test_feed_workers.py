from blogmap.stages.feed_workers import SMALL_FEED
from tests.neighbours import healths, merged_links, opml, rss
from tests.web import Reply


def large(site, count=400):
    feed = rss(site, *(f"{site}2020/01/post-{n}/" for n in range(count)))
    assert len(feed.body) > SMALL_FEED
    return feed


def test_large_feeds_are_read_apart_and_their_refusals_come_back(user, web):
    urls = [f"http://{name}.example/feed" for name in "abc"]
    web[urls[0]], web[urls[1]] = large("http://a.example/"), "<p>No feed." * 9000
    web[urls[2]] = Reply('<!DOCTYPE rss [<!ENTITY a "b">]>' + large("http://c.example/").body)
    user.crawl("feeds", opml=opml(user, *urls))
    assert len(merged_links(user)) == 400
    reasons = [row["reason"] for row in user.rows("subscriptions.csv")]
    assert ["not a feed" in reasons[1], "declares XML entities" in reasons[2]] == [True, True]


def test_a_feed_that_takes_too_long_to_read_fails_alone(user, web):
    urls = ["http://slow.example/feed", "http://small.example/feed"]
    web[urls[0]], web[urls[1]] = large("http://slow.example/", 20_000), rss("http://small.example/")
    user.crawl("feeds", "-sBLOGMAP_PARSE_TIMEOUT=0.01", opml=opml(user, *urls))
    assert list(healths(user).values()) == ["failing", "ok"]
    assert "the limit" in user.rows("subscriptions.csv")[0]["reason"]

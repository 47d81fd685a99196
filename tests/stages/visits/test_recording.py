"""What later visits make of what earlier ones found."""

import threading
import time

import pytest

from blogmap.dates import DAY
from blogmap.feeds.state import FeedState
from blogmap.items.observations import Visit
from blogmap.replies.verdicts import PARKED, refusal, stand_in
from blogmap.stages.visits.visit_recording import Outcome, replaces
from blogmap.stages.visits.wanted import is_due, set_next_visit
from tests.neighbours import advertising, blog, days_pass, feeds_in, my_posts, rss, statuses
from tests.stages.visits.checking import asked_of, check
from tests.web import Reply, redirect

NOW = 1000 * DAY
NOTICE = "<title>メンテナンス中</title><p>しばらくお待ちください</p>"
MENU = '<a href="/a/">Eins</a> <a href="/b/">Zwei</a> <a href="/c/">Drei</a>'
UNREACHABLE = ("unreachable", "")


def visit(**details):
    return Visit("a.example", "http://a.example/a-post", NOW, **details)


def failed(finding, days):
    return Outcome(visit(failure=finding.reason, failing_since=NOW - days * DAY), finding=finding)


@pytest.mark.parametrize(
    ("before", "outcome", "wanted"),
    [
        (visit(feed_url="a"), failed(refusal("503"), 400), False),
        (visit(feed_url="a"), failed(stand_in("alike"), 60), False),
        (visit(feed_url="a"), failed(stand_in("alike"), 90), True),
        (visit(feed_url="a"), failed(PARKED, 0), True),
        (visit(feed_url="a"), Outcome(visit()), False),
        (visit(feed_url="a"), Outcome(visit(feed_url="b"), is_unsure=True), False),
        (visit(feed_url="a"), Outcome(visit(feed_url="b")), True),
        (visit(feed_url="a"), Outcome(visit(landed="b"), is_unsure=True), False),
        (visit(landed="a"), failed(refusal("503"), 400), False),
        (visit(landed="a"), Outcome(visit(), is_unsure=True), False),
        (visit(landed="a"), Outcome(visit()), True),
        (visit(), failed(refusal("503"), 20), False),
        (visit(), failed(refusal("503"), 40), True),
    ],
)
def test_only_an_answer_or_a_lasting_absence_replaces(before, outcome, wanted):
    state = FeedState("a", failure="it answers 503", status=503) if before.feed_url else None
    assert replaces(outcome, before, state) == wanted


@pytest.mark.parametrize(
    ("details", "failing_for", "wait"),
    [
        ({}, 0, 30),
        ({"landed": "b"}, 0, 180),
        *(({"failure": "503"}, *days) for days in ((0, 0), (8, 8), (400, 90))),
    ],
)
def test_the_days_until_the_next_visit(details, failing_for, wait):
    latest = visit(**details)
    set_next_visit(latest, visit(failing_since=NOW - failing_for * DAY), is_unsure=False)
    assert round((latest.due - NOW) / DAY) == wait


def test_a_tags_feed_that_an_earlier_version_took_is_looked_at_again():
    found = (visit(feed_url=f"http://a.example/{path}", post_survives=True) for path in ("rss", "tag/a/rss"))
    assert [is_due(earlier, None, "", NOW) for earlier in found] == [False, True]


def test_a_bad_day_at_the_first_visit_is_asked_again_on_the_next_run(user, web):
    bad_days = {
        "notice": lambda hit: NOTICE,
        "themed": lambda hit: f"<title>Wartung</title>{MENU}<p>Bald zurück. {time.time()}</p>",
        "redirect": lambda hit: NOTICE if hit.url.endswith("/pause.html") else redirect("/pause.html", 302),
        "status": lambda hit: redirect("http://pause.status.example/", 302),
        "placeholder": lambda hit: NOTICE if hit.url.count("/") == 3 and hit.url.endswith("/") else None,
        "busy": lambda hit: None if "robots" in hit.url else Reply(status=503),
        "parked": lambda hit: "<p>This domain is for sale.</p>",
        "feed": lambda hit: Reply(status=503) if "feed/" in hit.url else advertising("/feed/"),
    }
    web.sites |= {f"{name}.example": site for name, site in bad_days.items()}
    web["http://pause.status.example/"] = NOTICE
    links = {name: f"http://{name}.example/2020/01/a-post/" for name in bad_days}
    wanted = dict.fromkeys(links.values(), UNREACHABLE) | {
        blog(web, "http://fine.example/"): ("new", "http://fine.example/feed/")
    }
    check(user, wanted | dict.fromkeys([links["placeholder"], links["status"]], ("no-feed", "")))
    web.sites.clear()
    check(
        user,
        {blog(web, f"http://{name}.example/"): ("new", f"http://{name}.example/feed/") for name in bad_days},
    )


def test_a_refusal_confirms_nothing_and_is_asked_again(user, web):
    posts = [f"http://{host}.example/2009/01/saving-seed/" for host in ("busy", "notice")]
    for host, site in (("busy", Reply(status=503)), ("notice", NOTICE)):
        web[f"http://{host}.example/feed/"] = rss(f"http://{host}.example/", f"http://{host}.example/new")
        web[f"http://{host}.example/robots.txt"], web.sites[f"{host}.example"] = Reply(status=404), site
    web[posts[0]] = advertising("/feed/")
    user.crawl("archive", start=my_posts(user, posts))
    assert feeds_in(user, "new.opml") == []
    web.sites.clear()
    web[posts[1]] = advertising("/feed/")
    user.crawl("archive")
    assert len(feeds_in(user, "new.opml")) == 2


def test_a_redirect_is_tried_again(user, web):
    posts = {name: blog(web, f"http://{name}.example/") for name in ("whole", "one", "dead", "down")}
    elsewhere = blog(web, "http://new.example/")
    sound = dict(web.pages)
    for name, target in (("whole", "new"), ("dead", "staging"), ("down", "new")):
        for url in (posts[name], f"http://{name}.example/"):
            web[url] = redirect(url.replace(name, target))
    web[posts["one"]] = redirect(elsewhere)
    moved = dict.fromkeys(posts.values(), ("new", "http://new.example/feed/"))
    at_home = {post: ("new", f"http://{name}.example/feed/") for name, post in posts.items()}
    check(user, moved | {posts["dead"]: UNREACHABLE})
    web.pages.update(sound)
    check(user, moved | {posts["dead"]: at_home[posts["dead"]]})  # at once, since its target fails
    days_pass(user, 181)
    web[posts["down"]] = web["http://down.example/"] = Reply(status=503)
    check(user, at_home | {posts["down"]: moved[posts["down"]]})
    web.pages.update(sound)
    check(user, at_home)


def test_a_silent_host_costs_one_timeout(user, web):
    def hang(hit):
        time.sleep(3)

    web.sites["silent.example"] = web.sites["stalls.example"] = hang
    web["http://stalls.example/robots.txt"], web["http://stalls.example/"] = Reply(status=404), "<p>Text."
    links = [f"http://silent.example/~{name}/a-post" for name in "abcde"] + ["http://stalls.example/"]
    start = my_posts(user, [*links, blog(web, "http://fine.example/")])
    user.crawl("archive", "-s", "DOWNLOAD_TIMEOUT=2", start=start)
    assert sum(hit.url.startswith("http://silent") for hit in web.hits) == 1
    assert set(asked_of(web, "stalls.example")) == {"/", "/feed/"}
    assert [statuses(user)[link] for link in links[:5]] == [UNREACHABLE] * 5


def test_a_moved_blog_is_visited_while_a_silent_site_is_still_awaited(user, web):
    """That site answers only when the new home has been asked for its feed."""
    has_arrived = threading.Event()
    web.sites["old.example"] = lambda hit: redirect(hit.url.replace("old.", "new."))
    post, slow = blog(web, "http://new.example/"), blog(web, "http://slow.example/")
    waited = []

    def instead(hit):
        if hit.url == "http://new.example/feed/":
            has_arrived.set()
        elif hit.url == slow:
            waited.append(has_arrived.wait(25))

    web.instead = instead
    links = [post.replace("new.", "old."), slow]
    user.crawl("archive", start=my_posts(user, links))
    assert waited == [True]
    assert [row["status"] for row in user.rows("blogs.csv")] == ["new"] * 2
    assert web.urls.count("http://new.example/feed/") == 1

import asyncio
from contextlib import closing

from blogmap.errors import BlogmapError
from blogmap.stages.feed_workers import SMALL_FEED, FeedWorkers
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


def test_the_feeds_that_waited_behind_one_that_ended_its_worker_are_read_by_another(monkeypatch):
    async def read_all():
        sites = [f"http://{name}.example/" for name in "abcde"]
        feeds = [
            asyncio.ensure_future(workers.prepare(large(site).body.encode(), site, "")) for site in sites
        ]
        while not workers._workers:
            await asyncio.sleep(0.01)
        workers._workers[0].process.kill()
        read = await asyncio.gather(*feeds, return_exceptions=True)
        return [
            type(feed) if isinstance(feed, Exception) else feed.site == site
            for site, feed in zip(sites, read, strict=True)
        ]

    monkeypatch.setattr("os.cpu_count", lambda: 2)
    with closing(FeedWorkers(60)) as workers:
        outcomes = asyncio.run(read_all())
    assert (outcomes.count(True), outcomes.count(BlogmapError)) == (4, 1)

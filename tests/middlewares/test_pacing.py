import time
from itertools import count, pairwise
from threading import Barrier

import pytest

from blogmap.urls.sites import site_of
from tests.neighbours import blog, healths, my_posts, opml, rss, statuses
from tests.web import Reply, redirect


def test_robots_txt_binds_visits_but_not_subscriptions(user, web):
    links = [blog(web, "http://shy.example/"), blog(web, "http://friend.example/")]
    for host in ("shy", "friend"):
        web[f"http://{host}.example/robots.txt"] = "User-agent: *\nDisallow: /"
    user.crawl("archive", start=my_posts(user, links), opml=opml(user, "http://friend.example/feed/"))
    assert web.urls == ["http://friend.example/feed/"]
    assert {row["reason"] for row in user.rows("blogs.csv") if "shy" in row["root"]} == {
        "robots.txt forbids it"
    }


def test_no_cookie_and_no_referrer_is_sent(user, web):
    post = blog(web, "http://a.example/")
    web["http://a.example/old-post"] = Reply(status=302, headers={"Location": post, "Set-Cookie": "seen=1"})
    user.crawl("archive", start=my_posts(user, "http://a.example/old-post"))
    assert web.urls[:3] == ["http://a.example/old-post", post, "http://a.example/feed/"]
    assert not [hit for hit in web.hits if {"cookie", "referer"} & set(hit.headers)]
    assert {hit.headers["user-agent"].partition("/")[0] for hit in web.hits} == {"blogmap"}


def test_a_platforms_subdomains_share_one_limit(user, web):
    web.latency = 0.05
    subscribed = [f"http://feed{n}.platform.example/feed" for n in range(8)]
    links = [f"http://bit.ly/{n}" for n in range(4)] + [f"http://site{n}.example/a-post" for n in range(8)]
    for n, link in enumerate(links):
        post = blog(web, f"http://blog{n}.platform.example/")
        web[link] = redirect(post)
    for n, url in enumerate(subscribed):  # each is a site of its own until it redirects
        web[f"http://own{n}.example/feed"], web[url] = redirect(url, 302), rss(url)
    feeds = opml(user, *(f"http://own{n}.example/feed" for n in range(8)))
    user.crawl("archive", start=my_posts(user, links), opml=feeds)
    assert {status for status, _ in statuses(user).values()} == {"new"}
    assert web.most_at_once["platform.example"] == 2


def test_crawl_delay_and_a_short_retry_after_are_waited_for(user, web):
    post = blog(web, "http://slow.example/")
    web["http://slow.example/robots.txt"] = "User-agent: blogmap\nCrawl-delay: 0.5"
    answers = iter([Reply(status=429, headers={"Retry-After": "1"})])
    web["http://busy.example/feed"] = lambda hit: next(answers, rss("http://busy.example/"))
    user.crawl("archive", start=my_posts(user, post), opml=opml(user, "http://busy.example/feed"))
    for host, least in (("slow", 0.3), ("busy", 0.9)):
        times = [hit.at for hit in web.hits if host in hit.url and "robots" not in hit.url]
        assert {later - earlier >= least for earlier, later in pairwise(times)} == {True}


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://a.blogspot.com/", "blogspot.com"),
        ("https://a.b.co.uk/", "b.co.uk"),
        ("https://a.example/", "a.example"),
        ("https://blog.a.公司.cn/", "a.xn--55qx5d.cn"),
        ("http://192.0.2.1:8080/", "192.0.2.1"),
    ],
)
def test_site_of(url, site):
    assert site_of(url) == site


def test_a_crawl_delay_on_ones_own_blog_means_one_request_at_a_time(user, web):
    web.latency = 0.03
    posts = [f"http://mine.example/2020/01/post-{n}/" for n in range(6)]
    web["http://mine.example/robots.txt"] = "User-agent: *\nCrawl-delay: 60"
    web["http://mine.example/"] = "".join(f'<h2><a href="{post}">A post</a></h2>' for post in posts)
    for n, post in enumerate(posts):
        web[post] = f"<article><h1>Post {n}</h1><p>Text.</p></article>"
    user.crawl("archive", start="http://mine.example/", visit="no")
    assert (len(user.rows("posts.csv")), web.most_at_once["mine.example"]) == (6, 1)


def platform_that_serves_two():
    arrivals, both_arrived = count(), Barrier(2, timeout=20)

    def answer(hit):
        if next(arrivals) >= 2:
            return Reply(status=429)
        both_arrived.wait()  # or the request that follows the first answer could overtake the second
        return rss(hit.url)

    return answer


def test_a_platform_that_refuses_is_given_up_and_its_feeds_take_turns(user, web):
    urls = [f"http://letter{n}.platform.example/feed" for n in range(6)]
    listed, read = opml(user, *urls), set()
    for _ in range(3):
        web.instead = platform_that_serves_two()
        web.hits.clear()
        user.crawl("feeds", "-s", "BLOGMAP_LONGEST_PAUSE=0.2", opml=listed, force="yes")
        read |= {hit.url for hit in web.hits if hit.status != 429}
        assert len(web.hits) <= 2 + 6
    assert read == set(urls)


def test_a_503_speaks_for_its_own_address(user, web):
    urls = [f"http://platform.example/{n}" for n in range(5)]
    web.sites["platform.example"] = lambda hit: rss(hit.url)
    web[urls[0]] = Reply(status=503, headers={"Retry-After": "86400"})
    user.crawl("feeds", opml=opml(user, *urls))
    assert list(healths(user).values()) == ["failing", "ok", "ok", "ok", "ok"]


def test_a_silent_host_costs_one_timeout(user, web):
    web.sites["silent.example"] = lambda hit: time.sleep(3)
    posts = [
        blog(web, "http://fine.example/"),
        "http://silent.example/a-post",
        "http://silent.example/another",
    ]
    user.crawl("archive", "-s", "DOWNLOAD_TIMEOUT=1.5", start=my_posts(user, posts))
    assert [hit.url for hit in web.hits if "//silent" in hit.url] == ["http://silent.example/robots.txt"]
    assert statuses(user)[posts[1]] == ("unreachable", "")


def test_a_host_that_serves_only_its_robots_txt_is_silent(user, web):
    web.sites["silent.example"] = lambda hit: None if "robots" in hit.url else time.sleep(3)
    posts = [blog(web, "http://fine.example/"), *(f"http://silent.example/~{name}/post" for name in "abcdef")]
    user.crawl("archive", "-s", "DOWNLOAD_TIMEOUT=1.5", start=my_posts(user, posts))
    assert 1 <= len([url for url in web.urls if "//silent" in url]) <= 2  # both at once


def test_feeds_that_hang_do_not_keep_the_others_of_their_host_from_being_read(user, web):
    urls = [f"http://platform.example/{n}" for n in range(5)]
    web.sites["platform.example"] = lambda hit: time.sleep(3) if hit.url in urls[:2] else rss(hit.url)
    listed = opml(user, *urls)
    for _ in range(2):
        user.crawl("feeds", "-sDOWNLOAD_TIMEOUT=1.5", "-sBLOGMAP_ONLINE=1", opml=listed, force="yes")
    assert list(healths(user).values()) == ["failing", "failing", "ok", "ok", "ok"]


def test_a_robots_txt_that_fails_forbids(user, web):
    post = blog(web, "http://a.example/")
    web["http://a.example/robots.txt"] = Reply(status=500)
    user.crawl("archive", start=my_posts(user, post))
    assert web.urls == []

import base64
import threading
import time
from email.utils import formatdate

from blogmap.stages.run import BUSY_TASKS
from tests.neighbours import (
    blog,
    days_pass,
    feeds_in,
    healths,
    merged_links,
    my_posts,
    opml,
    outputs,
    rss,
    statuses,
)
from tests.web import Reply, redirect


def feed_of(host, **options):
    return rss(f"http://{host}.example/", f"http://{host}.example/a-post", **options)


def test_an_old_list_tells_what_is_gone_and_loses_nothing(user, web):
    urls = [
        f"http://{name}.example/feed" for name in ("missing", "removed", "closed", "silent", "bots", "busy")
    ]
    web[urls[1]], web[urls[2]], web[urls[4]] = Reply(status=410), Reply(status=0), Reply(status=403)
    web[urls[3]] = rss("http://silent.example/", {"title": "Last", "pubDate": "01 Jun 2011 12:00:00 GMT"})
    answers = iter([Reply(status=503)])
    web[urls[5]] = lambda hit: next(answers, feed_of("busy"))
    user.crawl("feeds", opml=opml(user, *urls))
    assert list(healths(user).values()) == ["failing", "gone", "failing", "dormant", "blocked", "ok"]
    assert len({row["reason"] for row in user.rows("subscriptions.csv")}) == 6
    assert feeds_in(user, "proposed.opml") == urls

    web[urls[5]] = Reply(status=500)
    for _ in range(3):
        days_pass(user, 10)
        user.crawl("feeds")
    assert list(healths(user).values()) == ["gone", "gone", "failing", "dormant", "blocked", "failing"]
    assert web.urls.count(urls[1]) == 2  # even a 410 is asked again after a month


def test_a_move_is_adopted_only_if_it_is_permanent_and_leads_to_a_feed(user, web):
    urls = [f"http://old.example/{status}" for status in (301, 308, 302, "page")]
    for url, status in zip(urls, (301, 308, 302), strict=False):
        web[url], web[f"http://new.example/{status}"] = (
            redirect(f"http://new.example/{status}", status),
            feed_of(status),
        )
    web[urls[3]], web["http://new.example/"] = redirect("http://new.example/"), "<html>Welcome.</html>"
    user.crawl("feeds", opml=opml(user, *urls))
    assert list(healths(user).values()) == ["moved", "moved", "ok", "failing"]
    assert feeds_in(user, "proposed.opml") == ["http://new.example/301", "http://new.example/308", *urls[2:]]
    assert len(merged_links(user)) == 3
    web.hits.clear()
    user.crawl("feeds", force="yes")
    assert not set(urls[:2]) & set(web.urls)


def test_a_move_is_noticed_when_the_feed_has_not_changed(user, web):
    web["http://old.example/feed"] = web["http://new.example/feed"] = feed_of("old")
    user.crawl("feeds", opml=opml(user, "http://old.example/feed"))
    web["http://old.example/feed"] = redirect("http://new.example/feed")
    user.crawl("feeds", force="yes")
    assert feeds_in(user, "proposed.opml") == ["http://new.example/feed"]


def test_a_feed_is_left_alone_for_as_long_as_it_asks(user, web):
    names = ("usual", "cached", "ttl", "seconds", "date")
    urls = [f"http://{name}.example/feed" for name in names]
    web[urls[0]], web[urls[2]] = feed_of("usual"), feed_of("ttl", extra="<ttl>2880</ttl>")
    web[urls[1]] = Reply(feed_of("cached").body, headers={"Cache-Control": "public, max-age=172800"})
    web[urls[3]] = Reply(status=429, headers={"Retry-After": "86400"})
    web[urls[4]] = Reply(status=429, headers={"Retry-After": formatdate(time.time() + 86400, usegmt=True)})

    def polled(**arguments):
        web.hits.clear()
        user.crawl("feeds", **arguments)
        return sorted(web.urls)

    assert polled(opml=opml(user, *urls)) == sorted(urls)
    assert polled() == []
    assert polled(force="yes") == sorted(urls[:3])
    assert {hit.status for hit in web.hits} == {304}
    days_pass(user, 1.01)
    assert polled() == sorted([urls[0], *urls[3:]])


def test_last_modified_goes_back_as_it_came(user, web):
    web.etags, stamp = False, "Mon, 1 Jun 2020 12:00:00 UT"
    web["http://a.example/feed"] = Reply(feed_of("a").body, headers={"Last-Modified": stamp})
    user.crawl("feeds", opml=opml(user, "http://a.example/feed"))
    user.crawl("feeds", force="yes")
    assert [hit.headers.get("if-modified-since") for hit in web.hits] == [None, stamp]


def test_a_password_is_used_for_its_own_site_and_never_logged(user, web):
    login = "Basic " + base64.b64encode(b"reader:hunter@2").decode()
    web["http://paid.example/feed"] = lambda hit: (
        redirect("https://paid.example/feed")
        if hit.url.startswith("http:")
        else feed_of("paid")
        if hit.headers.get("authorization") == login
        else Reply(status=401)
    )
    web["http://leaky.example/feed"] = redirect("http://elsewhere.example/feed")
    web["http://broken.example/feed?key=hunter"] = Reply(status=0)
    urls = [f"http://reader:hunter%402@{host}.example/feed" for host in ("paid", "leaky")]
    done = user.crawl("feeds", "-L", "DEBUG", opml=opml(user, *urls, "http://broken.example/feed?key=hunter"))
    assert merged_links(user) == ["http://paid.example/a-post"]
    assert "hunter" not in done.stderr + (user.workspace / "feeds/all.atom").read_text()
    assert [hit.headers.get("authorization") for hit in web.hits if "elsewhere" in hit.url] == [None]


def test_a_feed_that_changed_hands_is_held_until_accepted(user, web):
    url = "http://lapsed.example/feed"
    web[url] = feed_of("lapsed", title="Garden notes")
    user.crawl("feeds", opml=opml(user, url))
    days_pass(user, 90)
    web[url] = rss("http://lapsed.example/", "http://lapsed.example/bonus", title="Best casinos")
    done = user.crawl("feeds", "-o", "-:jsonl", force="yes")
    assert (healths(user), done.stdout) == ({url: "changed hands"}, "")
    assert merged_links(user) == ["http://lapsed.example/a-post"]
    with (user.workspace / "blogmap.toml").open("a") as config:
        config.write(f'"{url}" = {{ accept = true }}\n')
    user.scrapy("export")
    assert healths(user) == {url: "ok"}
    assert merged_links(user) == ["http://lapsed.example/a-post", "http://lapsed.example/bonus"]


def test_with_no_network_nobodys_status_changes(user, web):
    roots = [f"http://blog{n}.example/" for n in range(8)]
    links = [blog(web, root) for root in roots]
    user.crawl(
        "archive", start=my_posts(user, links), opml=opml(user, *(f"{root}feed/" for root in roots[:6]))
    )
    before, answer = outputs(user), statuses(user)
    days_pass(user, 1)
    for outage in (
        Reply(status=0),
        "<html>Log in to the hotel's wifi.</html>",
        redirect("http://portal.example/", 302),
    ):
        web.pages = {"portal.example/": "<html>Log in.</html>"}
        web.sites = dict.fromkeys((root.split("/")[2] for root in roots), outage)
        assert "network seems to be down" in user.crawl("archive", status=1).stderr
    user.scrapy("export")
    assert (outputs(user), statuses(user)) == (before, answer)


def test_a_captive_portal_is_not_taken_for_the_cited_blogs(user, web):
    hosts = [f"blog{n}.example" for n in range(6)]
    start = my_posts(user, [f"http://{host}/a-post" for host in hosts])
    for outage in ("<html>Log in.</html>", redirect("http://portal.example/login/here", 302)):
        web.sites = dict.fromkeys(hosts, outage)
        assert "network seems to be down" in user.crawl("archive", status=1, start=start).stderr
    user.scrapy("export")
    assert set(statuses(user).values()) == {("unvisited", "")}


def test_an_empty_feed_does_not_hide_a_change_of_hands(user, web):
    url = "http://lapsed.example/feed"
    bonus = "http://lapsed.example/bonus"
    for feed in (
        feed_of("lapsed", title="Garden blog"),
        Reply(status=404),
        rss("http://lapsed.example/", title="Casino blog"),
        rss("http://lapsed.example/", bonus, title="Casino blog"),
    ):
        web[url] = feed
        user.crawl("feeds", opml=opml(user, url), force="yes")
    assert (healths(user), merged_links(user)) == ({url: "changed hands"}, ["http://lapsed.example/a-post"])


def test_dead_sites_are_findings_while_a_sound_feed_answers(user, web):
    web["http://sound.example/feed"] = feed_of("sound")
    user.crawl("feeds", opml=opml(user, "http://sound.example/feed"))
    hosts = [f"dead{n}.example" for n in range(6)]
    web.sites = dict.fromkeys(hosts, Reply(status=0))
    user.crawl("archive", start=my_posts(user, [f"http://{host}/a-post" for host in hosts]))
    assert set(statuses(user).values()) == {("unreachable", "")}


def test_the_user_can_vouch_for_the_network(user, web):
    hosts = [f"dead{n}.example" for n in range(3)]
    web.sites = dict.fromkeys(hosts, Reply(status=0))
    log = user.crawl("feeds", status=1, opml=opml(user, *(f"http://{host}/feed" for host in hosts))).stderr
    user.crawl("feeds", "-s", log.split()[-1].rstrip("."))
    assert set(healths(user).values()) == {"failing"}


def test_new_entries_reach_the_output_and_stay_text_in_a_spreadsheet(user, web):
    item = {"title": "=1+1", "link": "http://a.example/1", "category": "@a"}
    web["http://a.example/feed"] = rss("http://a.example/", item)
    user.crawl("feeds", "-o", "workspace/new.csv", opml=opml(user, "http://a.example/feed"))
    user.crawl("feeds", "-o", "workspace/new.csv", force="yes")
    assert [(row["title"], row["categories"]) for row in user.rows("new.csv")] == [("'=1+1", "'@a")]


def test_conditional_polls_do_not_wait_for_each_other(user, web):
    urls = [f"http://blog{n}.example/feed" for n in range(BUSY_TASKS + 1)]
    listed, all_have_come = opml(user, *urls), threading.Barrier(len(urls), timeout=20)
    web.instead = lambda hit: rss(hit.url)
    user.crawl("feeds", opml=listed)
    web.instead = lambda hit: (all_have_come.wait(), rss(hit.url))[1]
    user.crawl("feeds", force="yes")
    assert not all_have_come.broken

"""New homes, new feeds, recommendations and older posts, through whole runs."""

import json
import threading
import time
from urllib.parse import parse_qs, urlsplit

from blogmap.dates import DAY, iso_moment
from blogmap.urls import host_of
from tests.link_health.wayback_machine import WaybackMachine
from tests.neighbours import HOME, advertising, days_pass, feeds_in, merged_links, my_posts, opml, rss
from tests.web import Reply, redirect

UNHURRIED = ("-s", "BLOGMAP_WAYBACK_DELAY=0", "-s", "BLOGMAP_LOOK_UP_TIME=150")
DIARY = "<p>I dug my beds, and I think that I like the look of them.</p>" * 3


def site(name):
    return f"https://{name}.example/"


def moved_to(name):
    return f'<p>This blog has moved to <a href="{site(name)}">a quieter place</a>.</p>'


def serve(web, name, *posts, silent=3, author="Kit", banner="", feed="feed", title="", extra=""):
    """A blog with these posts, newest first and a month apart, and three more. Gives the oldest's address."""
    items = [
        {
            "title": f"{name} {n}",
            "link": f"{site(name)}2020/{n}/",
            "author": author,
            "pubDate": iso_moment(time.time() - (silent + 30 * n) * DAY),
            "description": html,
        }
        for n, html in enumerate([*posts, DIARY, DIARY, DIARY])
    ]
    web[site(name) + feed] = rss(site(name), *items, title=title or name.title(), extra=extra)
    web[site(name)] = advertising(site(name) + feed, body=banner)
    web[items[-1]["link"]] = advertising(site(name) + feed)
    return items[-1]["link"]


def archive(user, **arguments):
    return user.crawl("archive", *UNHURRIED, **arguments)


def correct(user, lines):
    file = user.workspace / "blogmap.toml"
    file.write_text(f"{file.read_text()}\n{lines}\n")


def found(user, file, column):
    key = "root" if file == "blogs.csv" else "feed_url"
    return {host_of(row[key]).partition(".")[0]: row[column] for row in user.rows(file) if row[column]}


def test_new_homes(user, web):
    cited = [
        serve(web, "post", moved_to("post-new"), silent=60),
        serve(web, "banner", silent=900, banner=moved_to("nameless")),
        serve(web, "chain", moved_to("stop"), silent=2000),
        serve(web, "circle", moved_to("circle-new"), silent=900),
        serve(web, "went-on", DIARY, moved_to("post-new"), silent=900),
        serve(web, "lively", moved_to("post-new")),
        serve(web, "backwards", moved_to("older"), silent=900),
        serve(web, "friend", moved_to("stranger"), silent=900),
        serve(web, "engine", moved_to("firm"), silent=900),
        serve(web, "private", moved_to("ignored"), silent=900),
        serve(web, "cut", "I have news…", silent=900),
        site("sign"),
        site("gone") + "2020/a-post/",
    ]
    for name in ("post-new", "end", "ignored"):
        serve(web, name)
    serve(web, "nameless", author="")
    serve(web, "stop", moved_to("end"), silent=1000)
    serve(web, "circle-new", moved_to("circle"), silent=800)
    serve(web, "older", silent=3000)
    serve(web, "stranger", author="Ina")
    serve(
        web,
        "firm",
        *["<p>We love our customers, and we are proud of our work and of the team.</p>" * 9] * 9,
        author="",
    )
    cut = web.pages["cut.example/feed"]
    cut.body = cut.body.replace("cut 0", "I have moved")
    web[site("cut") + "2020/0/"] = web[site("sign")] = moved_to("end")
    capture = WaybackMachine(web).keep(
        site("gone"), "2020-01-01", f"<h1>Gone's notes</h1>{DIARY}{moved_to('end')}"
    )
    start = my_posts(user, cited)
    archive(user, start=start, visit="no")
    correct(user, '"ignored.example" = { ignore = true }')

    told = archive(user).stderr
    homes = {"post": "post-new", "banner": "nameless", "circle": "circle-new"}
    homes |= dict.fromkeys(("chain", "cut", "sign", "gone"), "end")
    assert found(user, "blogs.csv", "now_at") == {old: site(new)[:-1] for old, new in homes.items()}
    assert found(user, "blogs.csv", "now_at_notice")["post"] == "This blog has moved to a quieter place."
    assert found(user, "blogs.csv", "now_at_notice_url")["gone"] == capture
    scores = found(user, "blogs.csv", "score")
    assert scores["banner"] == scores["lively"] != scores["went-on"]
    assert "New home: post.example" in told
    assert not any("ignored" in hit.url for hit in web.hits)
    assert not any("new.example" in link for link in merged_links(user))

    web.hits.clear()
    assert "New home" not in archive(user).stderr
    assert {host_of(url) for url in web.urls} <= {"gone.example"}

    serve(web, "banner", "<p>I am back.</p>", silent=1, banner=moved_to("nameless"))
    correct(
        user, f'"post.example" = {{ same_as = "{site("post-new")}" }}\n"chain.example" = {{ keep = true }}'
    )
    user.crawl("feeds", force="yes")
    assert set(found(user, "blogs.csv", "now_at")) == set(homes) - {"banner", "post", "chain"}
    assert site("post-new") + "feed" in feeds_in(user, "new.opml")


def test_new_feeds(user, web):
    names = ("engine", "left", "guessed", "sold", "quiet", "late", "away")
    for name in names:
        serve(web, name, silent=900 if name in ("left", "quiet") else 3)
    listed = opml(user, *(site(name) + "feed" for name in names))
    archive(user, start=my_posts(user, site("engine") + "2020/2/"), opml=listed)
    assert found(user, "subscriptions.csv", "new_feed") == {}

    for name in ("engine", "guessed", "sold", "late", "away"):
        del web[site(name) + "feed"]
    for name in ("engine", "left", "guessed"):
        serve(web, name, feed="index.xml")
    web[site("guessed")] = advertising()
    web[site("sold")] = advertising(site("sold") + "spam")
    web[site("sold") + "spam"] = rss(site("sold"), site("sold") + "win", title="Casino")
    serve(web, "there", title="Away")
    web[site("away")] = redirect(site("there"))
    days_pass(user, 200)
    web.hits.clear()
    assert "New feed: left.example" in archive(user).stderr
    expected = {name: site(name) + "index.xml" for name in ("engine", "left", "guessed")}
    expected["away"] = site("there") + "feed"
    assert found(user, "subscriptions.csv", "new_feed") == expected
    assert set(feeds_in(user, "proposed.opml")) == {site(name) + "feed" for name in names}
    assert not any(url.startswith(site("quiet")) and url.endswith(".xml") for url in web.urls)

    serve(web, "late", feed="atom.xml")
    serve(web, "engine")
    days_pass(user, 1)
    user.scrapy("update", "--now", *UNHURRIED)
    del expected["engine"]
    assert found(user, "subscriptions.csv", "new_feed") == expected | {"late": site("late") + "atom.xml"}


def test_recommendations_are_visited_once(user, web):
    links = "".join(f'<a href="{site(name)}2020/2/">this</a>' for name in ("wren", "tool", "gone", "alias"))
    roll = '<source:blogroll xmlns:source="http://source.scripting.com/">https://ann.example/roll</source:blogroll>'
    serve(web, "ann", links, extra=roll)
    serve(web, "bob", banner='<link rel="blogroll" href="/roll">')
    serve(web, "cat")
    for name, listed in (("ann", "lark"), ("bob", "finch")):
        web[site(name) + "roll"] = f'<opml><body><outline xmlUrl="{site(listed)}feed"/></body></opml>'
    web[site("cat") + ".well-known/recommendations.json"] = Reply(json.dumps([{"url": site("lark")}]))
    for name in ("wren", "lark", "finch"):
        serve(web, name)
    web[site("tool")] = "<h1>Ship faster</h1>"
    web.sites["alias.example"] = lambda hit: redirect(hit.url.replace("alias", "bob"))
    listed = opml(user, *(site(name) + "feed" for name in ("ann", "bob", "cat")))
    archive(user, start=my_posts(user, site("ann")), opml=listed)
    rows = [
        (row["title"], row["kind"], row["feed_url"], row["people"]) for row in user.rows("recommended.csv")
    ]
    assert rows == [
        (name.title(), "person", site(name) + "feed", people)
        for name, people in (("lark", "2"), ("wren", "1"), ("finch", "1"))
    ]
    assert {host_of(link) for link in merged_links(user)} == {"ann.example", "bob.example", "cat.example"}

    web.hits.clear()
    correct(user, '"wren.example" = { follow = true }')
    user.scrapy("export")
    assert site("wren") + "feed" in feeds_in(user, "proposed.opml")
    archive(user)
    assert set(map(host_of, web.urls)) == {"wren.example"}
    assert [row["title"] for row in user.rows("recommended.csv")] == ["Lark", "Finch"]


def test_a_silent_site_holds_up_no_run_and_waits_for_another_day(user, web):
    ended = threading.Event()
    cited = serve(
        web, "ann", "".join(f'<a href="{site(name)}2020/1/">this</a>' for name in ("silent", "slow"))
    )
    web.sites["silent.example"] = web[site("slow")] = lambda hit: ended.wait() and None
    start = my_posts(user, cited)
    user.crawl("archive", "-s", "BLOGMAP_LOOK_UP_TIME=2", "-s", "DOWNLOAD_TIMEOUT=999", start=start)
    ended.set()
    serve(web, "silent")
    archive(user)
    assert user.rows("recommended.csv") == []
    days_pass(user, 1)
    archive(user)
    assert [row["title"] for row in user.rows("recommended.csv")] == ["Silent"]


def test_older_posts(user, web):
    def post(n):
        body = (
            f'<p>Post {n} on zeppelins.</p><a href="{HOME}0/">A reply</a>'
            if n == 140
            else f"<p>Post {n}.</p>"
        )
        date = iso_moment(time.time() - (3 + 30 * n) * DAY)[:19]
        parts = {"title": {"rendered": f"bob {n}"}, "content": {"rendered": body, "protected": n == 7}}
        return {"id": n, "link": f"{site('bob')}2020/{n}/", "date": date} | parts

    def api(hit):
        page = int(parse_qs(urlsplit(hit.url).query).get("page", [0])[0])
        if page == 2 and not is_up:
            return Reply(status=500)
        posts = [post(n) for n in range(150)[100 * (page - 1) : 100 * page]]
        return Reply(json.dumps(posts), headers={"X-WP-Total": "150"}) if page else None

    serve(web, "bob", banner=f'<link rel="https://api.w.org/" href="{site("bob")}wp-json/">')
    serve(web, "static")
    web.sites["bob.example"], is_up = api, False
    archive(
        user,
        start=my_posts(user, site("bob")),
        opml=opml(user, site("bob") + "feed", site("static") + "feed"),
    )
    correct(user, '"bob.example" = { history = true }\n"static.example/feed" = { history = true }')
    told = user.scrapy("update", *UNHURRIED).stderr
    assert "older posts of bob.example cannot be fetched: it answers 500" in told
    assert "older posts of static.example cannot be fetched" in told

    is_up = True
    days_pass(user, 1)
    assert "Mentioned by" not in archive(user).stderr
    kept = [
        json.loads(line)
        for line in user.scrapy("search", "bob", "--json", "--limit", "999").stdout.splitlines()
    ]
    assert sorted(entry["title"] for entry in kept if "bob" in entry["title"]) == sorted(
        f"bob {n}" for n in range(150) if n != 7
    )
    assert "I dug my beds" in next(entry["content"] for entry in kept if entry["title"] == "bob 0")
    assert [row["entry_url"] for row in user.rows("mentions.csv")] == [site("bob") + "2020/140/"]
    web.hits.clear()
    archive(user)
    assert web.urls == []


def test_a_blog_that_answers_with_errors_is_sought_in_the_archive_only_once_it_is_gone(user, web):
    web.sites["ill.example"] = lambda hit: Reply(status=500)
    serve(web, "end")
    WaybackMachine(web).keep(site("ill"), "2020-01-01", f"<h1>Ill's notes</h1>{DIARY}{moved_to('end')}")
    archive(user, start=my_posts(user, site("ill") + "2020/a-post/"))
    assert {host_of(hit.url) for hit in web.hits} == {"ill.example"}
    days_pass(user, 100)
    archive(user)
    assert list(found(user, "blogs.csv", "now_at")) == ["ill"]

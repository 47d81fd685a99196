"""Each case sets up inputs of a size, and yields the commands to time, in order."""

import sys

from benchmarks import inputs, listings, look_ups, services
from benchmarks.full_store import full_store
from benchmarks.link_health import links
from tests.neighbours import opml


def python(code):
    return [sys.executable, "-c", f"import blogmap; {code}"]


def subscriptions(user, count):
    return opml(user, *(f"http://blog{n}.example/feed" for n in range(count)))


def archive(user, web, posts):
    inputs.serve(web, posts)
    feeds = subscriptions(user, posts * 3 // 4)
    yield "`crawl archive`", user.command("crawl", "archive", start=inputs.HOME, opml=feeds)
    yield "…again", user.command("crawl", "archive")
    yield "`export`", user.command("export")
    yield "`update`, with every link to check", user.command("update", "-s", "BLOGMAP_WAYBACK_DELAY=0")
    yield "…with nothing due", user.command("update")
    yield "`update --now`", user.command("update", "--now")


def wordpress_export(user, web, megabytes):
    inputs.write_wordpress_export(user.folder / "export.xml", megabytes * 23)
    yield (
        "`crawl archive` of a WordPress export",
        user.command("crawl", "archive", start="export.xml", visit="no"),
    )


def feeds(user, web, count):
    for n in range(count):
        web[f"https://blog{n}.example/feed"] = inputs.feed(n)
    listed = opml(user, *(f"https://blog{n}.example/feed" for n in range(count)))
    yield "`crawl feeds` over HTTPS, 20 entries each", user.command("crawl", "feeds", opml=listed)
    yield "…unchanged", user.command("crawl", "feeds", force="yes")


def listing(user, web, pages):
    for page in range(1, pages + 1):
        web[f"{inputs.HOME}page/{page}/"] = inputs.index_page(page, pages)
    start = f"{inputs.HOME}page/1/"
    yield "`crawl listing`", user.command("crawl", "listing", "-O", "rows.jsonl", start=start)
    yield "`Listing`", python(f"assert len(list(blogmap.Listing({start!r}))) == {10 * pages}")
    user.file("page.html", inputs.index_page(1, 2))
    yield (
        "`next_page`",
        python(f"[blogmap.next_page(open('page.html').read(), {start!r}) for _ in range({pages})]"),
    )


def roots(user, web, count):
    user.file("links.txt", "\n".join(inputs.links(count)))
    yield "`root`", ["/bin/sh", "-c", 'exec "$@" <links.txt', "-", *user.command("root")]
    yield "`blog_root`", python("[blogmap.blog_root(link) for link in open('links.txt')]")
    yield (
        "`urlsplit`, to compare",
        python("import urllib.parse as p; [p.urlsplit(one) for one in open('links.txt')]"),
    )


def merge(user, web, entries):
    for name, first in (("a.xml", 0), ("b.xml", entries // 2)):
        user.file(name, inputs.feed(1, first, entries).body)
    yield "`merge`", user.command("merge", "a.xml", "b.xml", "-o", "out.xml")
    yield "`merge --record`", user.command("merge", "a.xml", "b.xml", "--record", "item", "-o", "items.xml")
    yield "`merge_feeds`", python("blogmap.merge_feeds('a.xml', 'b.xml')")


CASES = [
    (archive, "posts", 300, 3000),
    (wordpress_export, "MB", 50, 500),
    (feeds, "feeds", 200, 2000),
    (full_store, "entries", 10_000, 1_000_000),
    (listing, "pages", 200, 2000),
    (listings.json_listing, "rows", 2000, 20_000),
    (listings.detail_listing, "rows", 200, 2000),
    (listings.rendered_listing, "presses", 10, 100),
    (listings.feedless_blogs, "blogs", 5, 50),
    (listings.one_page_listing, "rows", 3000, 30_000),
    (links, "links", 1000, 10_000),
    (services.substack, "posts", 100, 10_000),
    (services.sync, "feeds", 100, 10_000),
    (services.blogroll, "blogs", 100, 2_000),
    (look_ups.quiet_blogs, "blogs", 20, 200),
    (look_ups.older_posts, "posts", 1000, 10_000),
    (roots, "links", 20_000, 200_000),
    (merge, "entries", 2000, 20_000),
]

"""Followed blogs that have no feed, read by real runs."""

import json

import feedparser

from tests.neighbours import HOME, advertising, days_pass, merged_links, my_posts, rss
from tests.web import Reply, redirect

MENU = "<nav>" + "".join(f'<a href="/{name}/">{name}</a>' for name in ("about", "shop", "help")) + "</nav>"


def site(name):
    return f"https://{name}.example/"


def teaser(n, path="", dated=True):
    date = f"<time datetime=2024-{1 + n // 28:02}-{1 + n % 28:02}></time>" * dated
    return f'<article><h2><a href="/{path}post-{n}/">Post {n}</a></h2>{date}<p>Its opening.</p></article>'


def publish(web, name, numbers, path="", per_page=100, dated=True, head=""):
    """An index with the posts in this order."""
    root, pages = site(name) + path, [numbers[n : n + per_page] for n in range(0, len(numbers), per_page)]
    for number, shown in enumerate(pages, 1):
        older = f'<a href="/{path}page/{number + 1}/">Older posts</a>' * (number < len(pages))
        rows = "".join(teaser(n, path, dated) for n in shown)
        web[f"{root}page/{number}/" if number > 1 else root] = (
            f"<title>{name}</title>{head}{MENU}{rows}{older}"
        )
    for n in numbers:
        text = f'<p>The zeppelin of {name}, day {n}. <a href="{HOME}0/">A reply</a></p>'
        web[f"{root}post-{n}/"] = f"<title>Post {n}</title>{MENU}<article><h1>Post {n}</h1>{text}</article>"


def follow(user, *names):
    my_posts(user, "https://elsewhere.example/")
    lines = "".join(f'"{site(name)}" = {{ follow = true }}\n' for name in names)
    user.file("workspace/blogmap.toml", f"[corrections]\n{lines}")
    return user.crawl("archive", start="posts.xml")


def kept(user, name):
    links = [link for link in merged_links(user) if link.startswith(site(name))]
    return sorted(int(link.rstrip("/").rpartition("-")[2]) for link in links)


def with_text(user, name):
    found = user.scrapy("search", f"zeppelin of {name}", "--json", "--limit", "100").stdout
    return sorted(int(json.loads(line)["title"].split()[1]) for line in found.splitlines())


def asked(web, name):
    return [url.removeprefix(site(name)) for url in web.urls if url.startswith(site(name))]


def test_posts_become_entries_whatever_the_shape_of_the_blog(web, user):
    publish(web, "ann", [3, 2, 1], per_page=2)
    publish(web, "bob", [2, 1], "blog/", dated=False)
    projects = "".join(f'<li><h3><a href="/work/{name}/">The {name}</a></h3>' for name in ("shed", "boat"))
    web[site("bob")] = f'<title>Bob</title><nav><a href="/blog/">Blog</a></nav><ul>{projects}</ul>'
    publish(web, "cat", list(range(1, 24)))
    web[site("dan")] = "<title>Dan</title>" + "".join(
        f"<article><h2>Note {n}</h2><time>2024-05-0{n}</time><p>All of note {n}.</p></article>"
        for n in (2, 1)
    )
    web[site("eve")] = f"<title>Eve</title>{MENU}<p>I make chairs.</p>"
    done = follow(user, "ann", "bob", "cat", "dan", "eve")

    assert (kept(user, "ann"), kept(user, "bob"), kept(user, "cat")) == ([2, 3], [1, 2], list(range(4, 24)))
    entries = {(entry.source.title, entry.title): entry for entry in all_entries(user)}
    post = entries["ann", "Post 3"]
    assert post.published[:10] == "2024-01-04"
    assert post.content[0].value.startswith("<p>The zeppelin of ann, day 3. <a ")
    assert "All of note 1." in entries["Dan", "Note 1"].content[0].value
    assert len(user.rows("mentions.csv")) == 24
    [warning] = [line for line in done.stderr.splitlines() if "is followed" in line]
    assert "eve.example" in warning
    assert "shows no list of posts" in warning

    web.hits.clear()
    user.crawl("feeds")
    assert web.urls == []

    days_pass(user, 1)
    user.crawl("feeds")
    assert [hit.status for hit in web.hits if hit.url == site("ann")] == [304]
    assert (asked(web, "ann"), asked(web, "bob")) == ([""], ["", "blog/"])
    assert asked(web, "cat") == ["", "post-3/", "post-2/", "post-1/"]
    assert len(all_entries(user)) == 2 + 2 + 23 + 2


def all_entries(user):
    return feedparser.parse(user.workspace / "feeds/all.atom").entries


def test_later_days(web, user):
    for name in ("ann", "bob", "cat", "dan", "eve"):
        publish(web, name, [2, 1], per_page=2)
    follow(user, "ann", "bob", "cat", "dan", "eve")

    publish(web, "ann", [1, 7, 6, 5, 4, 3, 2], per_page=3)  # while the laptop slept, and with one pinned
    publish(web, "bob", [6, 5, 4, 3, 2, 1])
    web[site("bob") + "post-3/"], web[site("bob") + "post-4/"] = Reply("", 503), None
    web[site("bob") + "post-5/"] = "<title>One moment</title><p>Checking your browser.</p>"
    publish(web, "cat", [3, 2, 1], head=advertising("/feed").partition("</title>")[2].partition("</head>")[0])
    posts = [{"link": f"{site('cat')}post-{n}/", "title": f"Post {n}"} for n in (4, 3, 2, 1)]
    web[site("cat") + "feed"] = rss(site("cat"), *posts, title="cat")
    publish(web, "casino", [9, 8])
    web[site("dan")] = redirect(site("casino"), 302)
    publish(web, "eve", list(range(20, 0, -1)), per_page=2)
    days_pass(user, 1)
    user.scrapy("update")
    assert [kept(user, name) for name in ("ann", "bob", "cat", "dan", "casino", "eve")] == [
        [1, 2, 3, 4, 5, 6, 7],
        [1, 2, 3, 4, 5, 6],
        [1, 2, 3, 4],
        [1, 2],
        [],
        [1, 2, *range(11, 21)],
    ]
    assert "Checking" not in (user.workspace / "feeds/all.atom").read_text(encoding="utf-8")

    publish(web, "bob", [6, 5, 4, 3, 2, 1])
    web.hits.clear()
    days_pass(user, 1)
    user.crawl("feeds")
    assert (asked(web, "bob"), asked(web, "cat")) == (["", "post-5/", "post-3/"], ["feed"])
    assert with_text(user, "bob") == [1, 2, 3, 5, 6]

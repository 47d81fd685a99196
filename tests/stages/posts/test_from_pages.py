import gzip
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.posts.crawl.bounds import Bounds
from blogmap.posts.crawl.page_reading import read_list
from tests.posts.themes import HOME, PLAIN, Written
from tests.web import Reply, redirect


def publish(web, pages):
    for url, html in pages.items():
        web[url] = html


def read(user, **arguments):
    return user.crawl("archive", visit="no", **arguments).stderr


def stored(user):
    posts = {row["url"]: (row["title"], row["published"][:10], []) for row in user.rows("posts.csv")}
    for row in user.rows("links.csv"):
        posts[row["post_url"]][2].append(row["url"])
    return posts


def sitemap(urls, changed=""):
    entries = "".join(
        f"<url><loc> {url} </loc><lastmod>{1 + (url == changed)}</lastmod></url>" for url in urls
    )
    return f"<urlset>{entries}</urlset>"


def with_recent_posts(count):
    recent = "".join(f'<a href="{url}">Recent</a>' for url in list(PLAIN.expected(count))[-7:])
    return replace(PLAIN, side=f"<aside>{recent}</aside>").pages(count)


def test_later_runs_read_only_what_is_new(web, user):
    publish(web, with_recent_posts(40))
    assert "from its index pages" in read(user, start=HOME)
    assert stored(user) == PLAIN.expected(40)
    assert len(web.urls) == len(set(web.urls))

    web.hits.clear()
    read(user)
    assert web.urls == [HOME, HOME + "sitemap.xml"]

    web.hits.clear()
    publish(web, with_recent_posts(52))
    read(user)
    assert stored(user) == PLAIN.expected(52)
    indexes = {HOME, HOME + "sitemap.xml", *(f"{HOME}page/{n}/" for n in (2, 3, 4))}
    witness = list(PLAIN.expected(40))[-1]  # since the front page shows no known post
    assert set(web.urls) == indexes | {witness} | PLAIN.expected(52).keys() - PLAIN.expected(40).keys()


def test_a_sitemap_for_localhost_finds_posts_edits_and_deletions(web, user):
    pages, expected = replace(PLAIN, teaser="").pages(6), PLAIN.expected(6)
    local = [url.replace(HOME, "http://localhost:4000/") for url in expected]
    publish(web, pages)
    web[HOME + "robots.txt"] = Reply("Sitemap: http://localhost:4000/map.xml.gz", type="text/plain")
    web[HOME + "map.xml.gz"] = Reply(gzip.compress(sitemap(local).encode()), type="application/gzip")
    assert "from its sitemap" in read(user, start=HOME)
    assert stored(user) == expected

    edited, *_, deleted = expected
    web[edited] = pages[edited].replace("cited.example/0/0", "cited.example/edited")
    web[HOME + "map.xml.gz"] = Reply(sitemap(local[:-1], changed=local[0]), type="text/xml")
    del web[deleted], expected[deleted]
    expected[edited][2][0] = "https://cited.example/edited"
    read(user)
    assert stored(user) == expected
    assert all(hit.url.startswith(HOME) for hit in web.hits)


def test_a_blog_that_is_half_down_loses_nothing_and_is_retried(web, user):
    publish(web, PLAIN.pages(6))
    read(user, start=HOME)
    pages, urls = PLAIN.pages(8), list(PLAIN.expected(8))
    publish(web, pages | {urls[0]: Reply(status=503), urls[1]: Reply(status=403), urls[7]: Reply(status=0)})
    assert "3 pages of the blog could not be read" in read(user, full="yes", status=1)
    assert stored(user) == PLAIN.expected(7)

    publish(web, pages)
    web.hits.clear()
    read(user)
    assert stored(user) == PLAIN.expected(8)
    assert set(web.urls) & set(urls) == {urls[0], urls[1], urls[7]}


def test_neighbours_on_the_host_are_left_alone_even_by_redirect(web, user):
    neighbours = "".join(f'<li><a href="/{name}/2019/01/a-post/">{name}</a>' for name in "abcdefg")
    theme = replace(
        PLAIN, path="mine/" + PLAIN.path, side=f'<ul>{neighbours}</ul><a href="/mine/out">Out</a>'
    )
    pages = theme.pages(4)
    publish(web, pages | {HOME + "mine/": pages[HOME], HOME + "mine/out": redirect("/a/")})
    read(user, start=HOME + "mine/")
    assert stored(user) == theme.expected(4)
    assert [url for url in web.urls if not url.startswith(HOME + "mine/")] == []


def test_posts_may_lie_outside_the_folder_of_their_index(web, user):
    theme = replace(PLAIN, path="posts/{p.slug}/", teaser='<li><a href="{url}">{p.title}</a>')
    pages = theme.pages(12)
    publish(web, pages | {HOME + "blog/": pages[HOME]})
    read(user, start=HOME + "blog/")
    assert stored(user) == theme.expected(12)


def test_month_pages_are_read_and_endless_ones_end(web, user):
    posts = [Written(n) for n in range(60)]
    months = {f"{HOME}{post.day:%Y/%m}/": [] for post in posts}
    for post in posts:
        months[f"{HOME}{post.day:%Y/%m}/"].append(f'<h2><a href="{PLAIN.url(post)}">{post.title}</a></h2>')
    links = "".join(
        f'<a href="{url}">A month</a>' for url in [*months, "/calendar.php?day=1", "/?page=2", "deeper/"]
    )
    publish(
        web,
        replace(PLAIN, side="").pages(60, per_page=60) | {url: "".join(some) for url, some in months.items()},
    )
    web[HOME] = PLAIN.html("Home", links)

    def endless(hit):
        path, _, number = hit.url.rpartition("=")
        return PLAIN.html(
            "Nothing", f'<a href="{f"{path}={int(number) + 1}" if path else "deeper/"}">Next</a>'
        )

    web.sites["own.example"] = endless
    assert "archive pages" in read(user, start=HOME)
    assert stored(user) == PLAIN.expected(60)
    assert len(web.urls) < 250


def test_tag_pages_are_only_sampled_when_the_index_is_whole(web, user):
    publish(web, replace(PLAIN, post=PLAIN.post + '<a href="/tag/t{p.n}/">A tag</a>').pages(30))
    read(user, start=HOME)
    assert len([url for url in web.urls if "/tag/" in url]) == 8


def test_an_index_that_breaks_off_is_a_warning(web, user):
    publish(web, PLAIN.pages(15))
    del web[HOME + "page/3/"]
    assert "index ends at a missing page" in read(user, start=HOME)


def test_a_selector_must_be_valid_and_match_and_a_changed_one_rereads(web, user):
    publish(web, PLAIN.pages(2))
    assert "is not a CSS selector" in read(user, start=HOME, body="div[", status=1)
    assert "matches nothing" in read(user, start=HOME, body=".nothing", status=1)
    read(user, start=HOME, body="aside")
    assert [row["url"] for row in user.rows("links.csv")] == ["https://friend.example/"] * 2


def test_legacy_encodings_declared_in_the_header_or_the_page(web, user):
    pages, titles = PLAIN.pages(6), {"latin-1": "Café crème", "shift_jis": "日本語の題", "gbk": "中文标题"}
    for n, (encoding, title) in enumerate([*titles.items()] * 2):
        url, label = PLAIN.url(Written(n)), encoding.replace("latin-1", "iso-8859-1")
        html = f'<meta charset="{label}">' * (n < 3) + pages[url].replace(Written(n).title, title)
        pages[url] = Reply(html.encode(encoding), type="text/html" + f"; charset={label}" * (n >= 3))
    publish(web, pages)
    read(user, start=HOME)
    assert [stored(user)[url][0] for url in PLAIN.expected(6)] == [*titles.values()] * 2


@pytest.mark.parametrize("base", ["", "https://moved.example/blog/"])
def test_a_folder_of_built_pages_is_placed_by_its_links_or_by_base(web, user, base):
    for url, html in PLAIN.pages(7).items():
        user.file(f"site/{url.removeprefix(HOME)}index.html", html.replace(HOME, "/blog/") if base else html)
    user.file("site/2019/01/old-name/index.html", '<meta http-equiv="refresh" content="0; url=/about/">')
    read(user, start="site", **({"base": base} if base else {}))
    assert stored(user) == {url.replace(HOME, base or HOME): post for url, post in PLAIN.expected(7).items()}
    assert web.hits == []


PIECES = [
    b"<urlset>", b"<sitemapindex>", b"<url>", b"<sitemap>", b"<loc>", b"</loc>", b"<![CDATA[", b"http://[",
    b"/a", b"Sitemap:", b"\x1f\x8b", b"<rss>", b"&#0;", b" HTTP://b.example",
]  # fmt: skip


@given(
    st.lists(st.sampled_from(PIECES) | st.binary(max_size=4)).map(b"".join),
    st.sampled_from(["robots.txt", "a.xml"]),
)
def test_any_list_names_only_addresses_on_the_blog(body, name):
    page = read_list(body, HOME + name, Bounds(HOME))
    assert [one.url for one in page.mentions if not one.url.startswith(HOME[:-1])] == []

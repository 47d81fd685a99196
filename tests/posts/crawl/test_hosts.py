"""Whole crawls of mocks in the shape of hosted platforms."""

import gzip
import json
from dataclasses import replace

import pytest

from tests.posts.themes import HOME, PLAIN, THEMES, Theme, Written
from tests.web import Reply


def crawl(web, user, pages, start=HOME):
    for url, page in pages.items():
        web[url] = page
    said = user.crawl("archive", start=start, visit="no").stderr
    posts = {row["url"]: [] for row in user.rows("posts.csv")}
    for row in user.rows("links.csv"):
        posts[row["post_url"]].append(row["url"])
    return posts, [line for line in said.splitlines() if "Warning" in line]


def links(theme, count):
    return {url: links for url, (_, _, links) in theme.expected(count).items()}


def sitemap(urls):
    return Reply(
        f"<urlset>{''.join(f'<url><loc>{url}</loc></url>' for url in urls)}</urlset>", type="text/xml"
    )


def teasers(theme, numbers):
    return "".join(theme.teaser.format(p=Written(n), url=theme.url(Written(n))) for n in numbers)


@pytest.mark.parametrize("start", ["", "blog/"])
def test_bear_is_read_without_touching_its_trap(web, user, start):
    traps = '<a href="/blog/?q=pot-of-honey">#potofhoney</a><a href="/pot-of-honey/" class="x">Honey</a>'
    theme = Theme(
        "{p.slug}/",
        '<main><h1>{p.title}</h1><p><i><time datetime="{p.day}">then</time></i></p>{p.body}'
        f'<p class="tags">{traps}</p><form id="upvote-form"><button>Toast</button></form></main>',
        teaser='<li><span><time datetime="{p.day}">then</time></span><a href="{url}">{p.title}</a></li>',
        frame='<header><a href="/">Own</a><nav><a href="/blog/">Blog</a></nav></header>{main}{side}',
        side='<footer>Powered by <a href="https://host.example">Bear</a></footer>',
    )
    pages = theme.pages(24, per_page=24) | {
        HOME: theme.html("Home", "<main><p>Welcome.</p></main>"),
        HOME + "blog/": theme.html(
            "Blog", f'<main><ul class="blog-posts">{teasers(theme, range(24))}</ul>{traps}</main>'
        ),
        HOME + "sitemap.xml": sitemap(theme.expected(24)),
    }
    assert crawl(web, user, pages, HOME + start) == (links(theme, 24), [])
    assert [url for url in web.urls if "honey" in url] == []


@pytest.mark.parametrize("archive", ["archive/", "archive/index.json"])
def test_micro_blog_is_read_from_an_archive_that_nothing_links_to(web, user, archive):
    theme = replace(THEMES["micro.blog"], comment="")
    items = [{"id": url, "url": url, "content_text": "The first words"} for url in theme.expected(40)]
    archives = {
        "archive/": theme.html(
            "Archive", "".join(f'<p><a href="{url}">A day</a></p>' for url in theme.expected(40))
        ),
        "archive/index.json": Reply(
            json.dumps({"version": "https://jsonfeed.org/version/1", "title": "Own", "items": items}),
            type="application/json",
        ),
    }
    pages = theme.pages(40, per_page=40) | {HOME: theme.html("Home", teasers(theme, range(15, 40)))}
    assert crawl(web, user, pages | {HOME + archive: archives[archive]}) == (links(theme, 40), [])


def test_squarespace_forbids_its_filters_and_that_is_no_warning(web, user):
    filters = '<a href="/blog?author=5">Own</a><a href="/blog?tag=t{p.n}">A tag</a>'
    theme = replace(PLAIN, path="blog/{p.slug}", post=PLAIN.post + filters)
    pages = {url: html for url, html in theme.pages(45).items() if url in theme.expected(45)}
    for offset in (0, 20, 40):
        newer = f'<a rel="prev" href="/blog?offset={offset}&reversePaginate=true">Newer Posts</a>'
        older = f'<a rel="next" href="/blog?offset={offset + 20}">Older Posts</a>' * (offset < 40)
        listed = teasers(theme, range(offset, min(45, offset + 20)))
        pages[HOME + "blog" + f"?offset={offset}" * bool(offset)] = theme.html("Blog", listed + newer + older)
    rules = "".join(f"Disallow: /*{rule}=*\n" for rule in ("?author", "?tag", "&reversePaginate"))
    pages[HOME + "robots.txt"] = Reply(f"User-agent: *\n{rules}", type="text/plain")
    assert crawl(web, user, pages, HOME + "blog") == (links(theme, 45), [])


def test_a_sitemap_past_the_limit_is_a_warning_and_the_blog_is_still_read(web, user):
    bomb = Reply(gzip.compress(b"<urlset>" + b" " * (51 << 20), 1), type="application/gzip")
    posts, warnings = crawl(web, user, PLAIN.pages(12) | {HOME + "sitemap.xml": bomb})
    assert posts == links(PLAIN, 12)
    assert ["sitemap.xml: it unpacks to more than 50 MB, the limit" in warning for warning in warnings] == [
        True
    ]

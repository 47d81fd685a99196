"""The smallest blogs that show one thing each, and what is made of them. Post N cites citedN.example."""

from blogmap.items.crawled_pages import ListedPage, Page
from blogmap.posts.crawl.page_reading import read_html
from blogmap.posts.detect.judge import judge
from blogmap.posts.detect.site import CrawledSite
from blogmap.urls import address, is_under
from tests.posts.themes import HOME, words


def site_of(pages, feed=(), selector=""):
    seen = {
        address(url): read_html(html, url, selector, is_listing=url == HOME) for url, html in pages.items()
    }
    entries = [entry if isinstance(entry, ListedPage) else ListedPage(entry) for entry in feed]
    return CrawledSite(seen | {"feed": Page(HOME + "feed", "feed", mentions=entries)}, HOME)


def judged(pages, feed=(), selector="", warn=lambda _: None):
    """By URL, each post's title, day and outward links."""
    return {
        post.url: (
            post.title,
            post.published[:10],
            [link.url for link in post.links if not is_under(link.url, HOME)],
        )
        for post in judge(site_of(pages, feed, selector), selector, warn).values()
    }


def name(n):
    """Without digits, which would make an address look dated."""
    return f"note-{chr(97 + n // 26)}{chr(97 + n % 26)}"


def text(seed, length):
    return words(seed, length)[: length - 1] + "."


def cited(n):
    return f"https://cited{n}.example/"


def prose(n, length=400, rel=""):
    """A paragraph of that many characters, with the post's citation."""
    return f'<p>{text(f"post {n}", length - 5)} <a href="{cited(n)}" rel="{rel}">this</a></p>'


def box(label, content):
    return f'<div class="{label}">{content}</div>'


def link(url, label="more"):
    return f'<a href="{url}">{label}</a>'


def page(title, body):
    return f"<!doctype html><title>{title}</title><body><h1>{title}</h1>{body}"


def listing(label, urls):
    return f'<ul class="{label}">{"".join(f"<li>{link(url, url[-8:])}" for url in urls)}</ul>'


def section(folder, count, body, first=0):
    """`body` gives the HTML that follows the heading of page N."""
    return {f"{HOME}{folder}{name(n)}": page(name(n), body(n)) for n in range(first, first + count)}


def blog(count, body, at_home=""):
    posts = section("posts/", count, body)
    return posts | {HOME: page("Own", listing("all", posts) + at_home)}


def links_in(pages, **options):
    return [links for _, _, links in judged(pages, **options).values()]


def citations(count):
    return [[cited(n)] for n in range(count)]

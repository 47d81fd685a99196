"""The links and the text of a piece of HTML."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.markup import parse_html
from blogmap.items.posts import Link, Post
from blogmap.text import one_line
from blogmap.urls import absolute

LINK_TEXT_LENGTH = 200


def link_of(anchor: LexborNode) -> Link:
    """An anchor's address as written, and its text or else its image's description."""
    text = one_line(anchor.text())
    if not text and (image := anchor.css_first("img[alt]")):
        text = one_line(image.attrs.sget("alt"))
    return Link(anchor.attrs.sget("href"), text[:LINK_TEXT_LENGTH])


def base_of(page: LexborHTMLParser, url: str) -> str:
    """What the relative links of the page at `url` start from."""
    base = page.css_first("base[href]")
    return (base and absolute(url, base.attrs.sget("href"))) or url


def plain_text(html: str) -> str:
    return one_line(parse_html(html).text() if "<" in html or "&" in html else html)


def post_with_body(url: str, title: str, published: str, body: str) -> Post:
    """A post whose links are all those in the HTML `body`."""
    return post_with_page(url, title, published, parse_html(body))


def post_with_page(url: str, title: str, published: str, page: LexborHTMLParser) -> Post:
    links = [link_of(anchor) for anchor in page.css("a[href], area[href]")]
    return Post(url, one_line(title), published, links, base=base_of(page, url))

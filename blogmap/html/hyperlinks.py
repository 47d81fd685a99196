"""The links and the text of a piece of HTML."""

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.embeds import embedded_links, is_visitor_counter
from blogmap.html.furniture import UNSEEN_TAGS
from blogmap.html.markup import parse_html
from blogmap.items.posts import Link, Post
from blogmap.text import one_line
from blogmap.urls import absolute

LINK_TEXT_LENGTH = 200
BETWEEN_RUNS = "\x1f"  # of text, where a tag parts them; it counts as white space

_BETWEEN_PARAGRAPHS = re.compile(f"{BETWEEN_RUNS}[ \t\r]*+\n[ \t\r\n]*+(?={BETWEEN_RUNS})")
_BESIDE_PUNCTUATION = re.compile(f"{BETWEEN_RUNS}(?:(?=[.,;:!?)’”])|(?<=[(‘“].))")


def link_of(anchor: LexborNode) -> Link:
    """An anchor's address as written, and its text or else its image's description."""
    text = one_line(anchor.text())
    if not text and (image := anchor.css_first("img[alt]")):
        text = one_line(image.attrs.sget("alt"))
    return Link(anchor.attrs.sget("href"), text[:LINK_TEXT_LENGTH])


def picture_of(image: LexborNode) -> str:
    """Its address as written. Empty for a visitor counter, and for a picture that is held in the page."""
    written = (image.attrs.sget("data-src") or image.attrs.sget("src")).strip()
    return "" if is_visitor_counter(image) or written[:5].lower() == "data:" else written


def anchor_to(url: str, text: str = "") -> str:
    """A link as HTML, or only its text if there is no `url`."""
    return f'<a href="{escape(url)}">{escape(text or url)}</a>' if url else escape(text)


def base_of(page: LexborHTMLParser, url: str) -> str:
    """What the relative links of the page at `url` start from."""
    base = page.css_first("base[href]")
    return (base and absolute(url, base.attrs.sget("href"))) or url


def plain_text(html: str) -> str:
    return one_line(parse_html(html).text() if "<" in html or "&" in html else html)


def joined_runs(runs: str) -> str:
    """Text that was taken with BETWEEN_RUNS as it reads, with a line for each paragraph."""
    paragraphs = _BETWEEN_PARAGRAPHS.split(_BESIDE_PUNCTUATION.sub("", runs))
    return "\n".join(filter(None, map(one_line, paragraphs)))


def post_with_body(url: str, title: str, published: str, body: LexborHTMLParser) -> Post:
    """A post that cites all that `body` links to or embeds. Takes `body` apart."""
    links = [link_of(anchor) for anchor in body.css("a[href], area[href]")]
    links += [Link(link.url, one_line(link.text)[:LINK_TEXT_LENGTH]) for _, link in embedded_links(body)]
    pictures = list(filter(None, map(picture_of, body.tags("img"))))
    body.strip_tags(list(UNSEEN_TAGS), recursive=True)
    text = joined_runs(body.text(separator=BETWEEN_RUNS))
    return Post(url, one_line(title), published, links, base=base_of(body, url), pictures=pictures, text=text)

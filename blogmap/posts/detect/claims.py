"""What a page says of itself in its metadata. Any of it may be wrong, so it is only evidence."""

import re

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.written_dates import marked_date
from blogmap.items.crawled_pages import Page
from blogmap.text import one_line
from blogmap.urls import absolute

TITLE_LENGTH = 300

# The classes that WordPress, Ghost and Drupal give to <body>.
_OF_A_POST = {"single-post", "post-template", "node-type-blog", "page-node-type-article"}
_OF_NO_POST = re.compile(r"attachment|error404|page-id-\d+|page-template|(?:page-)?node-type-page")
_ASKS_FOR_PASSWORD = "form[action*='action=postpass'], form[action$='wp-pass.php']"
_ARTICLE = re.compile(r'"@type"\s*:\s*"(?:BlogPosting|(?:News|Tech)?Article)"')
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]{6,40})"')


def claims_of(document: LexborHTMLParser, url: str, base: str) -> Page:
    named, data = dict[str, str](), ""
    for node in document.tags("meta"):
        attributes = node.attributes
        named.setdefault(
            attributes.get("property") or attributes.get("name") or "", attributes.get("content") or ""
        )
    for node in document.tags("script"):
        data += node.text() if node.attrs.sget("type") == "application/ld+json" else ""
    title, canonical = document.css_first("title"), document.css_first("link[rel=canonical]")
    titles = [
        named.get("og:title", ""),
        title.text() if title and title.parent and title.parent.tag != "svg" else "",
    ]
    in_data = _PUBLISHED.search(data)
    page = Page(
        url,
        canonical=(canonical and absolute(base, canonical.attrs.sget("href"))) or "",
        titles=[one_line(text)[:TITLE_LENGTH] for text in titles],
        published=marked_date(
            named.get("article:published_time") or (in_data[1] if in_data else named.get("date", ""))
        ),
    )
    classes = document.body.attrs.sget("class").split() if document.body else []
    if any(map(_OF_NO_POST.fullmatch, classes)) or (
        document.tags("form") and document.css_first(_ASKS_FOR_PASSWORD)
    ):
        page.says = "other"
    elif _OF_A_POST.intersection(classes):
        page.says = "post"
    elif named.get("og:type") == "article" or _ARTICLE.search(data):
        page.says = "article"
    return page

"""WordPress's export format, WXR, which Squarespace and others write too."""

import re
from collections.abc import Iterator

from blogmap.dates import iso_date
from blogmap.html.links import plain_text
from blogmap.items.posts import Post
from blogmap.posts.exports.blog import Blog
from blogmap.posts.exports.documents import Document
from blogmap.posts.exports.xml_records import Element, fields, name_of, records, text_of

_MARK = re.compile(r"""xmlns:\w+\s*=\s*["']https?://wordpress\.org/export/|<wp:(?:wxr_version|post_type)>""")


def is_wxr(head: str) -> bool:
    return "<rss" in head and bool(_MARK.search(head))


def read_wxr(document: Document, blog: Blog) -> Iterator[Post]:
    for item in records(document, "rss", "item", "tag", "term"):  # the last two only to free their memory
        blog.site = blog.site or text_of(next(item.itersiblings("link", preceding=True), None))
        if post := _post(item, blog):
            yield post


def _post(item: Element, blog: Blog) -> Post | None:
    children = fields(item)

    def value(name: str) -> str:
        return text_of(children.get(name))

    if value("post_type") not in ("post", "") or value("status") != "publish" or value("post_password"):
        return None
    body = next((one for one in item if name_of(one) == "encoded" and "excerpt" not in str(one.tag)), None)
    return blog.post(
        value("link") or f"?p={value('post_id')}",
        plain_text(value("title")),
        iso_date(value("post_date")) or iso_date(value("pubDate")),  # the first is in the blog's own time
        text_of(body),
    )

"""Blogger's exports: the classic Atom file, and the feed.atom of Google Takeout."""

import re
from collections.abc import Iterator

from blogmap.dates import iso_date
from blogmap.items.posts import Post
from blogmap.posts.exports.blog import Blog
from blogmap.posts.exports.documents import Document
from blogmap.posts.exports.xml_records import Element, fields, name_of, records, restored, text_of

_MARK = re.compile(
    r"""["']http://schemas\.google\.com/blogger/(?:2018|2008/kind#\w+)["']|blog-\d+\.archive\s*</id>"""
)


def is_blogger(head: str) -> bool:
    return "<feed" in head and bool(_MARK.search(head))


def read_blogger(document: Document, blog: Blog) -> Iterator[Post]:
    for entry in records(document, "feed", "entry"):
        blog.site = blog.site or _permalink(entry.itersiblings("{*}link", preceding=True))
        values = {name: text_of(child) for name, child in fields(entry).items()}
        published = iso_date(values.get("published", ""))
        if _is_live_post(entry, values) and not blog.is_scheduled(published):
            link = _permalink(entry.iterchildren("{*}link")) or values.get("filename", "")
            yield blog.post(link, values.get("title", ""), published, values.get("content", ""))


def _is_live_post(entry: Element, values: dict[str, str]) -> bool:
    if "type" in values:  # Takeout
        return (values["type"], values.get("status"), values.get("trashed", "")) == ("POST", "LIVE", "")
    is_post = any(one.get("term", "").endswith("kind#post") for one in entry.iterchildren("{*}category"))
    return is_post and not any(name_of(one) == "draft" and text_of(one) != "no" for one in entry.iter())


def _permalink(links: Iterator[Element]) -> str:
    return next((restored(link.get("href", "")) for link in links if link.get("rel") == "alternate"), "")

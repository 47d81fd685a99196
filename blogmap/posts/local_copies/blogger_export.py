"""Blogger's exports: the classic Atom file, and the feed.atom of Google Takeout."""

import re
from collections.abc import Iterator

from blogmap.dates import iso_date
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Document, Documents, files_that_begin
from blogmap.posts.local_copies.xml_records import Element, fields, name_of, records, restored, text_of

_MARK = re.compile(
    r"""["']http://schemas\.google\.com/blogger/(?:2018|2008/kind#\w+)["']|blog-\d+\.archive\s*</id>"""
)


def find(documents: Documents) -> Documents:
    """Takeout also holds the comments that were left on other blogs, in the same format."""
    feeds = files_that_begin(documents, lambda head: "<feed" in head and bool(_MARK.search(head)))
    return {name: feed for name, feed in feeds.items() if "/Comments/" not in f"/{name}"} or feeds


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    first, *others = documents.values()
    if others:  # Takeout holds every blog of an account, private ones too
        first.refuse(
            f"is one of {len(documents)} blogs there. Give the file of one blog, unpacked, as start."
        )
    return _posts(first, blog)


def _posts(document: Document, blog: ExportedBlog) -> Iterator[Post]:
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
    is_post = any(kind.get("term", "").endswith("kind#post") for kind in entry.iterchildren("{*}category"))
    return is_post and not any(name_of(tag) == "draft" and text_of(tag) != "no" for tag in entry.iter())


def _permalink(links: Iterator[Element]) -> str:
    return next((restored(link.get("href", "")) for link in links if link.get("rel") == "alternate"), "")

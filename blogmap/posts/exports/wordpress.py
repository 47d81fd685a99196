"""WordPress's export format, WXR, which Squarespace and others write too."""

import re
from collections.abc import Iterator

from blogmap.dates import iso_date
from blogmap.html.links import plain_text
from blogmap.items.posts import Post
from blogmap.posts.exports.blog import Blog
from blogmap.posts.exports.documents import Documents, files_that_begin
from blogmap.posts.exports.wordpress_markup import has_paywall, with_embeds_as_links
from blogmap.posts.exports.xml_records import Element, fields, name_of, records, text_of

_MARK = re.compile(r"""xmlns:\w+\s*=\s*["']https?://wordpress\.org/export/|<wp:(?:wxr_version|post_type)>""")
# The custom fields in which Jetpack and membership plugins say who may read a post.
_ACCESS_FIELDS = {
    "_jetpack_newsletter_access", "_members_access_role", "_wpmem_block", "_is_paid", "rcp_access_level",
    "rcp_subscription_level", "memberful_acl", "patreon-level",
}  # fmt: skip
_OPEN_ACCESS = {"", "0", "everybody", "none", "a:0:{}"}


def find(documents: Documents) -> Documents:
    return files_that_begin(documents, lambda head: "<rss" in head and bool(_MARK.search(head)))


def read(documents: Documents, blog: Blog) -> Iterator[Post]:
    for document in documents.values():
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
    contents = (child for child in item if name_of(child) == "encoded" and "excerpt" not in str(child.tag))
    body = text_of(next(contents, None))
    return blog.post(
        value("link") or f"?p={value('post_id')}",
        plain_text(value("title")),
        iso_date(value("post_date")) or iso_date(value("pubDate")),  # the first is in the blog's own time
        with_embeds_as_links(body),
        members_only=has_paywall(body) or _limits_access(item),
    )


def _limits_access(item: Element) -> bool:
    custom_fields = (fields(child) for child in item if name_of(child) == "postmeta")
    return any(
        text_of(field.get("meta_key")) in _ACCESS_FIELDS
        and text_of(field.get("meta_value")) not in _OPEN_ACCESS
        for field in custom_fields
    )

"""WordPress's export format, WXR, which Squarespace and others write too."""

import re
from collections.abc import Iterator

from blogmap.dates import iso_date
from blogmap.html.hyperlinks import plain_text
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents, files_that_begin
from blogmap.posts.local_copies.wordpress_markup import has_paywall, with_embeds_as_links
from blogmap.posts.local_copies.xml_records import Element, fields, name_of, records, text_of

_MARK = re.compile(r"""xmlns:\w+\s*=\s*["']https?://wordpress\.org/export/|<wp:(?:wxr_version|post_type)>""")
# The custom fields in which Jetpack and membership plugins say who may read a post.
_ACCESS_FIELDS = {
    "_jetpack_newsletter_access", "_members_access_role", "_wpmem_block", "_is_paid", "rcp_access_level",
    "rcp_subscription_level", "memberful_acl", "patreon-level",
}  # fmt: skip
_OPEN_ACCESS = {"", "0", "everybody", "none", "a:0:{}"}


def find(documents: Documents) -> Documents:
    return files_that_begin(documents, lambda head: "<rss" in head and bool(_MARK.search(head)))


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    for document in documents.values():
        for item in records(document, "rss", "item", "tag", "term"):  # the last two only to free their memory
            blog.site = blog.site or text_of(next(item.itersiblings("link", preceding=True), None))
            if post := _post(item, blog):
                yield post


def _post(item: Element, blog: ExportedBlog) -> Post | None:
    children = fields(item)

    def value(name: str) -> str:
        return text_of(children.get(name))

    if value("post_type") not in ("post", "") or value("status") != "publish" or value("post_password"):
        return None
    contents = (child for child in item if name_of(child) == "encoded" and "excerpt" not in str(child.tag))
    body = text_of(next(contents, None))
    post = blog.post(
        value("link") or f"?p={value('post_id')}",
        plain_text(value("title")),
        iso_date(value("post_date")) or iso_date(value("pubDate")),  # the first is in the blog's own time
        with_embeds_as_links(body),
        members_only=has_paywall(body) or _limits_access(item),
    )
    # WordPress redirects a post's number, and its former slugs, to its permalink.
    old_slugs = (value for key, value in _custom_fields(item) if key == "_wp_old_slug")
    folder = post.url.rstrip("/").rpartition("/")[0]
    post.other_urls = [blog.url_of(f"?p={value('post_id')}"), *(f"{folder}/{slug}" for slug in old_slugs)]
    return post


def _limits_access(item: Element) -> bool:
    return any(key in _ACCESS_FIELDS and value not in _OPEN_ACCESS for key, value in _custom_fields(item))


def _custom_fields(item: Element) -> Iterator[tuple[str, str]]:
    for field in (fields(child) for child in item if name_of(child) == "postmeta"):
        yield text_of(field.get("meta_key")), text_of(field.get("meta_value"))

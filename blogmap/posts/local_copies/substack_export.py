"""Substack's export: posts.csv, and a file of HTML for each post."""

import re
from collections.abc import Iterator

from blogmap.dates import iso_date
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import YES, ExportedBlog
from blogmap.posts.local_copies.csv_rows import rows_of
from blogmap.posts.local_copies.documents import Documents, below
from blogmap.text import counted

_INDEX = "posts.csv"
_COLUMNS = ("post_id", "is_published", "audience")
_SUBSCRIBERS = re.compile(r"email_list\.([\w-]+)\.csv$")  # only its name is read


def find(documents: Documents) -> Documents:
    """The files beside and below the list of posts."""
    for name, document in documents.items():
        folder, _, file_name = name.rpartition("/")
        if file_name == _INDEX and all(column in document.head for column in _COLUMNS):
            return below(documents, folder)
    return {}


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    index, missing = documents[_INDEX], 0
    if named := next(filter(None, map(_SUBSCRIBERS.search, documents)), None):
        blog.site = f"https://{named[1]}.substack.com/"
    for _, row in rows_of(index, lambda names: {"postid", "ispublished"} <= names, "post_id"):
        published = iso_date(row.get("postdate", ""))
        if row["ispublished"].lower() not in YES or row.get("type") == "page" or blog.is_scheduled(published):
            continue
        page = documents.get(f"posts/{row['postid']}.html")
        if not page and row.get("type", "newsletter") == "newsletter":
            index.refuse(f"lists {row['postid']}, which has no file. Give the whole export.")
        missing += not page  # a thread or a podcast may have no text
        link = "p/" + row["postid"].split(".", 1)[-1]
        body = page.read() if page else ""
        members_only = is_for_members(row.get("audience", ""), body)
        yield blog.post(link, row.get("title", ""), published, body, members_only=members_only)
    if missing:
        blog.warnings.append(f"The export has no text for {counted(missing, 'post')}.")


def is_for_members(audience: str, body: str) -> bool:
    """The audiences are everyone, only_free (who have subscribed), only_paid and founding."""
    return audience.lower() not in ("everyone", "") or "paywall-jump" in body

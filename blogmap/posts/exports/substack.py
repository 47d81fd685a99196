"""Substack's export: posts.csv, and a file of HTML for each post."""

import re
from collections.abc import Iterator

from blogmap.dates import iso_date
from blogmap.items.posts import Post
from blogmap.posts.exports.blog import YES, Blog
from blogmap.posts.exports.csv_rows import rows_of
from blogmap.posts.exports.documents import Documents
from blogmap.text import counted

_SUBSCRIBERS = re.compile(r"email_list\.([\w-]+)\.csv$")  # only its name is read


def substack_index(documents: Documents) -> str | None:
    """The path of the list of posts, if this is such an export."""
    indexes = (name for name in documents if name.rpartition("/")[2] == "posts.csv")
    marks = ("post_id", "is_published", "audience")
    return next((name for name in indexes if all(mark in documents[name].head for mark in marks)), None)


def read_substack(documents: Documents, index: str, blog: Blog) -> Iterator[Post]:
    folder, missing = index.removesuffix(".csv"), 0
    if named := next(filter(None, map(_SUBSCRIBERS.search, documents)), None):
        blog.site = f"https://{named[1]}.substack.com/"
    for _, row in rows_of(documents[index], lambda names: {"postid", "ispublished"} <= names, "post_id"):
        published = iso_date(row.get("postdate", ""))
        if row["ispublished"].lower() not in YES or row.get("type") == "page" or blog.is_scheduled(published):
            continue
        page = documents.get(f"{folder}/{row['postid']}.html")
        if not page and row.get("type", "newsletter") == "newsletter":
            documents[index].refuse(f"lists {row['postid']}, which has no file. Give the whole export.")
        missing += not page  # a thread or a podcast may have no text
        link = "p/" + row["postid"].split(".", 1)[-1]
        yield blog.post(link, row.get("title", ""), published, page.read() if page else "")
    if missing:
        blog.warnings.append(f"The export has no text for {counted(missing, 'post')}.")

"""Telling what a local copy is, by its content."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from blogmap.items.posts import Post
from blogmap.posts.exports.blog import Blog
from blogmap.posts.exports.blogger import is_blogger, read_blogger
from blogmap.posts.exports.documents import Document, Documents
from blogmap.posts.exports.ghost import is_ghost, read_ghost
from blogmap.posts.exports.medium import medium_stories, read_medium
from blogmap.posts.exports.movable_type import is_movable_type, read_movable_type
from blogmap.posts.exports.posts_table import read_posts_table
from blogmap.posts.exports.static_site import read_static_site, static_site
from blogmap.posts.exports.substack import read_substack, substack_index
from blogmap.posts.exports.wxr import is_wxr, read_wxr

Reader = Callable[[Document, Blog], Iterator[Post]]

_EXPORTS: list[tuple[str, Callable[[str], bool], Reader]] = [
    ("a Ghost export", is_ghost, read_ghost),
    ("a Movable Type export", is_movable_type, read_movable_type),
    ("a WordPress export", is_wxr, read_wxr),
    ("a Blogger export", is_blogger, read_blogger),
]


class Export(NamedTuple):
    how: str
    posts: Iterator[Post]


def find_export(documents: Documents, name: str, blog: Blog) -> Export | None:
    """The export that the file, folder or zip called `name` holds. None for built HTML or a feed."""
    if index := substack_index(documents):
        return Export("a Substack export", read_substack(documents, index, blog))
    if stories := medium_stories(documents):
        return _read_each("a Medium export", read_medium, stories, blog)
    site = static_site(documents, name)
    is_built = "index.html" in documents and not documents["index.html"].head.startswith("---")
    if site and (site.layout == "_posts" or not is_built):
        return Export("Markdown files", read_static_site(documents, site, blog))
    if is_built:
        return None
    files = _ending(documents, ".xml", ".wxr", ".atom", ".json", ".txt") or _ending(documents, "")[:1]
    for how, recognises, read in _EXPORTS:
        if found := [file for file in files if recognises(file.head)]:
            return _read_each(how, read, _one_blog(found) if read is read_blogger else found, blog)
    tables = _ending(documents, ".csv", ".tsv", ".tab", ".txt")
    if len(tables) == len(documents) == 1:
        return Export("a table of posts", read_posts_table(tables[0], blog))
    return None


def _ending(documents: Documents, *suffixes: str) -> list[Document]:
    return [document for name, document in documents.items() if name.lower().endswith(suffixes)]


def _read_each(how: str, read: Reader, files: list[Document], blog: Blog) -> Export:
    return Export(how, chain.from_iterable(read(file, blog) for file in files))


def _one_blog(files: list[Document]) -> list[Document]:
    """Takeout holds every blog of an account, private ones too, and the comments left on other blogs."""
    blogs = [file for file in files if "/Comments/" not in file.name.replace("\\", "/")] or files
    if len(blogs) > 1:
        blogs[0].refuse(f"is one of {len(blogs)} blogs there. Give the file of one blog, unpacked, as start.")
    return blogs

"""The formats of a local copy, and telling which one a file, a folder or a zip is in.

To add a format, write a module beside this one with the two functions of a `Format`, and give it a line in
`FORMATS`. movable_type.py is a short example. A static-site generator's module goes in generators/.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from blogmap.items.posts import Post
from blogmap.posts.local_copies import (
    blogger_export,
    ghost_export,
    medium_export,
    movable_type,
    substack_export,
    wordpress_export,
)
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents, ending_in
from blogmap.posts.local_copies.generators import (
    astro,
    eleventy,
    hexo,
    hugo,
    jekyll,
    loose_files,
    pelican,
    zola,
)
from blogmap.posts.local_copies.generators.common.site_folders import is_built_site
from blogmap.posts.local_copies.posts_table import read_posts_table


class Format(NamedTuple):
    description: str  # completes "120 posts from ..."
    find: Callable[[Documents], Documents]  # picks out the files in this format: none, if it is another
    read: Callable[[Documents, ExportedBlog], Iterator[Post]]  # the published ones, by `ExportedBlog.post`
    may_be_in_built_site: bool = False  # so a folder with a front page is crawled instead


class BlogExport(NamedTuple):
    how: str  # its format's description
    posts: Iterator[Post]


def _find_table(documents: Documents) -> Documents:
    return ending_in(documents, ".csv", ".tsv", ".tab", ".txt") if len(documents) == 1 else {}


def _read_table(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    [table] = documents.values()
    return read_posts_table(table, blog)


# The first format that finds its files is taken, so those with the surest signs come first.
FORMATS = [
    Format("a Substack export", substack_export.find, substack_export.read),
    Format("a Medium export", medium_export.find, medium_export.read),
    Format("an Astro site", astro.find, astro.read),
    Format("an Eleventy site", eleventy.find, eleventy.read),
    Format("a Pelican site", pelican.find, pelican.read),
    Format("a Zola site", zola.find, zola.read),
    Format("a Hugo site", hugo.find, hugo.read),
    Format("a Hexo site", hexo.find, hexo.read),
    Format("a Jekyll site", jekyll.find, jekyll.read),
    Format("Markdown files", hugo.find_content_folder, hugo.read, may_be_in_built_site=True),
    Format("Markdown files", loose_files.find, loose_files.read, may_be_in_built_site=True),
    Format("a Ghost export", ghost_export.find, ghost_export.read, may_be_in_built_site=True),
    Format("a Movable Type export", movable_type.find, movable_type.read, may_be_in_built_site=True),
    Format("a WordPress export", wordpress_export.find, wordpress_export.read, may_be_in_built_site=True),
    Format("a Blogger export", blogger_export.find, blogger_export.read, may_be_in_built_site=True),
    Format("a table of posts", _find_table, _read_table),
]


def find_export(documents: Documents, name: str, blog: ExportedBlog) -> BlogExport | None:
    """The export that the file, folder or zip called `name` holds. None for built HTML or a feed."""
    is_built = is_built_site(documents)
    if name in ("_posts", "content"):  # a site's posts were given without the rest of it
        documents = {f"{name}/{path}": document for path, document in documents.items()}
    for description, find, read, may_be_in_built_site in FORMATS:
        if not (is_built and may_be_in_built_site) and (files := find(documents)):
            return BlogExport(description, read(files, blog))
    return None

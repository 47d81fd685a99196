"""Markdown files with front matter, of no generator that blogmap knows. Their paths are their addresses."""

from collections.abc import Iterator

from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents
from blogmap.posts.local_copies.generators.common.front_matter import (
    SourceFile,
    has_front_matter,
    source_files,
)
from blogmap.posts.local_copies.generators.common.markups import markup_as_html
from blogmap.posts.local_copies.generators.common.shortcodes import HUGO_SHORTCODE, TEMPLATE_TAG, expanded
from blogmap.posts.local_copies.generators.common.site_folders import (
    MARKDOWN,
    possible_posts,
    without_machinery,
)
from blogmap.posts.local_copies.generators.common.site_settings import read_settings
from blogmap.posts.local_copies.generators.common.source_posts import (
    SourcePost,
    as_link,
    date_of,
    is_page,
    published_posts,
    site_address,
)
from blogmap.posts.local_copies.markdown import GITHUB

_CONFIGS = [f"{name}.{syntax}" for name in ("_config", "config") for syntax in ("yml", "yaml", "toml")]


def find(documents: Documents) -> Documents:
    return documents if any(map(has_front_matter, _texts(documents).values())) else {}


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    config = read_settings(documents, *_CONFIGS)
    url, folder = config.text("url"), config.text("baseurl")
    blog.site = site_address(documents, url, folder) if url else site_address(documents, folder)
    files = [file for file in source_files(_texts(documents), blog) if file.body_start]
    posts = [SourcePost(file, _link(file), date_of(file, blog)) for file in files if not is_page(file.matter)]
    return published_posts([post for post in posts if post.published] or posts, blog, _render)


def _texts(documents: Documents) -> Documents:
    return possible_posts(without_machinery(documents), MARKDOWN, ["**/_index.*"])


def _link(file: SourceFile) -> str:
    folders = file.path.parts[: -2 if file.path.stem == "index" else -1]
    path = "/".join([*map(str.lower, folders), file.matter.text("slug") or file.name.lower(), ""])
    return as_link((file.matter.text("permalink", "url", "path") or path).replace(" ", "-"))


def _render(post: SourcePost) -> str:
    text = expanded(expanded(post.file.body(), HUGO_SHORTCODE), TEMPLATE_TAG)
    return markup_as_html(post.file, text, GITHUB)

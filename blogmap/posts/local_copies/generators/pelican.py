"""Pelican."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from posixpath import normpath
from urllib.parse import unquote

from blogmap.dates import parse_date
from blogmap.html.hyperlinks import plain_text
from blogmap.html.markup import parse_html
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Document, Documents, below
from blogmap.posts.local_copies.generators.common.front_matter import (
    Header,
    SourceFile,
    find_header,
    source_files,
)
from blogmap.posts.local_copies.generators.common.markups import HTML, markup_as_html
from blogmap.posts.local_copies.generators.common.python_settings import read_python_settings
from blogmap.posts.local_copies.generators.common.shortcodes import TEMPLATE_TAG, expanded
from blogmap.posts.local_copies.generators.common.site_folders import (
    MARKDOWN,
    is_within,
    possible_posts,
    site_folder,
    user_regex,
)
from blogmap.posts.local_copies.generators.common.site_settings import Settings
from blogmap.posts.local_copies.generators.common.source_posts import (
    SourcePost,
    as_link,
    date_of,
    formatted,
    links_by_path,
    published_posts,
    site_address,
)
from blogmap.posts.local_copies.markdown import CLASSIC

_DEFAULTS = Settings(
    {
        "PATH": "content",
        "PAGE_PATHS": ["pages"],
        "ARTICLE_PATHS": ["**"],
        "ARTICLE_URL": "{slug}.html",
        "ARTICLE_LANG_URL": "{slug}-{lang}.html",
        "DEFAULT_LANG": "en",
        "DEFAULT_CATEGORY": "misc",
        "FILENAME_METADATA": r"(?P<date>\d{4}-\d{2}-\d{2}).*",
        "SLUG_REGEX_SUBSTITUTIONS": [[r"[^\w\s-]", ""], [r"^\s+|\s+$", ""], [r"[-\s]+", "-"]],
    }
)
_METADATA_LINES = re.compile(r"\s*+(?:[\w-]++:.*+\n?(?: {4}.*+\n?)*+)++")
_RST_HEADING = re.compile(r"^[ \t]*+(\S.*)\n([^\w\s])\2++[ \t]*$", re.MULTILINE)
_RST_FIELDS = re.compile(r"(?:^:[\w-]++:.*+\n?(?:[ \t]++\S.*+\n?)*+\n*+)++", re.MULTILINE)
_INTERNAL_LINK = re.compile(r'(?<=href=")[{|](\w+)[|}]([^"#]*)')


def find(documents: Documents) -> Documents:
    return site_folder(documents, r"pelicanconf\.py")


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    config = _DEFAULTS | read_python_settings(documents, "pelicanconf.py", "publishconf.py")
    blog.site = site_address(documents, config.text("SITEURL"))
    posts = []
    for file in _files(below(documents, config.text("PATH")) or documents, config, blog):
        file.matter = _inherited(file.path, config) | file.matter
        published = date_of(file, blog, ["date"])
        if "title" in file.matter and (published or config.get("DEFAULT_DATE")):  # Pelican skips any other
            posts.append(SourcePost(file, _link(file, published, config), published))
    urls = links_by_path(posts, blog)

    def render(post: SourcePost) -> str:
        def own_url(link: re.Match[str]) -> str:
            path = normpath(post.file.path.parent / unquote(link[2])).lstrip("/")
            return urls.get(path) or blog.url_of(path)

        html = markup_as_html(post.file, expanded(post.file.body(), TEMPLATE_TAG), CLASSIC)
        return _INTERNAL_LINK.sub(own_url, html)

    return published_posts(posts, blog, render)


def _files(content: Documents, config: Settings, blog: ExportedBlog) -> Iterator[SourceFile]:
    ignored = [*config.texts("PAGE_PATHS"), *config.texts("ARTICLE_EXCLUDES")]
    ignored += [f"**/{glob}" for glob in config.texts("IGNORE_FILES")]
    folders = config.texts("ARTICLE_PATHS") or ["**"]
    for name, document in possible_posts(content, (*MARKDOWN, *HTML, ".rst"), ignored).items():
        if not any(is_within(name, folder) for folder in folders):
            continue
        if name.lower().endswith(HTML):
            yield SourceFile(PurePosixPath(name), document, _html_metadata(document))
        else:
            yield from source_files({name: document}, blog, _rst_header if name.endswith(".rst") else _header)


def _header(text: str) -> Header | None:
    """Lines of `Name: value`, which are not YAML even when they are fenced as if they were."""
    if fenced := find_header(text):
        return fenced._replace(syntax="lines")
    return Header(lines[0], "lines", lines.end()) if (lines := _METADATA_LINES.match(text)) else None


def _rst_header(text: str) -> Header | None:
    """The first heading is the title, and the list of fields after it is the rest."""
    if not (heading := _RST_HEADING.search(text)):
        return None
    fields = _RST_FIELDS.search(text)
    lines = re.sub(r"(?m)^:", "", fields[0]) if fields else ""
    title = re.sub(r"[*`]", "", heading[1])
    return Header(f"title: {title}\n{lines}", "lines", 0)


def _html_metadata(document: Document) -> Settings:
    page = parse_html(document.read())
    metadata = {tag.attrs.sget("name"): tag.attrs.sget("content") for tag in page.css("meta[name]")}
    title = page.css_first("head title")
    return Settings(metadata | {"title": title.text()} if title else metadata)


def _inherited(path: PurePosixPath, config: Settings) -> Settings:
    """The metadata that the configuration gives every file, and that it reads from a file's path."""
    matter = Settings({"category": config.text("DEFAULT_CATEGORY"), "author": config.text("AUTHOR")})
    matter |= config.table("DEFAULT_METADATA")
    for above in (*reversed(path.parents), path):
        matter |= config.table("EXTRA_PATH_METADATA", str(above))
    if path.parent.name and not config.is_off("USE_FOLDER_AS_CATEGORY"):
        matter |= Settings({"category": path.parent.name})
    for setting, text in (("PATH_METADATA", str(path)), ("FILENAME_METADATA", path.stem)):
        if (pattern := user_regex(config.text(setting))) and (found := pattern.match(text)):
            matter |= Settings({name: value for name, value in found.groupdict().items() if value})
    return matter


def _link(file: SourceFile, published: str, config: Settings) -> str:
    matter, moment = file.matter, parse_date(published)
    default_language = config.text("DEFAULT_LANG").lower()
    language = matter.text("lang") or default_language
    named_by = file.path.stem if config.text("SLUGIFY_SOURCE") == "basename" else matter.text("title")
    placeholders = {
        "slug": matter.text("slug") or _slug(named_by, config),
        "lang": language,
        "path": str(file.path),
        "category": _slug(matter.text("category"), config),
        "author": _slug(matter.text("author"), config),
    }

    def value(field: re.Match[str]) -> str:
        if field[1] == "date" and moment:
            return formatted(moment, field[2] or "%Y-%m-%d")
        return placeholders.get(field[1]) or matter.text(field[1])

    pattern = config.text("ARTICLE_URL" if language.lower() == default_language else "ARTICLE_LANG_URL")
    return as_link(matter.text("url") or re.sub(r"\{(\w+)(?::([^{}]*))?\}", value, pattern))


def _slug(text: str, config: Settings) -> str:
    from text_unidecode import unidecode

    slug = unicodedata.normalize("NFKC", plain_text(text))
    if not config.is_on("SLUGIFY_USE_UNICODE"):
        slug = unidecode(slug)
    for substitution in config.get("SLUG_REGEX_SUBSTITUTIONS"):
        with suppress(re.error, TypeError, ValueError, IndexError):
            pattern, replacement = substitution
            slug = re.sub(pattern, replacement, slug, flags=re.IGNORECASE)
    return (slug if config.is_on("SLUGIFY_PRESERVE_CASE") else slug.lower()).strip()

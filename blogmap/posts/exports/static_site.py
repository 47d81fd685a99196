"""A folder of Markdown posts, by the conventions of Jekyll, Hugo and their kin."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from blogmap.dates import iso_date, parse_date
from blogmap.items.posts import Link, Post
from blogmap.posts.exports.blog import NO, YES, Blog, slug_of
from blogmap.posts.exports.documents import Documents
from blogmap.posts.exports.markdown import as_html, read_settings, split_front_matter

MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".mdx")
_CONFIG = re.compile(r"(?:_config|hugo|config|zola)\.(?:toml|ya?ml)")
_DATED_NAME = re.compile(r"(\d{4}-\d\d?-\d\d?)[-_](.+)")
_NOT_CONTENT = {"_drafts", "drafts", "archetypes", "themes", "vendor", "_site", "_layouts", "_includes"}
_JEKYLL_STYLES = {
    "date": "/:categories/:year/:month/:day/:title.html",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title.html",
    "none": "/:categories/:title.html",
}
_DATE_PARTS = {"year": "%Y", "month": "%m", "day": "%d", "y_day": "%j", "short_year": "%y"}


@dataclass
class StaticSite:
    layout: str  # the folder that holds its posts: "_posts", "content", or empty for loose files
    paths: list[PurePosixPath]


class _File(NamedTuple):
    path: PurePosixPath
    matter: dict[str, Any]
    text: str
    published: str


def static_site(documents: Documents, folder: str) -> StaticSite | None:
    """The Markdown posts among the files of the folder named `folder`, if there are any."""
    paths = [PurePosixPath(name) for name in documents if name.lower().endswith((*MARKDOWN, ".html"))]
    paths = [path for path in paths if not _NOT_CONTENT & set(path.parts) and path.stem != "_index"]
    if posts := [path for path in paths if "_posts" in (folder, *path.parts)]:
        return StaticSite("_posts", posts)
    paths = [path for path in paths if path.suffix.lower() in MARKDOWN]
    paths = [path for path in paths if documents[str(path)].head.lstrip().startswith(("---", "+++"))]
    if posts := [path for path in paths if "content" in (folder, *path.parts)]:
        return StaticSite("content", posts)
    return StaticSite("", paths) if paths else None


def read_static_site(documents: Documents, site: StaticSite, blog: Blog) -> Iterator[Post]:
    config = _config(documents)
    parts = (_text(config, "url"), _text(config, "baseurl", "base_url"))
    blog.site = "/".join(part.strip("/") for part in parts if part.strip("/"))
    for path, matter, text, published in _posts(documents, site):
        if _is_hidden(matter, blog) or blog.is_scheduled(published):
            continue
        if path.suffix != ".html":
            text = as_html(text, link_bare_addresses=site.layout != "_posts")  # as Hugo does, and Jekyll not
        link = _address(site, config, path, matter, published)
        post = blog.post(link, _text(matter, "title") or _name(path), published, text)
        if cited := _text(matter, "external_url", "external-url"):
            post.links.append(Link(cited, post.title))
        yield post


def _config(documents: Documents) -> dict[str, Any]:
    names = (name for name in documents if _CONFIG.fullmatch(name.rpartition("/")[2]))
    if not (name := min((name for name in names if "themes/" not in name), key=len, default="")):
        return {}
    return read_settings(documents[name], documents[name].read(), is_toml=name.endswith(".toml"))


def _posts(documents: Documents, site: StaticSite) -> list[_File]:
    """Without the pages: Hugo's files outside any section, and undated files among which no post lies."""
    files = []
    for path in site.paths:
        matter, text = split_front_matter(documents[str(path)])
        named = _DATED_NAME.match(_stem(path))
        if matter is not None or named:
            matter = matter or {}
            written = _text(matter, "date", "publishdate", "pubdate", "published_at", "published")
            if "page" not in (_text(matter, "layout"), _text(matter, "type")):
                files.append(
                    _File(path, matter, text, iso_date(written) or iso_date(named[1] if named else ""))
                )
    if site.layout == "content":
        files = [file for file in files if len(_place(site, file.path)) > 1] or files
        sections = {_place(site, file.path)[0] for file in files if file.published}
        return [file for file in files if _place(site, file.path)[0] in sections] or files
    return files if site.layout else [file for file in files if file.published] or files


def _is_hidden(matter: dict[str, Any], blog: Blog) -> bool:
    expiry = _text(matter, "expirydate")
    return bool(
        any(_text(matter, flag).lower() in YES for flag in ("draft", "private", "headless"))
        or _text(matter, "published", "publish").lower() in NO
        or _text(matter, "status").lower() in ("draft", "private", "pending", "future", "trash", "hidden")
        or _text(matter, "password")
        or blog.is_scheduled(_text(matter, "publishdate"))
        or (iso_date(expiry) and not blog.is_scheduled(expiry))
    )


def _address(
    site: StaticSite, config: dict[str, Any], path: PurePosixPath, matter: dict[str, Any], published: str
) -> str:
    slug, place = _text(matter, "slug"), _place(site, path)
    words = {"slug": slug or _name(path), "title": slug or _name(path), "name": _name(path)}
    if site.layout == "_posts":
        written = matter.get("categories") or matter.get("category") or []
        names = written.split() if isinstance(written, str) else written
        words["categories"] = "/".join(name.lower() for name in names if isinstance(name, str))
        pattern = _text(config, "permalink") or "date"
    else:
        title = slug_of(_text(matter, "title"))
        words |= {
            "section": place[0],
            "sections": "/".join(place[:-1]),
            "slug": slug or title,
            "title": title,
        }
        words |= dict.fromkeys(("filename", "contentbasename"), place[-1])
        words |= dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or place[-1])
        patterns = _table(config, "permalinks")
        pattern = _text(_table(patterns, "page") or patterns, place[0]) or "/:sections/:slugorfilename/"
    pattern = _text(matter, "permalink", "url", "path") or _JEKYLL_STYLES.get(pattern, pattern)
    if "://" in pattern:
        return pattern
    if day := parse_date(published):
        words |= {name: day.strftime(code) for name, code in _DATE_PARTS.items()}
        words |= {"i_month": str(day.month), "i_day": str(day.day)}
    link = re.sub(r":([a-z_]+)", lambda found: (words | {"output_ext": ".html"}).get(found[1], ""), pattern)
    return re.sub("/+", "/", link).lstrip("/").replace(" ", "-")


def _place(site: StaticSite, path: PurePosixPath) -> list[str]:
    """A post's folders below the content folder, and then its own name."""
    folders = (path.parent.parent if _stem(path) != path.stem else path.parent).parts
    below = folders[folders.index(site.layout) + 1 :] if site.layout in folders else folders
    return [part.lower() for part in (*below, _stem(path))]


def _stem(path: PurePosixPath) -> str:
    return path.parent.name if path.stem == "index" and path.parent.name else path.stem


def _name(path: PurePosixPath) -> str:
    return dated[2] if (dated := _DATED_NAME.match(_stem(path))) else _stem(path)


def _table(settings: dict[str, Any], name: str) -> dict[str, Any]:
    return value if isinstance(value := settings.get(name), dict) else {}


def _text(settings: dict[str, Any], *names: str) -> str:
    """The first of these settings that has a plain value."""
    values = (settings.get(name, "") for name in names)
    return next(
        (str(value).strip() for value in values if value != "" and type(value) not in (list, dict)), ""
    )

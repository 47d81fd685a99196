"""Eleventy."""

import re
from collections import ChainMap
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import PurePosixPath
from posixpath import normpath
from typing import Any

from blogmap.dates import iso_date, parse_date
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents, below
from blogmap.posts.local_copies.generators.common.front_matter import SourceFile, source_files
from blogmap.posts.local_copies.generators.common.liquid_tags import TemplateError, Templates
from blogmap.posts.local_copies.generators.common.markups import HTML, markup_as_html
from blogmap.posts.local_copies.generators.common.site_folders import (
    MARKDOWN,
    possible_posts,
    site_folder,
    without_machinery,
)
from blogmap.posts.local_copies.generators.common.site_settings import (
    DataFolder,
    Settings,
    javascript_literals,
    read_settings,
    without_javascript_comments,
)
from blogmap.posts.local_copies.generators.common.source_posts import (
    SourcePost,
    as_link,
    date_of,
    formatted,
    in_zone,
    published_posts,
    site_address,
    without_pages,
)
from blogmap.posts.local_copies.markdown import Dialect

_CONFIGS = (".eleventy.js", *(f"eleventy.config.{suffix}" for suffix in ("js", "mjs", "cjs", "ts")))
_DATA_SUFFIXES = ("json", *(f"11tydata.{suffix}" for suffix in ("json", "yaml", "yml", "js", "cjs", "mjs")))
_DATE_IN_NAME = re.compile(r"\d{4}-\d\d-\d\d")
_SPELLED_OUT = str.maketrans({"&": " and ", "ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_COMPUTED_PERMALINK = re.compile(r"""\bpermalink\s*(?:\(|:\s*+(?!["']|false))""")
_NUNJUCKS_COMMENT = re.compile(r"\{#(?:(?!\{#).)*?#\}", re.DOTALL)


def find(documents: Documents) -> Documents:
    """A site needs no configuration, if its package.json names Eleventy."""
    if site := site_folder(documents, "|".join(map(re.escape, _CONFIGS))):
        return site
    site = site_folder(documents, r"package\.json")
    return site if site and '"@11ty/eleventy"' in site["package.json"].head else {}


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    site = _Site(documents, blog)
    return published_posts(without_pages(site.pages()), blog, site.html)


class _Site:
    def __init__(self, documents: Documents, blog: ExportedBlog) -> None:
        self._documents, self._blog = documents, blog
        self._config = config = read_settings(documents, *_CONFIGS)
        self._code = "".join(
            without_javascript_comments(documents[n].read()) for n in _CONFIGS if n in documents
        )
        self._input = PurePosixPath(self._folder("input") or ".")
        self._sources = below(documents, str(self._input))
        self._data = DataFolder(below(documents, normpath(self._input / (self._folder("data") or "_data"))))
        includes = below(documents, normpath(self._input / (self._folder("includes") or "_includes")))
        metadata = (Settings(self._data.get(name)) for name in ("metadata", "site", "meta"))
        url = next(filter(None, (table.text("url", "siteUrl", "baseUrl") for table in metadata)), "")
        blog.site = site_address(documents, url, config.text("pathPrefix"))
        filters = {"slugify": _slug, "slug": _slug, "date": _date, "url": self._own_url, "safe": str}
        self._bodies = Templates(includes, filters)
        self._permalinks = Templates({}, filters, knows_all_filters=True)
        self._dialect = Dialect(links_bare_addresses=config.is_on("linkify"))
        self._folder_data = cache(self._read_folder_data)

    def pages(self) -> list[SourcePost]:
        others = [self._folder(kind) for kind in ("includes", "layouts", "data")]
        ignored = [normpath(self._input / folder) for folder in others if folder]
        ignored += filter(None, [self._folder("output"), *self._ignored()])
        sources = below(
            possible_posts(
                without_machinery(self._documents), (*MARKDOWN, *HTML, ".njk", ".liquid"), ignored
            ),
            str(self._input),
        )
        pages = map(self._placed, source_files(sources, self._blog))
        # A template without a date of its own is a list, a feed or the like.
        return [
            page
            for page in pages
            if "pagination" not in page.file.matter and (page.published or page.file.path.suffix in MARKDOWN)
        ]

    def html(self, page: SourcePost) -> str:
        file = page.file
        engine = file.matter.text("templateEngineOverride") or self._config.text("markdownTemplateEngine")
        if engine in ("md", "false"):
            return markup_as_html(file, file.body(), self._dialect)
        text = self._bodies.run_post(file, file.body(), self._variables(file, page.published), self._blog)
        return markup_as_html(
            file, _NUNJUCKS_COMMENT.sub("", text) if "njk" in engine else text, self._dialect
        )

    def _folder(self, kind: str) -> str:
        called = re.search(rf"""\.set{kind.title()}Directory\(\s*["'`]([^"'`]*)""", self._code)
        table = re.search(r"\bdir\s*[:=]\s*(\{[^{}]*\})", self._code)  # plugins use the same names
        return called[1] if called else javascript_literals(table[1] if table else "").get(kind, "")

    def _ignored(self) -> Iterator[str]:
        yield from re.findall(r"""\.ignores\.add\(\s*["'`]([^"'`]+)""", self._code)
        lists = [("", ".eleventyignore"), (f"{self._input}/", ".eleventyignore")]
        if not re.search(r"setUseGitIgnore\(\s*false", self._code):
            lists.append(("", ".gitignore"))
        for folder, name in lists:
            if ignore_file := self._documents.get(folder + name):
                lines = map(str.strip, ignore_file.read().splitlines())
                yield from (folder + line for line in lines if line and line[0] not in "#!")

    def _read_folder_data(self, folder: PurePosixPath) -> Settings:
        """What the data files of this folder and of those above it give to the files inside."""
        own = self._data_file(folder / (folder.name or self._input.name))
        return self._folder_data(folder.parent) | own if folder.name else own

    def _data_file(self, stem: PurePosixPath) -> Settings:
        data = Settings()
        for name in (name for suffix in _DATA_SUFFIXES if (name := f"{stem}.{suffix}") in self._sources):
            data |= read_settings(self._sources, name)
            code = without_javascript_comments(self._sources[name].read()) if name.endswith("js") else ""
            if _COMPUTED_PERMALINK.search(code):
                self._warn_of_guess(self._sources[name].name, "it is a function")
        return data

    def _placed(self, file: SourceFile) -> SourcePost:
        path = file.path
        is_folders_own = path.stem == path.parent.name
        beside = Settings() if is_folders_own else self._data_file(path.with_suffix(""))
        file.matter = self._folder_data(path.parent) | beside | file.matter
        file.matter |= file.matter.table("eleventyComputed")
        in_path = _DATE_IN_NAME.search(str(path))
        published = date_of(file, self._blog) or (iso_date(in_path[0]) if in_path else "")
        folder = path.parent if path.stem == "index" or is_folders_own else path.with_suffix("")
        link = f"/{folder}/"
        if (permalink := file.matter.text("permalink")) and not file.matter.is_off("permalink"):
            try:
                link = self._permalinks.run(permalink, self._variables(file, published)).strip()
            except TemplateError as problem:
                self._warn_of_guess(file.document.name, str(problem))
        return SourcePost(file, as_link(link), published, folder.parts[0] if len(folder.parts) > 1 else "")

    def _variables(self, file: SourceFile, published: str) -> ChainMap[str, Any]:
        moment = parse_date(published)
        stem = _without_date(file.path.stem)
        page = {
            "fileSlug": _without_date(file.name),
            "filePathStem": "/" + "/".join([*file.path.parent.parts, stem]),
            "outputFileExtension": "html",
            "date": moment and in_zone(moment, "UTC"),
        }
        return ChainMap({"page": page}, file.matter.as_written, self._data)  # type: ignore[arg-type]

    def _own_url(self, path: object) -> str:
        return self._blog.url_of(str(path).lstrip("/"))

    def _warn_of_guess(self, name: str, reason: str) -> None:
        self._blog.warn_of_build(
            f"The permalink in {name} cannot be worked out: {reason}. The file's path is used."
        )


def _without_date(name: str) -> str:
    return re.sub(r"^.*?\d{4}-\d\d-\d\d-", "", name)


def _date(value: object, code: str = "%Y-%m-%d") -> str:
    moment = value if isinstance(value, datetime) else parse_date(str(value))
    if "%" not in code:
        raise TemplateError(f"the date format {code} is a plugin's")
    return formatted(moment, code) if moment else ""


def _slug(value: object) -> str:
    from text_unidecode import unidecode

    text = str(value).translate(_SPELLED_OUT)
    text = re.sub(r"(?<=[a-z\d])'([ts])(?=\s|$)", r"\1", unidecode(text).lower())
    return re.sub(r"[^a-z\d]+", "-", text).strip("-")

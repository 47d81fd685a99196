"""Hugo."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from posixpath import normpath

from blogmap.dates import parse_date
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents, below
from blogmap.posts.local_copies.generators.common.front_matter import (
    SourceFile,
    has_front_matter,
    source_files,
)
from blogmap.posts.local_copies.generators.common.markups import HTML, OTHER_MARKUPS, markup_as_html
from blogmap.posts.local_copies.generators.common.shortcodes import (
    HUGO_SHORTCODE,
    Shortcode,
    expanded,
    makes_links,
    warn_unless_linked,
)
from blogmap.posts.local_copies.generators.common.site_folders import (
    MARKDOWN,
    matches,
    possible_posts,
    site_folder,
    user_regex,
    without_machinery,
)
from blogmap.posts.local_copies.generators.common.site_settings import Settings
from blogmap.posts.local_copies.generators.common.source_posts import (
    DATE_SETTINGS,
    SourcePost,
    as_link,
    date_of,
    date_parts,
    filled,
    published_posts,
    site_address,
    undated,
    without_pages,
)
from blogmap.posts.local_copies.generators.hugo_config import HugoConfig
from blogmap.posts.local_copies.markdown import Dialect

_CONFIG = r"(?:hugo|config|config/_default/\w+)\.(?:toml|ya?ml|json)"
_SUFFIXES = (*MARKDOWN, *HTML, *OTHER_MARKUPS)
_DATE_PARTS = {
    "year": "%Y", "month": "%m", "monthname": "%B", "day": "%d", "weekday": "%w", "weekdayname": "%A",
    "yearday": "%-j", "2006": "%Y", "06": "%y", "01": "%m", "1": "%-m", "Jan": "%b", "January": "%B",
    "02": "%d", "2": "%-d", "20060102": "%Y%m%d", "15": "%H", "04": "%M", "05": "%S",
}  # fmt: skip
_REFERENCE_END = re.compile(r"(?:/index)?(?:\.[a-z-]{2,8}){0,2}$")  # a bundle's file, a language, a suffix
_SOME_SECTIONS = re.compile(r":sections\[(\d{0,3}|last)(:?)(\d{0,3}|last)\]")


def find(documents: Documents) -> Documents:
    """Many programs have a file called config, so it must give an address as Hugo's does."""
    site = site_folder(documents, _CONFIG)
    configs = {name: document for name, document in site.items() if re.fullmatch(_CONFIG, name)}
    if not any(
        not name.startswith("config.") or "baseurl" in file.head.lower() for name, file in configs.items()
    ):
        return {}
    has_content = any(
        possible_posts(below(site, mount.source), _SUFFIXES) for mount in HugoConfig(site).mounts()
    )
    return site if has_content else {}


def find_content_folder(documents: Documents) -> Documents:
    """A folder called content, with no configuration that names its generator, is read by Hugo's rules."""
    for name, document in possible_posts(without_machinery(documents), MARKDOWN).items():
        above, found, _ = f"/{name}".partition("/content/")
        if found and has_front_matter(document):
            return below(documents, above)
    return {}


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    config = HugoConfig(documents)
    blog.site = site_address(documents, config.languages[config.default_language].text("baseURL"))
    contents: dict[str, _Content] = {}
    for adapter in (name for name in without_machinery(documents) if name.endswith("/_content.gotmpl")):
        blog.warn_of_build(f"The pages that {adapter} makes are not read.")
    linking = {
        PurePosixPath(name).stem
        for name, template in documents.items()
        if re.match(r"layouts/_?shortcodes/", name) and makes_links(template)
    }
    for language, files in _files_by_language(documents, config, blog).items():
        if config.is_built(language):
            contents[language] = _Content(files, config, language, blog, contents, linking)
    for content in contents.values():
        yield from published_posts(without_pages(content.pages), blog, content.html)


def _files_by_language(
    documents: Documents, config: HugoConfig, blog: ExportedBlog
) -> dict[str, list[SourceFile]]:
    """Each file with its path in the content, which leaves out the language in its name."""
    ignored = [
        pattern for written in config.settings.texts("ignoreFiles") if (pattern := user_regex(written))
    ]
    files: dict[str, list[SourceFile]] = {language: [] for language in config.languages}
    for mount in config.mounts():
        texts = possible_posts(below(documents, mount.source), _SUFFIXES)
        texts = {
            name: text
            for name, text in texts.items()
            if not any(pattern.search(f"/{mount.source}/{name}") for pattern in ignored)
        }
        for file in source_files(texts, blog):
            stem, _, language = file.path.stem.rpartition(".")
            if not stem or language.lower() not in config.languages:
                stem, language = file.path.stem, mount.language
            path = mount.target / file.path.with_name(stem + file.path.suffix)
            files.setdefault(language.lower(), []).append(replace(file, path=path))
    return files


class _Content:
    """The pages of one language."""

    def __init__(
        self,
        files: list[SourceFile],
        config: HugoConfig,
        language: str,
        blog: ExportedBlog,
        languages: dict[str, "_Content"],
        linking_shortcodes: set[str],
    ) -> None:
        self._linking_shortcodes = linking_shortcodes
        self._language, self._blog, self._languages = language, blog, languages
        self._settings, self._root = config.languages[language], config.root_of(language)
        self._sections = {file.path.parent: file.matter for file in files if file.path.stem == "_index"}
        bundles = {file.path.parent for file in files if file.path.stem == "index" and file.path.parent.name}
        self.pages = [
            self._placed(file)
            for file in files
            if file.path.stem != "_index"
            and (file.body_start or file.path.suffix in MARKDOWN)
            and bundles.isdisjoint(_logical_path(file).parents)  # or else it is a resource of that bundle
            and not any(self._section(folder).is_on("draft") for folder in file.path.parents)
        ]
        self._urls = {
            name.lower(): blog.url_of(page.link)
            for page in self.pages
            for name in (page.file.name, str(_logical_path(page.file)))
        }
        is_linking = not self._settings.table("markup", "goldmark", "extensions").is_off("linkify")
        self._dialect = Dialect(links_bare_addresses=is_linking, is_goldmark=True)

    def html(self, page: SourcePost) -> str:
        text = expanded(
            page.file.body(), HUGO_SHORTCODE, lambda shortcode: self._expand(shortcode, page.file)
        )
        return markup_as_html(page.file, text, self._dialect)

    def url_of(self, reference: str, folder: PurePosixPath) -> str:
        """The page that is named by a path from `folder`, by a path from the top, or by its name alone."""
        path = _REFERENCE_END.sub("", reference.strip("/"))
        names = (normpath(folder / path), path, path.rpartition("/")[2])
        return next(filter(None, (self._urls.get(name.lower()) for name in names)), self._blog.root)

    def _expand(self, shortcode: Shortcode, file: SourceFile) -> str | None:
        if shortcode.name in ("ref", "relref"):
            path, mark, fragment = shortcode.value("path").partition("#")
            content = self._languages.get(dict(shortcode.arguments).get("lang", ""), self)
            return (path and content.url_of(path, file.path.parent)) + mark + fragment
        if shortcode.name == "param":
            *tables, name = shortcode.first.split(".")
            params = self._settings.table("params") | file.matter | file.matter.table("params")
            return params.table(*tables).text(name)
        if shortcode.name in self._linking_shortcodes:
            warn_unless_linked(shortcode, self._blog)
        return None

    def _section(self, folder: PurePosixPath) -> Settings:
        return self._sections.get(folder) or Settings()

    def _placed(self, file: SourceFile) -> SourcePost:
        path = _logical_path(file)
        file.matter = self._cascaded(path) | file.matter
        date_sources = self._settings.table("frontmatter").texts("date")
        published = date_of(file, self._blog, [*date_sources, *DATE_SETTINGS])
        slug = file.matter.text("slug")
        if ":filename" in date_sources and undated(path.name) != path.name:
            slug = slug or undated(path.name)
        section = path.parts[0] if len(path.parts) > 1 else ""
        return SourcePost(file, self._link(file.matter, path, section, slug, published), published, section)

    def _cascaded(self, path: PurePosixPath) -> Settings:
        """What the configuration and the sections above hand down. The nearest wins."""
        matter = Settings()
        for above in (self._settings, *map(self._section, reversed(path.parents))):
            for cascade in reversed(above.tables("cascade")):
                if self._is_target(cascade.table("target"), path):
                    matter |= cascade
        return matter

    def _is_target(self, target: Settings, path: PurePosixPath) -> bool:
        facts = {
            "path": str(path).lower(),
            "kind": "page",
            "lang": self._language,
            "environment": "production",
        }
        return all(matches(fact, target.text(name).lower() or "**") for name, fact in facts.items())

    def _link(self, matter: Settings, path: PurePosixPath, section: str, slug: str, published: str) -> str:
        folders = [folder for folder in reversed(path.parents) if folder.name]
        sections = [folder.name for folder in folders if folder in self._sections or folder.name == section]
        section_slugs = [
            self._section(folder).text("slug", "title") or folder.name
            for folder in folders
            if folder.name in sections
        ]
        name, title = path.name.replace(" ", "-"), matter.text("title").replace("+", " ").replace("/", "-")
        placeholders = date_parts(parse_date(published), _DATE_PARTS) | {
            "section": section,
            "sections": "/".join(sections),
            "sectionslug": "".join(section_slugs[:1]),
            "sectionslugs": "/".join(section_slugs),
            "title": title,
            "slug": slug.replace("+", " ") or title,
            **dict.fromkeys(("filename", "contentbasename"), name),
            **dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or name),
        }
        if url := matter.text("url"):
            link = filled(url, {key: self._sanitized(value) for key, value in placeholders.items()})
            link += "" if "." in link.rpartition("/")[2] else "/"
            is_from_top = url.startswith("/") and "://" not in self._root
            return as_link(link if is_from_top or "://" in url else f"{self._root}/{link.lstrip('/')}")
        pattern = self._pattern(path, section) or f"{path.parent}/:slugorfilename".removeprefix("./")
        pattern = _SOME_SECTIONS.sub(lambda part: "/".join(_sliced(sections, *part.groups())), pattern)
        link = re.sub("/+", "/", self._sanitized(filled(pattern, placeholders))).strip("/")
        is_ugly = self._settings.is_on("uglyURLs") or self._settings.table("uglyURLs").is_on(section)
        return as_link(f"{self._root}/{link}{'.html' if is_ugly else '/'}")

    def _pattern(self, path: PurePosixPath, section: str) -> str:
        for rule in self._settings.tables("permalinks"):  # one table by section, or a list of rules
            if "pattern" in rule and self._is_target(rule.table("target"), path):
                return rule.text("pattern")
            if pattern := rule.table("page").text(section or "/") or rule.text(section or "/"):
                return pattern
        return ""

    def _sanitized(self, path: str) -> str:
        import regex

        if self._settings.is_on("removePathAccents"):
            path = regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFD", path))
        path = regex.sub(r"[^\p{L}\p{M}\p{Nd}\s./\\_#+~@-]", "", path).strip()
        path = re.sub(r"(?<=-)\s++|\s++(?=-)", "", " ".join(path.split())).replace(" ", "-")
        return path if self._settings.is_on("disablePathToLower") else path.lower()


def _logical_path(file: SourceFile) -> PurePosixPath:
    """Its path without the suffix, or its folder's if it is a bundle."""
    return file.path.parent if file.name != file.path.stem else file.path.with_suffix("")


def _sliced(sections: list[str], start: str, colon: str, end: str) -> list[str]:
    first, last = (len(sections) - 1 if bound == "last" else int(bound or 0) for bound in (start, end))
    return sections[first : last if end else None] if colon else sections[first : first + 1]

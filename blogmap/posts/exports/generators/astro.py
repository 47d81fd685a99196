"""Astro."""

import re
from collections.abc import Iterator
from posixpath import normpath
from typing import NamedTuple

from blogmap.dates import parse_date
from blogmap.items.posts import Post
from blogmap.posts.exports.blog import Blog
from blogmap.posts.exports.documents import Documents, below, ending_in
from blogmap.posts.exports.generators.common.folders import MARKDOWN, matches, possible_posts, site_folder
from blogmap.posts.exports.generators.common.front_matter import SourceFile, source_files
from blogmap.posts.exports.generators.common.markups import markup_as_html
from blogmap.posts.exports.generators.common.posts import (
    SourcePost,
    as_link,
    date_of,
    date_parts,
    published_posts,
    site_address,
    without_pages,
)
from blogmap.posts.exports.generators.common.settings import (
    Settings,
    javascript_literals,
    read_settings,
    without_javascript_comments,
)
from blogmap.posts.exports.markdown import GITHUB

_SCRIPTS = ("mjs", "js", "ts", "mts", "cjs")
_CONFIGS = [f"astro.config.{suffix}" for suffix in _SCRIPTS]
_COLLECTION_CONFIGS = [
    f"{name}.{suffix}" for name in ("content.config", "content/config") for suffix in _SCRIPTS
]
_DEFINITION = re.compile(r"""\b([\w-]++)["']?\s*+[=:]\s*+defineCollection\(""")
_STRING = re.compile(r"""["'`]([^"'`\n]*)["'`]""")
_UNROUTED = "**/_*"


class _Collection(NamedTuple):
    name: str
    folder: str  # in the site's folder
    globs: list[str]  # those that start with ! leave files out

    def holds(self, path: str) -> bool:
        hits = [glob for glob in self.globs if matches(path, glob.removeprefix("!"))]
        return bool(hits) and not any(glob.startswith("!") for glob in hits)


def find(documents: Documents) -> Documents:
    return site_folder(documents, "|".join(map(re.escape, _CONFIGS)))


def read(documents: Documents, blog: Blog) -> Iterator[Post]:
    config = read_settings(documents, *_CONFIGS)
    source_folder = config.text("srcDir") or "src"
    source = below(documents, source_folder)
    blog.site = site_address(
        documents, config.text("site") or _imported_site(documents, source), config.text("base")
    )
    pages = below(source, "pages")
    posts = []
    for file in source_files(possible_posts(pages, MARKDOWN, [_UNROUTED]), blog):
        path = file.path.parent if file.path.stem == "index" else file.path.with_suffix("")
        section = f"pages/{path.parts[0]}" if len(path.parts) > 1 else ""
        posts.append(SourcePost(file, _link(f"/{path}", config), date_of(file, blog), section))
    for collection, route in _routed(_collections(source, source_folder), pages):
        texts = possible_posts(below(documents, collection.folder), MARKDOWN)
        for file in source_files(
            {name: text for name, text in texts.items() if collection.holds(name)}, blog
        ):
            published = date_of(file, blog)
            link = _link(_filled_route(route, file, published), config)
            posts.append(SourcePost(file, link, published, collection.name))
    dialect = GITHUB._replace(links_bare_addresses=not config.is_off("gfm"))
    return published_posts(
        without_pages(posts), blog, lambda post: markup_as_html(post.file, post.file.body(), dialect)
    )


def _code(documents: Documents, names: list[str]) -> str:
    return next(
        (without_javascript_comments(documents[name].read()) for name in names if name in documents), ""
    )


def _imported_site(documents: Documents, source: Documents) -> str:
    """Themes write `site: SITE.url`, and keep that constant in a file at the top of the sources."""
    if not (constant := re.search(r"\bsite:\s*(?:\w+\.)*(\w+)", _code(documents, _CONFIGS))):
        return ""
    scripts = (file for name, file in ending_in(source, *_SCRIPTS).items() if "/" not in name)
    return next(filter(None, (javascript_literals(file.read()).get(constant[1]) for file in scripts)), "")


def _collections(source: Documents, source_folder: str) -> list[_Collection]:
    """The folders that a loader is given, and the other folders in content/."""
    code = _code(source, _COLLECTION_CONFIGS)
    constants, loaded = javascript_literals(code), []
    _, *definitions = _DEFINITION.split(code)
    for variable, definition in zip(definitions[::2], definitions[1::2], strict=True):
        if base := re.search(r"""\bbase:\s*(["'`][^"'`]*|\w+)""", definition):
            folder = re.sub(
                r"""["'`]|\$\{(\w+)\}|^(\w+)$""", lambda part: constants.get(part[1] or part[2], ""), base[1]
            )
            pattern = re.search(
                r"""\bpattern:\s*(\[.*?["'`]\s*,?\s*\]|["'`][^"'`]*.)""", definition, re.DOTALL
            )
            exported = re.search(rf"""\b([\w-]++)["']?\s*:\s*{variable}\s*[,}}]""", code)
            globs = _STRING.findall(pattern[1]) if pattern else ["**"]
            loaded.append(_Collection(exported[1] if exported else variable, normpath(folder), globs))
    folders = dict.fromkeys(name.partition("/")[0] for name in below(source, "content") if "/" in name)
    return loaded + [
        _Collection(name, folder, ["**", f"!{_UNROUTED}", f"!{_UNROUTED}/**"])
        for name in folders
        if (folder := normpath(f"{source_folder}/content/{name}"))
        and not any(
            f"{folder}/".startswith(f"{other.folder}/") or other.folder.startswith(f"{folder}/")
            for other in loaded
        )
    ]


def _routed(collections: list[_Collection], pages: Documents) -> list[tuple[_Collection, str]]:
    """Each collection with the page that shows one entry, such as blog/[...slug], if it has one."""
    templates = {name: file.read() for name, file in ending_in(pages, ".astro").items() if "[" in name}
    templates = {name: code for name, code in templates.items() if "paginate(" not in code}

    def route_of(collection: str) -> str:
        signs = {
            name: (
                bool(re.search(rf"""getCollection\(\s*["'`]{re.escape(collection)}["'`]""", code))
                + (collection in name.split("/")),
                "render(" in code,
            )
            for name, code in templates.items()
        }
        candidates = [
            name
            for name, (names_it, renders) in signs.items()
            if names_it or (renders and len(collections) == 1)
        ]
        best = max(candidates, key=lambda name: signs[name][::-1], default="")
        return best.removesuffix(".astro").removesuffix("/index")

    routed = [(collection, route) for collection in collections if (route := route_of(collection.name))]
    return routed or [(collection, f"{collection.name}/[...slug]") for collection in collections]


def _filled_route(route: str, file: SourceFile, published: str) -> str:
    """A parameter is the part of the date or the setting that it is named after, or else the entry's id."""
    slugs = (
        re.sub(r"[^\w -]", "", part.lower()).replace(" ", "-") for part in file.path.with_suffix("").parts
    )
    identifier = file.matter.text("slug") or "/".join(slugs).removesuffix("/index")
    known = date_parts(parse_date(published), {"year": "%Y", "month": "%m", "day": "%d"})
    *_, last = re.findall(r"\[[^\[\]]*\]", route) or [""]

    def value(parameter: re.Match[str]) -> str:
        return (
            identifier if parameter[0] == last else known.get(parameter[1]) or file.matter.text(parameter[1])
        )

    return re.sub(r"\[\.*([^\[\]]*)\]", value, route)


def _link(path: str, config: Settings) -> str:
    if config.text("format") == "file":
        return as_link(f"{path}.html")
    return as_link(path if config.text("trailingSlash") == "never" else f"{path}/")

"""Astro."""

import re
from collections.abc import Iterator
from posixpath import normpath
from typing import NamedTuple

from blogmap.dates import parse_date
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents, below, ending_in
from blogmap.posts.local_copies.generators.common.front_matter import SourceFile, source_files
from blogmap.posts.local_copies.generators.common.markups import markup_as_html
from blogmap.posts.local_copies.generators.common.site_folders import (
    MARKDOWN,
    is_within,
    matches,
    possible_posts,
    site_folder,
)
from blogmap.posts.local_copies.generators.common.site_settings import (
    Settings,
    javascript_literals,
    read_settings,
    without_javascript_comments,
)
from blogmap.posts.local_copies.generators.common.source_posts import (
    SourcePost,
    as_link,
    date_of,
    date_parts,
    published_posts,
    site_address,
    without_pages,
)
from blogmap.posts.local_copies.markdown import GITHUB

_SCRIPTS = ("mjs", "js", "ts", "mts", "cjs")
_CONFIGS = [f"astro.config.{suffix}" for suffix in _SCRIPTS]
_COLLECTION_CONFIGS = [
    f"{name}.{suffix}" for name in ("content.config", "content/config") for suffix in _SCRIPTS
]
_DEFINITION = re.compile(r"""\b([\w-]++)["']?\s*+[=:]\s*+defineCollection\(""")
_LOADER_BASE = re.compile(r"""\bbase:\s*(?:["'`](?P<string>[^"'`]+)|(?P<constant>\w+))""")
_LOADER_PATTERN = re.compile(r"""\bpattern:\s*(\[.*?["'`]\s*,?\s*\]|["'`][^"'`]*.)""", re.DOTALL)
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


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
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
    """The folders that a loader is given, and the other folders in content/, which need none."""
    loaded = list(_loaded_collections(_code(source, _COLLECTION_CONFIGS)))
    collections = loaded.copy()
    for name in dict.fromkeys(path.partition("/")[0] for path in below(source, "content") if "/" in path):
        folder = normpath(f"{source_folder}/content/{name}")
        if not any(is_within(folder, other.folder) or is_within(other.folder, folder) for other in loaded):
            collections.append(_Collection(name, folder, ["**", f"!{_UNROUTED}", f"!{_UNROUTED}/**"]))
    return collections


def _loaded_collections(code: str) -> Iterator[_Collection]:
    """Each `const blog = defineCollection({ loader: glob({ base: "...", pattern: "..." }) })`."""
    constants = javascript_literals(code)
    _, *pieces = _DEFINITION.split(code)
    for variable, definition in zip(pieces[::2], pieces[1::2], strict=True):
        if not (base := _LOADER_BASE.search(definition)):
            continue
        written = base["string"] or f"${{{base['constant']}}}"
        folder = re.sub(r"\$\{(\w+)\}", lambda constant: constants.get(constant[1], ""), written)
        globs = _STRING.findall(found[1]) if (found := _LOADER_PATTERN.search(definition)) else ["**"]
        renamed = re.search(rf"""\b([\w-]++)["']?\s*:\s*{variable}\s*[,}}]""", code)  # { posts: blog }
        yield _Collection(renamed[1] if renamed else variable, normpath(folder), globs)


def _routed(collections: list[_Collection], pages: Documents) -> list[tuple[_Collection, str]]:
    """Each collection that is on the web, with the route of its entries, such as blog/[...slug]."""
    dynamic = {name: file.read() for name, file in ending_in(pages, ".astro").items() if "[" in name}
    dynamic = {name: code for name, code in dynamic.items() if "paginate(" not in code}
    routed = [
        (collection, page.removesuffix(".astro").removesuffix("/index"))
        for collection in collections
        if (page := _entry_page(collection.name, dynamic, is_only_collection=len(collections) == 1))
    ]
    return routed or [(collection, f"{collection.name}/[...slug]") for collection in collections]


def _entry_page(collection: str, pages: dict[str, str], *, is_only_collection: bool) -> str:
    """Of the pages that name the collection, the one that renders an entry, and does not only list some."""
    ranks = {}
    for path, code in pages.items():
        asks_for_it = bool(re.search(rf"""getCollection\(\s*["'`]{re.escape(collection)}["'`]""", code))
        is_in_its_folder, renders = collection in path.split("/"), "render(" in code
        if asks_for_it or is_in_its_folder or (renders and is_only_collection):
            ranks[path] = (renders, asks_for_it, is_in_its_folder)
    return max(ranks, key=ranks.__getitem__, default="")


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

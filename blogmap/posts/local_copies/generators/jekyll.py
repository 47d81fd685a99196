"""Jekyll, and Octopress and GitHub Pages, which are built on it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from posixpath import commonpath

from blogmap.dates import iso_date, parse_date
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents, below, ending_in
from blogmap.posts.local_copies.generators.common.front_matter import SourceFile, source_files
from blogmap.posts.local_copies.generators.common.liquid_tags import Templates
from blogmap.posts.local_copies.generators.common.markups import HTML, OTHER_MARKUPS, markup_as_html
from blogmap.posts.local_copies.generators.common.shortcodes import Shortcode, makes_links, warn_unless_linked
from blogmap.posts.local_copies.generators.common.site_folders import (
    MARKDOWN,
    is_within,
    possible_posts,
    site_folder,
    without_machinery,
)
from blogmap.posts.local_copies.generators.common.site_settings import DataFolder, Settings, read_settings
from blogmap.posts.local_copies.generators.common.source_posts import (
    SourcePost,
    as_link,
    date_of,
    date_parts,
    filled,
    in_zone,
    is_page,
    links_by_path,
    published_posts,
    site_address,
    undated,
)
from blogmap.posts.local_copies.markdown import CLASSIC, COMMONMARK, GITHUB, Dialect
from blogmap.urls import origin_of

_CONFIGS = ("_config.yml", "_config.yaml", "_config.toml")
_SUFFIXES = (*MARKDOWN, *HTML, *OTHER_MARKUPS)
_IN_POSTS = re.compile(r"(?:^|/)_posts/")
_POST_NAME = re.compile(r"(?P<date>\d{2,4}-\d\d?-\d\d?)-(?P<slug>.*)")
_YAML_TIME_IN_UTC = re.compile(r"\d{4}-\d\d?-\d\d?[T ]+\d\d?:\d\d:\d\d(?:\.\d*)?")
# Link tags give the site's folder since Jekyll 4. Before it, authors wrote that themselves.
_BASEURL_BEFORE_LINK = re.compile(r"\{\{\s*site\.baseurl\s*\}\}/?(?=\{%-?\s*(?:link|post_url)\s)")
_PLUGINS_TAG = re.compile(r"""register_tag[(\s]+[:"'](\w+)""")
_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_PARTS = {
    "year": "%Y", "short_year": "%y", "month": "%m", "i_month": "%-m", "short_month": "%b",
    "long_month": "%B", "day": "%d", "i_day": "%-d", "y_day": "%j", "w_year": "%G", "week": "%V",
    "w_day": "%u", "short_day": "%a", "long_day": "%A", "hour": "%H", "minute": "%M", "second": "%S",
}  # fmt: skip


def find(documents: Documents) -> Documents:
    site = site_folder(documents, r"_config\.(?:ya?ml|toml)")
    texts = possible_posts(without_machinery(site or documents), _SUFFIXES)
    above_posts = [name[: found.start()] for name in texts if (found := _IN_POSTS.search(name))]
    if site:
        has_collection = any(re.search(r"(?:^|/)_\w+/", name) for name in texts)
        return (
            site
            if above_posts or (has_collection and "collections" in read_settings(site, *_CONFIGS))
            else {}
        )
    return below(documents, commonpath(above_posts)) if above_posts else {}


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    config = read_settings(documents, *_CONFIGS)
    source = below(documents, config.text("source")) or documents
    blog.site = site_address(source, config.text("url"), config.text("baseurl"))
    content = below(source, config.text("collections_dir"))
    excluded = [re.sub(r"\*+", "**", glob) for glob in config.texts("exclude")]
    texts = possible_posts(without_machinery(content), _SUFFIXES, excluded)
    posts = _posts(texts, config, blog, is_configured=any(name in documents for name in _CONFIGS))
    for collection in _written_collections(config):
        posts += _collection(collection, texts, config, blog)
    return published_posts(posts, blog, _Renderer(source, config, posts, blog).html)


def _posts(
    texts: Documents, config: Settings, blog: ExportedBlog, *, is_configured: bool
) -> list[SourcePost]:
    """Other generators borrow the folder _posts without the rule that names start with a date."""
    files = source_files({name: text for name, text in texts.items() if _IN_POSTS.search(name)}, blog)
    return [
        _placed(file, "posts", config, blog)
        for file in files
        if not re.search(r"(?:^|/)_(?!posts/)", str(file.path))
        and (_POST_NAME.match(file.path.stem) or (file.body_start and not is_configured))
    ]


def _written_collections(config: Settings) -> list[str]:
    collections = config.table("collections")
    return [
        name for name in collections.as_written if name != "posts" and collections.table(name).is_on("output")
    ]


def _collection(name: str, texts: Documents, config: Settings, blog: ExportedBlog) -> list[SourcePost]:
    """One with dated files is a stream of posts, such as notes. Any other holds pages."""
    members = {
        path: text for path, text in texts.items() if path.startswith(f"_{name}/") and "/_" not in path
    }
    posts = [_placed(file, name, config, blog) for file in source_files(members, blog) if file.body_start]
    posts = [post for post in posts if not is_page(post.file.matter)]
    return posts if any(post.published for post in posts) else []


def _placed(file: SourceFile, collection: str, config: Settings, blog: ExportedBlog) -> SourcePost:
    defaults = _defaults(config, str(file.path), collection)
    own, matter = file.matter, defaults | file.matter
    named = _POST_NAME.match(file.path.stem)
    slug = matter.text("slug") or (named["slug"] if named else undated(file.path.stem)).rstrip(".")
    above, _, inside = f"/{file.path.with_suffix('')}".partition(f"/_{collection}/")
    categories = [*above.split("/"), *_categories(defaults), *_categories(own), *matter.texts("category")]
    categories = list(dict.fromkeys(name.lower() for name in categories if name))
    moment = _moment(matter.text("date"), config) or (parse_date(named["date"]) if named else None)
    placeholders = date_parts(moment, _DATE_PARTS) | {
        "title": _slug(slug, "._~!$&'()+,;=@"),
        "slug": _slug(slug).lower(),
        "name": _slug(file.path.stem).lower(),
        "path": inside,
        "collection": collection,
        "categories": "/".join(categories),
        "slugified_categories": "/".join(map(_slug, categories)),
        "output_ext": ".html",
    }
    link = as_link(filled(matter.text("permalink") or _pattern(config, collection), placeholders))
    file = replace(file, matter=matter)
    day_first = _day_first(file.matter.text("date"))
    return SourcePost(file, link, iso_date(day_first.isoformat()) if day_first else date_of(file, blog))


def _defaults(config: Settings, path: str, collection: str) -> Settings:
    """The front matter that the configuration gives this file. The narrowest scope wins."""
    applying = []
    for default in config.tables("defaults"):
        scope = default.table("scope")
        folder = scope.text("path").strip("/").removeprefix(config.text("collections_dir") + "/")
        is_in_folder = is_within(path, folder) if "*" in folder else path.startswith(folder)
        if is_in_folder and scope.text("type") in ("", collection, collection.removesuffix("s")):
            applying.append(((len(folder), "type" in scope), default.table("values")))
    matter = Settings()
    for _, values in sorted(applying, key=lambda pair: pair[0]):
        matter |= values
    return matter


def _categories(matter: Settings) -> list[str]:
    return matter.text("categories").split() or matter.texts("categories")


def _moment(written: str, config: Settings) -> datetime | None:
    moment = _day_first(written) or parse_date(written)
    if moment and _YAML_TIME_IN_UTC.fullmatch(written):
        moment = moment.replace(tzinfo=UTC)
    return moment and in_zone(moment, config.text("timezone"))


def _day_first(written: str) -> datetime | None:
    """Ruby reads 03/04/2020 as the third of April."""
    return parse_date(written, day_first=True) if re.match(r"\d\d?[/.-]\d\d?[/.-]\d{4}", written) else None


def _pattern(config: Settings, collection: str) -> str:
    style = config.text("permalink") or "date"
    pattern = _STYLES.get(style, style)
    if own := config.table("collections", collection).text("permalink"):
        return own
    if collection == "posts":
        return pattern
    return "/:collection/:path" + next((end for end in ("/", ":output_ext") if pattern.endswith(end)), "")


def _slug(text: str, kept: str = "") -> str:
    import regex

    return regex.sub(rf"[^\p{{M}}\p{{L}}\p{{Nd}}{re.escape(kept)}]+", "-", text).strip("-")


class _Renderer:
    def __init__(
        self, source: Documents, config: Settings, posts: list[SourcePost], blog: ExportedBlog
    ) -> None:
        self._blog, self._dialect = blog, _dialect(config)
        self._urls = links_by_path(posts, blog)
        self._urls |= {post.file.path.stem: self._urls[str(post.file.path)] for post in posts}
        origin = origin_of(blog.root)
        baseurl = blog.root.removeprefix(origin).rstrip("/")
        data = DataFolder(below(source, config.text("data_dir") or "_data"))
        self._site = config.as_written | {"url": origin, "baseurl": baseurl, "data": data}
        self._site.setdefault("github", {"url": blog.root.rstrip("/")})
        filters = dict.fromkeys(("relative_url", "absolute_url"), self._own_url)
        includes = below(source, config.text("includes_dir") or "_includes")
        plugins = filter(makes_links, ending_in(below(source, "_plugins"), ".rb").values())
        self._linking_tags = {name for plugin in plugins for name in _PLUGINS_TAG.findall(plugin.read())}
        self._templates = Templates(includes, filters, self._expand_tag)

    def html(self, post: SourcePost) -> str:
        file = post.file
        variables = {
            "site": self._site,
            "page": file.matter.as_written | {"url": post.link.removeprefix(".")},
        }
        text = file.body()
        if not file.matter.is_off("render_with_liquid"):
            text = _BASEURL_BEFORE_LINK.sub("", text)
            text = self._templates.run_post(file, text, variables, self._blog)
        return markup_as_html(file, text, self._dialect)

    def _own_url(self, path: object) -> str:
        return self._blog.url_of(str(path).lstrip("/"))

    def _expand_tag(self, tag: Shortcode) -> str | None:
        if tag.name in self._linking_tags:
            warn_unless_linked(tag, self._blog)
        if tag.name not in ("link", "post_url"):
            return None
        name = tag.written["arguments"].strip().lstrip("/")
        url = self._urls.get(name.rpartition("/")[2] if tag.name == "post_url" else name)
        return (url or self._own_url(re.sub(r"\.md$", ".html", name))).removeprefix(
            origin_of(self._blog.root)
        )


def _dialect(config: Settings) -> Dialect:
    engine = config.text("markdown").lower()
    if engine in ("gfm", "commonmarkghpages") or "autolink" in config.table(engine).texts("extensions"):
        return GITHUB
    if engine == "commonmark":
        return COMMONMARK
    return CLASSIC._replace(has_markdown_in_html=config.table("kramdown").is_on("parse_block_html"))

"""Hexo."""

import re
import unicodedata
from collections.abc import Iterator
from hashlib import sha1

from blogmap.dates import iso_date, parse_date
from blogmap.html.hyperlinks import anchor_to
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents, below
from blogmap.posts.local_copies.generators.common.front_matter import (
    Header,
    SourceFile,
    find_header,
    source_files,
)
from blogmap.posts.local_copies.generators.common.markups import HTML, OTHER_MARKUPS, markup_as_html
from blogmap.posts.local_copies.generators.common.shortcodes import TEMPLATE_TAG, Shortcode, expanded
from blogmap.posts.local_copies.generators.common.site_folders import MARKDOWN, possible_posts, site_folder
from blogmap.posts.local_copies.generators.common.site_settings import Settings, read_settings
from blogmap.posts.local_copies.generators.common.source_posts import (
    SourcePost,
    as_link,
    date_of,
    date_parts,
    filled,
    in_zone,
    published_posts,
    site_address,
    zone_named,
)
from blogmap.posts.local_copies.markdown import GITHUB
from blogmap.urls import without_fragment

_CONFIGS = ("_config.yml", "_config.yaml", "_config.json")
_UNOPENED_HEADER = re.compile(
    r"""(?=\s*+["']?[\w-]++["']?:)(.*?\n)(-{3,}|;{3,})[ \t]*$""", re.DOTALL | re.MULTILINE
)
_NUMBERS_IN_NAMES = {
    "year": r"\d{4}",
    "month": r"\d\d",
    "day": r"\d\d",
    "i_month": r"\d\d?",
    "i_day": r"\d\d?",
}
_DATE_PARTS = {
    "year": "%Y", "month": "%m", "i_month": "%-m", "day": "%d", "i_day": "%-d", "hour": "%H", "minute": "%M",
    "second": "%S",
}  # fmt: skip


def find(documents: Documents) -> Documents:
    """Its configuration has the name of Jekyll's, which calls the folder of sources `source`."""
    site = site_folder(documents, r"_config\.(?:ya?ml|json)")
    if not any("/_posts/" in name for name in site):
        return {}
    config = read_settings(site, *_CONFIGS)
    return site if "source" not in config and below(site, f"{_source_folder(config)}/_posts") else {}


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    config = read_settings(documents, *_CONFIGS)
    blog.site = site_address(documents, config.text("url"), config.text("root"))
    ignored = [glob.removeprefix("_posts/") for glob in config.texts("skip_render") if "_posts/" in glob]
    folder = below(documents, f"{_source_folder(config)}/_posts")
    texts = possible_posts(folder, (*MARKDOWN, *HTML, *OTHER_MARKUPS), ["**/_*", *ignored])
    posts = [_placed(file, config, blog) for file in source_files(texts, blog, _find_header)]
    urls = {_parts_of_name(post.file, config)["title"]: blog.url_of(post.link) for post in posts}
    dialect = GITHUB._replace(links_bare_addresses=not config.table("marked").is_off("autolink"))

    def expand(tag: Shortcode) -> str | None:
        if tag.name not in ("post_link", "post_path"):
            return None
        url = urls.get(without_fragment(tag.first), "")
        return anchor_to(url, " ".join(tag.unnamed[1:2])) if tag.name == "post_link" else url

    def render(post: SourcePost) -> str:
        file, text = post.file, post.file.body()
        if not file.matter.is_on("disableNunjucks"):
            text = expanded(text, TEMPLATE_TAG, expand)
        cited = file.matter.text("link")  # what a link post is about
        return markup_as_html(file, text, dialect) + (cited and anchor_to(cited, file.matter.text("title")))

    return published_posts(posts, blog, render)


def _source_folder(config: Settings) -> str:
    return config.text("source_dir") or "source"


def _find_header(text: str) -> Header | None:
    """Hexo needs only the closing line, and lets tabs indent."""
    header = find_header(text)
    if not header and (found := _UNOPENED_HEADER.match(text)):
        is_json = found[2].startswith(";")
        header = Header(
            f"{{{found[1]}}}" if is_json else found[1], "json" if is_json else "yaml", found.end()
        )
    return header and header._replace(text=header.text.replace("\t", "  "))


def _placed(file: SourceFile, config: Settings, blog: ExportedBlog) -> SourcePost:
    matter, in_name = file.matter, _parts_of_name(file, config)
    day = (in_name.get(part) or in_name.get(f"i_{part}", "") for part in ("year", "month", "day"))
    published = date_of(file, blog, ["date"]) or iso_date("-".join(day))
    placeholders = {
        name: value
        for name, value in (
            config.table("permalink_defaults").as_written | matter.as_written | in_name
        ).items()
        if isinstance(value, str)
    }
    if moment := parse_date(published):
        moment = in_zone(moment, "UTC").replace(tzinfo=zone_named(config.text("timezone")))
        seconds = int(moment.timestamp())
        digest = sha1(f"{in_name['title']}{seconds}".encode(), usedforsecurity=False).hexdigest()
        placeholders |= date_parts(moment, _DATE_PARTS) | {"timestamp": str(seconds), "hash": digest[:12]}
    placeholders |= {
        "name": in_name["title"].rpartition("/")[2],
        "post_title": _slug(matter.text("title")).lower(),
        "category": _category(matter, config),
    }
    link = matter.text("permalink") or filled(
        config.text("permalink") or ":year/:month/:day/:title/", placeholders
    )
    return SourcePost(file, as_link(link), published)


def _parts_of_name(file: SourceFile, config: Settings) -> dict[str, str]:
    """The file's path is read by the pattern that new files are named by. It always gives a title."""
    path = str(file.path.with_suffix(""))
    literal, *rest = re.split(
        r":(\w*[^\W_])", (config.text("new_post_name") or ":title.md").rpartition(".")[0]
    )
    names = rest[::2]
    groups = (
        f"({_NUMBERS_IN_NAMES.get(name, '.+?')}){re.escape(after)}"
        for name, after in zip(names, rest[1::2], strict=True)
    )
    found = re.fullmatch(re.escape(literal) + "".join(groups), path)
    return {"title": _slug(path)} | (dict(zip(names, found.groups(), strict=True)) if found else {})


def _category(matter: Settings, config: Settings) -> str:
    """A list is one category inside another. Of several such lists, the last gives the address."""
    written = matter.get("categories") or matter.get("category")
    if isinstance(written, list) and any(isinstance(item, list) for item in written):
        written = written[-1]
    renamed = config.table("category_map").as_written  # C++ is not C
    slugs = "/".join(_slug(str(renamed.get(name) or name)) for name in Settings({"": written}).texts(""))
    slugs = {"1": slugs.lower(), "2": slugs.upper()}.get(config.text("filename_case"), slugs)
    return slugs or config.text("default_category") or "uncategorized"


def _slug(text: str) -> str:
    unaccented = re.sub(r"(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))
    return re.sub(r"[\s!-/:-@\[-`{-~]+", "-", unicodedata.normalize("NFC", unaccented)).strip("-")

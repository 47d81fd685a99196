"""Zola."""

import re
from collections.abc import Iterator
from dataclasses import replace

from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents, below
from blogmap.posts.local_copies.generators.common.front_matter import SourceFile, source_files
from blogmap.posts.local_copies.generators.common.shortcodes import ZOLA_SHORTCODE, expanded
from blogmap.posts.local_copies.generators.common.site_folders import possible_posts, site_folder
from blogmap.posts.local_copies.generators.common.site_settings import Settings, read_settings
from blogmap.posts.local_copies.generators.common.source_posts import (
    SourcePost,
    as_link,
    date_of,
    links_by_path,
    published_posts,
    site_address,
    undated,
    without_pages,
)
from blogmap.posts.local_copies.markdown import markdown_as_html

_ADDRESS_SETTING = re.compile(r"^\s*base_url\s*=", re.MULTILINE)  # Hugo's config.toml spells it baseURL
_INTERNAL_LINK = re.compile(r'(?<=href=")@/([^"#]+)')


def find(documents: Documents) -> Documents:
    site = site_folder(documents, r"(?:zola|config)\.toml")
    is_zola = "zola.toml" in site or (site and _ADDRESS_SETTING.search(site["config.toml"].head))
    return site if is_zola and below(site, "content") else {}


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    config = read_settings(documents, "zola.toml", "config.toml")
    blog.site = site_address(documents, config.text("base_url"))
    ignored = [
        re.sub(r"\*+", "**", f"**/{glob.removeprefix('*/')}") for glob in config.texts("ignored_content")
    ]
    files = source_files(possible_posts(below(documents, "content"), [".md"], ignored), blog)
    sections = [file for file in files if file.path.name.startswith("_index.")]
    drafts = {section.path.parent for section in sections if section.matter.is_on("draft")}
    pages = [
        _placed(file, config, blog)
        for file in files
        if not file.path.name.startswith("_index.") and drafts.isdisjoint(file.path.parents)
    ]
    urls = links_by_path(pages, blog)

    def render(post: SourcePost) -> str:
        html = markdown_as_html(expanded(post.file.body(), ZOLA_SHORTCODE))
        return _INTERNAL_LINK.sub(lambda link: urls.get(link[1], blog.root), html)

    return published_posts(without_pages(pages), blog, render)


def _placed(file: SourceFile, config: Settings, blog: ExportedBlog) -> SourcePost:
    stem, _, language = file.path.stem.rpartition(".")
    if not stem or (
        language != config.text("default_language") and language not in config.table("languages")
    ):
        stem, language = file.path.stem, ""
    untranslated = replace(file, path=file.path.with_name(f"{stem}.md"))
    folders = file.path.parts[: -2 if stem == "index" else -1]
    rules = config.table("slugify")
    name = untranslated.name if rules.is_on("paths_keep_dates") else undated(untranslated.name)
    slug = _slug(file.matter.text("slug") or name, rules.text("paths"))
    prefix = "" if language == (config.text("default_language") or "en") else language
    link = as_link((file.matter.text("path") or "/".join([prefix, *folders, slug])) + "/")
    return SourcePost(file, link, date_of(untranslated, blog), folders[0] if folders else "")


def _slug(name: str, strategy: str) -> str:
    from text_unidecode import unidecode

    if strategy == "off":
        return name
    if strategy == "safe":
        return re.sub(r'[<>:"/\\|?*]', "", name.rstrip(" ."))
    return re.sub(r"[^a-z0-9]+", "-", unidecode(name).lower()).strip("-")

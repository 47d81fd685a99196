"""From source files to posts: their dates, which of them are posts at all, and which are published."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from blogmap.dates import iso_date, parse_date
from blogmap.items.posts import Link, Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Documents
from blogmap.posts.local_copies.generators.common.front_matter import SourceFile
from blogmap.posts.local_copies.generators.common.privacy import is_for_members, is_private
from blogmap.posts.local_copies.generators.common.site_settings import Settings
from blogmap.urls import absolute, web_address

DATED_NAME = re.compile(r"(?P<date>\d{4}-\d\d?-\d\d?)(?:T[\d:.+-]+Z?)? ?[-_](?P<name>.+)")
DATE_SETTINGS = (
    "date", "publishdate", "pubdate", "pubdatetime", "publishedat", "publisheddate", "datepublished",
    "published", "created",
)  # fmt: skip
_ESCAPES = str.maketrans({" ": "%20", "#": "%23", "?": "%3F"})


class SourcePost(NamedTuple):
    file: SourceFile  # its front matter includes what it inherits
    link: str  # absolute, or from the blog's root
    published: str
    section: str = ""  # its topmost folder among the site's content


def published_posts(
    posts: Iterable[SourcePost], blog: ExportedBlog, render: Callable[[SourcePost], str]
) -> Iterator[Post]:
    """Those that the public or members can read today. `render` gives a post's body as HTML."""
    for source in posts:
        matter = source.file.matter
        if is_private(matter) or not _is_current(source, blog):
            continue
        title = matter.text("title") or undated(source.file.name)
        members_only = is_for_members(matter)
        post = blog.post(source.link, title, source.published, render(source), members_only=members_only)
        for table in (matter, matter.table("params"), matter.table("extra")):
            if cited := table.text("external_url", "external_link", "link_url"):
                post.links.append(Link(cited, post.title))
        aliases = [alias for name in ("aliases", "alias", "redirect_from") for alias in matter.texts(name)]
        post.other_urls = [url for alias in aliases for url in _alias_urls(alias, post.url, blog)]
        yield post


def _alias_urls(alias: str, url: str, blog: ExportedBlog) -> list[str]:
    """One with no slash before it starts from the blog's root or, for Hugo, from beside the post."""
    beside = None if alias.startswith("/") else absolute(url.rstrip("/"), alias)
    return list(dict.fromkeys(filter(None, [blog.url_of(as_link(alias)), beside])))


def without_pages(posts: list[SourcePost]) -> list[SourcePost]:
    """For generators that do not tell posts from pages. Posts lie in the sections that have dated files."""
    posts = [post for post in posts if not is_page(post.file.matter)]
    dated = [post for post in posts if post.published]
    sections = {post.section for post in dated} - {""}
    in_sections = [post for post in posts if post.section in sections]
    outside = [post for post in dated if not post.section]
    if len(outside) > len(in_sections):  # the blog is at the top, and not only its About page
        return outside + in_sections
    return in_sections or [post for post in posts if post.section] or posts


def is_page(matter: Settings) -> bool:
    return "page" in (matter.text("layout"), matter.text("type"))


def date_of(file: SourceFile, blog: ExportedBlog, names: Iterable[str] = DATE_SETTINGS) -> str:
    """From its front matter, or else from the start of its name."""
    if date := next(filter(None, (iso_date(file.matter.text(name)) for name in names)), ""):
        return date
    if re.search(r"\d", written := file.matter.text("date")):
        blog.warn_of_file(f'{file.document.name} has "{written[:40]}" for a date. Write it as 2020-06-30.')
    return iso_date(dated["date"]) if (dated := DATED_NAME.match(file.name)) else ""


def undated(name: str) -> str:
    return dated["name"] if (dated := DATED_NAME.match(name)) else name


def zone_named(name: str) -> tzinfo:
    """A site that names no zone gets that of the machine that builds it, which is usually UTC."""
    with suppress(ValueError, KeyError, OSError):
        return ZoneInfo(name) if name else UTC
    return UTC


def in_zone(moment: datetime, zone_name: str) -> datetime:
    """The moment on the site's clock, which is where it already is if it has no offset."""
    zone = zone_named(zone_name)
    with suppress(OverflowError):
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    return moment


def date_parts(moment: datetime | None, formats: dict[str, str]) -> dict[str, str]:
    """The placeholders of an address, each with its strftime format. %-d is a day without its zero."""
    return {name: formatted(moment, code) for name, code in formats.items()} if moment else {}


def formatted(moment: datetime, code: str) -> str:
    return re.sub(
        r"%(-?)([a-zA-Z])", lambda part: moment.strftime(f"%{part[2]}").lstrip("0" if part[1] else ""), code
    )


def filled(pattern: str, placeholders: dict[str, str]) -> str:
    """An address pattern such as /:year/:title/. The longest known name wins, as in :year_:title."""

    def value(found: re.Match[str]) -> str:
        names = (found[1][:length] for length in range(len(found[1]), 0, -1))
        name = next((name for name in names if name in placeholders), "")
        return placeholders[name] + found[1][len(name) :] if name else found[0]

    return re.sub(r":(\w{1,40})", value, pattern)


def as_link(path: str) -> str:
    """The path that a page is written to, as a link from the blog's root."""
    if path.startswith(("http://", "https://")):
        return path
    return "." + re.sub(r"/+(?:index\.html$)?", "/", f"/{path}").translate(_ESCAPES)


def site_address(documents: Documents, written: str, folder: str = "") -> str:
    """The address in the configuration, or else the one in a CNAME file, which GitHub Pages reads."""
    names = (name for name in ("CNAME", "static/CNAME", "source/CNAME", "public/CNAME") if name in documents)
    url = web_address(written, "https") or web_address(next((documents[n].head for n in names), ""), "https")
    folder = folder.strip("/")
    return url and url.rstrip("/").removesuffix(f"/{folder}") + f"/{folder}"


def links_by_path(posts: Iterable[SourcePost], blog: ExportedBlog) -> dict[str, str]:
    """Where each source file ends up, for the links that name a file."""
    return {str(post.file.path): blog.url_of(post.link) for post in posts}


def _is_current(post: SourcePost, blog: ExportedBlog) -> bool:
    matter = post.file.matter
    expiry = matter.text("expirydate", "unpublishdate")
    has_expired = parse_date(expiry) and not blog.is_scheduled(expiry)
    starts = (post.published, matter.text("publishdate", "pubdate", "published"))
    return not has_expired and not any(map(blog.is_scheduled, starts))

"""The blogs that a listing's rows point to. A link's root is what the pipelines said."""

from collections.abc import Iterable, Sequence

from blogmap.answer.matching.matcher import Matcher
from blogmap.items.listing_rows import Fields, Row
from blogmap.items.posts import Link, Post
from blogmap.listings.rows.row_dates import date_of
from blogmap.urls import host_of, is_under, without_password


def keep_listed_links(row: Row) -> None:
    """A row that leads to another site lists that site. One that leads to a profile may name some."""
    if url := row.url:
        own = Link(url, str(row.get("title", "")))
        row.links = [own] if host_of(url) != host_of(row.base) else [own, *row.links]


def outward_links(row: Row, matcher: Matcher) -> list[Link]:
    """Those that leave the listing's site, or that lead to another of the blogs that share its host."""
    host = host_of(row.base)

    def leaves(link: Link) -> bool:
        target = link.target or link.url
        if host_of(target) != host or (link.root and host_of(link.root) != host):
            return True
        is_shared = "/~" in target or matcher.table.is_shared(target)
        return is_shared and bool(link.root) and not is_under(row.base, link.root)

    return list(filter(leaves, row.links))


def blog_fields(row: Row, matcher: Matcher, names: Sequence[str]) -> Fields:
    """Of the first blog that the row points to, or else of its own address."""
    blogs = (
        match for match in map(matcher.match, outward_links(row, matcher)) if match.status != "not-a-blog"
    )
    match = next(blogs, None) or (matcher.match(row.links[0]) if row.url and row.links else None)
    return {name: without_password(getattr(match, name, "")) for name in names}


def as_posts(rows: Iterable[Row], matcher: Matcher) -> list[Post]:
    """The rows in the shape that visits and the answer take. They are never stored as posts."""
    return [
        Post(row.url or row.base, str(row.get("title", "")), date_of(row), links)
        for row in rows
        if (links := outward_links(row, matcher))
    ]

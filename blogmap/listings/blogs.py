"""The blogs that a listing's rows point to."""

from collections.abc import Iterable, Sequence

from blogmap.answer.matching import Matcher
from blogmap.items.posts import Link, Post
from blogmap.items.rows import Row
from blogmap.urls import host_of, without_password


def keep_listed_links(row: Row) -> None:
    """A row that leads to another site lists that site. One that leads to a profile may name some."""
    own = [Link(row.url, row.fields.get("title", ""))] if row.url else []
    row.links = own if own and host_of(row.url) != host_of(row.base) else own + row.links


def outward_links(row: Row, matcher: Matcher) -> list[Link]:
    """Those that leave the listing's site, or that lead to another of the blogs that share its host."""
    host, table = host_of(row.base), matcher.table
    for link in row.links:
        if not link.target:  # the store keeps a row's links as they were written
            link.target = table.clean(link.url)
            link.by_table = table.root(link.target)
            link.root = link.by_table.url if link.by_table else ""
    return [
        link
        for link in row.links
        if host_of(target := link.target) != host
        or ((table.is_shared(target) or "/~" in target) and table.root(target) != table.root(row.base))
    ]


def add_blog_fields(row: Row, matcher: Matcher, names: Sequence[str]) -> None:
    """Of the first blog that the row points to, or else of its own address."""
    if names:
        blogs = (one for one in map(matcher.match, outward_links(row, matcher)) if one.status != "not-a-blog")
        match = next(blogs, None) or (matcher.match(row.links[0]) if row.url and row.links else None)
        values = {"root": match.root, "status": match.status, "feed_url": match.feed_url} if match else {}
        row.fields |= {name: without_password(values.get(name, "")) for name in names}


def as_posts(rows: Iterable[Row], matcher: Matcher) -> list[Post]:
    """The rows in the shape that visits and the answer take. They are never stored as posts."""
    return [
        Post(row.url or row.base, row.fields.get("title", ""), row.date, links)
        for row in rows
        if (links := outward_links(row, matcher))
    ]

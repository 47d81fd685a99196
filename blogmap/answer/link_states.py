"""The health of each link of each post, and the dead ones by post and by year."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from blogmap.items.link_checks import LinkState
from blogmap.items.posts import Link, Post
from blogmap.link_health.cited_pages import page_url, with_fragment_of
from blogmap.store.checked_links import all_capture_searches, all_link_checks


@dataclass(slots=True)
class LinkHealth:
    post: Post
    link: Link
    state: LinkState
    reason: str
    replacement: str = ""  # the new address or a capture, with the link's own fragment
    has_held: bool = False  # it was found dead on more than one day


class Year(NamedTuple):
    year: str  # empty for undated posts
    dead: int
    links: int


class DeadLinks(NamedTuple):
    by_post: list[tuple[Post, list[LinkHealth]]]  # the posts that have any, those with most first
    by_year: list[Year]  # of citation, oldest first


def link_health(db: Connection, posts: list[Post]) -> list[LinkHealth]:
    """In the order of the posts and their links. Empty until `crawl links` has run."""
    return list(_link_health(db, posts))


def dead_links(health: list[LinkHealth]) -> DeadLinks:
    by_post, links, dead = dict[int, list[LinkHealth]](), Counter[str](), Counter[str]()
    for row in health:
        links[year := row.post.published[:4]] += 1
        if row.state == LinkState.DEAD:
            dead[year] += 1
            by_post.setdefault(id(row.post), []).append(row)
    return DeadLinks(
        [(rows[0].post, rows) for rows in sorted(by_post.values(), key=len, reverse=True)],
        [Year(year, dead[year], links[year]) for year in sorted(links)],
    )


def _link_health(db: Connection, posts: list[Post]) -> Iterator[LinkHealth]:
    checks, searches = all_link_checks(db), all_capture_searches(db)
    for post in posts if checks else ():
        for link in post.links:
            if not (check := checks.get(page_url(link.url))):
                yield LinkHealth(post, link, LinkState.UNSURE, "it has not been checked yet")
                continue
            new = check.moved_to
            if check.state == LinkState.DEAD and (search := searches.get(check.url)):
                new = search.captures.get(post.published[:10], "")
            replacement = new and with_fragment_of(link.url, new)
            yield LinkHealth(post, link, check.state, check.reason, replacement, check.has_held)

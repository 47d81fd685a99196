"""The CSV files. A new column goes last, so that the others keep their positions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from blogmap.answer.link_states import LinkHealth
from blogmap.answer.model import Answer, Blog, KnownSubscription, Mention, Recommendation
from blogmap.exporters.output import Export
from blogmap.exporters.spreadsheet import spreadsheet
from blogmap.urls import without_password

Subject = TypeVar("Subject")

BLOG_COLUMNS: dict[str, Callable[[Blog], object]] = {
    "root": lambda blog: blog.root,
    "title": lambda blog: blog.title,
    "status": lambda blog: blog.status,
    "reason": lambda blog: blog.reason,
    "feed_url": lambda blog: without_password(blog.feed_url),
    "links": lambda blog: len(blog.citations),
    "posts": lambda blog: blog.posts,
    "first": lambda blog: min(blog.dates, default=""),
    "last": lambda blog: max(blog.dates, default=""),
    "confirmed": lambda blog: _yes_or_no(blog.confirmed),
    "dormant": lambda blog: _yes_or_no(blog.dormant),
    "moved_from": lambda blog: " ".join(blog.moved_from),
    "kind": lambda blog: blog.shown_kind,
    "kind_reason": lambda blog: blog.kind_reason,
    "score": lambda blog: round(blog.score, 2),
    "health": lambda blog: blog.health or "",
    "last_posted": lambda blog: blog.activity.last_posted,
    "how_often": lambda blog: blog.activity.how_often,
    "description": lambda blog: blog.description,
    "links_back": lambda blog: _yes_or_no(blog.links_back),
    "now_at": lambda blog: blog.now_at.blog.root if blog.now_at else "",
    "now_at_notice": lambda blog: blog.now_at.notice if blog.now_at else "",
    "now_at_notice_url": lambda blog: blog.now_at.notice_url if blog.now_at else "",
}
SUBSCRIPTION_COLUMNS: dict[str, Callable[[KnownSubscription], object]] = {
    "feed_url": lambda known: without_password(known.subscription.feed_url),
    "title": lambda known: without_password(known.subscription.title),
    "folder": lambda known: "; ".join("/".join(path) for path in known.subscription.folders if path),
    "site": lambda known: known.site,
    "health": lambda known: known.health,
    "reason": lambda known: known.reason,
    "moved_to": lambda known: without_password(known.moved_to),
    "newest": lambda known: known.newest,
    "aggregate": lambda known: _yes_or_no(known.aggregate),
    "links": lambda known: known.links,
    "posts": lambda known: known.posts,
    "last_cited": lambda known: known.last_cited,
    "how_often": lambda known: known.activity.how_often,
    "description": lambda known: known.description,
    "links_back": lambda known: _yes_or_no(known.links_back),
    "now_at": lambda known: known.now_at.blog.root if known.now_at else "",
    "new_feed": lambda known: without_password(known.new_feed),
}

MENTION_COLUMNS: dict[str, Callable[[Mention], object]] = {
    "post_url": lambda mention: mention.post.url,
    "entry_url": lambda mention: mention.entry_url,
    "post_title": lambda mention: mention.post.title,
    "entry_title": lambda mention: mention.entry_title,
    "published": lambda mention: mention.published,
    "blog": lambda mention: mention.blog,
    "blog_url": lambda mention: mention.blog_url,
    "link": lambda mention: mention.link,
}
RECOMMENDATION_COLUMNS: dict[str, Callable[[Recommendation], object]] = {
    "root": lambda blog: blog.root,
    "people": lambda blog: len(blog.people),
    "last_cited": lambda blog: blog.last_cited,
    "cited_by": lambda blog: "; ".join(person.title for person in blog.people),
    "entries": lambda blog: " ".join(entry.url for by in blog.people for entry in by.entries if entry.url),
    "links": lambda blog: " ".join(dict.fromkeys(by.link for by in blog.people if by.entries)),
    "title": lambda found: found.blog.title,
    "kind": lambda found: found.blog.kind,
    "feed_url": lambda found: found.blog.feed_url,
    "last_posted": lambda found: found.blog.last_posted,
}

LINK_HEALTH_FILE = "link-health.csv"
COLUMNS = ("post_url", "url", "state", "reason", "replacement", "kind", "left_because")


def posts_csv(answer: Answer) -> bytes:
    rows = ((post.url, post.title, post.published, len(post.links)) for post in answer.posts)
    return spreadsheet(("url", "title", "published", "links"), rows)


def pages_csv(answer: Answer) -> bytes:
    rows = (
        (without_password(page.url), _yes_or_no(page.counted), page.reason, page.links)
        for page in answer.pages
    )
    return spreadsheet(("url", "counted", "reason", "links"), rows)


def links_csv(answer: Answer) -> bytes:
    found = {
        id(citation.link): (blog.root, blog.status, feed_url, citation.why)
        for blog in answer.blogs
        for feed_url in [without_password(blog.feed_url)]
        for citation in blog.citations
    }
    rows = (
        (post.url, link.url, link.text, *found[id(link)], post.published)
        for post in answer.posts
        for link in post.links
    )
    return spreadsheet(
        ("post_url", "url", "text", "root", "status", "feed_url", "evidence", "published"), rows
    )


def blogs_csv(answer: Answer) -> bytes:
    return table(BLOG_COLUMNS, answer.blogs)


def subscriptions_csv(answer: Answer) -> bytes:
    return table(SUBSCRIPTION_COLUMNS, chain.from_iterable(map(_as_listed, answer.subscriptions)))


def _as_listed(known: KnownSubscription) -> Iterator[KnownSubscription]:
    """Until the user's own list has an accepted feed, its row is that of the feed which it replaces."""
    for listed in known.subscription.as_listed:
        is_replaced = listed.feed_url != known.subscription.feed_url
        moved_to = known.moved_to or known.subscription.feed_url
        yield replace(known, subscription=listed, moved_to=moved_to) if is_replaced else known


def table(columns: dict[str, Callable[[Subject], object]], rows: Iterable[Subject]) -> bytes:
    return spreadsheet(list(columns), ([value_of(row) for value_of in columns.values()] for row in rows))


def _yes_or_no(fact: bool) -> str:
    return "yes" if fact else "no"


def mentions_csv(answer: Answer) -> bytes:
    return table(MENTION_COLUMNS, answer.mentions)


def recommended_csv(answer: Answer) -> bytes:
    return table(RECOMMENDATION_COLUMNS, answer.recommendations)


def as_row(health: LinkHealth) -> tuple[str, ...]:
    url = without_password(health.link.url)
    return (
        health.post.url,
        url,
        health.state.value,
        health.reason,
        "" if health.left_by else health.replacement,
        health.kind.value,
        health.why_left,
    )


def export_link_health(export: Export) -> list[str]:
    if health := export.link_health:
        export.output.write(LINK_HEALTH_FILE, spreadsheet(COLUMNS, map(as_row, health)))
    return []

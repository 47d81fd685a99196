"""The CSV files. A new column goes last, so that the others keep their positions."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from blogmap.answer.model import Answer, Blog, Followed
from blogmap.exporters.spreadsheet import spreadsheet
from blogmap.urls import without_password

Row = TypeVar("Row")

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
    "kind": lambda blog: blog.kind or "",
    "kind_reason": lambda blog: blog.kind_reason,
    "score": lambda blog: round(blog.score, 2),
    "health": lambda blog: blog.health or "",
    "last_posted": lambda blog: blog.activity.last_posted,
    "how_often": lambda blog: blog.activity.how_often,
    "description": lambda blog: blog.description,
    "links_back": lambda blog: _yes_or_no(blog.links_back),
}
SUBSCRIPTION_COLUMNS: dict[str, Callable[[Followed], object]] = {
    "feed_url": lambda followed: without_password(followed.subscription.feed_url),
    "title": lambda followed: without_password(followed.subscription.title),
    "folder": lambda followed: "; ".join("/".join(path) for path in followed.subscription.folders if path),
    "site": lambda followed: followed.site,
    "health": lambda followed: followed.health,
    "reason": lambda followed: followed.reason,
    "moved_to": lambda followed: without_password(followed.moved_to),
    "newest": lambda followed: followed.newest,
    "aggregate": lambda followed: _yes_or_no(followed.aggregate),
    "links": lambda followed: followed.links,
    "posts": lambda followed: followed.posts,
    "last_cited": lambda followed: followed.last_cited,
    "how_often": lambda followed: followed.activity.how_often,
    "description": lambda followed: followed.description,
    "links_back": lambda followed: _yes_or_no(followed.links_back),
}


def posts_csv(answer: Answer) -> bytes:
    rows = ((post.url, post.title, post.published, len(post.links)) for post in answer.posts)
    return spreadsheet(("url", "title", "published", "links"), rows)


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
    return table(SUBSCRIPTION_COLUMNS, answer.followed)


def table(columns: dict[str, Callable[[Row], object]], rows: Iterable[Row]) -> bytes:
    return spreadsheet(list(columns), ([value_of(row) for value_of in columns.values()] for row in rows))


def _yes_or_no(fact: bool) -> str:
    return "yes" if fact else "no"

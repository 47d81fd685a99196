"""The CSV files."""

from blogmap.answer.model import Answer
from blogmap.exporters.spreadsheet import spreadsheet
from blogmap.urls import without_password


def posts_csv(answer: Answer) -> bytes:
    rows = ((post.url, post.title, post.published, len(post.links)) for post in answer.posts)
    return spreadsheet(("url", "title", "published", "links"), rows)


def links_csv(answer: Answer) -> bytes:
    found = {id(one.link): (blog, one.why) for blog in answer.blogs for one in blog.citations}
    rows = (
        (
            post.url,
            link.url,
            link.text,
            blog.root,
            blog.status,
            without_password(blog.feed_url),
            why,
            post.published,
        )
        for post in answer.posts
        for link in post.links
        for blog, why in [found[id(link)]]
    )
    return spreadsheet(
        ("post_url", "url", "text", "root", "status", "feed_url", "evidence", "published"), rows
    )


def blogs_csv(answer: Answer) -> bytes:
    columns = "root title status reason feed_url links posts first last confirmed dormant moved_from"
    rows = (
        (
            *(blog.root, blog.title, blog.status, blog.reason, without_password(blog.feed_url)),
            *(len(blog.citations), blog.posts, dates[0], dates[-1]),
            *(_yes_or_no(blog.confirmed), _yes_or_no(blog.dormant), " ".join(blog.moved_from)),
        )
        for blog in answer.blogs
        for dates in [blog.dates or [""]]
    )
    return spreadsheet(columns.split(), rows)


def subscriptions_csv(answer: Answer) -> bytes:
    columns = "feed_url title folder site health reason moved_to newest aggregate links posts"
    rows = (
        (
            without_password(one.subscription.feed_url),
            without_password(one.subscription.title),
            "; ".join("/".join(path) for path in one.subscription.folders if path),
            *(one.site, one.health, one.reason, without_password(one.moved_to), one.newest),
            *(_yes_or_no(one.aggregate), one.links, one.posts),
        )
        for one in answer.followed
    )
    return spreadsheet(columns.split(), rows)


def _yes_or_no(fact: bool) -> str:
    return "yes" if fact else "no"

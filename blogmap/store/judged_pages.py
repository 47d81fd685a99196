"""Which pages of the user's blog were taken for posts, and what the others would be if they counted."""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection

from msgspec import convert

from blogmap.items.posts import JudgedPage, Post
from blogmap.store.post_texts import keep_text
from blogmap.store.writing import from_json, to_json
from blogmap.urls import address

FORMAT_3 = """
create table judged_pages (
    source text not null,
    address text not null,
    url text not null,
    page blob not null, -- JSON
    post blob, -- JSON, for a page that is not in the table of posts
    primary key (source, address)
);
"""


def replace_judged_pages(db: Connection, source: str, pages: list[JudgedPage]) -> None:
    """Inside the caller's transaction. A stored post stands, whatever its page looks like for the moment."""
    db.execute("delete from judged_pages where source = ?", (source,))
    posts = {here for (here,) in db.execute("select address from posts where source = ?", (source,))}
    for page in pages:
        post = None
        if page.post and address(page.url) not in posts:
            keep_text(db, replace(page.post, source=source))
            post = to_json(replace(page.post, text=None))
        db.execute(
            "replace into judged_pages values (?, ?, ?, ?, ?)",
            (source, address(page.url), page.url, to_json(replace(page, post=None)), post),
        )


def judged_pages(db: Connection, source: str) -> dict[str, JudgedPage]:
    """By address, and without their posts."""
    rows = db.execute("select address, page from judged_pages where source = ? order by address", (source,))
    return {here: convert(from_json(page), JudgedPage) for here, page in rows}


def left_out_posts(db: Connection, source: str, is_wanted: Callable[[str], object]) -> list[Post]:
    """As they were read: no pipeline has seen them."""
    rows = db.execute("select url, post from judged_pages where source = ? and post is not null", (source,))
    return [replace(convert(from_json(post), Post), source=source) for url, post in rows if is_wanted(url)]

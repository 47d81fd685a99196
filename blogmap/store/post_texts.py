"""The text of the user's posts. Only search reads it, so it lies apart from what every answer loads."""

from sqlite3 import Connection
from typing import NamedTuple

from blogmap.dates import parse_date
from blogmap.items.posts import Post
from blogmap.store.caches.search_index import IndexWriter
from blogmap.urls import address

FORMAT_3 = """
create table post_texts (
    number integer primary key, -- below 0, since it shares the search index with the entries
    address text not null,
    source text not null,
    date integer not null, -- 0 if it has none
    title text not null,
    text text not null,
    unique (address, source)
);
"""
FIRST_NUMBER = -(2**40)  # they rise from here, since FTS5 writes out all that it holds when a number falls


class PostText(NamedTuple):
    source: str
    url: str
    date: int
    title: str
    text: str
    is_left_out: bool  # its page was not taken for a post


def keep_text(db: Connection, post: Post) -> None:
    """Inside the caller's transaction. A post that comes without its text keeps the one that is stored."""
    key, index = (address(post.url), post.source), IndexWriter(db)
    old = db.execute(
        "select number, title, text from post_texts where address = ? and source = ?", key
    ).fetchone()
    (last,) = db.execute("select ifnull(max(number), ?) from post_texts", (FIRST_NUMBER,)).fetchone()
    text = post.text if post.text is not None else old["text"] if old else ""
    new = (old["number"] if old else last + 1, post.title, text)
    if not old or tuple(old) != new:
        if old:
            index.remove_post(*old)
        index.add_post(*new)
    date = int(moment.timestamp()) if (moment := parse_date(post.published)) else 0
    verb = "replace" if old else "insert"  # a replace makes FTS5 write out all that it holds
    db.execute(
        f"{verb} into post_texts (number, title, text, address, source, date) values (?, ?, ?, ?, ?, ?)",
        (*new, *key, date),
    )


def has_its_text(db: Connection, post: Post) -> bool:
    query = "select 1 from post_texts where address = ? and source = ? and text = ?"
    return bool(db.execute(query, (address(post.url), post.source, post.text)).fetchone())


def forget_withdrawn_texts(db: Connection, source: str) -> None:
    index = IndexWriter(db)
    rows = db.execute(
        """delete from post_texts where source = ?1
        and address not in (select address from posts where source = ?1)
        and address not in (select address from judged_pages where source = ?1)
        returning number, title, text""",
        (source,),
    )
    for row in rows.fetchall():
        index.remove_post(*row)


def post_text(db: Connection, number: int) -> PostText | None:
    """None if a pipeline dropped the post."""
    query = """select source, ifnull(posts.url, judged_pages.url), date, post_texts.title, text,
            posts.url is null
        from post_texts left join posts using (source, address) left join judged_pages using (source, address)
        where number = ? and dropped is not 1"""
    row = db.execute(query, (number,)).fetchone()
    return PostText(*row) if row else None


def post_numbers_at(db: Connection, url: str) -> list[int]:
    return [
        number for (number,) in db.execute("select number from post_texts where address = ?", (address(url),))
    ]

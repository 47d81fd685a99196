"""The user's posts, by the source that each was read from."""

import json
from sqlite3 import Connection

from blogmap.items.posts import Link, Post, SourceRead
from blogmap.store.writing import save
from blogmap.urls import address

TABLES = """
create table posts (
    source text not null,
    address text not null,
    url text not null,
    title text not null,
    published text not null,
    links text not null, -- JSON: [url, text, target, root] for each
    rules text not null, -- the fingerprint of the table that gave those targets and roots
    primary key (source, address)
);
create table sources (source text primary key, how text, home text, warnings text, notes text);
"""


@save.register
def _save_post(post: Post, db: Connection) -> None:
    links = json.dumps([(link.url, link.text, link.target, link.root) for link in post.links])
    db.execute(
        "replace into posts values (?, ?, ?, ?, ?, ?, rules_in_use())",
        (post.source, address(post.url), post.url, post.title, post.published, links),
    )


@save.register
def _save_source(read: SourceRead, db: Connection) -> None:
    db.execute(
        "replace into sources values (?, ?, ?, ?, ?)",
        (read.source, read.how, read.home, json.dumps(read.warnings), json.dumps(read.notes)),
    )
    if read.only:  # a source that seems to have lost every post is more likely broken
        db.execute(
            "delete from posts where source = ? and address not in (select value from json_each(?))",
            (read.source, json.dumps([address(url) for url in read.only])),
        )


def posts_of(db: Connection, source: str) -> list[Post]:
    """A source's posts. Links that another version of the table reduced come without target and root."""
    rows = db.execute(
        "select url, title, published, links, rules = rules_in_use() from posts where source = ?", (source,)
    )
    return [
        Post(url, title, published, [Link(*(one if fresh else one[:2])) for one in json.loads(links)], source)
        for url, title, published, links, fresh in rows
    ]


def post_count(db: Connection, source: str) -> int:
    return int(db.execute("select count(*) from posts where source = ?", (source,)).fetchone()[0])


def last_read(db: Connection, source: str) -> SourceRead | None:
    row = db.execute("select how, home, warnings, notes from sources where source = ?", (source,)).fetchone()
    return SourceRead(source, row[0], row[1], None, json.loads(row[2]), json.loads(row[3])) if row else None

"""The user's posts, by the source that each was read from."""

from sqlite3 import Connection, Row

from msgspec import convert

from blogmap.items.posts import DroppedPost, Link, Post, Root, SourceNotes, SourceRead
from blogmap.store.judged_pages import replace_judged_pages
from blogmap.store.post_texts import forget_withdrawn_texts, keep_text
from blogmap.store.writing import from_json, save, to_json
from blogmap.urls import address

TABLES = """
create table posts (
    source text not null,
    address text not null,
    url text not null,
    title text not null,
    published text not null,
    links text not null, -- JSON: [url, text, target, root] for each
    rules text not null, -- the fingerprint of the table and the pipelines that gave those targets and roots
    primary key (source, address)
);
create table sources (source text primary key, how text, home text, warnings text, notes text);
"""
FORMAT_2 = """
alter table posts add column members_only integer not null default 0;
alter table posts add column dropped integer not null default 0; -- by a pipeline
alter table posts add column other_urls text not null default '[]'; -- JSON
-- A link gains a fifth value, its root by the table. No fingerprint of format 1 matches, so each is redone.
"""
# Refusals were noted by their sentences, and a source's kind was read from its `how`.
FORMAT_3 = """
update sources set notes = json_set(
    json_remove(notes, '$.judged'),
    '$.is_a_file', json(iif(how = 'a feed' or how like '% export', 'true', 'false')),
    '$.refusals', (
        select json_group_object(case
            when key glob 'it answers [0-9][0-9][0-9]' then substr(key, -3)
            when key like '%challenge%' then 'challenge'
            when key like '%robots.txt%' then 'robots'
            when key like '%in its place' then 'replaced'
            when key like '%look of a post' then 'notice'
            when key like 'one and the same%' then 'all_alike'
            else 'down'
        end, value) from json_each(sources.notes, '$.refusals')
    )
);
-- No text and no pictures were kept, so a platform's archive is read whole once more.
update sources set notes = json_remove(notes, '$.read_whole');
-- Medium's export does not say which stories are paid.
update posts set members_only = 1 where source in (select source from sources where how = 'a Medium export');
alter table posts add column pictures text not null default '[]'; -- JSON
"""


@save.register
def _save_post(post: Post, db: Connection, *, dropped: bool = False) -> None:
    links = to_json([(link.url, link.text, link.target, link.root, link.by_table) for link in post.links])
    db.execute(
        "replace into posts values (?, ?, ?, ?, ?, ?, rules_in_use(), ?, ?, ?, ?)",
        (
            post.source,
            address(post.url),
            post.url,
            post.title,
            post.published,
            links,
            post.members_only,
            dropped,
            to_json(post.other_urls),
            to_json(post.pictures),
        ),
    )
    keep_text(db, post)


@save.register
def _save_dropped(dropped: DroppedPost, db: Connection) -> None:
    _save_post(dropped.post, db, dropped=True)


@save.register
def _save_source(read: SourceRead, db: Connection) -> None:
    db.execute(
        "replace into sources values (?, ?, ?, ?, ?)",
        (read.source, read.how, read.home, to_json(read.warnings), to_json(read.notes)),
    )
    if read.only:  # a source that seems to have lost every post is more likely broken
        db.execute(
            "delete from posts where source = ? and address not in (select value from json_each(?))",
            (read.source, to_json([address(url) for url in read.only])),
        )
    if read.pages is not None:
        replace_judged_pages(db, read.source, read.pages)
        forget_withdrawn_texts(db, read.source)


def posts_of(db: Connection, source: str) -> list[Post]:
    """A source's posts, as the pipelines left them."""
    return [
        _post(row) for row in db.execute("select * from posts where source = ? and not dropped", (source,))
    ]


def posts_under_other_rules(db: Connection) -> list[Post]:
    """Those that last went through another table or other pipelines, with their links as written."""
    posts = [_post(row) for row in db.execute("select * from posts where rules != rules_in_use()")]
    for post in posts:
        post.links = [Link(link.url, link.text) for link in post.links]
    return posts


def _post(row: Row) -> Post:
    links = [Link(*link) for link in from_json(row["links"])]
    for link in links:
        link.by_table = link.by_table and Root(*link.by_table)
    post = Post(row["url"], row["title"], row["published"], links, row["source"])
    post.members_only, post.other_urls = bool(row["members_only"]), from_json(row["other_urls"])
    post.pictures = from_json(row["pictures"])
    return post


def post_urls(db: Connection, source: str) -> list[str]:
    return [url for (url,) in db.execute("select url from posts where source = ?", (source,))]


def post_count(db: Connection, source: str) -> int:
    return int(db.execute("select count(*) from posts where source = ?", (source,)).fetchone()[0])


def last_read(db: Connection, source: str) -> SourceRead | None:
    row = db.execute("select how, home, warnings, notes from sources where source = ?", (source,)).fetchone()
    return (
        SourceRead(
            source, row[0], row[1], None, from_json(row[2]), convert(from_json(row[3]), SourceNotes), None
        )
        if row
        else None
    )


def notes_of(db: Connection, source: str) -> SourceNotes:
    return last.notes if (last := last_read(db, source)) else SourceNotes()

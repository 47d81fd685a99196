"""The full-text index of the entries: a cache that holds their words and no copy of their text.

Before SQLite 3.43, a row can leave such an index only if it is given the very words that went in. So an index
that was made by another version, which may see other words in the same text, is emptied and made again.
"""

import json
import unicodedata
from collections.abc import Callable, Collection, Iterator
from sqlite3 import Connection

from blogmap import __version__
from blogmap.feeds.contents import indexed_words
from blogmap.items.parsed_feeds import Entry
from blogmap.search.query import Phrase
from blogmap.search.words import indexed

FORMAT_2 = """
create virtual table search_index using fts5 (title, labels, summary, content, content='', tokenize='ascii');
create table search_index_state (
    version text not null,
    waiting integer not null -- the entries up to this number are not in the index yet
);
insert into search_index_state values ('', 0);
"""
VERSION = f"{__version__} with Unicode {unicodedata.unidata_version}"
WEIGHTS = "8, 3, 1, 1"  # by column: a word in the title says most of what an entry is about

_COLUMNS = "rowid, title, labels, summary, content"


class IndexWriter:
    """Works inside the caller's transaction."""

    def __init__(self, db: Connection, words_of_html: Callable[[str], str] = indexed_words) -> None:
        self._db, self._words_of_html = db, words_of_html
        version, self.waiting = _state(db)
        if version != VERSION:
            db.execute("insert into search_index (search_index) values ('delete-all')")
            db.execute("update search_index_state set version = ?, waiting = ?", (VERSION, self.waiting))

    def put(self, number: int, entry: Entry, before: Entry | None = None) -> None:
        """Index a new entry, or one that was `before` until now."""
        if number <= self.waiting or (row := self._row(entry)) == (old_row := before and self._row(before)):
            return
        if old_row:
            query = f"insert into search_index (search_index, {_COLUMNS}) values ('delete', ?, ?, ?, ?, ?)"
            self._db.execute(query, (number, *old_row))
        self._db.execute(f"insert into search_index ({_COLUMNS}) values (?, ?, ?, ?, ?)", (number, *row))

    def stop_waiting_above(self, number: int) -> None:
        """The caller then puts those entries."""
        self.waiting = number
        self._db.execute("update search_index_state set waiting = ?", (number,))

    def _row(self, entry: Entry) -> tuple[str, ...]:
        summary, content = map(self._words_of_html, (entry.summary, entry.content))
        return indexed(entry.title), indexed(labels_of(entry)), summary, content


def labels_of(entry: Entry) -> str:
    return ", ".join([*entry.categories, *entry.authors])


def unindexed_count(db: Connection) -> int:
    return _state(db)[1]


def _state(db: Connection) -> tuple[str, int]:
    query = """select version, case version when ? then waiting
        else (select ifnull(max(number), 0) from entries) end from search_index_state"""
    version, waiting = db.execute(query, (VERSION,)).fetchone()
    return version, waiting


def matching_entries(
    db: Connection, phrases: list[Phrase], feeds: Collection[int] | None, period: tuple[int, int] | None
) -> Iterator[int]:
    """The numbers of those that hold every phrase, best first. A `period` includes its start, not its end."""
    conditions = ["feed in (select value from json_each(:feeds))"] if feeds is not None else []
    conditions += ["date >= :start and date < :end"] if period else []
    narrowing = f"select 1 from entries where number = search_index.rowid and {' and '.join(conditions)}"
    start, end = period or (0, 0)
    rows = db.execute(
        f"""select rowid from search_index where search_index match :phrases
        {f"and exists ({narrowing})" if conditions else ""}
        order by bm25(search_index, {WEIGHTS}), rowid desc""",
        {
            "phrases": " ".join(phrase.as_fts5() for phrase in phrases),
            "feeds": json.dumps(list(feeds or ())),
            "start": start,
            "end": end,
        },
    )
    return (number for (number,) in rows)

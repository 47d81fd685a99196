"""The full-text index of entries and of the user's posts: a cache of their words, with no copy of the text.

Before SQLite 3.43, a row can leave such an index only if it is given the very words that went in. So an index
that was made by another version, which may see other words in the same text, is emptied and made again.
"""

import math
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from blogmap import __version__
from blogmap.feeds.contents import indexed_words
from blogmap.items.parsed_feeds import Entry
from blogmap.search.query import Phrase
from blogmap.search.words import indexed
from blogmap.store.writing import to_json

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
OWN_FEED = 0  # stands for the user's blog among the numbers of feeds

_COLUMNS = "rowid, title, labels, summary, content"
_ADD = f"insert into search_index ({_COLUMNS}) values (?, ?, ?, ?, ?)"
_REMOVE = f"insert into search_index (search_index, {_COLUMNS}) values ('delete', ?, ?, ?, ?, ?)"
_TEXT_OF_A_POST = "' ' || title || ' ' || text || ' '"


class IndexWriter:
    """Works inside the caller's transaction."""

    def __init__(self, db: Connection, words_of_html: Callable[[str], str] = indexed_words) -> None:
        self._db, self._words_of_html = db, words_of_html
        version, self.waiting = _state(db)
        if version != VERSION:
            db.execute("insert into search_index (search_index) values ('delete-all')")
            db.execute("update search_index_state set version = ?, waiting = ?", (VERSION, self.waiting))
            for number, title, text in db.execute("select number, title, text from post_texts").fetchall():
                self.add_post(number, title, text)

    def put(self, number: int, entry: Entry, before: Entry | None = None) -> None:
        """Index a new entry, or one that was `before` until now."""
        if number <= self.waiting or (row := self._row(entry)) == (old_row := before and self._row(before)):
            return
        if old_row:
            self._db.execute(_REMOVE, (number, *old_row))
        self._db.execute(_ADD, (number, *row))

    def add_post(self, number: int, title: str, text: str) -> None:
        self._db.execute(_ADD, (number, indexed(title), "", "", indexed(text)))

    def remove_post(self, number: int, title: str, text: str) -> None:
        self._db.execute(_REMOVE, (number, indexed(title), "", "", indexed(text)))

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


def words_from(db: Connection, beginning: str) -> list[str]:
    """The indexed words that begin so."""
    db.execute("create virtual table if not exists temp.words using fts5vocab (main, search_index, row)")
    query = "select term from temp.words where term >= ?1 and term <= ?1 || char(0x10ffff)"
    return [word for (word,) in db.execute(query, (beginning,))]


class Scope(NamedTuple):
    """Where a search looks, and in which order."""

    feeds: Collection[int] | None = None
    period: tuple[int, int] | None = None  # with its start, and without its end
    by_date: bool = False


def matching(
    db: Connection, phrases: Sequence[Phrase], scope: Scope, *, with_signs: bool = False
) -> Iterator[tuple[float, int]]:
    """The rank and the number of each entry and post that holds every phrase, lowest rank first."""
    conditions, values = _conditions(scope)
    for phrase in phrases if with_signs else ():
        if phrase.sign:  # the index holds no punctuation
            conditions.append(f"lower({_of_match('entry', _TEXT_OF_A_POST)}) glob ?")
            ending = "*" if phrase.is_prefix else "[^a-z0-9]*"
            values.append(f"*[^a-z0-9]{phrase.sign}{phrase.words[0]}{ending}")
    rank = f"-{_of_match('date', 'date')}" if scope.by_date else f"bm25(search_index, {WEIGHTS})"
    narrowing = "".join(f" and {condition}" for condition in conditions)
    rows = db.execute(
        f"select {rank}, rowid from search_index where search_index match ?{narrowing} order by 1, 2 desc",
        (" AND ".join(phrase.as_fts5() for phrase in phrases), *values),
    )
    return ((rank, number) for rank, number in rows)


def newest_first(db: Connection, scope: Scope) -> Iterator[int]:
    """The numbers of all the entries and posts of `scope.feeds`."""
    rows = db.execute(
        f"""select number from (
            select number, date from entries where feed in (select value from json_each(?1)) union all
            select number, date from post_texts where {OWN_FEED} in (select value from json_each(?1))
        ) where date >= ?2 and date < ?3
        order by date desc, number desc""",
        (to_json(list(scope.feeds or ())), *(scope.period or (-math.inf, math.inf))),
    )
    return (number for (number,) in rows)


def _conditions(scope: Scope) -> tuple[list[str], list[object]]:
    conditions, values = list[str](), list[object]()
    if scope.feeds is not None:
        conditions.append(f"{_of_match('feed', str(OWN_FEED))} in (select value from json_each(?))")
        values.append(to_json(list(scope.feeds)))
    if scope.period:
        conditions.append(f"{_of_match('date', 'date')} between ? and ? - 1")
        values += scope.period
    return conditions, values


def _of_match(of_an_entry: str, of_a_post: str) -> str:
    return f"""iif(
        search_index.rowid > 0,
        (select {of_an_entry} from entries where number = search_index.rowid),
        (select {of_a_post} from post_texts where number = search_index.rowid)
    )"""

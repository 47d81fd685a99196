"""The state of each polled feed, and the permalinks that it has carried as its own."""

from sqlite3 import Connection

from blogmap.dates import DAY
from blogmap.feeds.state import LAPSE_OF_A_DOMAIN, LONGEST_WAIT, FeedState
from blogmap.items.observations import Poll, ReaderAsked
from blogmap.store import entries
from blogmap.store.writing import from_json, save, to_json
from blogmap.urls import address, address_key

# Entries that were taken back from the merged feeds are kept under one of these and their site.
RESTORED, RESTORED_PUBLIC = "restored ", "restored from a published feed "

TABLES = """
create table polls (url text primary key, state text not null /* JSON */);
create table permalinks (address text, feed text, primary key (address, feed)) without rowid;
"""
FORMAT_2 = f"""
-- Format 1 took any lasting failure for a gone feed, and one of blogmap's merged feeds for a planet.
update polls set state = json_set(state, '$.gone', json('false'), '$.missing_since', 0, '$.missing_polls', 0)
    where json_extract(state, '$.status') not in (404, 410);
-- It kept no description either, so each feed is read whole once more.
update polls set state = json_set(state, '$.etag', '', '$.modified', '', '$.due', 0);
-- It also took a new title for a new owner. Only a long silence before the held entries now shows one.
update polls set state = json_set(state, '$.lapsed', json('true'))
where nullif(json_extract(state, '$.newest'), 0) < (
    select min(date) - {LAPSE_OF_A_DOMAIN} from entries join entry_feeds on entry_feeds.number = feed
    where key = 'held ' || url
);
"""


def pages_key(root: str) -> str:
    """A blog that has no feed is read from its pages, and this stands for a feed's address."""
    return f"pages of {address_key(root)}"


def held_key(url: str) -> str:
    """Entries of a feed that changed hands are kept under this key, apart from its former owner's."""
    return f"held {url}"


@save.register
def _save_poll(poll: Poll, db: Connection) -> None:
    state = state_of(db, poll.url) or FeedState(poll.url)
    if state.has_entries and not -DAY < poll.at - state.polled < LONGEST_WAIT:  # the clock may have jumped
        entries.redate_entries(db, poll.url, poll.at)
    if poll.feed:
        state.lapsed = state.has_lapsed(poll.at)
    if (feed := poll.feed) and feed.entries:
        was_held, is_doubtful = (
            bool(state.new_owner),
            state.has_entries and state.is_another_site(feed),
        )
        carries_over = (was_held or is_doubtful) and entries.carries_over(db, poll.url, feed)
        changed_hands = is_doubtful and not carries_over
        state.new_owner = f"{feed.title} {feed.site}".strip() or "another site" if changed_hands else ""
        state.lapsed &= changed_hands
        state.only_renamed |= was_held and not (changed_hands or carries_over)
        added = entries.add_entries(db, held_key(poll.url) if changed_hands else poll.url, feed, poll.at)
        state.note_validators(poll, has_new_entries=added > 0)
    # An empty feed must not rename the site, or the next owner's entries would seem to be the same site's.
    if feed and not state.new_owner and (feed.entries or not state.has_entries):
        state.note_contents(poll, feed)
        rows = [(address(link), poll.url) for link in poll.permalinks]
        db.executemany("insert or ignore into permalinks values (?, ?)", rows)
    if poll.failure:
        state.note_failure(poll)
    else:
        state.note_answer(poll)
    save_state(db, state)


@save.register
def _save_readers_word(asked: ReaderAsked, db: Connection) -> None:
    if state := state_of(db, asked.url):
        state.note_readers_word(asked)
        save_state(db, state)


def save_state(db: Connection, state: FeedState) -> None:
    db.execute("replace into polls values (?, ?)", (state.url, to_json(state)))


def state_of(db: Connection, url: str) -> FeedState | None:
    row = db.execute("select state from polls where url = ?", (url,)).fetchone()
    return FeedState(**from_json(row[0])) if row else None


def all_states(db: Connection) -> dict[str, FeedState]:
    return {
        url: FeedState(**from_json(state)) for url, state in db.execute("select * from polls order by url")
    }


def missing_feeds(db: Connection) -> list[FeedState]:
    """Those that their last poll found absent."""
    rows = db.execute("select state from polls where json_extract(state, '$.missing_polls')")
    return [FeedState(**from_json(state)) for (state,) in rows]


def polled_feeds(db: Connection) -> list[str]:
    return [url for (url,) in db.execute("select url from polls")]


def feeds_carrying(db: Connection, url: str) -> list[str]:
    return [feed for (feed,) in db.execute("select feed from permalinks where address = ?", (address(url),))]


def carries_posts_below(db: Connection, feed_url: str, folder: str) -> bool:
    query = "select 1 from permalinks where address > ?1 || '/' and address < ?1 || '0' and feed = ?2"
    return bool(db.execute(query, (address(folder), feed_url)).fetchone())  # 0 is the character after /

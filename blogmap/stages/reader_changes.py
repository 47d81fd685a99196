"""Making a plan's changes in the user's feed reader, in an order in which stopping anywhere loses nothing."""

import time
from itertools import count
from pathlib import Path

from blogmap.dates import iso_moment
from blogmap.errors import BlogmapError
from blogmap.files import replace_file
from blogmap.readers.plan import ReaderChange
from blogmap.readers.reader_api import FeedRefused, ReaderApi, ReaderFeed, as_opml
from blogmap.replies.reply import Reply
from blogmap.stages.poll import ACCEPT, read_feed
from blogmap.stages.run import Run
from blogmap.urls import address_key, origin_of, without_password


async def spare_starred_feeds(reader: ReaderApi, changes: list[ReaderChange]) -> None:
    leaving = {change.old: change for change in _open(changes) if change.old}
    for feed in await reader.with_stars(leaving) if leaving else ():
        leaving[feed].obstacle = "it has starred entries"


async def check_again(run: Run, changes: list[ReaderChange], feeds: list[ReaderFeed]) -> None:
    """Ask each address once more, since its last poll may be weeks old. Hold back what is untrue now."""
    staying = {address_key(feed.url): feed.url for feed in _staying(feeds, changes)}

    async def check(change: ReaderChange) -> None:
        if change.old and await _is_back(run, change.old.url, change.new_url):
            change.obstacle = "its address gives a feed again"
        elif change.new_url:
            await _check_new_address(run, change, staying)

    await run.for_each(
        "addresses", [change for change in _open(changes) if not change.dropped], _url_of, check
    )


async def _is_back(run: Run, url: str, moved_to: str) -> bool:
    reply = await _ask(run, url, subscribed=True)
    return reply.answered and not (moved_to and reply.moved_to == without_password(moved_to))


async def _check_new_address(run: Run, change: ReaderChange, staying: dict[str, str]) -> None:
    """`staying` has the addresses that the reader keeps, by their keys."""
    may_be_private = bool(change.old) and origin_of(_url_of(change)) == origin_of(change.new_url)
    reply = await _ask(run, change.new_url, subscribed=may_be_private)
    if reply.absent or (change.old and not reply.answered):  # otherwise the reader may have better luck
        change.obstacle = f"the new address gives no feed now ({reply.reason})"
        return
    change.spellings = {change.new_url, reply.url} if reply.answered else {change.new_url}
    for twin in filter(None, [staying.get(address_key(url)) for url in change.spellings]):
        # One that differs in its scheme or its www. will do only if it works.
        if twin in change.spellings or (await _ask(run, twin, subscribed=True)).answered:
            change.spellings.add(twin)
            change.obstacle = "" if change.old else "the reader has it already"


def save_backup(run: Run, feeds: list[ReaderFeed]) -> Path:
    folder, moment = run.workspace.backups.folder, iso_moment(time.time()).replace(":", "")
    names = (f"reader-{moment}{f'-{number}' if number > 1 else ''}.opml" for number in count(1))
    try:
        backup = next(folder / name for name in names if not (folder / name).exists())
        replace_file(backup, as_opml(feeds))
    except OSError as error:
        raise BlogmapError(
            f"Cannot save a backup of the reader's list in {folder}: {error.strerror}. Nothing was changed."
        ) from None
    return backup


async def apply_changes(
    run: Run, reader: ReaderApi, changes: list[ReaderChange], feeds: list[ReaderFeed]
) -> list[ReaderFeed]:
    """Gives the reader's list afterwards. That list, and no reply's word, says whether a change was made."""
    run.expected["changes"] += sum(bool(change.old) + bool(change.new_url) for change in _open(changes))
    if additions := [change for change in _open(changes) if change.new_url]:
        present, known_ids = {feed.url for feed in _staying(feeds, changes)}, {feed.id for feed in feeds}
        await _add(run, reader, additions, present)
        feeds = await reader.feeds()
        arrivals = [feed for feed in feeds if feed.id not in known_ids]
        _confirm_additions(additions, _staying(feeds, changes), arrivals)
    await spare_starred_feeds(reader, changes)  # again, since adding may have taken a while
    if removals := {change.old: change for change in _open(changes) if change.old}:
        refusals = {feed: await _remove(run, reader, feed) for feed in removals}
        feeds = await reader.feeds()
        present = {feed.id for feed in feeds}
        for feed, change in removals.items():
            if feed.id in present:
                change.fail(refusals[feed] or "the reader still lists it")
    return feeds


async def _add(run: Run, reader: ReaderApi, additions: list[ReaderChange], present: set[str]) -> None:
    # Moves first: if a blog to add has the same feed, it belongs in the folder that the user chose.
    for change in sorted(additions, key=lambda change: not change.old):
        if not change.spellings & present:
            try:
                await reader.subscribe(change.new_url, change.title, change.folder)
                present |= change.spellings
            except FeedRefused as refusal:
                change.fail(str(refusal))
        run.done["changes"] += 1


def _confirm_additions(
    additions: list[ReaderChange], listed: list[ReaderFeed], arrivals: list[ReaderFeed]
) -> None:
    """A reader may store an address that nobody foresaw. That will do unless an old feed is to go for it."""
    urls, new_keys = {feed.url for feed in listed}, {address_key(feed.url) for feed in arrivals}
    unforeseen = new_keys - {address_key(url) for change in additions for url in change.spellings}
    for change in additions:
        if any(url in urls or address_key(url) in new_keys for url in change.spellings):
            change.obstacle, change.failed = "", False  # even if the reader took too long to say so
        elif not change.failed and (change.old or not unforeseen):
            change.fail("the reader does not list the new address")


async def _remove(run: Run, reader: ReaderApi, feed: ReaderFeed) -> str:
    """Gives the reason if the reader refuses."""
    run.done["changes"] += 1
    try:
        await reader.unsubscribe(feed)
    except FeedRefused as refusal:
        return str(refusal)
    return ""


async def _ask(run: Run, url: str, *, subscribed: bool) -> Reply:
    """The reply is an answer only if it is a feed."""
    reply = await run.fetch(url, robots=False, subscribed=subscribed, secret=True, headers={"Accept": ACCEPT})
    return (await read_feed(run, reply))[1]


def _open(changes: list[ReaderChange]) -> list[ReaderChange]:
    return [change for change in changes if not change.obstacle]


def _url_of(change: ReaderChange) -> str:
    return change.old.url if change.old else change.new_url


def _staying(feeds: list[ReaderFeed], changes: list[ReaderChange]) -> list[ReaderFeed]:
    leaving = {change.old.id for change in changes if change.old}
    return [feed for feed in feeds if feed.id not in leaving]

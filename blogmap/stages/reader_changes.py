"""Making a plan's changes in the user's feed reader, in an order in which stopping anywhere loses nothing."""

import time
from itertools import count
from pathlib import Path

from blogmap.dates import iso_moment
from blogmap.errors import BlogmapError
from blogmap.files import replace_file
from blogmap.readers.plan import ReaderChange
from blogmap.readers.reader_api import FeedRefused, ReaderApi, ReaderFeed
from blogmap.replies.reply import Reply
from blogmap.stages.poll import ACCEPT, read_feed
from blogmap.stages.run import Run
from blogmap.urls import address_key, host_of
from blogmap.urls.sites import looks_public


async def spare_marked_feeds(reader: ReaderApi, changes: list[ReaderChange]) -> None:
    """A reader deletes starred and labelled entries with their feed."""
    for with_marks, marked in ((reader.with_stars, "starred"), (reader.with_labels, "labelled")):
        leaving = {change.old: change for change in _open(changes) if change.old}
        for feed in await with_marks(leaving) if leaving else ():
            leaving[feed].obstacle = f"it has {marked} entries"


async def check_new_addresses(run: Run, changes: list[ReaderChange], feeds: list[ReaderFeed]) -> None:
    """Ask each once more, since its last poll may be weeks old. Hold back a change that would not work."""
    staying = {address_key(feed.url): feed.url for feed in _staying(feeds, changes)}
    await run.for_each(
        "addresses",
        [change for change in _open(changes) if change.new_url],
        lambda change: change.new_url,
        lambda change: _check_new_address(run, change, staying),
    )


async def _check_new_address(run: Run, change: ReaderChange, staying: dict[str, str]) -> None:
    """`staying` has the addresses that the reader keeps, by their keys."""
    change.obstacle = "its new address could not be checked"  # which stands if a fault ends this early
    reply = await _ask(run, change.new_url, subscribed=bool(change.old))
    # The reader may have better luck, and it alone may know a name on its own network.
    is_beyond_reach = not reply.status and not looks_public(host_of(change.new_url))
    if not is_beyond_reach and (reply.absent or (change.old and not reply.answered)):
        change.obstacle = f"the new address gives no feed now ({reply.reason})"
        return
    change.spellings = {change.new_url, reply.url} if reply.answered else {change.new_url}
    change.obstacle = ""
    for twin in filter(None, [staying.get(address_key(url)) for url in change.spellings]):
        # One that differs in its scheme or its www. will do only if it works.
        if twin in change.spellings or (await _ask(run, twin, subscribed=True)).answered:
            change.spellings.add(twin)
            change.obstacle = "" if change.old else "the reader has it already"


def save_backup(run: Run, opml: bytes) -> Path:
    folder, moment = run.workspace.backups.folder, iso_moment(time.time()).replace(":", "")
    names = (f"reader-{moment}{f'-{number}' if number > 1 else ''}.opml" for number in count(1))
    try:
        backup = next(folder / name for name in names if not (folder / name).exists())
        replace_file(backup, opml)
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
        known_ids = {feed.id for feed in feeds}
        await _add(run, reader, additions, _staying(feeds, changes))
        feeds = await reader.feeds()
        arrivals = [feed for feed in feeds if feed.id not in known_ids]
        _confirm_additions(additions, _staying(feeds, changes), arrivals)
    await spare_marked_feeds(reader, changes)  # again, since adding may have taken a while
    if removals := {change.old: change for change in _open(changes) if change.old}:
        refusals = {feed: await _remove(run, reader, feed) for feed in removals}
        feeds = await reader.feeds()
        present = {feed.id for feed in feeds}
        for feed, change in removals.items():
            if feed.id in present:
                change.fail(refusals[feed] or "the reader still lists it")
    return feeds


async def _add(run: Run, reader: ReaderApi, additions: list[ReaderChange], staying: list[ReaderFeed]) -> None:
    # Feedbin files a feed in a second call, so a run that was stopped may have left one in no folder.
    present = {feed.url for feed in staying if feed.folders}
    unfiled = {feed.url for feed in staying} - present
    # Moves first: if a blog to add has the same feed, it belongs in the folder that the user chose.
    for change in sorted(additions, key=lambda change: not change.old):
        twin = min(change.spellings & unfiled, default="")
        if not (change.spellings & present or (twin and not change.folders)):
            try:
                await reader.subscribe(twin or change.new_url, change.title, change.folders)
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


def _staying(feeds: list[ReaderFeed], changes: list[ReaderChange]) -> list[ReaderFeed]:
    leaving = {change.old.id for change in changes if change.old}
    return [feed for feed in feeds if feed.id not in leaving]

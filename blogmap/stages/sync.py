"""Making a plan's changes in the user's feed reader, in an order in which stopping anywhere loses nothing."""

import time
from itertools import count
from pathlib import Path

from blogmap.dates import iso_moment
from blogmap.errors import BlogmapError
from blogmap.files import replace_file
from blogmap.readers.api import FeedRefused, ReaderApi, ReaderFeed, as_opml
from blogmap.readers.plan import Change
from blogmap.stages.poll import ACCEPT, read_feed
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import address_key, origin_of, without_password

Keys = dict[Change, set[str]]  # of the addresses under which the reader may store each new feed


async def spare_starred_feeds(reader: ReaderApi, changes: list[Change]) -> None:
    leaving = {change.old: change for change in _open(changes) if change.old}
    for feed in await reader.with_stars(leaving) if leaving else ():
        leaving[feed].obstacle = "it has starred entries"


async def check_again(run: Run, changes: list[Change], feeds: list[ReaderFeed]) -> Keys:
    """Ask each address once more, since its last poll may be weeks old. Hold back what is untrue now."""
    keys: Keys = {}

    async def check(change: Change) -> None:
        if change.old:
            old = await _ask(run, change.old.url, subscribed=True)
            if old.answered and not (old.moved_to and old.moved_to == without_password(change.new_url)):
                change.obstacle = "its address gives a feed again"
        if change.new_url and not change.obstacle:
            same_origin = bool(change.old and origin_of(change.old.url) == origin_of(change.new_url))
            new = await _ask(run, change.new_url, subscribed=same_origin)
            keys[change] = {
                address_key(change.new_url),
                address_key(new.url if new.answered else change.new_url),
            }
            if new.absent or (change.old and not new.answered):  # otherwise the reader may have better luck
                change.obstacle = (
                    f"the {'new ' if change.old else ''}address gives no feed now ({new.reason})"
                )

    doubtful = [change for change in _open(changes) if not change.dropped]
    await run.for_each(
        "addresses", doubtful, lambda change: change.old.url if change.old else change.new_url, check
    )
    present = _keys_of_staying(feeds, changes)
    for change in _open(changes):
        if change.action == "add" and keys.get(change, set()) & present:
            change.obstacle = "the reader has it already"
    return keys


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
    run: Run, reader: ReaderApi, changes: list[Change], feeds: list[ReaderFeed], keys: Keys
) -> list[ReaderFeed]:
    """Gives the reader's list afterwards. That list, and no reply's word, says whether a change was made."""
    run.expected["changes"] += sum(bool(change.old) + bool(change.new_url) for change in _open(changes))
    if additions := [change for change in _open(changes) if change.new_url]:
        await _add(run, reader, additions, _keys_of_staying(feeds, changes), keys)
        before, feeds = {feed.id for feed in feeds}, await reader.feeds()
        _confirm_additions(
            additions, _keys_of_staying(feeds, changes), keys, {feed.id for feed in feeds} - before
        )
    await spare_starred_feeds(reader, changes)  # again, since adding may have taken a while
    if removals := {change.old: change for change in _open(changes) if change.old}:
        refusals = {feed: await _remove(run, reader, feed) for feed in removals}
        feeds = await reader.feeds()
        present = {feed.id for feed in feeds}
        for feed, change in removals.items():
            if feed.id in present:
                change.fail(refusals[feed] or "the reader still lists it")
    return feeds


async def _add(run: Run, reader: ReaderApi, additions: list[Change], present: set[str], keys: Keys) -> None:
    # Moves first: if a blog to add has the same feed, it belongs in the folder that the user chose.
    for change in sorted(additions, key=lambda change: not change.old):
        if not keys[change] & present:
            try:
                await reader.subscribe(change.new_url, change.title, change.folder)
                present |= keys[change]
            except FeedRefused as refusal:
                change.fail(str(refusal))
        run.done["changes"] += 1


def _confirm_additions(additions: list[Change], present: set[str], keys: Keys, new_ids: set[str]) -> None:
    for change in additions:
        if keys[change] & present:
            change.obstacle, change.failed = "", False  # as when the reader went on after the time limit
        elif not change.failed and (change.old or not new_ids):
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
    return read_feed(reply)[1]


def _open(changes: list[Change]) -> list[Change]:
    return [change for change in changes if not change.obstacle]


def _keys_of_staying(feeds: list[ReaderFeed], changes: list[Change]) -> set[str]:
    """A feed that moves from http to https keeps its key, so those that the plan is about do not count."""
    leaving = {change.old.id for change in changes if change.old}
    return {address_key(feed.url) for feed in feeds if feed.id not in leaving}

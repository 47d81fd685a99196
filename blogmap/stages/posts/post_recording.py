"""Recording a source's posts, and withdrawing those that it no longer has."""

import time
from collections import Counter
from collections.abc import Iterable

from blogmap.config import Source
from blogmap.dates import DAY, iso_day
from blogmap.errors import BlogmapError
from blogmap.items.posts import Post, SourceRead
from blogmap.stages.run import Run
from blogmap.store.own_posts import last_read, notes_of, post_urls, posts_under_other_rules
from blogmap.text import counted
from blogmap.urls import Location, address

FEW_POSTS, SMALL_SHARE = 3, 0.1  # people delete about so many at once; a bad deploy loses more
LOSS_HOLDS_AFTER = 7 * DAY


async def record_posts(run: Run, source: Source, posts: Iterable[Post]) -> None:
    for post in posts:
        post.source, known_as = source.start, address(post.url)
        await run.record(post)
        if (post.source, address(post.url)) != (source.start, known_as):
            raise BlogmapError("A pipeline changed a post's url or source. They identify it, so leave them.")
        run.done["posts"] += 1


async def apply_changed_rules(run: Run) -> None:
    """Send the stored posts through the pipelines again, if those or the table have changed."""
    for post in posts_under_other_rules(run.workspace.db):
        await run.record(post)


async def record_read(run: Run, read: SourceRead) -> None:
    """Close the reading of a source. Posts not in `read.only` are withdrawn, and never in silence."""
    stored = post_urls(run.workspace.db, read.source)
    if read.only and believes_loss(run, read, stored, read.only):
        if lost := _without_moved(_lost(stored, read.only), read.only):
            run.warn(
                f"{counted(len(lost), 'post')} withdrawn, such as {min(lost)}: "
                f"no longer among the posts from {read.how}."
            )
    else:
        read.only = None
        if read.notes.post_count is None:
            read.notes.post_count = notes_of(run.workspace.db, read.source).post_count
    await run.record(read)


def believes_loss(run: Run, read: SourceRead, before: list[str], after: list[str]) -> bool:
    """Whether a source has really gone from these posts to those. If not, the run fails at its end.

    The user's own file is believed at once. A server that loses many posts must keep to it for a week.
    """
    last = last_read(run.workspace.db, read.source)
    believed = last.notes.post_count if last else 0
    count = len(before) if believed is None else min(len(before), believed)
    loss = count - len(after)
    if Location(read.source).is_web and (not is_few(loss, count) or (count and not after)):
        now = time.time()
        since = min(last.notes.missing_since or now, now) if last else now
        if now - since < LOSS_HOLDS_AFTER:
            read.notes.missing_since, read.notes.post_count = since, count
            run.fail_at_end(
                f"{read.source} seems to have lost {loss:,} of its {counted(count, 'post')}, such as "
                f"{min(_lost(before, after))}. They are kept, and withdrawn if they are still missing on "
                f"{iso_day(since + LOSS_HOLDS_AFTER)}."
            )
            return False
    read.notes.post_count = len(after)
    return True


def is_few(posts: int, of_all: int) -> bool:
    return posts <= max(FEW_POSTS, SMALL_SHARE * of_all)


def _lost(before: list[str], after: list[str]) -> list[str]:
    kept = set(map(address, after))
    return [url for url in before if address(url) not in kept]


def _without_moved(lost: list[str], present: list[str]) -> list[str]:
    """A post whose name is still there has only a new address."""
    names = Counter(map(_name, present))
    return [url for url in lost if names[_name(url)] != 1]


def _name(url: str) -> str:
    return address(url).rpartition("/")[2].removesuffix(".html")

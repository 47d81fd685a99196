"""What to change in a reader, so that it holds what the answer proposes."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from blogmap.answer.model import Answer, Blog, KnownSubscription
from blogmap.readers.reader_api import NO_FOLDER, ReaderFeed, ReaderFolder
from blogmap.text import one_line
from blogmap.urls import Secrets, web_address

ChangeKind = Literal["add", "replace", "remove"]
_DONE = {"add": "added", "replace": "replaced", "remove": "removed"}


@dataclass(eq=False)
class ReaderChange:
    title: str
    reason: str
    old: ReaderFeed | None = None  # to be removed
    new_url: str = ""  # to be added
    folder: ReaderFolder = NO_FOLDER  # of the new feed
    spellings: set[str] = field(default_factory=set)  # of `new_url`, as the reader may list it
    dropped: bool = False  # the user asked for it, whatever the state of the feed
    obstacle: str = ""  # why it is not made
    failed: bool = False  # it was tried, and the reader did not do it

    @property
    def action(self) -> ChangeKind:
        return "add" if not self.old else "replace" if self.new_url else "remove"

    def fail(self, obstacle: str) -> None:
        self.obstacle, self.failed = obstacle, True


def plan_changes(
    answer: Answer, feeds: list[ReaderFeed], new_folder: ReaderFolder, *, every_blog: bool
) -> list[ReaderChange]:
    """Additions first. `feeds` is the list that the answer was built from."""
    changes = [_addition(blog, new_folder) for blog in answer.to_add if blog.followed or every_blog]
    by_url = {known.subscription.feed_url: known for known in answer.subscriptions}
    for feed in feeds:  # a reader may hold one address twice
        if (known := by_url.get(web_address(feed.url))) and (change := _change_to(feed, known)):
            changes.append(change)
    return sorted(changes, key=lambda change: list(_DONE).index(change.action))


def _addition(blog: Blog, folder: ReaderFolder) -> ReaderChange:
    change = ReaderChange(
        blog.title, "you follow it" if blog.followed else "you cite it", None, blog.feed_to_add, folder
    )
    if blog.has_lapsed and not blog.new_feed:
        change.obstacle = "its feed is gone" if blog.health == "gone" else "its feed has changed hands"
    return change


def _change_to(feed: ReaderFeed, known: KnownSubscription) -> ReaderChange | None:
    if known.dropped:
        return ReaderChange(feed.title, "you dropped it", feed, dropped=True)
    if known.health not in ("moved", "gone"):
        return None
    if known.moved_to:
        return ReaderChange(feed.title, "it has moved", feed, known.moved_to, feed.folder)
    return ReaderChange(feed.title, "it is gone", feed)


def describe_change(change: ReaderChange, *, applied: bool) -> str:
    """One line. A subscription's address may hold a key, so only its common words are shown."""
    urls = list(filter(None, [change.old.url if change.old else "", change.new_url]))
    if not change.obstacle:
        verb = _DONE[change.action] if applied else change.action
    elif change.old:
        verb = "kept" if applied else "keep"
    else:
        verb = "skipped" if applied else "skip"
    folder = f' in "{"/".join(change.folder.path)}"' if change.folder.path and not change.obstacle else ""
    but = f", but {change.obstacle}" if change.obstacle else ""
    secrets = Secrets()
    for url in urls:
        secrets.add(url)
    return f"{verb:<9}" + secrets.hide(
        one_line(f"{change.title} ({' -> '.join(urls)}){folder}: {change.reason}{but}")
    )


def totals(changes: list[ReaderChange], *, applied: bool) -> str:
    made = Counter(change.action for change in changes if not change.obstacle)
    counts = [
        f"{made[action]:,} {_DONE[action] if applied else f'to {action}'}"
        for action in sorted(made, key=list(_DONE).index)
    ]
    if left := len(changes) - made.total():
        counts.append(f"{left:,} left as {'it is' if left == 1 else 'they are'}")
    return ", ".join(counts)

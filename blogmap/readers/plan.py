"""What to change in a reader, so that it holds My list. A finding is named, and changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from blogmap.answer.model import Answer, KnownSubscription
from blogmap.answer.my_list import my_list
from blogmap.exporters.lists import NEW_FOLDER
from blogmap.readers.reader_api import MOST_COUNTED, ReaderFeed, ReaderFolder
from blogmap.text import counted, one_line
from blogmap.urls import Secrets, web_address

ChangeKind = Literal["add", "replace", "remove"]
_PAST = {"add": "added", "replace": "replaced", "remove": "removed", "keep": "kept", "skip": "skipped"}


@dataclass(eq=False)
class ReaderChange:
    title: str
    reason: str
    old: ReaderFeed | None = None  # to be removed
    new_url: str = ""  # to be added
    folders: tuple[ReaderFolder, ...] = ()  # of the new feed
    spellings: set[str] = field(default_factory=set)  # of `new_url`, as the reader may list it
    entries: int | None = None  # that the reader has of the old feed, if it says
    obstacle: str = ""  # why it is not made
    failed: bool = False  # it was tried, and the reader did not do it

    @property
    def kind(self) -> ChangeKind:
        return "add" if not self.old else "replace" if self.new_url else "remove"

    @property
    def action(self) -> str:
        return self.kind if not self.obstacle else "keep" if self.old else "skip"

    @property
    def loses(self) -> str:
        """No API can change a feed's address, so a replacement loses as much as a removal."""
        if self.obstacle or not self.old:
            return ""
        if self.entries == 0:
            return "its settings"
        if self.entries is None:
            return "its entries and settings"
        more = " or more" if self.entries == MOST_COUNTED else ""
        return f"its settings and {counted(self.entries, 'entry', 'entries')}{more}"

    def fail(self, obstacle: str) -> None:
        self.obstacle, self.failed = obstacle, True

    def as_data(self, *, applied: bool) -> dict[str, str]:
        """A subscription's address may hold a key, so only its common words are shown."""
        old, secrets = self.old.url if self.old else "", Secrets()
        secrets.add(old)
        secrets.add(self.new_url)
        folder = "" if self.obstacle else ", ".join("/".join(folder.path) for folder in self.folders)
        line = f"{self.title} ({' -> '.join(filter(None, [old, self.new_url]))})"
        line += f' in "{folder}": {self.reason}' if folder else f": {self.reason}"
        line += f", but {self.obstacle}" if self.obstacle else ""
        line += f"; the reader {'lost' if applied else 'loses'} {self.loses}" if self.loses else ""
        words = {
            "action": self.action,
            "title": self.title,
            "old": old,
            "new": self.new_url,
            "folder": folder,
            "reason": self.reason,
            "obstacle": self.obstacle,
            "loses": self.loses,
            "line": line,
        }
        data = {name: secrets.hide(one_line(text)) for name, text in words.items()}
        return data | {"line": f"{_PAST[self.action] if applied else self.action:<9}{data['line']}"}


@dataclass
class Plan:
    changes: list[ReaderChange]  # additions first
    findings: list[ReaderChange]  # changes that the user has not decided on, and that are never made
    notes: list[str]
    applied: bool = False
    has_changed: bool = False  # the reader's list may now be another

    @property
    def can_apply(self) -> bool:
        return not self.applied and not all(change.obstacle for change in self.changes)

    @property
    def headline(self) -> str:
        made = Counter(change.action for change in self.changes if not change.obstacle)
        counts = [f"{n:,} {_PAST[kind] if self.applied else f'to {kind}'}" for kind, n in made.items()]
        if left := len(self.changes) + len(self.findings) - made.total():
            counts.append(f"{left:,} left as {'it is' if left == 1 else 'they are'}")
        return f"{', '.join(counts) or 'the reader is in step, and there is nothing to change'}."

    def lines(self) -> list[str]:
        return [change.as_data(applied=self.applied)["line"] for change in self.changes + self.findings]

    def as_data(self) -> dict[str, Any]:
        """What `sync --json` prints."""
        return {
            "applied": self.applied,
            "can_apply": self.can_apply,
            "headline": self.headline,
            "notes": self.notes,
            "changes": [
                {**change.as_data(applied=self.applied), "is_finding": changes is self.findings}
                for changes in (self.changes, self.findings)
                for change in changes
            ],
        }


def has_decisions_to_carry_out(answer: Answer) -> bool:
    """By the reader's list as it was last read."""
    mine = my_list(answer)
    return bool(mine.followed or mine.dropped or any(known.subscription.replaces for known in mine.kept))


def make_plan(
    answer: Answer, feeds: list[ReaderFeed], new_folder: ReaderFolder | None, *, every_blog: bool
) -> Plan:
    """`feeds` is the list that the answer was built from."""
    mine, by_url = my_list(answer), defaultdict[str, list[ReaderFeed]](list)
    for feed in feeds:  # a reader may hold one address twice
        by_url[web_address(feed.url)].append(feed)

    def in_reader(rows: list[KnownSubscription]) -> Iterator[tuple[KnownSubscription, ReaderFeed]]:
        for known in rows:
            for listed in known.subscription.as_listed:
                yield from ((known, feed) for feed in by_url[listed.feed_url])

    suggested = [blog for blog in answer.to_add if every_blog and not blog.followed]
    folders = (new_folder,) if new_folder else ()
    changes = [
        ReaderChange(
            blog.title, f"you {'follow' if blog.followed else 'cite'} it", None, blog.feed_to_add, folders
        )
        for blog in mine.followed + suggested
    ]
    notes = [f"You follow {blog.root}, but {reason}." for blog, reason in mine.waiting]
    if changes and not new_folder:
        notes.append(
            f'New feeds go in no folder, since this reader\'s API cannot make "{NEW_FOLDER}". '
            "If you make that folder in the reader, it is used."
        )
    findings, reader = [], answer.config.reader
    for known, feed in in_reader(mine.kept):
        if (url := known.subscription.feed_url) != web_address(feed.url):
            title = known.said.title or feed.title
            changes.append(ReaderChange(title, "you gave it another address", feed, url, feed.folders))
        elif known.awaits_a_decision:
            findings.append(_finding(known, feed))
    changes += [ReaderChange(feed.title, "you dropped it", feed) for _, feed in in_reader(mine.dropped)]
    if findings:
        notes.append("Drop, accept or keep gone and moved feeds in `blogmap review`, under Subscriptions.")
    if any(finding.new_url for finding in findings) and reader and reader.api == "greader":
        notes.append("FreshRSS follows a permanent redirect by itself, and then loses no entries.")
    return Plan(changes, findings, notes)


def _finding(known: KnownSubscription, feed: ReaderFeed) -> ReaderChange:
    reason = "it seems to be gone" if known.health == "gone" else "it has moved"
    obstacle = "you have not accepted its new address" if known.moved_to else "you have not dropped it"
    return ReaderChange(feed.title, reason, feed, known.moved_to, obstacle=obstacle)

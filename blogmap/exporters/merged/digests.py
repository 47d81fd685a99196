"""A merged feed as one entry for each day or week, which lists that period's posts."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from blogmap.config import MergedFeed
from blogmap.dates import DAY, iso_moment
from blogmap.feeds.marks import scoped_id
from blogmap.feeds.values import as_text
from blogmap.items.feeds import Entry, KeptEntry, Origin

PERIODS: dict[str | None, int] = {"daily": DAY, "weekly": 7 * DAY}
EXCERPT_LENGTH = 200
_MONDAY = 4 * DAY  # 5 January 1970


def period_start(moment: int, period: int) -> int:
    """Days begin at midnight UTC, and weeks on Monday."""
    return moment - (moment - _MONDAY) % period


def digests(
    definition: MergedFeed, feed_id: str, entries: Iterable[tuple[KeptEntry, Origin]]
) -> Iterator[tuple[KeptEntry, Origin]]:
    """The digests of `entries`, which come newest first."""
    period, name = PERIODS[definition.digest], definition.title or definition.name
    for start, posts in groupby(entries, lambda pair: period_start(pair[0].date, period)):
        day, end = iso_moment(start)[:10], start + period
        content, updated = _listing(definition, posts)
        entry = Entry(title=f"{name}, {day}" if period == DAY else f"{name}, week of {day}", content=content)
        entry_id = scoped_id(day, feed_id, str(period))
        yield KeptEntry(entry_id, end, max(end, updated), "", entry), Origin(name)


def _listing(definition: MergedFeed, posts: Iterable[tuple[KeptEntry, Origin]]) -> tuple[str, int]:
    """The posts under their headings, and when the last of them was edited."""
    by_folder, updated = definition.group == "folder", 0
    groups: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for kept, origin in posts:
        updated = max(updated, kept.updated)
        heading = (origin.folder or "Unfiled", "") if by_folder else (origin.title, origin.site)
        order = {"date": "", "blog": origin.title, "title": kept.entry.title}[definition.sort]
        groups.setdefault(heading, []).append((order.casefold(), _line(kept.entry, origin.title * by_folder)))
    sections = []
    for heading in sorted(groups, key=lambda one: one[0].casefold()):
        lines = (line for _, line in sorted(groups[heading], key=lambda pair: pair[0]))
        sections.append(f"<h2>{_anchor(*heading)}</h2>\n<ul>\n{''.join(lines)}</ul>\n")
    return "".join(sections), updated


def _line(entry: Entry, blog: str) -> str:
    excerpt = as_text(entry.summary or entry.content)
    if len(excerpt) > EXCERPT_LENGTH:
        excerpt = excerpt[:EXCERPT_LENGTH].rsplit(" ", 1)[0] + "…"
    title = _anchor(entry.title or excerpt or "Untitled", entry.link)
    credit = f" ({escape(blog)})" if blog else ""
    return f"<li>{title}{credit}{f'<br>{escape(excerpt)}' if entry.title and excerpt else ''}</li>\n"


def _anchor(text: str, href: str) -> str:
    return f'<a href="{escape(href)}">{escape(text)}</a>' if href else escape(text)

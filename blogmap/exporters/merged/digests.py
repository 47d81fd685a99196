"""A merged feed as digests: one for each day or week, which lists that period's posts."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

from blogmap.config import MergedFeed
from blogmap.dates import DAY, iso_day
from blogmap.feeds.marks import scoped_id
from blogmap.feeds.values import as_text
from blogmap.html.links import anchor_to
from blogmap.items.feeds import Entry, KeptEntry, Origin
from blogmap.text import shortened

PERIODS: dict[str | None, int] = {"daily": DAY, "weekly": 7 * DAY}
EXCERPT_LENGTH = 200
_MONDAY = 4 * DAY  # 5 January 1970


class SectionHeading(NamedTuple):
    text: str
    url: str


class Line(NamedTuple):
    title: str
    url: str
    blog: str  # unless the heading names it
    excerpt: str


class Digest(NamedTuple):
    title: str
    start: int
    end: int
    updated: int  # when the last of its posts was edited
    sections: list[tuple[SectionHeading, list[Line]]]


def period_start(moment: int, period: int) -> int:
    """Days begin at midnight UTC, and weeks on Monday."""
    return moment - (moment - _MONDAY) % period


def digests(definition: MergedFeed, entries: Iterable[tuple[KeptEntry, Origin]]) -> Iterator[Digest]:
    """The digests of `entries`, which come newest first."""
    period, name = PERIODS[definition.digest], definition.title or definition.name
    for start, group in groupby(entries, lambda pair: period_start(pair[0].date, period)):
        day, posts = iso_day(start), list(group)
        title = f"{name}, {day}" if period == DAY else f"{name}, week of {day}"
        updated = max(start + period, *(kept.updated for kept, _ in posts))
        yield Digest(title, start, start + period, updated, _sections(definition, posts))


def _sections(
    definition: MergedFeed, posts: list[tuple[KeptEntry, Origin]]
) -> list[tuple[SectionHeading, list[Line]]]:
    def order(post: tuple[KeptEntry, Origin]) -> str:
        return {"date": "", "blog": post[1].title, "title": post[0].entry.title}[definition.sort].casefold()

    by_folder, sections = definition.group == "folder", dict[SectionHeading, list[Line]]()
    for kept, origin in sorted(posts, key=order):
        heading = (
            SectionHeading(origin.folder or "Unfiled", "")
            if by_folder
            else SectionHeading(origin.title, origin.site)
        )
        sections.setdefault(heading, []).append(_line(kept.entry, origin.title if by_folder else ""))
    return sorted(sections.items(), key=lambda section: section[0].text.casefold())


def _line(entry: Entry, blog: str) -> Line:
    excerpt = shortened(as_text(entry.summary or entry.content), EXCERPT_LENGTH)
    return Line(entry.title or excerpt or "Untitled", entry.link, blog, excerpt if entry.title else "")


def digest_entry(definition: MergedFeed, feed_id: str, digest: Digest) -> tuple[KeptEntry, Origin]:
    entry_id = scoped_id(iso_day(digest.start), feed_id, str(digest.end - digest.start))
    entry = Entry(title=digest.title, content=digest_html(digest))
    return KeptEntry(entry_id, digest.end, digest.updated, "", entry), Origin(
        definition.title or definition.name
    )


def digest_html(digest: Digest) -> str:
    return "".join(
        f"<h2>{anchor_to(heading.url, heading.text)}</h2>\n<ul>\n{''.join(map(_item, lines))}</ul>\n"
        for heading, lines in digest.sections
    )


def _item(line: Line) -> str:
    credit = f" ({escape(line.blog)})" if line.blog else ""
    excerpt = f"<br>{escape(line.excerpt)}" if line.excerpt else ""
    return f"<li>{anchor_to(line.url, line.title)}{credit}{excerpt}</li>\n"

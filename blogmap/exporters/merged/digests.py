"""A merged feed as digests, one for each day or week: as entries, and as files for a static site."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC
from html import escape, unescape
from itertools import groupby
from typing import NamedTuple

from blogmap.config import DigestFormat, MergedFeed
from blogmap.dates import DAY, iso_day, iso_moment, parse_date
from blogmap.exporters.static_site import inert_html, markdown_link, markdown_text
from blogmap.feeds.field_values import as_text
from blogmap.feeds.marks import original_id, scoped_id
from blogmap.html.hyperlinks import anchor_to
from blogmap.items.parsed_feeds import Entry, KeptEntry, Origin
from blogmap.text import one_line, printable, shortened
from blogmap.urls import origin_of

PERIODS: dict[str | None, int] = {"daily": DAY, "weekly": 7 * DAY}
LINE_LENGTH = 200  # of the excerpt below a title
_MONDAY = 4 * DAY  # 5 January 1970
# They read back what `digest_html` writes.
_SECTION = re.compile(r'<h2>(?:<a href="([^"]*)">)?([^<]*)(?:</a>)?</h2>\n<ul>\n(.*?)</ul>', re.DOTALL)
_ITEM = re.compile(r'<li>(?:<a href="([^"]*)">([^<]*)</a>(?: \(([^<]*)\))?|([^<]*))(?:<br>([^<]*))?</li>')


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


def excerpt_of(entry: Entry, length: int) -> str:
    return shortened(as_text(entry.summary) or as_text(entry.content), length)


def _line(entry: Entry, blog: str) -> Line:
    excerpt = excerpt_of(entry, LINE_LENGTH)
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


def listed_posts(digest: Entry) -> list[Entry]:
    """What a digest's entry tells of each post, dated at its period's start. Any other entry lists none."""
    if digest.link or not (start := parse_date(original_id(digest.id))):
        return []
    return [
        Entry(
            link=unescape(link),
            title=unescape(title or title_alone),
            summary=excerpt,
            published=start.replace(tzinfo=UTC).timestamp(),
            source_title=unescape(credit or heading),
            source_site=origin_of(unescape(link)) if credit else unescape(site),
        )
        for site, heading, items in _SECTION.findall(digest.content)
        for link, title, credit, title_alone, excerpt in _ITEM.findall(items)
    ]


def markdown_file(digest: Digest) -> bytes:
    title = json.dumps(one_line(digest.title), ensure_ascii=False)  # which is also YAML
    parts = [f"---\ntitle: {title}\ndate: {iso_moment(digest.end)}\n---\n"]
    for heading, lines in digest.sections:
        parts += [f"\n## {markdown_link(*heading)}\n\n", *map(_markdown_item, lines)]
    return "".join(parts).encode()


def _markdown_item(line: Line) -> str:
    credit = f" ({markdown_text(line.blog)})" if line.blog else ""
    excerpt = f"  \n  {markdown_text(line.excerpt)}" if line.excerpt else ""
    return f"- {markdown_link(line.title, line.url)}{credit}{excerpt}\n"


def html_file(digest: Digest) -> bytes:
    title = escape(digest.title)
    head = '<!doctype html>\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n'
    return inert_html(printable(f"{head}<title>{title}</title>\n<h1>{title}</h1>\n{digest_html(digest)}"))


FORMATS: dict[DigestFormat, tuple[str, Callable[[Digest], bytes]]] = {
    "markdown": (".md", markdown_file),
    "html": (".html", html_file),
}

"""Writing Atom. Everything given to it must be sanitised already."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from io import BytesIO

from blogmap.dates import iso_moment
from blogmap.feeds.marks import scoped_id
from blogmap.items.parsed_feeds import Entry, Feed, KeptEntry, Origin
from blogmap.text import printable

GENERATOR = "blogmap"


def atom_feed(
    feed_id: str,
    title: str,
    entries: Iterable[tuple[KeptEntry, Origin]],
    links: Mapping[str, str],
    *,
    archive: bool = False,
) -> bytes:
    """A document whose bytes depend only on the arguments. `links` maps relations to addresses."""
    document, updated = BytesIO(), 0
    document.write(_head(feed_id, title, updated, links, archive))
    for kept, origin in entries:
        updated = max(updated, kept.updated)
        document.write(_entry(kept, origin).encode())
    document.write(b"</feed>\n")
    document.seek(0)  # the date is known only now, and is as long as the one that it replaces
    document.write(_head(feed_id, title, updated, links, archive))
    return document.getvalue()


def feeds_by_source(entries: Iterable[Entry]) -> Iterable[Feed]:
    """The feeds that a document of `atom_feed` was made from, given entries that were read back from it."""
    feeds: dict[tuple[str, str], Feed] = {}
    for entry in entries:
        source = (entry.source_title, entry.source_site)
        feeds.setdefault(source, Feed(*source)).entries.append(entry)
    return feeds.values()


def _head(feed_id: str, title: str, updated: int, links: Mapping[str, str], archive: bool) -> bytes:
    parts = [
        '<?xml version="1.0" encoding="utf-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom">\n',
        _element("id", feed_id),
        _element("title", title),
        _element("updated", iso_moment(updated)),
        _element("generator", GENERATOR),
        *(_empty("link", rel=relation, href=href) for relation, href in links.items() if href),
        '<fh:archive xmlns:fh="http://purl.org/syndication/history/1.0"/>\n' if archive else "",
    ]
    return "".join(parts).encode()


def _entry(kept: KeptEntry, origin: Origin) -> str:
    entry, updated = kept.entry, _element("updated", iso_moment(kept.updated))
    authors = entry.authors or [origin.title or "Unknown"]  # Atom requires one; few readers show the source
    parts = [
        "<entry>\n",
        _element("id", kept.id),
        _element("title", entry.title),
        entry.link and _empty("link", rel="alternate", href=entry.link),
        entry.external_url and _empty("link", rel="related", href=entry.external_url),
        *(
            _empty("link", rel="enclosure", href=file.url, type=file.type, length=str(file.length or ""))
            for file in entry.enclosures
        ),
        _element("published", iso_moment(kept.date)),
        updated,
        *(f"<author>\n{_element('name', author)}</author>\n" for author in authors),
        *(_empty("category", term=category) for category in entry.categories),
        entry.summary and _html("summary", entry.summary),
        _html("content", entry.content) if entry.content or not entry.link else "",
        "<source>\n",
        _about_source(origin.title, origin.site),
        updated,
        "</source>\n</entry>\n",
    ]
    return "".join(parts)


@lru_cache(maxsize=1024)
def _about_source(title: str, site: str) -> str:
    link = site and _empty("link", rel="alternate", href=site)
    return _element("id", scoped_id("", site or title)) + _element("title", title) + link


def _element(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text), quote=False)}</{name}>\n"


def _html(name: str, html: str) -> str:
    return f'<{name} type="html">{escape(html, quote=False)}</{name}>\n'


def _empty(name: str, **attributes: str) -> str:
    written = "".join(f' {key}="{escape(printable(value))}"' for key, value in attributes.items() if value)
    return f"<{name}{written}/>\n"

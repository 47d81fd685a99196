"""All the work on a feed that needs no store, so that another process can do it."""

from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from blogmap.feeds.contents import WordsAndLinks, read_contents
from blogmap.feeds.copies import post_keys
from blogmap.feeds.marks import Marks, comparable, is_iri, key_of, marks_of, scoped_id, text_mark
from blogmap.feeds.parse import parse_feed
from blogmap.feeds.sanitise import sanitised, without_embeds
from blogmap.items.parsed_feeds import Entry, Feed


class Sighting(NamedTuple):
    """An entry as one poll shows it: sanitised, and with all that it is recognised by."""

    entry: Entry
    marks: Marks
    keys: dict[str, int]  # by kind of mark
    exact: int  # the key of all its marks together
    undated: int  # of all but its date
    bare_text: str  # its text's mark without embeds, if it has little else to be known by
    id: str  # what it will be kept as, unless that is taken
    post_keys: list[int]


@dataclass(slots=True)
class PreparedFeed(Feed):
    """A feed with its entries sanitised, and the sightings that are archived of them."""

    sightings: list[Sighting] = field(default_factory=list)
    as_prepared: list[Entry] = field(default_factory=list)  # shows whether a pipeline has edited `entries`
    contents: dict[str, WordsAndLinks] = field(default_factory=dict)  # by HTML: what has been read in advance

    def contents_of(self, html: str) -> WordsAndLinks:
        if html not in self.contents:
            self.contents[html] = read_contents(html)
        return self.contents[html]


def prepare_feed(body: bytes, url: str, content_type: str = "") -> PreparedFeed | None:
    """`parse_feed`, and then everything else that comes before the store. The result can be pickled."""
    if not (parsed := parse_feed(body, url, content_type)):
        return None
    feed = prepared(parsed)
    texts = {html for entry in feed.entries for html in (entry.summary, entry.content)}
    feed.contents = {html: read_contents(html) for html in texts}
    return feed


def prepared(feed: Feed) -> PreparedFeed:
    """Its sightings leave out blank entries, and those that the document itself repeats."""
    if isinstance(feed, PreparedFeed) and feed.entries == feed.as_prepared:
        return feed
    entries = list(map(sanitised, feed.entries))
    sightings: dict[tuple[str, ...], Sighting] = {}
    for written, entry in zip(feed.entries, entries, strict=True):
        sighting = _sighting(written, entry, feed)
        marks = sighting.marks
        name = (written.id, entry.link, entry.title or marks.text)
        if any(name):
            sightings.setdefault(name if entry.id else (*name, marks.text, marks.date), sighting)
    head = {part.name: getattr(feed, part.name) for part in fields(Feed)}
    return replace(
        PreparedFeed(**head),
        entries=list(map(copy, entries)),
        as_prepared=entries,
        sightings=list(sightings.values()),
    )


def _sighting(written: Entry, entry: Entry, feed: Feed) -> Sighting:
    if feed.authors and not entry.author:
        entry = replace(entry, author=feed.authors[0], coauthors=feed.authors[1:])
    marks = marks_of(entry)
    kept_id = entry.id if is_iri(entry.id) else scoped_id(entry.id, comparable(feed.site), *marks)
    well_named = bool(entry.id) + bool(entry.link) + bool(entry.title) >= 2
    return Sighting(
        entry,
        marks,
        keys={kind: key_of(kind, mark) for kind, mark in zip(Marks._fields, marks, strict=True) if mark},
        exact=key_of(*marks),
        undated=key_of(*marks._replace(date="")),
        bare_text="" if well_named else text_mark(without_embeds(written.content or written.summary)),
        id=kept_id,
        post_keys=post_keys(kept_id, entry, marks, feed.site),
    )

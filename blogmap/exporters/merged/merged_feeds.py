"""feeds/all.atom, feeds/cited.atom and the merged feeds that blogmap.toml defines."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from blogmap import __version__
from blogmap.answer.model import StoredFeed
from blogmap.blogs.subscription_lists import folders_named
from blogmap.config import MergedFeed
from blogmap.dates import iso_day, start_of
from blogmap.errors import BlogmapError
from blogmap.exporters import changes_feed
from blogmap.exporters.merged.digests import PERIODS, period_start
from blogmap.exporters.merged.feed_pages import write_pages
from blogmap.exporters.merged.publishing import publish
from blogmap.exporters.output import Export
from blogmap.feeds.contents import text_of
from blogmap.feeds.marks import scoped_id
from blogmap.files import is_device_name
from blogmap.items.parsed_feeds import Entry, Origin
from blogmap.search.query import keyword_test
from blogmap.search.words import folded
from blogmap.store.caches.merged import Selection, keep_only
from blogmap.store.entries import feed_numbers, last_revision
from blogmap.text import counted, one_line
from blogmap.urls import host_of, without_password

REVISION_FILE = "feeds/.revision"  # of the entries written, to tell a store that is older than its feeds
ALL, CITED = MergedFeed("all", "All feeds"), MergedFeed("cited", "Cited blogs")
_NAME = re.compile(r"\w([\w -]{0,58}\w)?")


def export_feeds(export: Export) -> list[str]:
    """Bring every merged feed up to date, and publish those that say where. Gives lines for the summary."""
    workspace, definitions = export.workspace, [ALL, CITED]
    for definition in export.answer.config.feed:
        if fault := _name_fault(definition.name, definitions):
            export.output.failures.append(
                f"{workspace.config_file}: the feed name {definition.name!r} {fault}."
            )
        else:
            definitions.append(definition)
    keep_only(workspace.db, [definition.name for definition in definitions])
    due = [ALL] if export.lacks_the_posts else definitions
    lines = [line for definition in due for line in _export_feed(definition, export)]
    export.output.write(REVISION_FILE, f"{last_revision(workspace.db)}\n".encode())
    return lines


def _export_feed(definition: MergedFeed, export: Export) -> Iterator[str]:
    db, now, file = export.workspace.db, int(time.time()), f"feeds/{definition.name}.atom"
    answer = export.public_answer if definition.publish else export.answer
    chosen = [feed for feed in answer.feeds if _selects(definition, feed)]
    shown = [feed for feed in chosen if feed.advertised or not definition.publish]
    numbers = feed_numbers(db)
    origins = {numbers[feed.key]: _origin(feed, definition) for feed in shown if feed.key in numbers}
    selection = Selection(db, definition.name, f"{__version__} {replace(definition, publish='')}", origins)
    selection.refresh(_keyword_test(definition.keywords))
    feed_id, since = (
        scoped_id(definition.name, without_password(definition.publish)),
        _start(definition, shown),
    )
    written = write_pages(definition, feed_id, selection, export.output, now, since)

    if definition.folders and not chosen:
        yield f"{file} is empty: no feed in its folders matches."
    elif (period := PERIODS.get(definition.digest)) and (
        first_end := period_start(since, period) + period
    ) > now:
        yield f"{file} gets its first digest on {iso_day(first_end)}."
    if written and definition.publish:
        try:
            yield from publish(definition, export)
        except BlogmapError as error:
            export.output.failures.append(str(error))
    if left_out := len(chosen) - len(shown):
        feeds = counted(left_out, "feed")
        yield f"{file} is for publishing, so it leaves out {feeds} that no blog is known to advertise."


def _start(definition: MergedFeed, feeds: list[StoredFeed]) -> int:
    """Of its digests. What the feeds held before they were first polled would fill years of them."""
    if definition.since:
        return int(start_of(max(definition.since, "1970")).timestamp())
    return int(min((feed.first_polled for feed in feeds if feed.first_polled), default=0))


def _name_fault(name: str, others: list[MergedFeed]) -> str:
    if not _NAME.fullmatch(name) or is_device_name(name):
        return "cannot name a file. Use up to 60 letters, digits, spaces, - and _"
    if name.casefold() in (changes_feed.FEED_NAME, *(other.name.casefold() for other in others)):
        return "is taken. Choose another"
    return ""


def _selects(definition: MergedFeed, feed: StoredFeed) -> bool:
    if definition is CITED:
        return feed.cited
    return definition is ALL or (
        not feed.left_out
        and feed.posts >= definition.min_posts
        and (not definition.statuses or not feed.statuses.isdisjoint(definition.statuses))
        and (not definition.folders or bool(folders_named(definition.folders, feed.folders)))
    )


def _origin(feed: StoredFeed, definition: MergedFeed) -> Origin:
    # A feed's address may be secret, and is often the label of a feed that has no title.
    site = feed.shown_site
    title = one_line(feed.title) if "://" not in feed.title else ""
    host = host_of(feed.url)
    folders = (
        (folders_named(definition.folders, feed.folders) or feed.folders)
        if definition.group == "folder"
        else []
    )
    folder = one_line(" / ".join(folders[0])) if folders else ""
    return Origin(title or host_of(site) or host, site, host, feed.advertised, folder)


def _keyword_test(keywords: list[str]) -> Callable[[Entry], bool] | None:
    """Whether an entry holds any of the keywords."""
    if not (tests := [keyword_test(keyword) for keyword in keywords if keyword.strip()]):
        return None
    return lambda entry: any(
        holds(text)
        for text in map(
            folded, [entry.title, *entry.categories, text_of(entry.summary), text_of(entry.content)]
        )
        for holds in tests
    )

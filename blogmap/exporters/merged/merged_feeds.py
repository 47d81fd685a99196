"""feeds/all.atom, feeds/cited.atom and the merged feeds that blogmap.toml defines."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from sqlite3 import Connection

from blogmap import __version__
from blogmap.answer.model import StoredFeed
from blogmap.blogs.subscription_lists import folders_named
from blogmap.config import MergedFeed
from blogmap.dates import iso_day, start_of
from blogmap.exporters import changes_feed
from blogmap.exporters.destinations import Folder
from blogmap.exporters.merged.carried_over import carry_over, choice_of
from blogmap.exporters.merged.digests import PERIODS, period_start
from blogmap.exporters.merged.feed_pages import write_pages
from blogmap.exporters.output import Export
from blogmap.exporters.publishing import Publication
from blogmap.feeds.contents import text_of
from blogmap.feeds.marks import scoped_id
from blogmap.files import is_device_name
from blogmap.items.parsed_feeds import Entry, Origin
from blogmap.search.query import keyword_test
from blogmap.search.words import folded
from blogmap.store.caches.merged import Selection, forget_restore, is_restore_noted, keep_only
from blogmap.store.entries import feed_numbers, last_revision
from blogmap.store.polls import RESTORED
from blogmap.text import counted, one_line
from blogmap.urls import Location, host_of, without_password
from blogmap.workspace import Workspace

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
    workspace, output, name = export.workspace, export.output, definition.name
    feed_id = scoped_id(name, without_password(definition.publish))
    answer = export.public_answer if definition.publish else export.answer
    chosen = [feed for feed in answer.feeds if _selects(definition, feed)]
    shown = [feed for feed in chosen if feed.advertised or not definition.publish]
    left_out = sum(not (feed.advertised or feed.key.startswith(RESTORED)) for feed in chosen)

    publication, unknown_pages = None, _pages_from_before_a_restore(definition, feed_id, workspace)
    if definition.publish:
        publication = Publication(
            name,
            output.folder / "feeds",
            definition.publish,
            workspace=workspace,
            settings=export.settings,
            output=output,
        )
        unknown_pages += publication.unknown_files(".atom")
    shown += carry_over(definition, unknown_pages, shown, _start(definition, shown), workspace, answer)
    forget_restore(workspace.db, name)

    now, since, file = int(time.time()), _start(definition, shown), f"feeds/{name}.atom"
    written = write_pages(
        definition, feed_id, _selection(definition, shown, workspace.db), output, now, since
    )
    if definition.folders and not (chosen or shown):
        yield f"{file} is empty: no feed in its folders matches."
    elif definition.digest and (first_end := since + PERIODS[definition.digest]) > now:
        yield f"{file} gets its first digest on {iso_day(first_end)}."
    if publication and written:
        yield from publication.send()
    if publication and left_out:
        feeds = counted(left_out, "feed")
        yield f"{file} is for publishing, so it leaves out {feeds} that no blog is known to advertise."


def _pages_from_before_a_restore(definition: MergedFeed, feed_id: str, workspace: Workspace) -> list[bytes]:
    """all.atom tells neither what was published nor when digests began. The id tells what a page was for."""
    if not ((definition.publish or definition.digest) and is_restore_noted(workspace.db, definition.name)):
        return []
    folder = Folder(workspace.folder / "feeds")
    pages = (folder.read(file) for file in folder.stamps(definition.name) if file.endswith(".atom"))
    return [page for page in pages if f"<id>{feed_id}</id>".encode() in page]


def _selection(definition: MergedFeed, feeds: list[StoredFeed], db: Connection) -> Selection:
    numbers = feed_numbers(db)
    origins = {numbers[feed.key]: _origin(feed, definition) for feed in feeds if feed.key in numbers}
    selection = Selection(
        db, definition.name, f"{__version__} {replace(definition, publish=Location())}", origins
    )
    selection.refresh(_keyword_test(definition.keywords))
    return selection


def _start(definition: MergedFeed, feeds: list[StoredFeed]) -> int:
    """Of its first digest. What the feeds held before they were first polled would fill years of them."""
    if not definition.digest:
        return 0
    first = min((feed.first_polled for feed in feeds if feed.first_polled), default=0)
    moment = start_of(max(definition.since, "1970")).timestamp() if definition.since else first
    return period_start(int(moment), PERIODS[definition.digest])


def _name_fault(name: str, others: list[MergedFeed]) -> str:
    if not _NAME.fullmatch(name) or is_device_name(name):
        return "cannot name a file. Use up to 60 letters, digits, spaces, - and _"
    if name.casefold() in (changes_feed.FEED_NAME, *(other.name.casefold() for other in others)):
        return "is taken. Choose another"
    return ""


def _selects(definition: MergedFeed, feed: StoredFeed) -> bool:
    if feed.kept_for == choice_of(definition):
        return True
    if feed.kept_for and not feed.kept_for.startswith(f"{definition.name}/"):
        return False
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
    is_advertised = feed.advertised and not feed.kept_for  # the blog's own feed has the better copy
    return Origin(title or host_of(site) or host, site, host, is_advertised, folder)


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

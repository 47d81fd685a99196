"""feeds/all.atom, feeds/cited.atom and the merged feeds that blogmap.toml defines."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from blogmap import __version__
from blogmap.answer.model import Answer, StoredFeed
from blogmap.blogs.folders import folders_named
from blogmap.config import MergedFeed
from blogmap.errors import BlogmapError
from blogmap.exporters.merged.pages import write_pages
from blogmap.exporters.merged.publishing import publish
from blogmap.exporters.output import Output
from blogmap.feeds.marks import scoped_id
from blogmap.feeds.values import as_text, web_link
from blogmap.files import is_device_name
from blogmap.items.feeds import Entry, Origin
from blogmap.store.entries import feed_numbers, last_revision
from blogmap.store.merged import Selection, keep_only
from blogmap.text import counted, one_line
from blogmap.urls import host_of, without_password
from blogmap.workspace import Workspace

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

REVISION_FILE = "feeds/.revision"  # of the entries written, to tell a store that is older than its feeds
ALL, CITED = MergedFeed("all", "All feeds"), MergedFeed("cited", "Cited blogs")
_NAME = re.compile(r"\w([\w -]{0,58}\w)?")
_LETTER = r"[^\W\u0e00-\U0010ffff]"  # of a script that puts spaces between words


def export_feeds(
    workspace: Workspace, answer: Answer, public: Answer, output: Output, settings: "BaseSettings"
) -> list[str]:
    """Bring every merged feed up to date, and publish those that say where. Gives lines for the summary.

    Those are chosen from the `public` answer.
    """
    db, lines = workspace.db, []
    numbers, now = feed_numbers(db), int(time.time())
    definitions = [ALL, CITED]
    for definition in answer.config.feed:
        if fault := _name_fault(definition.name, definitions):
            output.failures.append(f"{workspace.config_file}: the feed name {definition.name!r} {fault}.")
        else:
            definitions.append(definition)
    keep_only(db, [definition.name for definition in definitions])

    for definition in definitions:
        feeds = public.feeds if definition.publish else answer.feeds
        chosen = [feed for feed in feeds if _selects(definition, feed)]
        shown = [feed for feed in chosen if feed.advertised or not definition.publish]
        origins = {numbers[feed.key]: _origin(feed, definition) for feed in shown if feed.key in numbers}
        selection = Selection(
            db, definition.name, f"{__version__} {replace(definition, publish='')}", origins
        )
        selection.refresh(_keyword_test(definition.keywords))
        feed_id = scoped_id(definition.name, without_password(definition.publish))
        written = write_pages(definition, feed_id, selection, output, now)
        if definition.folders and not chosen:
            lines.append(f"feeds/{definition.name}.atom is empty: no feed in its folders matches.")
        if written and definition.publish:
            try:
                lines += publish(definition, workspace, settings)
            except BlogmapError as error:
                output.failures.append(str(error))
        if left_out := len(chosen) - len(shown):
            lines.append(
                f"feeds/{definition.name}.atom is for publishing, so it leaves out "
                f"{counted(left_out, 'feed')} that no blog is known to advertise."
            )
    output.write(REVISION_FILE, f"{last_revision(db)}\n".encode())
    return lines


def _name_fault(name: str, others: list[MergedFeed]) -> str:
    if not _NAME.fullmatch(name) or is_device_name(name):
        return "cannot name a file. Use up to 60 letters, digits, spaces, - and _"
    if any(name.casefold() == other.name.casefold() for other in others):
        return "is taken. Choose another"
    return ""


def _selects(definition: MergedFeed, feed: StoredFeed) -> bool:
    if definition is CITED:
        return feed.cited
    return (
        feed.posts >= definition.min_posts
        and (not definition.statuses or not feed.statuses.isdisjoint(definition.statuses))
        and (not definition.folders or bool(folders_named(definition.folders, feed.folders)))
    )


def _origin(feed: StoredFeed, definition: MergedFeed) -> Origin:
    # A feed's address may be secret, and is often the label of a feed that has no title.
    site = web_link("", feed.site) if feed.site != feed.url else ""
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
    """Whether an entry holds any of the keywords as whole words, in any case."""
    if not (phrases := [re.escape(one_line(keyword)) for keyword in keywords if keyword.strip()]):
        return None
    pattern = re.compile(f"(?<!{_LETTER})(?:{'|'.join(phrases)})(?!{_LETTER})", re.IGNORECASE)
    return lambda entry: any(
        map(pattern.search, [entry.title, *entry.categories, as_text(entry.summary), as_text(entry.content)])
    )

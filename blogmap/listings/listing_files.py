"""listings/NAME/: a listing's rows, its feed, and the blogs that it lists."""

import re
import time
from collections import Counter
from collections.abc import Iterable
from sqlite3 import Connection

from scrapy.settings import BaseSettings

from blogmap import __version__
from blogmap.answer.build import build_answer
from blogmap.answer.matching.matcher import Matcher
from blogmap.blogs.opml import write_opml
from blogmap.config import MergedFeed
from blogmap.errors import WrongUsage
from blogmap.exporters.lists import as_subscriptions
from blogmap.exporters.merged.carried_over import entries_in, own_feeds
from blogmap.exporters.merged.feed_pages import write_pages
from blogmap.exporters.output import Output
from blogmap.exporters.publishing import Publication
from blogmap.exporters.spreadsheet import spreadsheet
from blogmap.exporters.tables import blogs_csv, links_csv
from blogmap.feeds.marks import scoped_id
from blogmap.items.parsed_feeds import Origin
from blogmap.items.posts import Post
from blogmap.listings.listed_blogs import as_posts, blog_fields
from blogmap.listings.page_rows import Extractor
from blogmap.listings.recipe import FOLDER, Recipe
from blogmap.store.caches.merged import Selection
from blogmap.store.entries import add_entries, feed_numbers, names_of_entries
from blogmap.store.listings import StoredListing, feed_key
from blogmap.text import counted
from blogmap.urls import address, has_password, host_of, origin_of, without_password
from blogmap.urls.secrets import likely_keys
from blogmap.workspace import Workspace
from blogmap.workspace_folder import refuse_if_in_a_site

# A parameter that is named as one, a long run of letters and digits, or a UUID.
_KEY = re.compile(
    r"(?i:[?&][\w-]*(?:key|token|secret|passw\w*|auth|signature))="
    r"|[/=](?=[^/?&-]*\d)(?=[^/?&-]*[a-zA-Z])[a-zA-Z\d]{20,}|[/=][\da-f]{8}(?:-[\da-f]{4}){3}-"
)


def check_feed(workspace: Workspace, name: str, recipe: Recipe) -> None:
    """Before any request. What is published must be what any visitor sees."""
    if not (target := recipe.feed(name).publish):
        return
    if has_password(recipe.start) or _KEY.search(recipe.start) or _KEY.search(recipe.pages):
        raise WrongUsage(f"The listing {name} is read with a password or a key, so it cannot be published.")
    if any(feed.publish and feed.name.casefold() == name for feed in workspace.config.feed):
        raise WrongUsage(f"A published feed in blogmap.toml is named {name} too. Rename one of them.")
    refuse_if_in_a_site(workspace.folder, [], [target.path] if target.path else [])


def export_listing(
    workspace: Workspace,
    stored: StoredListing,
    title: str,
    recipe: Recipe,
    before_visits: Matcher,
    settings: BaseSettings,
) -> tuple[list[str], list[str]]:
    """Returns lines for the summary, and a line for each file that could not be written."""
    name, extractor = stored.name, Extractor(recipe)
    output, matcher = Output(workspace.folder / FOLDER / name), Matcher(workspace)
    columns, table, posts = dict.fromkeys(extractor.columns), [], []
    for row in stored.kept_rows():
        if recipe.visit:  # which has changed the statuses; but what a pipeline has set stays
            before, after = (
                blog_fields(row, known, extractor.blog_fields) for known in (before_visits, matcher)
            )
            row.update(
                {name: value for name, value in after.items() if row.get(name) in (before[name], None)}
            )
        if not row.keys() <= columns.keys():  # a pipeline has added fields
            columns |= dict.fromkeys(row)
        table.append([row.get(column, "") for column in columns])
        posts += as_posts([row], matcher)
    output.write(
        "rows.csv",
        spreadsheet(list(columns), (cells + [""] * (len(columns) - len(cells)) for cells in table)),
    )
    lines = [f"Rows: {output.folder / 'rows.csv'}"]
    lines += _export_feed(
        workspace, recipe.feed(name, title), without_password(recipe.start), output, settings
    )
    if not stored.has_rows_without_roots():
        lines += _export_blogs(workspace, name, posts, recipe.visit, output)
    return lines, output.failures


def _export_feed(
    workspace: Workspace, definition: MergedFeed, site: str, output: Output, settings: BaseSettings
) -> list[str]:
    db, name, folder, now = workspace.db, definition.name, output.folder / "feeds", time.time()
    feed_id, publication = scoped_id(name, address(site)), None
    if definition.publish:
        site = f"{origin_of(site)}/" if likely_keys(site) else site
        publication = Publication(
            name, folder, definition.publish, workspace=workspace, settings=settings, output=output
        )
        _carry_over(db, name, publication.unknown_files(".atom"), now)
    if not (number := feed_numbers(db).get(feed_key(name))):
        return []
    form = f"{__version__} {definition.content} {definition.newest}"
    selection = Selection(db, feed_key(name), form, {number: Origin(definition.title, site, host_of(site))})
    selection.refresh(None)
    is_written = write_pages(definition, feed_id, selection, output, int(now))
    return [f"Feed: {folder / name}.atom", *(publication.send() if publication and is_written else ())]


def _carry_over(db: Connection, name: str, pages: Iterable[bytes], now: float) -> None:
    """A new or an older store never shrinks what is published."""
    if entries := list(entries_in(pages)):
        known = names_of_entries(db, [feed_key(name)], 0)
        with db:
            for feed in own_feeds(entry for entry in entries if entry.id not in known):
                add_entries(db, feed_key(name), feed, now)


def _export_blogs(
    workspace: Workspace, name: str, posts: list[Post], visited: bool, output: Output
) -> list[str]:
    if not (posts or visited or (output.folder / "links.csv").exists()):
        return []
    answer = build_answer(workspace, posts, own=False)
    output.write("links.csv", links_csv(answer))
    output.write("blogs.csv", blogs_csv(answer))
    statuses = Counter(blog.status for blog in answer.blogs)
    shares = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
    lines = [f"Listed sites: {shares or 'none'}. See {output.folder / 'blogs.csv'}"]
    if visited or (output.folder / "new.opml").exists():
        new = as_subscriptions(blog for blog in answer.blogs if blog.feed_url and blog.status != "subscribed")
        output.write("new.opml", write_opml(f"Blogs in {name} that I do not subscribe to", added=new))
        lines.append(f"To import: {counted(len(new), 'blog')} in {output.folder / 'new.opml'}")
    return lines

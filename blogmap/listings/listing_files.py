"""listings/NAME/: a listing's rows, its feed, and the blogs that it lists."""

import time
from collections import Counter

from blogmap import __version__
from blogmap.answer.build import build_answer
from blogmap.answer.matching.matcher import Matcher
from blogmap.blogs.opml import write_opml
from blogmap.config import MergedFeed
from blogmap.exporters.lists import as_subscriptions
from blogmap.exporters.merged.feed_pages import write_pages
from blogmap.exporters.output import Output
from blogmap.exporters.spreadsheet import spreadsheet
from blogmap.exporters.tables import blogs_csv, links_csv
from blogmap.feeds.marks import scoped_id
from blogmap.items.parsed_feeds import Origin
from blogmap.items.posts import Post
from blogmap.listings.listed_blogs import as_posts, blog_fields
from blogmap.listings.page_rows import Extractor
from blogmap.listings.recipe import FOLDER, Recipe
from blogmap.store.caches.merged import Selection
from blogmap.store.entries import feed_numbers
from blogmap.store.listings import StoredListing, feed_key
from blogmap.text import counted
from blogmap.urls import address, host_of, without_password
from blogmap.workspace import Workspace


def export_listing(
    workspace: Workspace, stored: StoredListing, title: str, recipe: Recipe, before_visits: Matcher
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
    lines += _export_feed(workspace, name, title or name, without_password(recipe.start), output)
    if not stored.has_rows_without_roots():
        lines += _export_blogs(workspace, name, posts, recipe.visit, output)
    return lines, output.failures


def _export_feed(workspace: Workspace, name: str, title: str, site: str, output: Output) -> list[str]:
    if not (number := feed_numbers(workspace.db).get(feed_key(name))):
        return []
    selection = Selection(
        workspace.db, feed_key(name), __version__, {number: Origin(title, site, host_of(site))}
    )
    selection.refresh(None)
    write_pages(MergedFeed(name, title), scoped_id(name, address(site)), selection, output, int(time.time()))
    return [f"Feed: {output.folder / 'feeds' / name}.atom"]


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

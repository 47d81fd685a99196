"""listings/NAME/: a listing's rows, its feed, and the blogs that it lists."""

import time
from collections import Counter
from collections.abc import Iterator

from blogmap import __version__
from blogmap.answer.build import build_answer
from blogmap.answer.matching import Matcher
from blogmap.blogs.opml import write_opml
from blogmap.config import MergedFeed
from blogmap.exporters.lists import as_subscriptions
from blogmap.exporters.merged.pages import write_pages
from blogmap.exporters.output import Output
from blogmap.exporters.spreadsheet import spreadsheet
from blogmap.exporters.tables import blogs_csv, links_csv
from blogmap.feeds.marks import scoped_id
from blogmap.items.feeds import Origin
from blogmap.listings.blogs import add_blog_fields, as_posts
from blogmap.listings.recipe import FOLDER, Recipe
from blogmap.listings.rows.extract import Extractor
from blogmap.store.entries import feed_numbers
from blogmap.store.listings import feed_key, kept_rows
from blogmap.store.merged import Selection
from blogmap.text import counted
from blogmap.urls import address, host_of, without_password
from blogmap.workspace import Workspace


def export_listing(
    workspace: Workspace, name: str, title: str, recipe: Recipe
) -> tuple[list[str], list[str]]:
    """Returns lines for the summary, and a line for each file that could not be written."""
    output, matcher, extractor = (
        Output(workspace.folder / FOLDER / name),
        Matcher(workspace),
        Extractor(recipe),
    )

    def table() -> Iterator[list[str]]:
        for row in kept_rows(workspace.db, name):
            if recipe.visit:  # which has changed the statuses since the row was read
                add_blog_fields(row, matcher, extractor.blog_fields)
            yield [row.fields.get(column, "") for column in extractor.columns]

    output.write("rows.csv", spreadsheet(extractor.columns, table()))
    lines = [f"Rows: {output.folder / 'rows.csv'}"]
    lines += _export_feed(workspace, name, title or name, without_password(recipe.start), output)
    lines += _export_blogs(workspace, name, matcher, recipe.visit, output)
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
    workspace: Workspace, name: str, matcher: Matcher, visited: bool, output: Output
) -> list[str]:
    posts = as_posts(kept_rows(workspace.db, name), matcher)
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

"""Every output: a function of the store, the subscription list and the configuration."""

from pathlib import Path

from scrapy.settings import BaseSettings

from blogmap.answer.build import build_public_answer
from blogmap.answer.model import Answer
from blogmap.config import Blogroll
from blogmap.exporters import blogroll, lists, tables
from blogmap.exporters.merged.feeds import export_feeds
from blogmap.exporters.output import Output
from blogmap.exporters.report import render_report
from blogmap.text import counted
from blogmap.workspace import Workspace

OF_SUBSCRIPTIONS = {"subscriptions.csv": tables.subscriptions_csv, "proposed.opml": lists.proposed_opml}
OF_CITATIONS = {
    "posts.csv": tables.posts_csv,
    "links.csv": tables.links_csv,
    "blogs.csv": tables.blogs_csv,
    "cited.opml": lists.cited_opml,
    "new.opml": lists.new_opml,
    "uncited.opml": lists.uncited_opml,
    "report.html": render_report,
}


def export_everything(
    workspace: Workspace, answer: Answer, settings: BaseSettings
) -> tuple[list[str], list[str]]:
    """Returns lines for the summary, and a line for each file that could not be written."""
    output, lines = Output(workspace.folder), list[str]()
    for name, render in (OF_SUBSCRIPTIONS | (OF_CITATIONS if answer.config.source else {})).items():
        if (workspace.folder / name).resolve() == Path(answer.config.opml):
            lines.append(f"{name} is your own subscription list, so it was not written.")
        else:
            output.write(name, render(answer))
    publishes = answer.config.blogroll or any(feed.publish for feed in answer.config.feed)
    public = build_public_answer(workspace, answer) if publishes else answer
    lines += export_feeds(workspace, answer, public, output, settings)
    if answer.config.blogroll:
        lines += _export_blogroll(public, answer.config.blogroll, output)
    return lines, output.failures


def _export_blogroll(answer: Answer, wanted: Blogroll, output: Output) -> list[str]:
    blogs = blogroll.chosen_blogs(answer, wanted)
    entries = blogroll.public_entries(blogs)
    output.write("public/blogroll.opml", blogroll.blogroll_opml(entries, wanted))
    output.write("public/blogroll.html", blogroll.blogroll_html(entries))
    lines = [
        f"Blogroll: {counted(len(entries), 'blog')} in public/blogroll.opml and public/blogroll.html. "
        f"Add to your pages' head: {blogroll.link_tag(wanted)}"
    ]
    if left_out := sum(not blog.public_feed for blog in blogs):
        lines.append(
            f"  Left out: {counted(left_out, 'blog')} where `crawl archive` has seen no feed advertised."
        )
    return lines

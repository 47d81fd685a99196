"""report.html."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from blogmap.answer.link_states import LinkHealth
from blogmap.answer.model import Answer
from blogmap.blogs.opml import write_opml
from blogmap.exporters.lists import as_subscriptions
from blogmap.exporters.output import Export
from blogmap.exporters.report.assembly import report_page
from blogmap.exporters.report.directory import Directory
from blogmap.exporters.report.shown import shown_answer
from blogmap.text import printable

REPORT_FILE = "report.html"


def export_report(export: Export) -> list[str]:
    if export.answer.config.source:  # a workspace that only polls has no posts
        report = render_report(export.answer, export.workspace.folder, export.link_health)
        export.output.write(REPORT_FILE, report)
    return []


def render_report(answer: Answer, folder: Path, health: Sequence[LinkHealth] = ()) -> bytes:
    directory = Directory(answer)
    return report_page(shown_answer(directory, folder, health), _download(directory))


def _download(directory: Directory) -> dict[str, Any]:
    """Never shown: each blog's feed with its password, and the OPML that the ticked ones are cut from."""
    blogs = directory.blogs.values()
    subscribed = {
        listed.feed_url: blog.feed_to_add
        for blog in blogs
        for listed in (blog.subscription.as_listed if blog.subscription else ())
    }
    opml = write_opml(
        "Blogs that I cite",
        directory.answer.subscription_list,
        keep=lambda subscription: subscription.feed_url in subscribed,
        moved=subscribed,  # spelt as in "feeds", even if listed as feed://
        added=as_subscriptions(blog for blog in blogs if blog.feed_url and not blog.subscription),
    )
    return {"feeds": [printable(blog.feed_to_add) for blog in blogs], "opml": opml.decode()}

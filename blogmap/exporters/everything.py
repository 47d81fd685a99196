"""Every output: a function of the store, the subscription list and the configuration.

A new output that is one file is a line in FILES: its name, its renderer, and when it is written.
One that needs the store, writes several files or has lines for the summary is a function in WRITERS.
"""

from collections.abc import Callable
from pathlib import Path

from blogmap.answer.model import Answer
from blogmap.exporters import lists, tables
from blogmap.exporters.blogroll import export_blogroll
from blogmap.exporters.changes_feed import export_changes
from blogmap.exporters.merged.merged_feeds import export_feeds
from blogmap.exporters.output import Export
from blogmap.exporters.report.report_file import export_report
from blogmap.exporters.tables import export_link_health


def _always(answer: Answer) -> bool:
    return True


def _with_a_blog(answer: Answer) -> bool:
    """A workspace that only polls has no posts."""
    return bool(answer.config.source)


def _with_a_blog_or_corrections(answer: Answer) -> bool:
    return bool(answer.config.source or answer.config.corrections)


FILES: list[tuple[str, Callable[[Answer], bytes], Callable[[Answer], bool]]] = [
    ("subscriptions.csv", tables.subscriptions_csv, _always),
    ("proposed.opml", lists.proposed_opml, _always),
    ("recommended.csv", tables.recommended_csv, _always),
    ("mentions.csv", tables.mentions_csv, _with_a_blog),
    ("posts.csv", tables.posts_csv, _with_a_blog),
    ("pages.csv", tables.pages_csv, _with_a_blog),
    ("links.csv", tables.links_csv, _with_a_blog),
    ("blogs.csv", tables.blogs_csv, _with_a_blog),
    ("cited.opml", lists.cited_opml, _with_a_blog),
    ("new.opml", lists.new_opml, _with_a_blog_or_corrections),
    ("others.opml", lists.others_opml, _with_a_blog),
    ("uncited.opml", lists.uncited_opml, _with_a_blog),
]


def export_files(export: Export) -> list[str]:
    answer, lines = export.answer, []
    for name, render, is_written in FILES:
        if not is_written(answer):
            continue
        if (export.workspace.folder / name).resolve() == Path(answer.config.opml):
            lines.append(f"{name} is your own subscription list, so it was not written.")
        else:
            export.output.write(name, render(answer))
    return lines


WRITERS: list[Callable[[Export], list[str]]] = [
    export_files,
    export_report,
    export_link_health,
    export_feeds,
    export_blogroll,
    export_changes,
]


def export_everything(export: Export) -> list[str]:
    """Gives lines for the summary. What could not be written is in `export.output.failures`."""
    if export.lacks_the_posts:
        return [*export_feeds(export), "Only all.atom is kept up until `blogmap update` has read your blog."]
    return [line for write in WRITERS for line in write(export)]

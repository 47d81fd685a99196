"""The lines that close a run."""

from collections import Counter
from pathlib import Path
from typing import get_args

from blogmap.answer.model import Answer, Health
from blogmap.config import Status
from blogmap.text import counted, one_line
from blogmap.urls import without_password


def source_summary(answer: Answer) -> list[str]:
    lines = []
    for read in answer.sources:
        lines.append(f"Read {without_password(read.source)} from {read.how}.")
        lines += [f"  Warning: {one_line(warning)}" for warning in read.warnings]
    return lines


def citation_summary(answer: Answer, folder: Path) -> list[str]:
    lines = source_summary(answer)
    links = sum(len(post.links) for post in answer.posts)
    totals = f"{counted(len(answer.posts), 'post')}, {counted(links, 'link')}"
    cited = [blog for blog in answer.blogs if blog.citations]
    lines.append(f"{totals} to {counted(len(cited), 'site')}:")
    for status in get_args(Status):
        if blogs := [blog for blog in cited if blog.status == status]:
            links = sum(len(blog.citations) for blog in blogs)
            lines.append(f"  {len(blogs):6,} {status:<12} {counted(links, 'link')}")
    # A site with no feed may as well be a shop, and one with a feed a newspaper.
    if posts := [blog.posts for blog in cited if blog.is_a_neighbour and blog.kind == "person"]:
        once, twice, often = (sum(count >= least for count in posts) for least in (1, 2, 5))
        lines.append(
            f"Blogs cited in at least 1 post: {once:,}; in at least 2: {twice:,}; in at least 5: {often:,}."
        )
    if others := Counter(
        (blog.kind or "person") if blog.confirmed else "unconfirmed blog" for blog in answer.others
    ):
        shares = ", ".join(
            counted(count, kind, "people" * (kind == "person")) for kind, count in sorted(others.items())
        )
        lines.append(f"Left for others.opml, and not polled: {shares}.")
    lines += correction_warnings(answer)
    if answer.subscription_list:
        lines.append(f"{health_summary(answer)} {len(answer.uncited):,} never cited.")
    lines += [
        f"The files are in {folder}",
        "Next:",
        "  Run `blogmap review` to decide whom to follow, or open report.html.",
    ]
    if answer.config.reader:
        lines.append("  Run `blogmap sync` to see what would change in your feed reader.")
    elif answer.to_add:
        lines.append(f"  Import new.opml ({counted(len(answer.to_add), 'blog')}) into your feed reader.")
    if not answer.subscription_list:
        lines.append("  Run again with -a opml=FILE to compare with your subscriptions.")
    if any(blog.status == "unvisited" for blog in answer.blogs):
        lines.append(
            "  Run `blogmap crawl archive` without visit=no to find the feeds of the unvisited sites."
        )
    lines.append("  Run `blogmap schedule` to have this computer keep it all up to date.")
    return lines


def correction_warnings(answer: Answer) -> list[str]:
    lines = [
        f"Warning: {without_password(blog.root)} is followed, and no feed was found: {one_line(blog.reason)}."
        for blog in answer.blogs
        if blog.followed and not blog.feed_url and (blog.health == "failing" or not blog.is_read_from_pages)
    ]
    return lines + [f"Warning: {warning}" for warning in answer.warnings]


def health_summary(answer: Answer) -> str:
    counts = Counter(known.health for known in answer.subscriptions)
    words = ", ".join(f"{counts[health]:,} {health}" for health in get_args(Health) if counts[health])
    return f"{counted(len(answer.subscriptions), 'subscription')}{': ' if words else ''}{words}."


def headline(answer: Answer) -> str:
    return (
        f"{counted(len(answer.posts), 'post')}, {counted(len(answer.to_import), 'cited blog')} with a feed, "
        f"{len(answer.to_add):,} to add."
    )

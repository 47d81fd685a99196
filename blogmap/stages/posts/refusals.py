"""Saying which of the blog's pages could not be read, and whether that fails the run."""

import time
from collections import defaultdict

from blogmap.dates import DAY
from blogmap.items.posts import SourceNotes, SourceRead
from blogmap.posts.crawl.suspect_pages import promised_titles
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Cause, Finding, Obstacle, Verdict
from blogmap.stages.posts.front_page import OVERRIDE_ROBOTS
from blogmap.stages.posts.page_crawl import MOST_PAGES, PageCrawl
from blogmap.stages.posts.post_recording import is_few
from blogmap.text import counted
from blogmap.urls import address

LASTING = 7 * DAY  # after which a refusal is how the blog is, and no longer a bad day


def lasting_codes(last_notes: SourceNotes) -> set[str]:
    """Those of the refusals that every run has met for a week."""
    return {code for code, since in last_notes.refusals.items() if time.time() - since > LASTING}


def report_unread(crawl: PageCrawl, read: SourceRead, last_notes: SourceNotes, post_count: int) -> bool:
    """Says whether enough was read that what is missing may be withdrawn.

    A lasting refusal is only a warning if it is of a few pages, or of pages that are for members.
    """
    promised = promised_titles(crawl.seen.values(), crawl.frontier.home) if crawl.refused else {}
    by_code, skipped = defaultdict[str, dict[str, Finding]](dict), dict(crawl.skipped)
    for url, reply in crawl.refused.items():
        # A folder with no index answers 403, and so does many a page that is only for its owner.
        if _asks_for_a_login(reply) and not (address(url) in promised or address(url) in crawl.seen):
            skipped[url] = reply.finding
        else:
            by_code[reply.code][url] = reply.finding
    failed, lasting = dict[str, Finding](), lasting_codes(last_notes)
    for code, findings in by_code.items():
        lost = sum(not _is_for_members(crawl, url) for url in findings)
        is_only_a_warning = code in lasting and is_few(lost, post_count)
        (skipped if is_only_a_warning else failed).update(findings)
    now, since = time.time(), last_notes.refusals
    read.notes.refusals = {code: min(since.get(code, now), now) for code in by_code}

    if skipped:
        read.warnings.append(_not_read(skipped))
    if failed:
        crawl.run.fail_at_end(f"{_not_read(failed)} Nothing stored was lost; run again to retry.")
    elif crawl.gave_up:
        crawl.run.fail_at_end(
            _not_read(skipped)
            if crawl.meets_only_refusals
            else f"{read.home} has more than {MOST_PAGES:,} pages, the limit. Start from an export."
        )
    return not (failed or crawl.gave_up)


def _asks_for_a_login(reply: Reply) -> bool:
    return reply.status in (401, 402, 403) and reply.finding.cause == Cause.STATUS


def _is_for_members(crawl: PageCrawl, url: str) -> bool:
    """Whether it has never been served, and what came instead may be a demand to log in."""
    reply, page = crawl.refused[url], crawl.seen.get(address(url))
    is_a_page = reply.finding.verdict == Verdict.NOT_ITSELF and reply.obstacle == Obstacle.NONE
    return not (page and page.boxes) and (is_a_page or _asks_for_a_login(reply))


def _not_read(findings: dict[str, Finding]) -> str:
    url = min(findings)
    remedy = f" {OVERRIDE_ROBOTS}" if findings[url].cause == Cause.ROBOTS else ""
    pages = counted(len(findings), "page")
    return f"{pages} of the blog could not be read, such as {url}: {findings[url].reason}.{remedy}"

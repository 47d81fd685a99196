"""Saying which of the blog's pages could not be read, and whether that fails the run."""

import time
from collections import defaultdict

from blogmap.dates import DAY
from blogmap.items.posts import SourceRead
from blogmap.posts.crawl.suspect_pages import promised_titles
from blogmap.replies.verdicts import Obstacle, Verdict
from blogmap.stages.posts.archives import Notes
from blogmap.stages.posts.front_page import OVERRIDE_ROBOTS
from blogmap.stages.posts.page_crawl import MOST_PAGES, PageCrawl
from blogmap.stages.posts.post_recording import is_few
from blogmap.stages.reply import Reply
from blogmap.text import counted
from blogmap.urls import address

LASTING = 7 * DAY  # after which a refusal is how the blog is, and no longer a bad day


def lasting_reasons(last_notes: Notes) -> set[str]:
    """Those for which pages have been refused on every run for a week."""
    return {
        reason for reason, since in last_notes.get("refusals", {}).items() if time.time() - since > LASTING
    }


def report_unread(crawl: PageCrawl, read: SourceRead, last_notes: Notes, post_count: int) -> bool:
    """Says whether enough was read that what is missing may be withdrawn.

    A lasting refusal is only a warning if it is of a few pages, or of pages that are for members.
    """
    promised = promised_titles(crawl.seen.values(), crawl.frontier.home) if crawl.refused else {}
    by_reason, skipped = defaultdict[str, list[str]](list), dict(crawl.skipped)
    for url, reply in crawl.refused.items():
        # A folder with no index answers 403, and so does many a page that is only for its owner.
        if _asks_for_a_login(reply) and not (address(url) in promised or address(url) in crawl.seen):
            skipped[url] = reply.reason
        else:
            by_reason[reply.reason].append(url)
    failed, lasting = dict[str, str](), lasting_reasons(last_notes)
    for reason, urls in by_reason.items():
        lost = sum(not _is_for_members(crawl, url) for url in urls)
        is_only_a_warning = reason in lasting and is_few(lost, post_count)
        (skipped if is_only_a_warning else failed).update(dict.fromkeys(urls, reason))
    now, since = time.time(), last_notes.get("refusals", {})
    read.notes["refusals"] = {reason: min(since.get(reason, now), now) for reason in by_reason}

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
    return reply.status in (401, 402, 403) and reply.reason.endswith(str(reply.status))


def _is_for_members(crawl: PageCrawl, url: str) -> bool:
    """Whether it has never been served, and what came instead may be a demand to log in."""
    reply, page = crawl.refused[url], crawl.seen.get(address(url))
    is_a_page = reply.finding.verdict == Verdict.NOT_ITSELF and reply.obstacle == Obstacle.NONE
    return not (page and page.boxes) and (is_a_page or _asks_for_a_login(reply))


def _not_read(reasons: dict[str, str]) -> str:
    url = min(reasons)
    remedy = f" {OVERRIDE_ROBOTS}" if "robots.txt" in reasons[url] else ""
    pages = counted(len(reasons), "page")
    return f"{pages} of the blog could not be read, such as {url}: {reasons[url]}.{remedy}"

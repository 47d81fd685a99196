"""Reading a blog from its pages: on the web, or in a folder of built HTML."""

import asyncio
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from blogmap import __version__
from blogmap.config import Source
from blogmap.dates import DAY
from blogmap.errors import BlogmapError
from blogmap.items.pages import Page
from blogmap.items.posts import Post, SourceRead
from blogmap.posts.crawl.bounds import Bounds
from blogmap.posts.crawl.coverage import Coverage
from blogmap.posts.crawl.folder import BuiltSite
from blogmap.posts.crawl.frontier import Frontier
from blogmap.posts.crawl.reading import check_selector, read_html
from blogmap.posts.crawl.stand_ins import promised_titles
from blogmap.posts.detect.judge import judge
from blogmap.posts.detect.site import CrawledSite
from blogmap.stages.posts.front_page import OVERRIDE_ROBOTS
from blogmap.stages.posts.page_crawl import MOST_PAGES, PageCrawl
from blogmap.stages.posts.recording import believes_loss, is_few, note_other_urls, record_read
from blogmap.stages.posts.stand_ins import recheck, set_stand_ins_aside
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.store.pages import pages_checksum, pages_of
from blogmap.store.posts import last_read, posts_of
from blogmap.text import counted
from blogmap.urls import address, without_password

WALLED_OFF_AFTER = 7 * DAY  # a few pages that were never served, such as members', then get only a warning


async def read_blog_pages(
    run: Run, source: Source, home: Reply, notes: dict[str, Any], *, full: bool
) -> None:
    """Record the posts of the blog whose start page is `home`, and then how they were found, with `notes`."""
    check_selector(source.body)
    stored = posts_of(run.workspace.db, source.start)
    crawl = await _set_out(run, source, home, stored, full=full)
    frontier = crawl.frontier

    last = last_read(run.workspace.db, source.start)
    last_notes = last.notes if last else {}
    await crawl.drain()
    if last and not (full or crawl.refused or crawl.displaced) and _is_judged(crawl, last_notes):
        await run.record(replace(last, notes=last_notes | notes))
        return

    async def survey() -> tuple[dict[str, Post], Coverage, list[str]]:
        while frontier.explore():
            await crawl.drain()
        await set_stand_ins_aside(crawl)
        warnings = frontier.warnings
        posts = judge(site := frontier.site(), source.body, warnings.append)
        return posts, Coverage(site, set(posts)), warnings

    posts, coverage, warnings = await survey()
    surveyed = crawl.seen.copy()
    notes["rechecked"], next_recheck = await recheck(crawl, posts, last_notes.get("rechecked", {}))
    if crawl.seen != surveyed:
        posts, coverage, warnings = await survey()
    crawl.skipped = {url: why for url, why in crawl.skipped.items() if not coverage.can_spare(address(url))}

    read = SourceRead(source.start, coverage.how, frontier.bounds.home, None, coverage.warnings + warnings)
    read.notes = notes | {"fronts": coverage.fronts}
    # A post that was stored by other means stays until its page is seen.
    present = [post.url for post in posts.values()] + [
        post.url for post in stored if address(post.url) not in crawl.seen
    ]
    is_complete = _report_unread(crawl, read, last_notes, len(posts))
    if is_complete and believes_loss(run, read, [post.url for post in stored], present):
        read.only = present
        await crawl.believe_displacements()
        read.notes["judged"] = {"pages": _fingerprint(crawl), "from": time.time(), "until": next_recheck}
    elif crawl.displaced:
        posts = judge(CrawledSite(crawl.seen | crawl.displaced, home.url), source.body)
    note_other_urls(posts.values(), crawl.seen)
    await _record(run, source, list(posts.values()), [] if full else stored, read)


def _is_judged(crawl: PageCrawl, last_notes: dict[str, Any]) -> bool:
    """Whether the stored posts are those of these very pages, so that judging them again would be idle."""
    judged = last_notes.get("judged")
    return bool(
        judged and judged["from"] <= time.time() < judged["until"] and judged["pages"] == _fingerprint(crawl)
    )


def _fingerprint(crawl: PageCrawl) -> str:
    source = crawl.source
    return f"{__version__} {source.body} {pages_checksum(crawl.run.workspace.db, source.start)}"


def _report_unread(crawl: PageCrawl, read: SourceRead, last_notes: dict[str, Any], post_count: int) -> bool:
    """Says whether enough was read that what is missing may be withdrawn."""
    promised = promised_titles(crawl.seen.values(), crawl.frontier.home) if crawl.refused else {}
    failed, skipped = dict[str, str](), dict(crawl.skipped)
    for url, reply in crawl.refused.items():
        # A folder with no index answers 403, and so does many a page that is only for its owner.
        is_private = reply.status in (401, 403) and reply.reason.endswith(str(reply.status))
        is_needed = address(url) in promised or address(url) in crawl.seen
        (failed if is_needed or not is_private else skipped)[url] = reply.reason
    if failed:
        read.notes["refused_since"] = since = min(last_notes.get("refused_since", time.time()), time.time())
        were_read = any((page := crawl.seen.get(address(url))) and page.boxes for url in failed)
        if time.time() - since > WALLED_OFF_AFTER and is_few(len(failed), post_count) and not were_read:
            failed, skipped = {}, skipped | failed
    if skipped:
        read.warnings.append(_not_read(skipped))
    if failed:
        crawl.run.fail_at_end(f"{_not_read(failed)} Nothing stored was lost; run again to retry.")
    elif crawl.gave_up:
        crawl.run.fail_at_end(
            f"{read.home} has more than {MOST_PAGES:,} pages, the limit. Start from an export."
        )
    return not (failed or crawl.gave_up)


async def _set_out(run: Run, source: Source, home: Reply, stored: list[Post], *, full: bool) -> PageCrawl:
    """Read the start page and the feed, which settle the blog's bounds, and ask for all that is due."""
    db, table = run.workspace.db, run.workspace.table
    root = table.root(home.url) if table.is_shared(home.url) else None
    bounds = Bounds(home.url, shared_root=root.url if root else "")
    frontier = Frontier(bounds, pages_of(db, source.start), home.url)
    crawl = PageCrawl(run, source, frontier, full=full)

    try:
        first = read_html(home.text, home.url, source.body, is_listing=True, is_home=True)
    except BlogmapError as refusal:
        raise BlogmapError(f"Cannot read {home.url}: {refusal}. Start from an export.") from None
    bounds.widen(first, [])
    for feed in frontier.feeds_of(first):
        frontier.ask(feed, "list", again=True)
    await crawl.drain(follow=False)
    bounds.widen(first, [page for page in crawl.seen.values() if page.kind == "feed"])
    await crawl.keep(first)

    for url in (f"{bounds.origin}/robots.txt", f"{bounds.folder}sitemap.xml", f"{bounds.home}sitemap.xml"):
        if bounds.holds_list(address(url)):
            frontier.ask(url, "list", again=True)
    last = last_read(db, source.start)
    fronts = last.notes.get("fronts", []) if last else []
    for here, page in list(crawl.seen.items()):
        is_stale = page.selector != source.body if page.kind == "html" else page.kind == "feed"
        if here in fronts:
            frontier.ask(page.url, "listing", again=True)
        elif full or page.due or is_stale:
            frontier.ask_again(page)
    for page in list(crawl.seen.values()):
        frontier.follow(page)
    for post in stored:
        frontier.offer(post.url)
    return crawl


async def read_built_folder(run: Run, source: Source, *, full: bool) -> None:
    """Record the posts among the HTML files below `source.start`. All are read on every run."""
    check_selector(source.body)
    built = BuiltSite(Path(source.start), source.base, without=run.workspace.folder)
    if len(built.files) > MOST_PAGES:
        raise BlogmapError(
            f"{source.start} has more than {MOST_PAGES:,} pages, the limit. Start from a folder inside it."
        )
    seen = dict[str, Page]()
    for page in built.pages(source.body):
        if page.kind != "moved" or address(page.url) not in seen:
            seen[address(page.url)] = page
        run.done["pages"] += page.kind == "html"
        await asyncio.sleep(0)
    posts = list(judge(CrawledSite(seen, built.base), source.body, built.warnings.append).values())
    read = SourceRead(
        source.start, "a folder of built pages", built.base, [post.url for post in posts], built.warnings
    )
    note_other_urls(posts, seen)
    await _record(run, source, posts, [] if full else posts_of(run.workspace.db, source.start), read)


async def _record(run: Run, source: Source, posts: list[Post], stored: list[Post], read: SourceRead) -> None:
    if source.body and not posts:
        raise BlogmapError(
            f"body={source.body} matches nothing in the posts of {without_password(source.start)}. "
            "Correct it, or leave it out."
        )

    def essence(post: Post) -> tuple[str, ...]:
        links = dict.fromkeys(link.url for link in post.links)
        return post.url, post.title, post.published, *links, *post.other_urls

    unchanged = set(map(essence, stored))
    for post in posts:
        if essence(post) not in unchanged:
            post.source = source.start
            await run.record(post)
    await record_read(run, read)


def _not_read(reasons: dict[str, str]) -> str:
    url = min(reasons)
    remedy = f" {OVERRIDE_ROBOTS}" if "robots.txt" in reasons[url] else ""
    pages = counted(len(reasons), "page")
    return f"{pages} of the blog could not be read, such as {url}: {reasons[url]}.{remedy}"

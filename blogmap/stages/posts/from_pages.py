"""Reading a blog from its pages: on the web, or in a folder of built HTML."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from blogmap import __version__
from blogmap.config import Source
from blogmap.errors import BlogmapError
from blogmap.items.crawled_pages import Page
from blogmap.items.posts import Judged, Post, SourceNotes, SourceRead
from blogmap.posts.counting import PostChoices
from blogmap.posts.crawl.bounds import Bounds
from blogmap.posts.crawl.built_folder import BuiltSite
from blogmap.posts.crawl.coverage import Coverage
from blogmap.posts.crawl.frontier import Frontier
from blogmap.posts.crawl.page_reading import check_selector, read_html
from blogmap.posts.detect.judge import judge
from blogmap.posts.detect.left_out import account_for_pages
from blogmap.posts.detect.site import CrawledSite
from blogmap.posts.platforms.served import version_of
from blogmap.replies.reply import Reply
from blogmap.stages.posts.front_page import check_it_is_the_blog
from blogmap.stages.posts.page_crawl import MOST_PAGES, PageCrawl
from blogmap.stages.posts.post_recording import believes_loss, record_read
from blogmap.stages.posts.rechecks import recheck_doubtful_pages
from blogmap.stages.posts.refusals import lasting_codes, report_unread
from blogmap.stages.posts.suspect_checks import set_stand_ins_aside
from blogmap.stages.run import Run, together
from blogmap.store.own_posts import last_read, posts_of
from blogmap.store.pages import pages_checksum, pages_of
from blogmap.store.post_texts import has_its_text
from blogmap.urls import address, host_of, origin_of, without_password

POSTS_AT_ONCE = 200  # that go through the pipelines, and so share a transaction


async def read_blog_pages(
    run: Run, source: Source, home: Reply, short_cuts_due: float, *, full: bool
) -> None:
    """Record the posts of the blog whose start page is `home`, and then how they were found."""
    check_selector(source.body)
    stored, last = posts_of(run.workspace.db, source.start), last_read(run.workspace.db, source.start)
    last_notes, pages = last.notes if last else SourceNotes(), _stored_pages(run, source, home, last)
    if last and not full:
        await check_it_is_the_blog(run, home, stored, is_at_a_known_address=address(home.url) in pages)
    crawl = await _start_crawl(run, source, home, pages, stored, last_notes.fronts, full=full)
    frontier = crawl.frontier
    await crawl.drain()
    if last and not (full or crawl.refused or crawl.displaced) and _is_judged(crawl, last_notes):
        await run.record(replace(last, notes=replace(last_notes, short_cuts_due=short_cuts_due)))
        return

    async def survey() -> tuple[dict[str, Post], Coverage, list[str]]:
        while frontier.explore():
            await crawl.drain()
        await set_stand_ins_aside(crawl, lasting_codes(last_notes))
        warnings = frontier.warnings
        posts = judge(site := frontier.site(), source.body, warnings.append)
        return posts, Coverage(site, set(posts)), warnings

    posts, coverage, warnings = await survey()
    surveyed = crawl.seen.copy()
    rechecked, next_recheck = await recheck_doubtful_pages(crawl, posts, last_notes.rechecked)
    if crawl.seen != surveyed:
        posts, coverage, warnings = await survey()
    crawl.skipped = {url: why for url, why in crawl.skipped.items() if not coverage.can_spare(address(url))}

    read = SourceRead(source.start, coverage.how, frontier.bounds.home, None, coverage.warnings + warnings)
    read.notes = SourceNotes(short_cuts_due=short_cuts_due, fronts=coverage.fronts, rechecked=rechecked)
    # A post that was stored by other means stays until its page is seen, or the blog leaves its host.
    present = [post.url for post in posts.values()] + [
        post.url
        for post in stored
        if address(post.url) not in crawl.seen and host_of(post.url) == host_of(home.url)
    ]
    is_complete, site = report_unread(crawl, read, last_notes, len(posts)), coverage.site
    if is_complete and believes_loss(run, read, [post.url for post in stored], present):
        read.only = present
        await crawl.believe_displacements()
        read.notes.judged = Judged(_fingerprint(crawl), time.time(), next_recheck)
    elif crawl.displaced:
        posts = judge(site := CrawledSite(crawl.seen | crawl.displaced, home.url), source.body)
    _note_other_urls(posts.values(), crawl.seen)
    read.pages = account_for_pages(site, posts, source.body, frontier.passed_over())
    await _record(run, source, list(posts.values()), [] if full else stored, read)


def _is_judged(crawl: PageCrawl, last_notes: SourceNotes) -> bool:
    """Whether the stored posts are those of these very pages, so that judging them again would be idle."""
    judged = last_notes.judged
    return bool(judged and judged.since <= time.time() < judged.until and judged.pages == _fingerprint(crawl))


def _fingerprint(crawl: PageCrawl) -> str:
    source, workspace = crawl.source, crawl.run.workspace
    counted_in = PostChoices(workspace.config.corrections).counted_in  # more of them may have to be read
    return version_of(__version__, source.body, counted_in, pages_checksum(workspace.db, source.start))


def _stored_pages(run: Run, source: Source, home: Reply, last: SourceRead | None) -> dict[str, Page]:
    """Without those from where the blog was before a move, to another host or to HTTPS."""
    part_of = origin_of if last and origin_of(last.home) != origin_of(home.url) else host_of
    pages, homes_part = pages_of(run.workspace.db, source.start), part_of(home.url)
    return {here: page for here, page in pages.items() if part_of(page.url) == homes_part}


async def _start_crawl(
    run: Run,
    source: Source,
    home: Reply,
    pages: dict[str, Page],
    stored: list[Post],
    fronts: list[str],
    *,
    full: bool,
) -> PageCrawl:
    """Read the start page and the feed, which settle the blog's bounds, and ask for all that is due."""
    table = run.workspace.table
    root = table.root(home.url) if table.is_shared(home.url) else None
    bounds = Bounds(home.url, shared_root=root.url if root else "")
    choices = PostChoices(run.workspace.config.corrections)
    frontier = Frontier(bounds, pages, home.url, choices)
    crawl = PageCrawl(run, source, frontier, stored, full=full)

    try:
        first = read_html(home.text, home.url, source.body, is_listing=True, is_home=True)
    except BlogmapError as refusal:
        raise BlogmapError(f"Cannot read {home.url}: {refusal}. Start from an export.") from None
    bounds.widen(first, [])
    for feed in frontier.feeds_of(first):
        frontier.ask(feed, "list", again=True)
    await crawl.drain(follow=False)
    bounds.widen(first, [page for page in crawl.seen.values() if page.kind == "feed"])
    await crawl.take_in(first, is_listing=True)

    for url in (f"{bounds.origin}/robots.txt", f"{bounds.folder}sitemap.xml", f"{bounds.home}sitemap.xml"):
        if bounds.holds_list(address(url)):
            frontier.ask(url, "list", again=True)
    for here, page in list(crawl.seen.items()):
        is_stale = page.is_outdated(source.body) or page.kind == "feed"
        if here in fronts:
            frontier.ask(page.url, "listing", again=True)
        elif full or page.due or is_stale:
            frontier.ask_again(page)
    for page in list(crawl.seen.values()):
        frontier.follow(page)
    for url in [*(post.url for post in stored), *choices.counted_in]:
        frontier.offer(url)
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
    judged = judge(site := CrawledSite(seen, built.base), source.body, built.warnings.append)
    posts = list(judged.values())
    read = SourceRead(
        source.start, "a folder of built pages", built.base, [post.url for post in posts], built.warnings
    )
    read.pages = account_for_pages(site, judged, source.body)
    _note_other_urls(posts, seen)
    await _record(run, source, posts, [] if full else posts_of(run.workspace.db, source.start), read)


def _note_other_urls(posts: Iterable[Post], seen: dict[str, Page]) -> None:
    """Give each post the addresses that were seen to redirect to it, or to name it as their canonical one."""
    by_address = {address(post.url): post for post in posts}
    redirects = CrawledSite({key: page for key, page in seen.items() if page.kind == "moved"}, "")
    for key, page in sorted(seen.items()):
        if key not in by_address and (
            post := by_address.get(redirects.landing(address(page.canonical) or key))
        ):
            post.other_urls.append(page.url)


async def _record(run: Run, source: Source, posts: list[Post], stored: list[Post], read: SourceRead) -> None:
    if source.body and not posts:
        raise BlogmapError(
            f"body={source.body} matches nothing in the posts of {without_password(source.start)}. "
            "Correct it, or leave it out."
        )

    def essence(post: Post) -> tuple[str, ...]:
        links = dict.fromkeys(link.url for link in post.links)
        return post.url, post.title, post.published, *links, *post.other_urls, *post.pictures

    unchanged = set(map(essence, stored))
    for post in posts:
        post.source = source.start
    db = run.workspace.db
    changed = [post for post in posts if essence(post) not in unchanged or not has_its_text(db, post)]
    for start in range(0, len(changed), POSTS_AT_ONCE):
        await together(*map(run.record, changed[start : start + POSTS_AT_ONCE]))
    await record_read(run, read)

"""Reading a blog through its platform's API or feed, which takes a few requests instead of one a post."""

import time
from contextlib import aclosing
from typing import Any

from blogmap.config import Source
from blogmap.dates import DAY
from blogmap.errors import BlogmapError
from blogmap.html.markup import parse_html
from blogmap.items.posts import Post, SourceRead
from blogmap.posts.platforms.offers import Offer, offers
from blogmap.posts.platforms.served import Served
from blogmap.stages.posts.archives import Archive, Interrupted, Order, Unusable, WordPressApi
from blogmap.stages.posts.feed_archives import BloggerFeed, FeedChain, PagedFeed, TypedFeed
from blogmap.stages.posts.recording import record_posts, record_read
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.store.posts import last_read
from blogmap.urls import host_of

ARCHIVES = {"api": WordPressApi, "blogger": BloggerFeed, "paged": PagedFeed, "chain": FeedChain}
REREAD_AFTER = 30 * DAY  # for the changes that no platform announces

Notes = dict[str, Any]  # under "posts", by each post's key: its version, and its address unless it is hidden


async def take_short_cut(run: Run, source: Source, home: Reply, *, full: bool) -> Notes | None:
    """Record the blog's whole archive. Failing that, record nothing and give the notes for the page crawl."""
    last = last_read(run.workspace.db, source.start)
    last_notes = last.notes if last else {}
    if not full and 0 < last_notes.get("short_cuts_due", 0) - time.time() <= REREAD_AFTER:
        return {"short_cuts_due": last_notes["short_cuts_due"]}
    taken, wait = last_notes.get("short_cut"), REREAD_AFTER
    found = offers(parse_html(home.text), home.url, home.header("Link"))
    if (known := last_notes.get("offer")) and taken not in [offer.url for offer in found] and not full:
        found.append(Offer(*known))  # a cache or a new theme may hide it from the front page
    for offer in sorted(found, key=lambda offer: offer.url != taken):
        notes = last_notes if offer.url == taken and not full else {}
        archive = ARCHIVES[offer.kind](run, offer, notes.get("memory", {}))
        try:
            changed, notes = await _read(archive, notes)
        except Interrupted as failure:
            if notes:
                raise BlogmapError(
                    f"Cannot read {source.start} through {archive.how}: {failure}. "
                    "Nothing stored is lost. Try again later, or add -a full=yes to look for another way."
                ) from None
            wait = 0
            continue
        except Unusable:
            wait = 0 if offer.url == taken else wait  # it worked last time, so it may again
            continue
        urls = [url for _, url in notes["posts"].values() if url]
        if sum(host_of(url) == host_of(offer.site) for url in urls) > len(urls) / 2:  # not another site's
            await record_posts(run, source, changed)
            await record_read(run, SourceRead(source.start, archive.how, offer.site, urls, notes=notes))
            return None
    return {"short_cuts_due": time.time() + wait} if found else {}


async def read_typed_feed(run: Run, source: Source, reply: Reply, site: str, *, full: bool) -> None:
    """Posts that have left the feed stay in the store, so it gathers an archive as time goes by."""
    last = None if full else last_read(run.workspace.db, source.start)
    notes = last.notes if last else {}
    archive = TypedFeed(run, reply, site, notes.get("memory", {}))
    changed, notes = await _read(archive, notes)
    read = SourceRead(source.start, archive.how, site, notes={} if archive.failure else notes)
    if archive.failure:
        report = run.fail_at_end if isinstance(archive.failure, Interrupted) else read.warnings.append
        report(f"Cannot read the older pages of {source.start}: {archive.failure}.")
    await record_posts(run, source, changed)
    await record_read(run, read)


async def _read(archive: Archive, notes: Notes) -> tuple[list[Post], Notes]:
    """The posts that are new or edited since `notes` were made, and the notes for next time."""
    known, read_whole = notes.get("posts", {}), notes.get("read_whole", 0)
    changed: dict[str, Served] = {}
    if is_current := 0 <= time.time() - read_whole < REREAD_AFTER:
        for order in archive.changes:
            changed |= await _collect(archive, order, known)
    if not (is_current and await archive.holds(len(known | changed))):
        known, changed, read_whole = {}, await _collect(archive, "all", {}), time.time()
        if archive.total not in (None, len(changed)):
            raise Interrupted(f"it gave {len(changed):,} of its {archive.total:,} posts")
    known = known | {key: [one.version, one.post.url if one.post else ""] for key, one in changed.items()}
    notes = {
        "short_cut": archive.offer.url,
        "offer": archive.offer,
        "posts": known,
        "read_whole": read_whole,
        "memory": archive.memory,
    }
    return [one.post for one in changed.values() if one.post], notes


async def _collect(archive: Archive, order: Order, known: dict[str, list[str]]) -> dict[str, Served]:
    """The posts that are not known as they now are, as far as the first page that has none."""
    changed: dict[str, Served] = {}
    async with aclosing(archive.pages(order)) as pages:
        async for page in pages:
            fresh = [one for one in page if known.get(one.key, [""])[0] != one.version]
            if known and not fresh:
                break
            for one in fresh:
                changed.setdefault(one.key, one)  # of two versions in a chain of feeds, the first is newer
            archive.run.done["archive pages"] += 1
    return changed

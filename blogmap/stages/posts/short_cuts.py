"""Reading a blog through its platform's API or feed, which takes a few requests instead of one a post."""

import time

from blogmap.config import Source
from blogmap.errors import BlogmapError
from blogmap.html.markup import parse_html
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import SourceNotes, SourceRead
from blogmap.posts.platforms.feed_archives import TypedFeed
from blogmap.posts.platforms.medium import MediumFeed, is_from_medium
from blogmap.posts.platforms.platform_archive import Archive, FrontPage, Interrupted, Offer, Unusable
from blogmap.posts.platforms.registry import ARCHIVES, offers
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.posts.archives import REREAD_AFTER, Changes, fetch_for_archive, read_changes
from blogmap.stages.posts.front_page import check_it_is_the_blog
from blogmap.stages.posts.post_recording import is_few, record_posts, record_read
from blogmap.stages.posts.refusals import LASTING
from blogmap.stages.run import Run
from blogmap.store.own_posts import last_read, notes_of, post_urls, posts_of
from blogmap.text import counted
from blogmap.urls import address_key, host_of, without_tracking


async def take_short_cut(run: Run, source: Source, home: Reply, *, full: bool) -> float | None:
    """Record the blog's archive. Failing that, record nothing and say when to try again."""
    last_notes = _last_notes(run, source, full=full)
    if 0 < last_notes.short_cuts_due - time.time() <= REREAD_AFTER:
        return last_notes.short_cuts_due
    front = FrontPage(home.url, parse_html(home.text), home.headers)
    if (failures := await _try_offers(run, source, home, front, last_notes, full=full)) is None:
        return None
    _report_falling_back(run, source, failures)
    may_work_next_time = any(
        isinstance(failure, Interrupted) or archive.is_hosted or archive.offer.url == last_notes.short_cut
        for archive, failure in failures.items()
    )
    return time.time() + REREAD_AFTER if failures and not may_work_next_time else 0


async def take_short_cut_past_refusal(run: Run, source: Source, home: Reply, *, full: bool) -> bool:
    """A platform may turn programs away from its pages and not from its archive. Says whether it did so."""
    if home.absent or home.obstacle in (Obstacle.DOWN, Obstacle.PARKED):
        return False
    front = FrontPage(source.start, parse_html(""), {}, answered=False)
    return await _try_offers(run, source, home, front, _last_notes(run, source, full=full), full=full) is None


async def read_typed_feed(
    run: Run, source: Source, reply: Reply, feed: Feed, site: str, *, full: bool
) -> None:
    """Posts that have left the feed stay in the store, so it gathers an archive as time goes by."""
    notes = _last_notes(run, source, full=full)
    kind: type[Archive] = TypedFeed
    if is_from_medium(feed):
        kind, site = MediumFeed, without_tracking(feed.site) or site
    offer = Offer(kind.kind, reply.url, site)
    archive = kind(fetch_for_archive(run, reply), offer, notes.memory)
    changes = await read_changes(run, archive, notes)
    if isinstance(archive, TypedFeed) and archive.failure:
        changes.notes, message = (
            SourceNotes(),
            f"Cannot read the older pages of {source.start}: {archive.failure}.",
        )
        if isinstance(archive.failure, Interrupted):
            run.fail_at_end(message)
        else:
            archive.warning = message
    changes.notes.is_a_file = isinstance(archive, TypedFeed)
    await _record(run, source, archive, changes)


def _last_notes(run: Run, source: Source, *, full: bool) -> SourceNotes:
    return SourceNotes() if full else notes_of(run.workspace.db, source.start)


async def _try_offers(
    run: Run, source: Source, home: Reply, front: FrontPage, last_notes: SourceNotes, *, full: bool
) -> dict[Archive, Unusable] | None:
    """None once an archive is recorded, and otherwise why each failed. Raises if the pages are no way out."""
    failures: dict[Archive, Unusable] = {}
    for offer in _offers_in_turn(front, last_notes):
        notes = last_notes if offer.url == last_notes.short_cut else SourceNotes()
        archive = ARCHIVES[offer.kind](fetch_for_archive(run), offer, notes.memory)
        try:
            changes = await read_changes(run, archive, notes)
            _check_it_is_this_site(archive, changes)
        except Unusable as failure:
            failures[archive] = failure
            if not isinstance(failure, Interrupted):
                continue
            if notes.short_cut and not await _has_failed_for_long(run, source):
                raise BlogmapError(
                    f"{_cannot_read(source, archive, failure)} Nothing stored is lost. "
                    "Try again later. Another way is looked for after a week, or at once with -a full=yes."
                ) from None
            if not (home.answered and archive.has_every_post):
                raise BlogmapError(
                    f"{_cannot_read(source, archive, failure)} Try again later, or start from an export."
                ) from None
            if archive.is_hosted:  # its other lists would be refused as well
                break
        else:
            if not full and archive.has_every_post and not _lists_a_stored_post(run, source, changes):
                await check_it_is_the_blog(run, home, posts_of(run.workspace.db, source.start))
            await _record(run, source, archive, changes)
            return None
    return failures


async def _has_failed_for_long(run: Run, source: Source) -> bool:
    """Notes that the short cut which used to work has failed, and says whether it has done so for a week."""
    last, now = last_read(run.workspace.db, source.start), time.time()
    assert last
    since = last.notes.failing_since = min(last.notes.failing_since or now, now)
    await run.record(last)
    return now - since > LASTING


def _offers_in_turn(front: FrontPage, last_notes: SourceNotes) -> list[Offer]:
    """The one that worked last time comes first, even if a cache or a new theme hides it from the page."""
    found, taken = offers(front), last_notes.short_cut
    remembered = Offer(*last_notes.offer) if last_notes.offer else None
    if remembered and remembered.kind in ARCHIVES and taken not in [offer.url for offer in found]:
        found.append(remembered)
    return sorted(found, key=lambda offer: offer.url != taken)


def _check_it_is_this_site(archive: Archive, changes: Changes) -> None:
    """A static copy of a blog still names the API of the blog that it was made from."""
    urls = changes.all_urls
    at_home = sum(host_of(url) == host_of(archive.offer.site) for url in urls)
    if not archive.is_hosted and at_home <= len(urls) / 2:
        raise Unusable("its posts are another site's")


def _lists_a_stored_post(run: Run, source: Source, changes: Changes) -> bool:
    stored = set(map(address_key, post_urls(run.workspace.db, source.start)))
    return any(address_key(url) in stored for url in changes.listed_urls)


def _report_falling_back(run: Run, source: Source, failures: dict[Archive, Unusable]) -> None:
    """The pages of a hosted platform are a poor second. Elsewhere they are as good, though slower."""
    for archive, failure in reversed(failures.items()):
        message = f"{_cannot_read(source, archive, failure)} Its pages are read instead"
        if archive.is_hosted:
            report = run.fail_at_end if isinstance(failure, Interrupted) else run.warn
            return report(f"{message}, so older posts may be missing.")
        if isinstance(failure, Interrupted):
            return run.warn(f"{message}.")
    return None


async def _record(run: Run, source: Source, archive: Archive, changes: Changes) -> None:
    read = SourceRead(source.start, archive.how, archive.offer.site, notes=changes.notes)
    read.warnings = [archive.warning] if archive.warning else []
    if changes.failure:
        run.fail_at_end(f"{_cannot_read(source, archive, changes.failure)} Run again to read the rest.")
    elif archive.has_every_post:
        read.only = changes.all_urls
    if missing := changes.missing_urls:
        report = read.warnings.append if is_few(len(missing), len(changes.all_urls)) else run.fail_at_end
        posts = counted(len(missing), "post")
        report(f"{archive.offer.site} lists {posts} that it does not serve, such as {missing[0]}.")
    if not archive.has_every_post:  # nothing would withdraw a post's old address, so it keeps that one
        stored = {archive.identity_of(url): url for url in post_urls(run.workspace.db, source.start)}
        for post in changes.posts:
            post.url = stored.get(archive.identity_of(post.url), post.url)
    await record_posts(run, source, changes.posts)
    await record_read(run, read)


def _cannot_read(source: Source, archive: Archive, failure: Unusable) -> str:
    return f"Cannot read {source.start} through {archive.how}: {failure}."

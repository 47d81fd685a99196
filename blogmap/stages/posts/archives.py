"""Reading from a platform's archive what has changed since the last run."""

import time
from contextlib import aclosing
from dataclasses import dataclass

from blogmap.dates import DAY
from blogmap.items.posts import Post, SourceNotes
from blogmap.middlewares.pacing import OTHERS_CONCURRENCY
from blogmap.posts.platforms.platform_archive import Archive, Fetch, Interrupted, Order, Unusable
from blogmap.posts.platforms.served import Served
from blogmap.replies.reply import Reply
from blogmap.stages.run import Run, together
from blogmap.urls import host_of

MAX_ARCHIVE_PAGES = 20_000
REREAD_AFTER = 30 * DAY  # for the changes that no platform announces

Known = dict[str, list[str]]  # by each post's key: its version, and its address unless it is hidden


@dataclass
class Changes:
    posts: list[Post]  # new or edited
    listed_urls: list[str]  # of the posts that this run saw listed, changed or not
    missing_urls: list[str]  # of those that are listed and not served; what is stored of them stays
    notes: SourceNotes
    failure: Unusable | None  # it came between two bodies, so the next run goes on from there

    @property
    def all_urls(self) -> list[str]:
        return [url for _, url in self.notes.posts.values() if url]


def fetch_for_archive(run: Run, *at_hand: Reply) -> Fetch:
    """It follows no redirect to another host, and does not ask again for the replies `at_hand`."""

    async def fetch(url: str, *, robots: bool) -> Reply:
        reply = next((reply for reply in at_hand if reply.url == url), None)
        return reply or await run.fetch(url, robots=robots, stay=lambda to: host_of(to) == host_of(url))

    return fetch


async def read_changes(run: Run, archive: Archive, notes: SourceNotes) -> Changes:
    """What is new or edited since `notes` were made. Raises Unusable if the posts cannot be listed."""
    known: Known = dict(notes.posts)
    read_whole = notes.read_whole
    if not 0 <= time.time() - read_whole < REREAD_AFTER:
        known, read_whole = {}, time.time()
    listed = await _list_recent(run, archive, known)
    if not (listed and await archive.has_size(len(known | listed))):
        listed = await _list_all(run, archive)
        known = {key: known[key] for key in known if key in listed}
    news = _news(list(listed.values()), known)
    bodies, failure = await _read_bodies(run, archive, news)
    posts, missing_urls = [], []
    for served in news:
        if served.key not in bodies:
            continue
        url = served.post.url if served.post else ""
        if not (whole := bodies[served.key]):
            missing_urls.append(url)
        elif whole.post:
            posts.append(whole.post)
        known[served.key] = [served.version if whole else "", url]
    return Changes(
        posts,
        [served.post.url for served in listed.values() if served.post],
        missing_urls,
        SourceNotes(
            short_cut=archive.offer.url,
            offer=archive.offer,
            posts=known,
            read_whole=read_whole,
            memory=archive.memory,
        ),
        failure,
    )


async def _list_recent(run: Run, archive: Archive, known: Known) -> dict[str, Served]:
    listed: dict[str, Served] = {}
    for order in archive.change_orders if known else ():
        listed |= await _list(run, archive, order, known)
    return listed


async def _list_all(run: Run, archive: Archive) -> dict[str, Served]:
    listed = await _list(run, archive, "all", {})
    if archive.total not in (None, len(listed)):
        raise Interrupted(f"it gave {len(listed):,} of its {archive.total:,} posts")
    if not listed and archive.has_every_post:
        raise Interrupted("it lists no posts")
    return listed


async def _list(run: Run, archive: Archive, order: Order, known: Known) -> dict[str, Served]:
    """The posts by their keys, as far as the first page on which all are `known` as they are now."""
    listed: dict[str, Served] = {}
    pages_seen: set[int] = set()
    async with aclosing(archive.pages(order)) as pages:
        async for page in pages:
            if (digest := hash(tuple(served.key for served in page) or len(pages_seen))) in pages_seen:
                raise Unusable("it repeats a page")
            if len(pages_seen) == MAX_ARCHIVE_PAGES:
                raise Unusable(f"it has more than {MAX_ARCHIVE_PAGES:,} pages, which is the limit")
            pages_seen.add(digest)
            run.done["archive pages"] += 1
            for served in page:
                listed.setdefault(
                    served.key, served
                )  # of two versions in a chain of feeds, the first is newer
            if known and not _news(page, known):
                break
    return listed


def _news(posts: list[Served], known: Known) -> list[Served]:
    return [served for served in posts if known.get(served.key, [None])[0] != served.version]


async def _read_bodies(
    run: Run, archive: Archive, posts: list[Served]
) -> tuple[dict[str, Served | None], Unusable | None]:
    """By their keys, those that were asked for before any failure; and that failure."""
    bodies: dict[str, Served | None] = {}
    queue = iter(posts)
    run.expected["post bodies"] += len(posts)

    async def work() -> None:
        for served in queue:
            bodies[served.key] = await archive.with_body(served)
            run.done["post bodies"] += 1

    try:
        await together(*(work() for _ in range(OTHERS_CONCURRENCY)))  # the host is a platform's
    except Unusable as failure:
        return bodies, failure
    return bodies, None

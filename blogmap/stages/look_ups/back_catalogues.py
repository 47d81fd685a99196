"""Fetching someone's older posts through their platform's API or paged feed, with no crawl."""

import time
from collections.abc import Iterator
from contextlib import aclosing
from functools import partial

from blogmap.answer.model import Answer
from blogmap.dates import DAY, parse_date
from blogmap.html.markup import parse_html
from blogmap.items.looked_up import HistoryRead, OlderEntries
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.items.posts import Post
from blogmap.posts.platforms.platform_archive import Archive, FrontPage, Interrupted, Unusable
from blogmap.posts.platforms.registry import ARCHIVES, offers
from blogmap.posts.platforms.wordpress import WORDPRESS_COM
from blogmap.replies.reply import Reply
from blogmap.stages.entry_work import record_entry_links
from blogmap.stages.look_ups.previews import fetch_on_site, front_page_of
from blogmap.stages.look_ups.turns import Turn, take_turns
from blogmap.stages.run import Run
from blogmap.store.entries import kept_links
from blogmap.store.look_up_results import look_ups
from blogmap.store.polls import pages_key, state_of
from blogmap.urls import address_key, host_of

MOST_POSTS = 10_000  # of one blog: one a day for 27 years
READ_HOLDS = 100 * 365 * DAY  # the polls bring all that is posted later
SHUT_HOLDS = 30 * DAY


async def read_back_catalogues(run: Run, answer: Answer) -> None:
    reads, now = look_ups(run.workspace.db, HistoryRead), time.time()
    wanted = dict(_wanted(answer))
    hosts = set(map(host_of, [*wanted, *wanted.values()]))
    for url, said in answer.config.corrections.items():
        if said.history and host_of(url) not in hosts:
            run.warn(f"{host_of(url)} is no blog that you cite or read. For its older posts, follow it too.")
    turns = [
        Turn(read, site, partial(_read, run, read, site))
        for key, site in wanted.items()
        if (read := reads.get(key) or HistoryRead(key)).is_due(now) and state_of(run.workspace.db, key)
    ]
    if turns:
        await take_turns(run, turns, None)
        await record_entry_links(run)


def _wanted(answer: Answer) -> Iterator[tuple[str, str]]:
    """The key of each one's entries, and its site. Of a site's several feeds, one is enough."""
    by_site = {
        address_key(known.site): (known.subscription.feed_url, known.site)
        for known in reversed(answer.subscriptions)
        if known.said.history and known.site and not (known.ignored or known.health == "changed hands")
    }
    for blog in answer.blogs:
        if blog.said.history and blog.is_a_neighbour and blog.health != "changed hands":
            by_site[address_key(blog.root)] = blog.feed_url or pages_key(blog.root), blog.root
    return iter(by_site.values())


async def _read(run: Run, read: HistoryRead, site: str) -> float | None:
    async def fetch(url: str, *, robots: bool) -> Reply:
        """Only its owner may pass over a blog's robots.txt."""
        is_for_programs = url.startswith(WORDPRESS_COM)
        return await run.fetch(url, robots=not is_for_programs, stay=lambda to: host_of(to) == host_of(url))

    home = await fetch_on_site(run, front_page_of(site))
    failure: Unusable = Unusable("its platform offers none, and blogmap does not crawl other people's blogs")
    if not home.answered:
        failure = Interrupted(home.reason or "its front page leads elsewhere")
    for offer in offers(FrontPage(home.url, parse_html(home.text), home.headers, home.answered)):
        try:
            read.posts = await _keep_posts(run, ARCHIVES[offer.kind](fetch, offer, {}), read.key)
        except Unusable as error:
            failure = error
            if isinstance(error, Interrupted):
                break
        else:
            read.failure = ""
            return READ_HOLDS
    read.failure = str(failure)
    run.warn(f"The older posts of {host_of(site)} cannot be fetched: {failure}.")
    return None if isinstance(failure, Interrupted) else SHUT_HOLDS


async def _keep_posts(run: Run, archive: Archive, key: str) -> int:
    """Each page is kept as it comes, so a reading that breaks off loses nothing. Gives the posts listed."""
    site, listed = archive.offer.site, set[str]()
    kept = set(map(address_key, kept_links(run.workspace.db, key)))
    async with aclosing(archive.pages("all")) as pages:
        async for page in pages:
            if not (fresh := [served for served in page if served.key not in listed]):
                break
            listed.update(served.key for served in fresh)
            if len(listed) > MOST_POSTS:
                raise Unusable(f"it has more than {MOST_POSTS:,} posts, which is the limit")
            entries = []
            for served in fresh:
                is_its = served.post and (archive.is_hosted or host_of(served.post.url) == host_of(site))
                if served.post and is_its and address_key(served.post.url) not in kept:
                    whole = await archive.with_body(served)
                    entries += _as_entries(whole.post) if whole and whole.post else []
            await run.record(OlderEntries(key, Feed(site=site, entries=entries)))
    return len(listed)


def _as_entries(post: Post) -> list[Entry]:
    """None for a post that is only for members, or that has no date and so would seem new."""
    if post.members_only or not (published := parse_date(post.published)):
        return []
    name = next(iter(post.other_urls), post.url)
    return [
        Entry(
            name,
            post.url,
            title=post.title,
            content=post.html,
            published=published.timestamp(),
            base=post.base,
        )
    ]

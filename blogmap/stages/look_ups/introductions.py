"""Reading the blogrolls of the user's people, and visiting the blogs that they cite or list."""

import logging
import time
from collections.abc import AsyncIterator
from functools import partial

from blogmap.answer.counted_posts import all_posts
from blogmap.answer.entry_links.recommendations import Recommendations
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer, StoredFeed
from blogmap.dates import DAY
from blogmap.errors import BlogmapError
from blogmap.homes.others_blogrolls import WELL_KNOWN, linked_blogroll, sites_in_blogroll
from blogmap.items.looked_up import BlogrollRead, Introduction
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Verdict
from blogmap.stages.look_ups.previews import (
    fetch_on_site,
    front_page_of,
    remember_visit,
    seen_in,
    visit_stranger,
)
from blogmap.stages.look_ups.turns import Turn, take_turns
from blogmap.stages.run import Run
from blogmap.stages.visits.feed_leads import is_refusal
from blogmap.store.look_up_results import look_ups
from blogmap.urls import address_key, host_of, origin_of

MOST_INTRODUCTIONS, MOST_BLOGROLLS = 30, 30  # at a time; each is a few requests
LISTED_HOLDS = 30 * DAY  # its latest posts grow old
UNLISTED_HOLDS = 180 * DAY  # a site seldom changes its kind, or gains a feed or a blogroll

logger = logging.getLogger(__name__)


async def visit_candidates(run: Run, answer: Answer, matcher: Matcher) -> None:
    async def introduce(introduction: Introduction, root: str) -> float | None:
        outcome = await visit_stranger(run, matcher, root)
        if outcome and not (
            outcome.poll or outcome.is_an_answer or outcome.finding.verdict == Verdict.ABSENT
        ):
            return None
        introduction.blog = found.preview if (found := seen_in(outcome)) else None
        if not (outcome and found and found.preview.kind in (*answer.config.kinds, "unknown")):
            return UNLISTED_HOLDS
        await remember_visit(run, matcher, outcome)
        return LISTED_HOLDS

    candidates = Recommendations(answer, matcher).to_visit(
        all_posts(run.workspace, answer.posts), time.time()
    )
    turns = (Turn(known, root, partial(introduce, known, root)) for known, root in candidates)
    await take_turns(run, turns, MOST_INTRODUCTIONS)


async def read_blogrolls(run: Run, answer: Answer, matcher: Matcher) -> bool:
    """Those of the most cited people first. Says whether any named a site."""
    reads, now, taken = look_ups(matcher.db, BlogrollRead), time.time(), list[BlogrollRead]()

    async def read_one(read: BlogrollRead, feed: StoredFeed) -> float | None:
        taken.append(read)
        async for reply in _possible_blogrolls(run, feed, matcher):
            if is_refusal(reply) and reply.status != 403:  # as static hosts say of any missing file
                return None
            if reply.answered and (roots := _roots_in(reply, matcher)):
                read.sites = roots
                return LISTED_HOLDS
        read.sites = []
        return UNLISTED_HOLDS

    def is_due(feed: StoredFeed) -> bool:
        return (feed.key not in reads or reads[feed.key].is_due(now)) and _may_have_one(feed, matcher)

    turns = (
        Turn(read, feed.site, partial(read_one, read, feed))
        for feed in Recommendations(answer, matcher).people(is_due)
        for read in [reads.get(feed.key) or BlogrollRead(feed.key)]
    )
    await take_turns(run, turns, MOST_BLOGROLLS)
    return any(read.sites for read in taken)


def _may_have_one(feed: StoredFeed, matcher: Matcher) -> bool:
    """Nobody can add one to a profile on a shared host, and pages that have refused are not asked again."""
    root = matcher.root_of(feed.site)
    visit = matcher.visit_for(feed.site, root)
    is_open = root.may_be_a_blog and not (
        matcher.table.is_shared(feed.site) or (visit and visit.is_turned_away)
    )
    return is_open or bool(matcher.states[feed.url].blogroll)


async def _possible_blogrolls(run: Run, feed: StoredFeed, matcher: Matcher) -> AsyncIterator[Reply]:
    """What its feed or its front page names; failing that, the usual addresses on a host of its own."""

    def is_not_ignored(url: str) -> bool:
        return matcher.match_url(url).status != "ignored"

    if not (url := matcher.states[feed.url].blogroll):
        front = await fetch_on_site(run, front_page_of(feed.site))
        if not front.answered:
            if not front.led_away:
                yield front
            return
        url = linked_blogroll(front.text, front.url)
    if url:
        if is_not_ignored(url):
            yield await run.fetch(url, secret=True, stay=is_not_ignored)
    elif address_key(feed.site) == host_of(feed.site):
        for path in WELL_KNOWN:
            yield await run.fetch(origin_of(feed.site) + path, stay=is_not_ignored)


def _roots_in(reply: Reply, matcher: Matcher) -> list[str]:
    try:
        sites = sites_in_blogroll(reply.body)
    except BlogmapError as refusal:
        logger.debug("A blogroll on %s is not read: %s", host_of(reply.url), refusal)
        return []
    roots = (matcher.table.root(matcher.table.clean(site), stable=True) for site in sites)
    return list(dict.fromkeys(root.url for root in roots if root and root.may_be_a_blog))

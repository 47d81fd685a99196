"""Visiting a blog that the user neither cites nor reads, to see whose it is and what it has posted lately."""

import time
from dataclasses import replace
from typing import NamedTuple

from blogmap.answer.feed_facts import ENTRIES_READ
from blogmap.answer.matching.matcher import LONGEST_CHAIN, Matcher
from blogmap.answer.public import is_public_site
from blogmap.answer.titles import title_for
from blogmap.feeds.activity import LATEST_ENTRIES, Activity, headline_of, posts_a_day
from blogmap.feeds.state import DESCRIPTION_LENGTH
from blogmap.items.looked_up import Preview
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.items.posts import Root
from blogmap.kinds.clues import weigh
from blogmap.kinds.from_feed import feed_clues
from blogmap.kinds.from_site import site_clues
from blogmap.link_health.wayback import may_hold_key
from blogmap.replies.reply import Reply
from blogmap.stages.run import Run
from blogmap.stages.visits.feed_leads import home_page
from blogmap.stages.visits.one_link import follow_short_link
from blogmap.stages.visits.visit_recording import Outcome
from blogmap.stages.visits.visitor import Visitor
from blogmap.stages.visits.wanted import set_next_visit
from blogmap.text import shortened
from blogmap.urls import host_of


async def fetch_on_site(run: Run, url: str) -> Reply:
    """It follows no redirect to another host. A subscription's site may hold a key, so it is not logged."""
    return await run.fetch(url, secret=True, stay=lambda to: host_of(to) == host_of(url))


def front_page_of(site: str) -> str:
    return home_page(Root(site.rstrip("/"), "platform", ""))


async def visit_stranger(run: Run, matcher: Matcher, url: str) -> Outcome | None:
    """Follows its redirects. None if it leads to no blog, to the user's own, or to one that they ignore."""
    for _ in range(LONGEST_CHAIN):
        root = matcher.root_of(url := matcher.table.clean(url))
        if (
            may_hold_key(url)
            or root.kind == "not-a-blog"
            or matcher.match_url(url).status in ("own", "ignored")
        ):
            return None
        if root.only_redirects:
            outcome = await follow_short_link(run, url)
        else:
            outcome = await Visitor(run, matcher, {url: ""}).visit_blog()
        if not (url := outcome.visit.landed):
            return outcome
    return None


async def remember_visit(run: Run, matcher: Matcher, outcome: Outcome) -> None:
    """So that a decision to follow the blog takes effect at once. What is known of a cited one stands."""
    visit = replace(outcome.visit, post_survives=False)
    if not matcher.visit_for(visit.url, matcher.root_of(visit.url)):
        visit.members_only = not is_public_site(matcher, visit.url)
        set_next_visit(visit, None, is_unsure=False)
        await run.record(visit)


class Seen(NamedTuple):
    preview: Preview
    feed: Feed  # with its newest entries, newest first, and with the blog's root as its site


def seen_in(outcome: Outcome | None) -> Seen | None:
    """None unless the visit found a feed with entries of its own."""
    if (
        not (outcome and outcome.poll and (feed := outcome.poll.feed) and feed.entries)
        or outcome.poll.members
    ):
        return None
    return seen(feed, outcome.poll.url, outcome.visit.root, outcome.visit.marks)


def seen(whole: Feed, feed_url: str, root: str, marks: list[str]) -> Seen:
    now = time.time()

    def date_of(entry: Entry) -> int:
        return int(max(0, min(entry.published or entry.updated or now, now)))

    entries = sorted(whole.entries, key=date_of, reverse=True)[:ENTRIES_READ]
    feed = Feed(whole.title, root, entries, authors=whole.authors, description=whole.description)
    latest = [headline_of(entry, date_of(entry)) for entry in entries[:LATEST_ENTRIES]]
    activity = Activity(latest, posts_a_day(list(map(date_of, entries))))
    judged = weigh([*feed_clues(feed, activity), *site_clues(root, marks, (), "")])
    preview = Preview(
        root,
        title_for(root, feed.title),
        shortened(feed.description, DESCRIPTION_LENGTH),
        feed_url,
        list(latest),
        activity.posts_a_day,
        judged.kind if judged.is_known else "unknown",
        judged.reason,
    )
    return Seen(preview, feed)

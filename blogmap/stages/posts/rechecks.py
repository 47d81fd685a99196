"""Asking again, now and then, for the pages that gave no post, or one that may be a notice."""

import time
from collections.abc import Collection

from blogmap.dates import DAY
from blogmap.items.crawled_pages import Page
from blogmap.posts.crawl.suspect_pages import is_not_as_listed, like_notices, promised_titles
from blogmap.posts.detect.paths import is_index
from blogmap.stages.posts.page_crawl import PageCrawl
from blogmap.urls import address

SAMPLE = 3  # doubtful pages that a run asks for again; if one has changed, it asks for all
RECHECK_AFTER = 30 * DAY


async def recheck_doubtful_pages(
    crawl: PageCrawl, posts: Collection[str], checked: dict[str, float]
) -> tuple[dict[str, float], float]:
    """Gives when each was last confirmed, which is the next run's `checked`, and when the next is due."""
    seen, asked, now = crawl.seen, crawl.frontier.asked, time.time()
    doubtful, confirmed = [], dict[str, float]()
    notices = like_notices(seen, posts)
    for here, title in (
        dict.fromkeys(notices, "") | promised_titles(seen.values(), crawl.frontier.home)
    ).items():
        if not (page := seen.get(here)):
            continue
        is_odd = here in notices or is_not_as_listed(page, title, seen, posts)
        if is_odd or not (here in posts or address(page.next) in posts or is_index(here)):
            if 0 <= now - checked.get(here, 0) < RECHECK_AFTER:
                confirmed[here] = checked[here]
            elif here in asked and not is_odd:
                confirmed[here] = now
            doubtful.append(here)
    unread = [here for here in doubtful if here not in asked]
    due = sorted((here for here in unread if here not in confirmed), key=lambda here: checked.get(here, 0))
    before = {here: _look_of(seen[here]) for here in due[:SAMPLE]}
    await crawl.read_again(before)
    if any(_look_of(seen[here]) != was for here, was in before.items()):
        await crawl.read_again(unread)
    confirmed |= {here: now for here in unread if here in asked}
    return confirmed, min((confirmed.get(here, 0) for here in doubtful), default=now) + RECHECK_AFTER


def _look_of(page: Page) -> object:
    return page.kind, page.titles, page.next, page.headings[:1], len(page.boxes)

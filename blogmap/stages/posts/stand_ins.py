"""Second thoughts on a page crawl: which pages were stand-ins, and which old findings are due a new look."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress

from blogmap.dates import DAY
from blogmap.errors import BlogmapError
from blogmap.items.pages import Page
from blogmap.posts.crawl import stand_ins
from blogmap.posts.crawl.reading import read_html
from blogmap.posts.detect.paths import is_index
from blogmap.replies.likeness import Gist, leads_nowhere, made_up_url
from blogmap.replies.verdicts import stand_in
from blogmap.stages.posts.page_crawl import PageCrawl
from blogmap.stages.reply import Reply
from blogmap.urls import address

SAMPLE = 3  # doubtful pages that a run asks for again; if one has changed, it asks for all
RECHECK_AFTER = 30 * DAY


async def set_stand_ins_aside(crawl: PageCrawl) -> None:
    """Count as refused each page that is not itself. One that an earlier run stored is first read again."""
    suspects = _suspects(crawl)
    if stored := suspects.keys() - crawl.frontier.asked:
        await _read_again(crawl, stored)
        suspects = _suspects(crawl)
    missing_page = await _page_for_missing_addresses(crawl) if suspects else None
    pages = crawl.seen.copy()
    listed = stand_ins.promised_titles(pages.values(), crawl.frontier.home) if suspects else {}
    for here, reason in suspects.items():
        page = pages[here]
        landing = pages.get(address(page.next), page) if page.kind == "moved" else page
        gist = stand_ins.gist_of_outline(landing)
        # Behind a cached front page, a maintenance notice also answers a made-up address.
        if gist != missing_page or (here in listed and leads_nowhere(gist, landing.url)):
            crawl.refused[page.url] = Reply(page.url, stand_in(reason), 200)
            await crawl.forget(here)
        elif here in crawl.displaced:
            crawl.seen[here] = Page(page.url, "absent")
        else:
            await crawl.keep(Page(page.url, "absent"))


def _suspects(crawl: PageCrawl) -> dict[str, str]:
    """Why each seems not to be itself, by address."""
    seen, displaced = crawl.seen, crawl.displaced
    promised = stand_ins.promised_titles([*seen.values(), *displaced.values()], crawl.frontier.home)
    promised |= {here: next(iter(old.titles), "") for here, old in displaced.items()}
    bare = stand_ins.notices(seen, promised) + [
        here
        for here, old in displaced.items()
        if seen[here].boxes and stand_ins.has_lost_its_template(old, seen[here])
    ]
    suspects = dict.fromkeys(
        bare, "another page stands in its place, without its title or the blog's template"
    )
    diversions = defaultdict[str, list[str]](list)
    for here in crawl.diverted & promised.keys():
        diversions[address(seen[here].next).partition("?")[0]].append(here)
    for group in [
        *stand_ins.lookalikes(seen, promised),
        *(group for group in diversions.values() if group[1:]),
    ]:
        suspects |= dict.fromkeys(group, f"one and the same page stands in for {len(group):,} different ones")
    return suspects


async def _page_for_missing_addresses(crawl: PageCrawl) -> Gist | None:
    """What a blog that is otherwise itself shows, with status 200, for an address that it lacks."""
    gists = []
    for url in (made_up_url(crawl.frontier.bounds.folder), crawl.seen[crawl.frontier.home].url):
        reply = await crawl.run.fetch(url)
        with suppress(BlogmapError):
            if reply.answered:
                gists.append(
                    stand_ins.gist_of_outline(read_html(reply.text, reply.url, "", is_listing=False))
                )
    if len(gists) < 2:
        return None
    made_up, home = gists
    is_home_itself = home.headings == stand_ins.gist_of_outline(crawl.seen[crawl.frontier.home]).headings
    return made_up if is_home_itself else None


async def recheck(
    crawl: PageCrawl, posts: Collection[str], checked: dict[str, float]
) -> tuple[dict[str, float], float]:
    """Ask again for some of the listed pages that gave no post.

    Gives when each was last so confirmed, and when the next is due.
    """
    seen, asked, now = crawl.seen, crawl.frontier.asked, time.time()
    doubtful, confirmed = [], dict[str, float]()
    for here, title in stand_ins.promised_titles(seen.values(), crawl.frontier.home).items():
        if not (page := seen.get(here)) or (page.kind == "moved" and address(page.next) in posts):
            continue
        is_odd = not page.boxes or (bool(title) and stand_ins.lacks_title(page, title))
        if is_odd or not (here in posts or is_index(here)):
            if 0 <= now - checked.get(here, 0) < RECHECK_AFTER:
                confirmed[here] = checked[here]
            elif here in asked and not is_odd:
                confirmed[here] = now
            doubtful.append(here)
    unread = [here for here in doubtful if here not in asked]
    due = sorted((here for here in unread if here not in confirmed), key=lambda here: checked.get(here, 0))
    before = {here: (seen[here].kind, seen[here].titles) for here in due[:SAMPLE]}
    await _read_again(crawl, before)
    if any((seen[here].kind, seen[here].titles) != was for here, was in before.items()):
        await _read_again(crawl, unread)
    confirmed |= {here: now for here in unread if here in asked}
    return confirmed, min((confirmed.get(here, 0) for here in doubtful), default=now) + RECHECK_AFTER


async def _read_again(crawl: PageCrawl, addresses: Iterable[str]) -> None:
    for here in addresses:
        crawl.frontier.ask_again(crawl.seen[here])
    await crawl.drain()

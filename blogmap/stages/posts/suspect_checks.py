"""Finding the pages of a crawl that are not themselves, and counting them as refused."""

from collections import defaultdict
from collections.abc import Collection

from blogmap.blogs.moves import move_between
from blogmap.errors import BlogmapError
from blogmap.items.crawled_pages import Page
from blogmap.posts.crawl import suspect_pages
from blogmap.posts.crawl.page_reading import read_html
from blogmap.replies.landing import Landing
from blogmap.replies.made_up import any_page_in, made_up_like
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Cause, Finding, stand_in
from blogmap.replies.wording import headings_of_outline
from blogmap.stages.posts.page_crawl import PageCrawl
from blogmap.urls import address, without_query

# This one is weak evidence: the author may have replaced it.
REPLACED = stand_in("another page stands in its place", Cause.REPLACED)
NOTICE = stand_in("another page stands in its place, without its title or the look of a post", Cause.NOTICE)
ALL_ALIKE = stand_in("one and the same page stands in for different ones", Cause.ALL_ALIKE)


async def set_stand_ins_aside(crawl: PageCrawl, lasting_codes: Collection[str]) -> None:
    """Count as refused each page that is not itself. One that an earlier run stored is first read again.

    A page that has merely been replaced is believed once that is among the `lasting_codes`.
    """
    believes_replacements = Cause.REPLACED in lasting_codes
    suspects = _suspects(crawl, believes_replacements)
    if stored := suspects.keys() - crawl.frontier.asked:
        await crawl.read_again(stored)
        suspects = _suspects(crawl, believes_replacements)
    if not suspects:
        return
    pages, home = crawl.seen.copy(), crawl.frontier.home
    made_up = [] if home in suspects else await _pages_for_missing_addresses(crawl)
    listed = suspect_pages.promised_titles(pages.values(), home)
    for here, finding in suspects.items():
        page = pages[here]
        landing = Landing.of_outline(suspect_pages.destination_of(page, pages))
        # Behind a cached front page, a maintenance notice also answers a made-up address.
        if not (made_up and landing.is_like(*made_up)) or (here in listed and landing.leads_nowhere):
            crawl.refused[page.url] = Reply(page.url, finding, 200)
            await crawl.forget(here)
        elif here in crawl.displaced:
            crawl.seen[here] = Page(page.url, "absent")
        else:
            await crawl.keep(Page(page.url, "absent"))


def _suspects(crawl: PageCrawl, believes_replacements: bool) -> dict[str, Finding]:
    """Why each seems not to be itself, by address."""
    seen, displaced, home = crawl.seen, crawl.displaced, crawl.frontier.home
    listed = suspect_pages.promised_titles(seen.values(), home)
    titles = {here: next(iter(old.titles), "") for here, old in displaced.items()}
    titles |= {address(post.url): post.title for post in crawl.stored_posts}
    titles |= {here: title for here, title in listed.items() if title or here not in titles}
    titles.pop(home, None)

    changed = displaced.keys() - _healed(crawl)
    replaced = [here for here in sorted(changed) if _is_replaced(crawl, here, listed.get(here, ""))]
    suspects = dict.fromkeys([] if believes_replacements else replaced, REPLACED)
    suspects |= {
        here: NOTICE for here in replaced if suspect_pages.has_lost_its_template(displaced[here], seen[here])
    }
    suspects |= dict.fromkeys(suspect_pages.notices(seen, titles), NOTICE)
    diversions = defaultdict[str, list[str]](list)
    for here in crawl.diverted & titles.keys():
        diversions[without_query(address(seen[here].next))].append(here)
    for group in [*suspect_pages.lookalikes(seen, titles), *diversions.values()]:
        suspects |= dict.fromkeys(group if group[1:] else [], ALL_ALIKE)
    return suspects


def _healed(crawl: PageCrawl) -> set[str]:
    """The addresses at which the stored page looks like a notice, and today's page does not."""
    if not crawl.displaced:
        return set()
    posts = [address(post.url) for post in crawl.stored_posts]
    were = suspect_pages.like_notices(crawl.seen | crawl.displaced, posts)
    return {here for here in were - suspect_pages.like_notices(crawl.seen, posts) if crawl.seen[here].boxes}


def _is_replaced(crawl: PageCrawl, here: str, listed_title: str) -> bool:
    """Whether a stored page has given way to a short one that no list announces, or to a diversion."""
    old, page = crawl.displaced[here], crawl.seen[here]
    landing = suspect_pages.destination_of(page, crawl.seen)
    if listed_title and not suspect_pages.lacks_title(landing, listed_title):
        return False
    if landing.boxes and suspect_pages.has_lost_its_template(landing, old):
        return False  # the stored page was the stand-in
    if here in crawl.diverted:
        return not move_between(old.url, page.next) and crawl.template.is_another_page(old, landing)
    return bool(page.boxes) and crawl.template.says_little(page)


async def _pages_for_missing_addresses(crawl: PageCrawl) -> list[Landing]:
    """What a blog that is otherwise itself shows, with status 200, for two addresses that it lacks."""
    like, stored_home = any_page_in(crawl.frontier.bounds.folder), crawl.seen[crawl.frontier.home]
    pages = []
    for url in (made_up_like(like), made_up_like(like, 1), stored_home.url):
        reply = await crawl.run.fetch(url)
        try:
            page = read_html(reply.text, reply.url, "", is_listing=False)
        except BlogmapError:
            return []
        if not reply.answered:
            return []
        pages.append(page)
    *made_up, home = pages
    is_home_itself = headings_of_outline(home) == headings_of_outline(stored_home)
    return [Landing.of_outline(page) for page in made_up] if is_home_itself else []

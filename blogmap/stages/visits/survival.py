"""Whether the blog that was cited is still there, or its domain now serves someone else's."""

import re

from scrapy.http import Response, TextResponse

from blogmap.blogs.moves import words_of
from blogmap.blogs.table import Root
from blogmap.dates import DAY, iso_moment
from blogmap.html.markup import parse_html
from blogmap.items.feeds import Feed
from blogmap.middlewares.failures import Unreachable
from blogmap.stages.run import Run
from blogmap.urls import address

RECENT = 2 * 365 * DAY  # a domain cited this lately has hardly lapsed since
NO_SUCH_POST = "987654321"


async def is_the_post(run: Run, url: str, page: Response, root: Root) -> bool:
    """A lapsed domain often answers every address alike, so its answer for a post proves nothing."""
    if root.kind == "platform" or _bears_the_name(page, url):
        return True
    path, _, query = url.partition("?")
    nowhere = f"{path}?{re.sub(r'=[^&]*', f'={NO_SUCH_POST}', query)}" if query else ""
    names_it_by_query = query and not words_of(url)
    try:
        answer = await run.fetch(nowhere if names_it_by_query else f"{root.url}/{NO_SUCH_POST}/")
    except Unreachable:
        return True
    was_sent_home = "redirect_urls" in answer.meta and address(answer.url) != address(page.url)
    return answer.status != 200 or was_sent_home


def reaches_back_to(feed: Feed, day: str, now: float) -> bool:
    oldest = min([now - RECENT, *(max(0, entry.published) for entry in feed.entries if entry.published)])
    return day >= iso_moment(oldest)[:10]


def _bears_the_name(page: Response, url: str) -> bool:
    if not (isinstance(page, TextResponse) and (words := words_of(url))):
        return False
    headings = " ".join(node.text() for node in parse_html(page.text).css("title, h1, h2")[:20]).lower()
    return 2 * sum(word in headings for word in words) > len(words)

"""Whether the blog that was cited is still there, or its domain now serves someone else's."""

import re

from blogmap.blogs.moves import words_of
from blogmap.dates import DAY, iso_moment
from blogmap.items.feeds import Feed
from blogmap.items.posts import Root
from blogmap.replies.likeness import MADE_UP_NAME, bears_title, gist_of, leads_nowhere, made_up_url
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import address

RECENT = 2 * 365 * DAY  # a domain cited this lately has hardly lapsed since


async def is_the_post(run: Run, url: str, page: Reply, root: Root) -> bool:
    """A lapsed domain often answers every address alike, so its answer for a post proves nothing."""
    words = words_of(url)
    if root.kind == "platform" or bears_title(gist_of(page.text, page.url).headings, " ".join(words)):
        return True
    path, _, query = url.partition("?")
    by_query = f"{path}?{re.sub(r'=[^&]*', f'={MADE_UP_NAME}', query)}"
    made_up = await run.fetch(by_query if query and not words else made_up_url(root.url))
    was_sent_home = bool(made_up.redirects) and address(made_up.url) != address(page.url)
    return not made_up.answered or was_sent_home


async def answers_everything_alike(run: Run, page: Reply, root: Root) -> bool:
    """Whether `page` is a notice that stands in for the whole site: parking, maintenance or a challenge."""
    if not leads_nowhere(gist := gist_of(page.text, page.url), page.url):
        return False
    made_up = await run.fetch(made_up_url(root.url))
    return made_up.answered and gist_of(made_up.text, made_up.url) == gist


def reaches_back_to(feed: Feed, day: str, now: float) -> bool:
    oldest = min([now - RECENT, *(max(0, entry.published) for entry in feed.entries if entry.published)])
    return day >= iso_moment(oldest)[:10]

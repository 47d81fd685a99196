"""Whether the blog that was cited is still there, or its domain now serves something else."""

import re

from blogmap.blogs.moves import words_of
from blogmap.dates import DAY, iso_day
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import Root
from blogmap.replies.sameness import MADE_UP_NAME, bears_title, gist_of, leads_nowhere, made_up_url
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import address

RECENT = 2 * 365 * DAY  # a domain cited this lately has hardly lapsed since


async def is_the_post(run: Run, url: str, page: Reply, root: Root) -> bool | None:
    """A lapsed domain often answers every address alike, so its answer for a post proves nothing.

    None if another day may tell: the site refused the test, or shows a bare notice.
    """
    words, gist = words_of(url), gist_of(page.text, page.url)
    if root.kind == "platform" or bears_title(gist.headings, " ".join(words)):
        return True
    path, _, query = url.partition("?")
    by_query = f"{path}?{re.sub(r'=[^&]*', f'={MADE_UP_NAME}', query)}"
    made_up = await run.fetch(by_query if query and not words else made_up_url(root.url))
    if made_up.answered:
        was_sent_home = bool(made_up.redirects) and address(made_up.url) != address(page.url)
        return was_sent_home or (None if leads_nowhere(gist, page.url) else False)
    # Static hosts answer 403 for any missing file.
    return (made_up.absent or made_up.status == 403 or made_up.obstacle == Obstacle.FORBIDDEN) or None


async def answers_everything_alike(run: Run, root: Root, pages: list[Reply]) -> bool:
    """Whether a notice stands in for the whole site: parking, maintenance or a challenge.

    `pages` are the cited post and the front page, or one of them. A notice may wear the site's own template,
    but only a post that is the same as the front page shows that.
    """
    gist, *others = (gist_of(page.text, page.url) for page in pages)
    if not (leads_nowhere(gist, pages[0].url) or any(other.words == gist.words for other in others)):
        return False
    made_up = await run.fetch(made_up_url(root.url))
    return made_up.answered and gist_of(made_up.text, made_up.url).words == gist.words


def is_bare(page: Reply) -> bool:
    """Whether this could be a host's placeholder."""
    return leads_nowhere(gist_of(page.text, page.url), page.url)


def reaches_back_to(feed: Feed, day: str, now: float) -> bool:
    oldest = min([now - RECENT, *(max(0, entry.published) for entry in feed.entries if entry.published)])
    return day >= iso_day(oldest)

"""Whether the blog that was cited is still there, or its domain now serves something else."""

from blogmap.dates import DAY, iso_day
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import Root
from blogmap.replies.landing import Landing
from blogmap.replies.made_up import any_page_in, made_up_alike, made_up_like
from blogmap.replies.page_names import is_named_by_query, title_in
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.run import Run
from blogmap.urls import address

RECENT = 2 * 365 * DAY  # a domain cited this lately has hardly lapsed since


async def is_the_post(run: Run, url: str, page: Reply, root: Root) -> bool | None:
    """A lapsed domain often answers every address alike, so its answer for a post proves nothing.

    None if another day may tell: the site refused the test, or shows a bare notice.
    """
    post = Landing.of(url, page)
    if root.kind == "platform" or post.bears_title(title_in(url)):
        return True
    made_up = await run.fetch(made_up_like(url if is_named_by_query(url) else any_page_in(root.url)))
    if made_up.answered:
        was_sent_home = bool(made_up.redirects) and address(made_up.url) != address(page.url)
        return was_sent_home or (None if post.leads_nowhere else False)
    # Static hosts answer 403 for any missing file.
    return (made_up.absent or made_up.status == 403 or made_up.obstacle == Obstacle.FORBIDDEN) or None


async def answers_everything_alike(run: Run, root: Root, pages: list[Reply]) -> bool:
    """Whether a notice stands in for the whole site: parking, maintenance or a challenge.

    `pages` are the cited post and the front page, or one of them. A notice may wear the site's own template,
    but only a post that is the same as the front page shows that.
    """
    page, *others = (Landing.of(reply.asked, reply) for reply in pages)
    if not (page.leads_nowhere or any(page.could_be_like(other) for other in others)):
        return False
    made_up = await made_up_alike(page, any_page_in(root.url), run.look)
    if not (made_up and made_up[0].answered):
        return False
    return page.leads_nowhere or all(other.is_like(*made_up) for other in others)


def is_bare(page: Reply) -> bool:
    """Whether this could be a host's placeholder."""
    return Landing.of(page.url, page).leads_nowhere


def reaches_back_to(feed: Feed, day: str, now: float) -> bool:
    oldest = min([now - RECENT, *(max(0, entry.published) for entry in feed.entries if entry.published)])
    return day >= iso_day(oldest)

"""Fetching a page without leaving its blog, except to pass through a login host and come back."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from blogmap.blogs.moves import move_between
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle, refusal
from blogmap.stages.run import Run
from blogmap.urls import host_of, without_query
from blogmap.urls.sites import site_of

NO_WAY_BACK = refusal("it sends visitors to a login on another site", Obstacle.BLOCKED)


async def fetch_within(run: Run, url: str, is_inside: Callable[[str], bool]) -> Reply:
    """A reply that is `led_away` has the cleaned address to which it leads."""
    reply = await run.fetch(url, stay=is_inside)
    if not reply.led_away:
        return reply
    gate, target = site_of(reply.url), run.workspace.table.clean(reply.url)
    is_a_login = is_inside(target) or _names_the_way_back(reply.url, url)
    if is_a_login or reply.was_diverted:
        beyond = await run.fetch(url, stay=lambda hop: is_inside(hop) or site_of(hop) == gate)
        if beyond.status and is_inside(beyond.url):
            return beyond
    return Reply(url, NO_WAY_BACK) if is_a_login else replace(reply, url=target)


def _names_the_way_back(gate: str, url: str) -> bool:
    """A blog that has moved may also say where its visitors came from, but it keeps the post's name."""
    query, path = unquote(urlsplit(gate).query), urlsplit(url).path
    names_it = f"//{host_of(url)}" in query.replace("//www.", "//") or (len(path) > 1 and f"={path}" in query)
    return names_it and not move_between(without_query(url), gate)

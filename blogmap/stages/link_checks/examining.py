"""One link: asking for it as a browser would, and for the addresses that it is compared with."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from time import monotonic

from blogmap.html.hyperlinks import base_of, picture_of
from blogmap.html.markup import parse_html
from blogmap.link_health.cited_pages import CitedPage, ignored_sites
from blogmap.link_health.judging import judge_link
from blogmap.link_health.verdict import DEAD, OK, UNSURE, Judgement
from blogmap.link_health.wayback import ARCHIVE, is_in_the_archive, may_hold_key
from blogmap.replies.landing import BY_BROWSER, Landing, refresh_is_a_redirect
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import NO_SUCH_HOST, Obstacle, refusal
from blogmap.stages.run import Run
from blogmap.urls import absolute, address, origin_of, web_parts, without_query, without_tracking

COMPARISONS_KEPT = 1024  # a site's links are checked together, so its made-up addresses are soon done with

_REFRESH = re.compile(r"""(\d\d?)\s*[;,]\s*url\s*=\s*["']?([^"']+)""", re.IGNORECASE)
_FOR_A_PICTURE = {"Accept": "image/*,*/*;q=0.5"}  # asked for a page, a picture's host may give one

_KEPT_BACK = refusal("its address may hold a key, so the Wayback Machine is not asked", Obstacle.FORBIDDEN)
_IGNORED = refusal("it leads to a site that you ignore", Obstacle.FORBIDDEN)
_RESOLVED_LATE = refusal("its host name did not resolve at first", Obstacle.DOWN)


def onward_url(reply: Reply, landing: Landing) -> str:
    """Where a browser would go next from this answer, if anywhere."""
    if not reply.answered:
        return ""
    if (refresh := _REFRESH.match(reply.header("refresh"))) and refresh_is_a_redirect(int(refresh[1]), reply):
        return absolute(reply.url, refresh[2]) or ""
    return landing.wording.script_redirect if landing.wording else ""


class Examiner:
    def __init__(self, run: Run, once_alive: list[str]) -> None:
        """Pages that were `once_alive` can show that the network is up."""
        self.run, self.once_alive, self.ignored = run, once_alive, ignored_sites(run.workspace.config)
        self._look_once = lru_cache(COMPARISONS_KEPT)(self._start_looking)
        self._first_asked: dict[str, float] = {}  # by origin

    async def examine(self, cited: CitedPage) -> Judgement:
        """Raises NetworkDown sooner than judge by what our own connection did."""
        started, is_private = monotonic(), cited.may_hold_key
        page = await self._look(cited.written, is_private, _FOR_A_PICTURE if cited.is_picture else {})
        page = replace(page, asked=cited.url, url=without_tracking(page.url))
        asked = monotonic() if page.finding.obstacle == Obstacle.DOWN else started
        judgement = await judge_link(cited, page, partial(self._look_once, is_private=is_private))
        if page.finding.obstacle != Obstacle.FORBIDDEN:
            first_asked = self._first_asked.setdefault(origin_of(cited.url), asked)
            await self._require_network_since(asked if judgement.state == DEAD else first_asked)
        if judgement.state == DEAD and web_parts(cited.own_post):
            return await self._beside_its_post(cited, judgement)
        return judgement

    async def _beside_its_post(self, cited: CitedPage, dead: Judgement) -> Judgement:
        """A generator rewrites addresses within the blog, so only those of the published post can break."""
        post = await self._fetch(cited.own_post, is_private=True)
        if not (post.answered and post.is_html):
            return Judgement(UNSURE, f"{dead.reason}, but its post cannot be found there either", dead.page)
        page = parse_html(post.text)
        hrefs = [*map(picture_of, page.css("img")), *(a.attrs.sget("href") for a in page.css("[href]"))]
        base = base_of(page, post.url)
        published = " ".join(address(absolute(base, href) or "") for href in hrefs)
        if post.is_skimmed or address(cited.written) in published:  # perhaps within that of a picture proxy
            return dead
        return Judgement(OK, "the published post does not have this address", dead.page)

    def _start_looking(self, url: str, is_private: bool) -> asyncio.Future[Landing]:
        return asyncio.ensure_future(self._look(url, is_private))

    async def _look(self, url: str, is_private: bool, headers: Mapping[str, str] | None = None) -> Landing:
        reply = await self._fetch(url, is_private, headers)
        landing = Landing.of(url, reply)
        onward = onward_url(reply, landing)
        if not onward or without_query(onward) == without_query(reply.url):  # a challenge reloads
            return landing
        last = await self._fetch(onward, is_private)
        redirects = [*reply.redirects, (reply.url, BY_BROWSER), *last.redirects]
        return Landing.of(url, replace(last, redirects=redirects))

    async def _fetch(self, url: str, is_private: bool, headers: Mapping[str, str] | None = None) -> Reply:
        def is_barred(hop: str) -> bool:
            return self.ignored.cover(hop) or (is_in_the_archive(hop) and (is_private or may_hold_key(hop)))

        def may_follow(hop: str) -> bool:
            hops.append(hop)
            return True

        hops, robots = [url], not is_in_the_archive(url)
        reply = await self.run.fetch(
            url,
            robots=robots,
            secret=is_private,
            headers=headers,
            stay=may_follow,
            avoid=is_barred,
            skim=True,
        )
        if reply.led_away:
            return reply.found(_IGNORED if self.ignored.cover(reply.url) else _KEPT_BACK)
        if reply.finding == NO_SUCH_HOST and (not robots or await self._resolves_after_all(hops[-1])):
            return reply.found(_RESOLVED_LATE)
        return reply

    async def _resolves_after_all(self, url: str) -> bool:
        """Some systems say that no name exists while offline, so it is looked up again once online."""
        await self._require_network_since(monotonic())
        return (await self._ask_any_file(url)).finding != NO_SUCH_HOST

    async def _require_network_since(self, moment: float) -> None:
        witnesses = dict.fromkeys([ARCHIVE, *self.run.network.last_heard, *self.once_alive])
        await self.run.network.require_up_since(moment, map(self._ask_any_file, witnesses))

    async def _ask_any_file(self, url: str) -> Reply:
        robots_txt = f"{origin_of(url)}/robots.txt"
        return await self.run.fetch(robots_txt, robots=False, avoid=self.ignored.cover, skim=True)

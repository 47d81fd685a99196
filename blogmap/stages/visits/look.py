"""One visit: where a cited link leads today, which blog that is, and its feed."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from scrapy.http import Response

from blogmap.answer.matching import Matcher, one_link_key
from blogmap.answer.subscribed import is_personal, key_of
from blogmap.blogs.moves import move_between
from blogmap.blogs.table import Root
from blogmap.dates import DAY, iso_moment
from blogmap.items.feeds import Feed
from blogmap.items.observations import Poll, Visit
from blogmap.middlewares.failures import LedAway, Postponed, Refused, Unreachable
from blogmap.middlewares.manners import retry_after, site_of
from blogmap.stages.run import Run
from blogmap.stages.visits.discover import Discovery, home_page
from blogmap.urls import host_of, is_under

POSTS_TRIED = 3  # before concluding that no cited post survives
RECENT = 2 * 365 * DAY  # a domain cited this lately has hardly lapsed since
_DOWNLOAD = re.compile(
    r"\.(?:pdf|zip|gz|exe|dmg|iso|mp[34]|m4[av]|mov|avi|jpe?g|png|gif|webp|pptx?)$", re.IGNORECASE
)


@dataclass(slots=True)
class Landing:
    """Where a request ended: at a page, on its way to another blog, or in a failure."""

    page: Response | None = None
    away: str = ""
    failure: str = ""
    status: int = 0
    host_is_down: bool = False
    wait: float = 0


class Look:
    def __init__(self, run: Run, matcher: Matcher, cited: dict[str, str]) -> None:
        """`cited` holds links to what seems to be one blog, best first, with the day each was cited."""
        first = next(iter(cited))
        self.run, self.matcher, self.cited = run, matcher, cited
        self.root = matcher.root_of(first)
        self.visit = Visit(key_of(self.root.url), first, time.time())
        self.poll: Poll | None = None

    async def around(self) -> None:
        """Fills in `visit`, and `poll` if a feed is found."""
        if self.root.kind in ("shortener", "feed-proxy"):
            await self._follow_short_link()
            return
        landing = await self._land_at_a_post()
        if landing.away and not self._is_front(landing.away):
            self._note_move(landing.away)
        elif landing.page and not self._is_front(landing.page.url):
            self.visit.post_survives = True
            await self._find_feed(post=landing.page)
        else:
            await self._make_do_with(landing if landing.host_is_down else await self._land_at_home())

    async def _follow_short_link(self) -> None:
        visit = self.visit
        landing = await self._land(visit.url, lambda url: host_of(url) == host_of(visit.url))
        visit.key, visit.landed = one_link_key(visit.url), landing.away
        visit.failure = "" if landing.away else landing.failure or "it leads nowhere"

    async def _land_at_a_post(self) -> Landing:
        landing = Landing()
        posts = [url for url in self.cited if not self._is_front(url) and not _DOWNLOAD.search(url)]
        for url in posts[:POSTS_TRIED]:
            self.visit.url, landing = url, await self._land(url, self._is_here)
            arrived = landing.page.url if landing.page else landing.away
            if not (landing.status in (404, 410) or (arrived and self._is_front(arrived))):
                break
        return landing

    async def _land_at_home(self) -> Landing:
        as_cited = next((url for url in self.cited if key_of(url) == key_of(self.root.url)), None)
        landing = await self._land(as_cited or home_page(self.root), self._is_here)
        host = "/".join(self.root.url.split("/")[:3])
        someones = is_personal(self.root) or self.matcher.has_neighbours(self.root.url)
        if landing.status == 404 and host != self.root.url and not someones:
            # What was taken for the blog's folder may have been only a category of the host's blog.
            self.root = Root(host, "general", self.root.rule)
            landing = await self._land(home_page(self.root), self._is_here)
        if landing.status in (404, 410):
            landing.failure = f"it has neither the post nor a home page ({landing.status})"
        elif landing.page and someones and not is_under(landing.page.url, self.root.url):
            return Landing(failure="its host now sends its visitors elsewhere")
        return landing

    async def _make_do_with(self, home: Landing) -> None:
        if home.page:
            await self._find_feed(home=home.page)
        elif not home.away:
            self.visit.failure, self.visit.due = home.failure, self.visit.at + home.wait
        elif await self._is_a_move(home.away):
            self.visit.landed = home.away
        else:
            self.visit.failure = (
                f"it redirects to the front page of {host_of(home.away)}, which is not a move"
            )

    async def _is_a_move(self, new_home: str) -> bool:
        """A front page that redirects elsewhere proves no move, but a feed address that follows does."""
        if site_of(new_home) == site_of(self.root.url):
            return self.matcher.root_of(new_home).kind != "not-a-blog"
        feed = await self._land(f"{self.root.url}/feed/", self._is_here)
        return host_of(feed.away) == host_of(new_home) and not self._is_front(feed.away)

    def _note_move(self, landed: str) -> None:
        visit = self.visit
        visit.landed = landed
        if not (move := move_between(visit.url, landed)):
            visit.key = one_link_key(visit.url)
        elif is_under(move.old, self.root.url) and not re.search(r"/\d", key_of(move.old)):
            visit.key = key_of(move.old)  # the rest of the host may have gone elsewhere

    async def _find_feed(self, post: Response | None = None, home: Response | None = None) -> None:
        visit, lone_page = self.visit, all(key_of(url) == key_of(self.root.url) for url in self.cited)
        discovery = Discovery(self.run, self.root, lone_page)
        self.poll = await discovery.search(post, home)
        visit.root, visit.title, visit.advertised = self.root.url, discovery.title, discovery.advertised
        if not (self.poll and (feed := self.poll.feed)):
            return
        visit.feed_url, visit.title = self.poll.url, feed.title or visit.title
        visit.post_survives = visit.post_survives or self._vouches_for_citations(feed)
        site = self.matcher.table.clean(feed.site).partition("#")[0].rstrip("/")
        named = host_of(site) == host_of(visit.root) and key_of(site) != key_of(visit.feed_url)
        if named and self.root.kind == "general" and "?" not in site:
            visit.root = site
            if (
                is_under(site, self.root.url)
                and is_under(visit.url, site)
                and len(key_of(site)) > len(visit.key)
            ):
                visit.key = key_of(site)  # the rest of the host may be other people's

    def _vouches_for_citations(self, feed: Feed) -> bool:
        """It carries a cited post. Or only the site was cited, on a day that the feed reaches back to."""
        if not {key_of(entry.link) for entry in feed.entries}.isdisjoint(map(key_of, self.cited)):
            return True
        oldest = min(
            [self.visit.at - RECENT, *(max(0, one.published) for one in feed.entries if one.published)]
        )
        no_post = all(self._is_front(url) or _DOWNLOAD.search(url) for url in self.cited)
        return no_post and max(self.cited.values()) >= iso_moment(oldest)[:10]

    async def _land(self, url: str, stay: Callable[[str], bool]) -> Landing:
        try:
            response = await self.run.fetch(url, stay=stay)
        except LedAway as redirect:
            self.run.connection.heard_redirect(url, redirect.url)
            return Landing(away=self.matcher.table.clean(redirect.url))
        except Unreachable as error:
            wait = error.wait if isinstance(error, Postponed) else 0
            return Landing(failure=str(error), host_is_down=not isinstance(error, Refused), wait=wait)
        if response.status == 200:
            return Landing(response)
        wait = retry_after(response)
        return Landing(failure=f"it answers {response.status}", status=response.status, wait=wait)

    def _is_here(self, url: str) -> bool:
        root = self.matcher.root_of(url)
        same_host = host_of(url) == host_of(self.root.url)
        return same_host and (not is_personal(root) or key_of(root.url) == key_of(self.root.url))

    def _is_front(self, url: str) -> bool:
        """A query on a front page names a post, as ?p=5 does, if it was cited or is a number."""
        page, _, query = key_of(url).partition("?")
        names_a_post = url in self.cited or re.fullmatch(r"\w+=\d+", query)
        return key_of(self.matcher.root_of(url).url) in (key_of(url), "" if names_a_post else page)

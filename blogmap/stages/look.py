"""One visit: where a cited link leads today, which blog that is, and its feed."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from scrapy.http import Response

from blogmap.answer.matching import Matcher, one_link_key
from blogmap.answer.subscribed import is_personal, key_of
from blogmap.blogs.table import Root
from blogmap.dates import DAY, iso_moment
from blogmap.items.observations import Poll, Visit
from blogmap.middlewares.failures import LedAway, Postponed, Unreachable
from blogmap.middlewares.manners import retry_after, site_of
from blogmap.stages.discover import Discovery, home_page
from blogmap.stages.run import Run
from blogmap.urls import host_of, is_under, web_parts

POSTS_TRIED = 3  # before concluding that no cited post survives
RECENT = 2 * 365 * DAY  # a domain cited this lately has hardly lapsed since


@dataclass(slots=True)
class Landing:
    """Where a request ended: at a page, on its way to another blog, or in a failure."""

    page: Response | None = None
    away: str = ""
    failure: str = ""
    status: int = 0
    wait: float = 0


class Look:
    def __init__(self, run: Run, matcher: Matcher, root: Root, cited: dict[str, str]) -> None:
        """`cited` holds links to what seems to be one blog, best first, with the day each was cited."""
        self.run, self.matcher, self.cited = run, matcher, cited
        self.guess = self.root = root
        self.visit = Visit(key_of(root.url), next(iter(cited)), time.time())
        self.poll: Poll | None = None

    async def around(self) -> None:
        visit = self.visit
        if self.root.kind in ("shortener", "feed-proxy"):
            landing = await self._land(visit.url, lambda url: host_of(url) == host_of(visit.url))
            visit.key, visit.landed = one_link_key(visit.url), landing.away
            visit.failure = "" if landing.away else landing.failure or "it leads nowhere"
            return

        landing, post = Landing(status=404), None
        for url in [url for url in self.cited if not self._is_front(url)][:POSTS_TRIED]:
            visit.url, landing = url, await self._land(url, self._is_here)
            if landing.away and not self._is_front(landing.away):
                self._note_move(url, landing.away)
                return
            if landing.page and not self._is_front(landing.page.url):
                post, visit.post_survives = landing.page, True
            if post or not (landing.page or landing.away or landing.status in (404, 410)):
                break
        home = None
        if not post:
            if landing.status or landing.page or landing.away or "robots" in landing.failure:
                landing = await self._land_at_home()
            if landing.away and (
                site_of(landing.away) == site_of(visit.url) or await self._paths_follow(landing.away)
            ):
                visit.landed = landing.away
                return
            if not (home := landing.page):
                front = f"it redirects to the front page of {host_of(landing.away)}, which is not a move"
                visit.failure, visit.due = front if landing.away else landing.failure, visit.at + landing.wait
                return
        await self._find_feed(post, home)

    async def _land(self, url: str, stay: Callable[[str], bool]) -> Landing:
        try:
            response = await self.run.fetch(url, stay=stay)
        except LedAway as redirect:
            self.run.connection.heard_redirect(url, redirect.url)
            return Landing(away=self.matcher.table.clean(redirect.url))
        except Unreachable as error:
            return Landing(failure=str(error), wait=error.wait if isinstance(error, Postponed) else 0)
        if response.status == 200:
            return Landing(response)
        return Landing(None, "", f"it answers {response.status}", response.status, retry_after(response))

    async def _land_at_home(self) -> Landing:
        as_cited = next((url for url in self.cited if key_of(url) == key_of(self.root.url)), None)
        landing = await self._land(as_cited or home_page(self.root), self._is_here)
        if landing.status == 404 and not is_personal(self.root) and "/" in key_of(self.root.url):
            # What was taken for the blog's folder may have been only a category of the host's blog.
            host = "/".join(self.root.url.split("/")[:3])
            if not (self.matcher.table.is_shared(host) or self.matcher.has_neighbours(self.root.url)):
                self.root = Root(host, "general", self.root.rule)
                landing = await self._land(home_page(self.root), self._is_here)
        if landing.status in (404, 410):
            landing.failure = f"it has neither the post nor a home page ({landing.status})"
        elif landing.page and is_personal(self.root) and not is_under(landing.page.url, self.root.url):
            return Landing(failure="its host now sends its visitors elsewhere")
        return landing

    async def _paths_follow(self, new_site: str) -> bool:
        """A front page that redirects proves no move, but a feed address that follows it does."""
        if "?" in self.root.url:
            return False
        landing = await self._land(f"{self.root.url}/feed/", self._is_here)
        return host_of(landing.away) == host_of(new_site) and not self._is_front(landing.away)

    def _note_move(self, url: str, landed: str) -> None:
        """A blog that moves keeps its posts' names. Any other redirect speaks for that link alone."""
        name = key_of(url).rpartition("/")[2].partition(".")[0]
        self.visit.landed = landed
        if len(name) < 3 or name not in key_of(landed).rpartition("/")[2]:
            self.visit.key = one_link_key(url)

    async def _find_feed(self, post: Response | None, home: Response | None) -> None:
        visit, lone_page = self.visit, all(key_of(url) == key_of(self.root.url) for url in self.cited)
        discovery = Discovery(self.run, self.root, lone_page)
        self.poll = await discovery.search(post, home)
        visit.root, visit.title, visit.advertised = self.root.url, discovery.title, discovery.advertised
        if not (self.poll and (feed := self.poll.feed)):
            return
        visit.feed_url, visit.title = self.poll.url, feed.title or visit.title
        site = self.matcher.table.clean(feed.site).partition("#")[0].rstrip("/")
        named = host_of(site) == host_of(visit.root) and key_of(site) != key_of(visit.feed_url)
        if named and self.root.kind == "general" and "?" not in site:
            visit.root = site
            if is_under(site, self.root.url) and is_under(visit.url, site):
                visit.key = key_of(site)  # the rest of the host may be other people's
        oldest = min((entry.published for entry in feed.entries if entry.published), default=visit.at)
        reach = iso_moment(min(oldest, visit.at - RECENT))[:10]
        # With only the front page cited there is no post to find, but the feed may reach back to that day.
        only_front = all(map(self._is_front, self.cited)) and max(self.cited.values()) >= reach
        in_feed = not {key_of(entry.link) for entry in feed.entries}.isdisjoint(map(key_of, self.cited))
        visit.post_survives |= only_front or in_feed

    def _is_here(self, url: str) -> bool:
        if host_of(url) != host_of(self.root.url):
            return False
        root = self.matcher.root_of(url)
        return not is_personal(root) or key_of(root.url) == key_of(self.root.url)

    def _is_front(self, url: str) -> bool:
        parts, root = web_parts(url), self.matcher.root_of(url)
        has_id = bool(parts and parts.query and host_of(url) == host_of(self.root.url) and url in self.cited)
        return key_of(url) == key_of(root.url) or (
            key_of(url).partition("?")[0] == key_of(root.url) and not has_id
        )

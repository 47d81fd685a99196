"""One visit: where a cited link leads today, which blog that is, and its feed."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from scrapy.http import Response

from blogmap.answer.matching import Matcher, one_link_key
from blogmap.answer.subscribed import is_personal, key_of
from blogmap.blogs.moves import loses_its_name, move_between
from blogmap.blogs.table import Root
from blogmap.items.feeds import Feed
from blogmap.items.observations import Poll, Visit
from blogmap.middlewares.failures import LedAway, Postponed, Refused, Unreachable
from blogmap.middlewares.manners import retry_after, site_of
from blogmap.stages.run import Run
from blogmap.stages.visits.discover import Discovery, home_page
from blogmap.stages.visits.survival import is_the_post, reaches_back_to
from blogmap.urls import host_of, is_under

POSTS_TRIED = 3  # before concluding that no cited post survives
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
        self.try_again_soon = False

    async def around(self) -> None:
        """Fills in `visit`, and `poll` if a feed is found."""
        if self.root.kind in ("shortener", "feed-proxy"):
            await self._follow_short_link()
            return
        landing = await self._land_at_a_post()
        if not self._is_the_cited_page(landing):
            self.try_again_soon = landing.status >= 500
            await self._make_do_with(landing if landing.host_is_down else await self._land_at_home())
        elif landing.away:
            await self._note_move(landing.away)
        else:
            await self._find_feed(post=landing.page)

    def _is_the_cited_page(self, landing: Landing) -> bool:
        if landing.away:
            return not (self._is_front(landing.away) or loses_its_name(self.visit.url, landing.away))
        return landing.page is not None and not self._is_front(landing.page.url)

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
            if self._is_the_cited_page(landing) or (landing.failure and landing.status not in (404, 410)):
                break
        return landing

    async def _land_at_home(self) -> Landing:
        as_cited = next((url for url in self.cited if key_of(url) == key_of(self.root.url)), None)
        landing = await self._land(as_cited or home_page(self.root), self._is_here)
        host = "/".join(self.root.url.split("/")[:3])
        someones = is_personal(self.root) or self.matcher.roots.has_neighbours(self.root.url)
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
            self.visit.failure = f"it redirects to another site, {host_of(home.away)}, which is not a move"

    async def _is_a_move(self, new_home: str) -> bool:
        """A front page that redirects elsewhere proves no move, but a feed address that follows does."""
        if self.root.kind == "general" and site_of(new_home) == site_of(self.root.url):
            return True
        feed = await self._land(f"{self.root.url}/feed/", self._is_here)
        follows = key_of(feed.away) != key_of(new_home) and not self._is_front(feed.away)
        return follows and host_of(feed.away) == host_of(new_home)

    async def _note_move(self, landed: str) -> None:
        visit, move = self.visit, move_between(self.visit.url, landed)
        visit.landed, old_home = landed, home_page(self.root)
        if move and is_under(move.old, self.root.url) and not re.search(r"/\d", key_of(move.old)):
            visit.key, old_home = key_of(move.old), f"{move.old}/"  # the rest may have gone elsewhere
        # A blog that is still at home has only given this one post away.
        if not move or (await self._land(old_home, self._is_here)).page:
            visit.key = one_link_key(visit.url)

    async def _find_feed(self, post: Response | None = None, home: Response | None = None) -> None:
        visit, posts = self.visit, set(map(key_of, self.cited)) - {key_of(self.root.url)}
        discovery = Discovery(self.run, self.root, posts)
        self.poll = await discovery.search(post, home)
        visit.root, visit.title, visit.advertised = self.root.url, discovery.title, discovery.advertised
        if not (self.poll and (feed := self.poll.feed)):
            return
        visit.feed_url, visit.title = self.poll.url, feed.title or visit.title
        visit.post_survives = await self._post_survives(feed, post)
        site = self.matcher.table.clean(feed.site).partition("#")[0].rstrip("/")
        named = host_of(site) == host_of(visit.root) and key_of(site) != key_of(visit.feed_url)
        if not (named and self.root.kind == "general"):
            return
        if not (query := site.partition("?")[2]):
            visit.root = site
            if is_under(visit.url, site) and len(key_of(site)) > len(visit.key):
                visit.key = key_of(site)  # the rest of the host may be other people's
        elif set(query.split("&")) <= set(visit.url.partition("?")[2].split("&")):
            visit.root, visit.key = site, one_link_key(visit.url)  # one of many, as in blog.php?user=name

    async def _post_survives(self, feed: Feed, post: Response | None) -> bool:
        if not {key_of(entry.link) for entry in feed.entries}.isdisjoint(map(key_of, self.cited)):
            return True
        if post:
            return await is_the_post(self.run, self.visit.url, post, self.root)
        only_the_site = all(self._is_front(url) or _DOWNLOAD.search(url) for url in self.cited)
        return only_the_site and reaches_back_to(feed, max(self.cited.values()), self.visit.at)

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

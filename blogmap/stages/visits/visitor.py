"""One visit: where a cited link leads today, which blog that is, and its feed."""

import re
import time
from collections.abc import Callable
from dataclasses import replace

from blogmap.answer.matching import Matcher, one_link_key
from blogmap.answer.subscribed import is_personal
from blogmap.blogs.moves import loses_its_name, move_between
from blogmap.items.feeds import Feed
from blogmap.items.observations import Poll, Visit
from blogmap.items.posts import Root
from blogmap.replies.verdicts import Finding, Obstacle, Verdict
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.stages.visits.discover import Discovery, home_page
from blogmap.stages.visits.survival import answers_everything_alike, is_the_post, reaches_back_to
from blogmap.urls import address_key, host_of, is_under, origin_of
from blogmap.urls.sites import site_of

POSTS_TRIED = 3  # before concluding that no cited post survives

_DOWNLOAD = re.compile(
    r"\.(?:pdf|zip|gz|exe|dmg|iso|mp[34]|m4[av]|mov|avi|jpe?g|png|gif|webp|pptx?)$", re.IGNORECASE
)


class Visitor:
    def __init__(self, run: Run, matcher: Matcher, cited: dict[str, str]) -> None:
        """`cited` holds links to what seems to be one blog, best first, with the day each was cited."""
        first = next(iter(cited))
        self.run, self.matcher, self.cited = run, matcher, cited
        self.root = matcher.root_of(first)
        self.visit = Visit(address_key(self.root.url), first, time.time())
        self.poll: Poll | None = None
        self.obstacle = Obstacle.NONE  # behind the visit's failure
        self.is_unsure = False  # something was refused, so another visit may find more

    async def visit_blog(self) -> None:
        """Fills in `visit`, and `poll` if a feed is found."""
        if self.root.kind in ("shortener", "feed-proxy"):
            await self._follow_short_link()
            return
        post = await self._fetch_a_cited_post()
        if not post:
            await self._go_on_from_home(await self._fetch_home())
        elif not self._is_the_cited_page(post):
            self.is_unsure = not (post.answered or post.absent or post.obstacle == Obstacle.FORBIDDEN)
            speaks_for_the_host = post.obstacle in (Obstacle.DOWN, Obstacle.PARKED)
            await self._go_on_from_home(post if speaks_for_the_host else await self._fetch_home())
        elif post.led_away:
            await self._note_move(post.url)
        else:
            await self._find_feed(post=post)

    def _is_the_cited_page(self, reply: Reply) -> bool:
        if reply.led_away:
            return not (self._is_front(reply.url) or loses_its_name(self.visit.url, reply.url))
        return reply.answered and not self._is_front(reply.url)

    async def _follow_short_link(self) -> None:
        visit = self.visit
        reply = await self._fetch(visit.url, lambda url: host_of(url) == host_of(visit.url))
        visit.key = one_link_key(visit.url)
        if reply.led_away:
            visit.landed = reply.url
        else:
            visit.failure = reply.reason or "it leads nowhere"

    async def _fetch_a_cited_post(self) -> Reply | None:
        """The first that is not missing. None if only the front page or files are cited."""
        reply = None
        posts = [url for url in self.cited if not self._is_front(url) and not _DOWNLOAD.search(url)]
        for url in posts[:POSTS_TRIED]:
            self.visit.url, reply = url, await self._fetch(url, self._is_here)
            is_missing = reply.answered or reply.led_away or (reply.absent and reply.status)
            if self._is_the_cited_page(reply) or not is_missing:
                break
        return reply

    async def _fetch_home(self) -> Reply:
        as_cited = next((url for url in self.cited if address_key(url) == address_key(self.root.url)), None)
        home = await self._fetch(as_cited or home_page(self.root), self._is_here)
        origin = origin_of(self.root.url)
        is_someones = is_personal(self.root) or self.matcher.roots.has_neighbours(self.root.url)
        if home.status == 404 and address_key(origin) != address_key(self.root.url) and not is_someones:
            # What was taken for the blog's folder may have been only a category of the host's blog.
            self.root = Root(origin, "general", self.root.rule)
            home = await self._fetch(home_page(self.root), self._is_here)
        if home.absent and home.status:
            return home.found(
                Finding(Verdict.ABSENT, f"it has neither the post nor a home page ({home.status})")
            )
        if home.answered and is_someones and not is_under(home.url, self.root.url):
            return home.found(Finding(Verdict.ABSENT, "its host now sends its visitors elsewhere"))
        return home

    async def _go_on_from_home(self, home: Reply) -> None:
        if home.answered:
            await self._find_feed(home=home)
        elif not home.led_away:
            self.visit.failure, self.visit.due, self.obstacle = (
                home.reason,
                self.visit.at + home.wait,
                home.obstacle,
            )
        elif await self._is_a_move(home.url):
            self.visit.landed = home.url
        else:
            self.visit.failure = f"it redirects to another site, {host_of(home.url)}, which is not a move"

    async def _is_a_move(self, new_home: str) -> bool:
        """A front page that redirects elsewhere proves no move, but a feed address that follows does."""
        if self.root.kind == "general" and site_of(new_home) == site_of(self.root.url):
            return True
        feed = await self._fetch(f"{self.root.url}/feed/", self._is_here)
        follows = (
            feed.led_away and address_key(feed.url) != address_key(new_home) and not self._is_front(feed.url)
        )
        return follows and host_of(feed.url) == host_of(new_home)

    async def _note_move(self, landed: str) -> None:
        visit, move = self.visit, move_between(self.visit.url, landed)
        visit.landed, old_home = landed, home_page(self.root)
        if move and is_under(move.old, self.root.url) and not re.search(r"/\d", address_key(move.old)):
            visit.key, old_home = address_key(move.old), f"{move.old}/"  # the rest may have gone elsewhere
        # A blog that is still at home has only given this one post away.
        if not move or (await self._fetch(old_home, self._is_here)).answered:
            visit.key = one_link_key(visit.url)

    async def _find_feed(self, post: Reply | None = None, home: Reply | None = None) -> None:
        visit, posts = self.visit, set(map(address_key, self.cited)) - {address_key(self.root.url)}
        discovery = Discovery(self.run, self.root, posts)
        self.poll = await discovery.search(post, home)
        visit.root, visit.title, visit.advertised = self.root.url, discovery.title, discovery.advertised
        visit.marks = sorted(discovery.marks)
        if not (self.poll and (feed := self.poll.feed)):
            await self._explain_missing_feed(discovery, post or home)
            return
        visit.feed_url, visit.title = self.poll.url, feed.title or visit.title
        visit.post_survives = await self._post_survives(feed, post)
        self._take_root_from(feed)

    async def _explain_missing_feed(self, discovery: Discovery, page: Reply | None) -> None:
        """A blog is said to have no feed only if it was itself, and refused none."""
        self.is_unsure |= discovery.is_unsure
        if discovery.feed_refusal:
            self.visit.failure = f"its feed cannot be read: {discovery.feed_refusal}"
        elif (
            page
            and discovery.guesses_gave_pages
            and await answers_everything_alike(self.run, page, self.root)
        ):
            self.visit.failure = "it gives one and the same page for every address, as a parked domain does"

    def _take_root_from(self, feed: Feed) -> None:
        visit, site = self.visit, self.matcher.table.clean(feed.site).partition("#")[0].rstrip("/")
        named = host_of(site) == host_of(visit.root) and address_key(site) != address_key(visit.feed_url)
        if not (named and self.root.kind == "general"):
            return
        if not (query := site.partition("?")[2]):
            visit.root = site
            if is_under(visit.url, site) and len(address_key(site)) > len(visit.key):
                visit.key = address_key(site)  # the rest of the host may be other people's
        elif set(query.split("&")) <= set(visit.url.partition("?")[2].split("&")):
            visit.root, visit.key = site, one_link_key(visit.url)  # one of many, as in blog.php?user=name

    async def _post_survives(self, feed: Feed, post: Reply | None) -> bool:
        carried = {address_key(self.matcher.table.clean(entry.link)) for entry in feed.entries}
        if not carried.isdisjoint(map(address_key, self.cited)):
            return True
        if post:
            return await is_the_post(self.run, self.visit.url, post, self.root)
        only_the_site = all(self._is_front(url) or _DOWNLOAD.search(url) for url in self.cited)
        return only_the_site and reaches_back_to(feed, max(self.cited.values()), self.visit.at)

    async def _fetch(self, url: str, stay: Callable[[str], bool]) -> Reply:
        reply = await self.run.fetch(url, stay=stay)
        return replace(reply, url=self.matcher.table.clean(reply.url)) if reply.led_away else reply

    def _is_here(self, url: str) -> bool:
        root = self.matcher.root_of(url)
        same_host = host_of(url) == host_of(self.root.url)
        return same_host and (not is_personal(root) or address_key(root.url) == address_key(self.root.url))

    def _is_front(self, url: str) -> bool:
        """A query on a front page names a post, as ?p=5 does, if it was cited or is a number."""
        page, _, query = address_key(url).partition("?")
        names_a_post = url in self.cited or re.fullmatch(r"\w+=\d+", query)
        return address_key(self.matcher.root_of(url).url) in (address_key(url), "" if names_a_post else page)

"""One visit: where a cited link leads today, which blog that is, and its feed."""

import re
import time

from blogmap.answer.matching.matcher import Matcher
from blogmap.blogs.general import is_personal
from blogmap.blogs.moves import move_between
from blogmap.homes.notices import notices_on_page
from blogmap.items.observations import Poll, Visit
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import Root
from blogmap.replies.page_names import loses_its_name
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Finding, Obstacle, Verdict, refusal, stand_in
from blogmap.stages.run import Run
from blogmap.stages.visits.detours import fetch_within
from blogmap.stages.visits.discover import Discovery
from blogmap.stages.visits.feed_leads import Leads, ends_the_visit, home_page, is_refusal
from blogmap.stages.visits.survival import answers_everything_alike, is_bare, is_the_post, reaches_back_to
from blogmap.stages.visits.visit_recording import Outcome
from blogmap.store.visits import one_link_key
from blogmap.urls import address_key, host_of, is_under, origin_of, without_fragment
from blogmap.urls.sites import site_of
from blogmap.urls.vocabulary import is_file

POSTS_TRIED = 3  # before concluding that no cited post survives; any one may have been deleted

_ALL_ALIKE = stand_in("it gives one and the same page for every address, as a parked domain does")


class Visitor:
    def __init__(self, run: Run, matcher: Matcher, cited: dict[str, str]) -> None:
        """`cited` holds links to what seems to be one blog, best first, with the day each was cited."""
        first = next(iter(cited))
        self.run, self.matcher, self.cited = run, matcher, cited
        self.root = matcher.root_of(first)
        self.visit = Visit(address_key(self.root.url), first, time.time())
        self.outcome = Outcome(self.visit)
        self._post: Reply | None = None  # what came of asking for a cited post

    async def visit_blog(self) -> Outcome:
        post = self._post = await self._fetch_a_cited_post()
        if not (post and self._is_the_cited_page(post)):
            await self._go_on_from_home(post if post and ends_the_visit(post) else await self._fetch_home())
        elif post.led_away:
            await self._note_move(post.url)
        else:
            await self._find_feed(post=post)
        return self.outcome

    def _is_the_cited_page(self, reply: Reply) -> bool:
        if reply.led_away:
            return not (self._is_front(reply.url) or loses_its_name(self.visit.url, reply.url))
        return reply.answered and not self._is_front(reply.url)

    async def _fetch_a_cited_post(self) -> Reply | None:
        """The first that is not missing. None if only the front page or files are cited."""
        reply = None
        for url in self._cited_posts()[:POSTS_TRIED]:
            self.visit.url, reply = url, await self._fetch(url)
            is_missing = reply.answered or reply.led_away or (reply.absent and reply.status)
            if self._is_the_cited_page(reply) or not is_missing:
                break
        return reply

    def _cited_posts(self) -> list[str]:
        return [url for url in self.cited if not self._is_front(url) and not is_file(url)]

    async def _fetch_home(self) -> Reply:
        as_cited = next((url for url in self.cited if address_key(url) == address_key(self.root.url)), None)
        home = await self._fetch(as_cited or home_page(self.root))
        origin, is_someones = origin_of(self.root.url), self.matcher.roots.is_someones(self.root)
        if home.status == 404 and address_key(origin) != address_key(self.root.url) and not is_someones:
            # What was taken for the blog's folder may have been only a category of the host's blog.
            self.root = Root(origin, "general", self.root.rule)
            home = await self._fetch(home_page(self.root))
        if home.absent and home.status:
            return home.found(
                Finding(Verdict.ABSENT, f"it has neither the post nor a home page ({home.status})")
            )
        if (
            home.answered
            and is_someones
            and not (is_under(home.url, self.root.url) or self._is_its(home.url))
        ):
            return home.found(Finding(Verdict.ABSENT, "its host now sends its visitors elsewhere"))
        return home

    async def _go_on_from_home(self, home: Reply) -> None:
        if home.answered:
            await self._find_feed(home=home)
        elif home.led_away and await self._is_a_move(home):
            self.visit.landed = home.url
        elif home.absent or ends_the_visit(home) or not await self._find_feed_without_pages(home):
            elsewhere = refusal(f"it redirects to another site, {host_of(home.url)}, which is not a move")
            self._fail(elsewhere if home.led_away else home.finding)
            self.visit.due = self.visit.at + home.wait

    def _fail(self, finding: Finding) -> None:
        self.visit.failure, self.outcome.finding = finding.reason, finding
        self.visit.is_turned_away = finding.obstacle in (Obstacle.BLOCKED, Obstacle.FORBIDDEN)
        self.visit.is_out_of_order = finding.verdict == Verdict.REFUSED and not finding.obstacle

    async def _is_a_move(self, home: Reply) -> bool:
        """A front page that redirects elsewhere proves no move, but a feed address that follows does."""
        if self.root.kind == "general" and site_of(home.url) == site_of(self.root.url):
            self.outcome.is_unsure = home.was_diverted  # as to a status page, for the day
            return True
        feed = await self.run.fetch(f"{self.root.url}/feed/", stay=self._is_here)
        is_another_page = address_key(feed.url) != address_key(home.url) and not self._is_front(feed.url)
        return feed.led_away and is_another_page and host_of(feed.url) == host_of(home.url)

    async def _note_move(self, landed: str) -> None:
        visit, move = self.visit, move_between(self.visit.url, landed)
        visit.landed, visit.key, key = landed, one_link_key(visit.url), visit.key
        if not move:
            return
        old_home = home_page(self.root)
        if is_under(move.old, self.root.url) and not re.search(r"/\d", address_key(move.old)):
            key, old_home = address_key(move.old), f"{move.old}/"  # the rest may have gone elsewhere
        # A blog that is still at home has only given this one post away. An emptied folder may answer 403.
        home = await self.run.fetch(old_home, stay=self._is_here)
        if is_refusal(home) and home.status != 403:
            self.outcome.is_unsure = True
        elif not home.answered:
            visit.key = key

    def _discovery(self, home: Reply | None) -> Discovery:
        posts = [url for url in self.cited if address_key(url) != address_key(self.root.url)]
        leads = Leads(self.run, self.root, self._fetch, home)
        return Discovery(
            self.run, self.root, leads, posts, is_someones=self.matcher.roots.is_someones(self.root)
        )

    async def _find_feed(self, post: Reply | None = None, home: Reply | None = None) -> None:
        discovery = self._discovery(home)
        poll = await discovery.search(post)
        await self._note_search(discovery, poll, post)
        if not poll:
            await self._explain_missing_feed(discovery, post)

    async def _find_feed_without_pages(self, home: Reply) -> bool:
        discovery = self._discovery(home)
        if poll := await discovery.search_without_pages(may_guess=home.obstacle == Obstacle.BLOCKED):
            await self._note_search(discovery, poll, None)
            self.visit.is_turned_away = True
        return bool(poll)

    async def _note_search(self, discovery: Discovery, poll: Poll | None, post: Reply | None) -> None:
        visit, leads, outcome = self.visit, discovery.leads, self.outcome
        visit.root, visit.title, visit.advertised = self.root.url, leads.title, leads.advertised
        visit.marks = sorted(leads.marks)
        if poll and (feed := poll.feed):
            outcome.poll, visit.feed_url, visit.title = poll, poll.url, feed.title or visit.title
            survives = await self._post_survives(feed, post)
            visit.post_survives = bool(survives)
            outcome.is_unsure = survives is None or bool(discovery.feed_refusal)
            self._take_root_from(feed)

    async def _explain_missing_feed(self, discovery: Discovery, post: Reply | None) -> None:
        """A blog is said to have no feed only if it was itself, and refused none."""
        home = await discovery.leads.home()
        pages = [page for page in (post, home) if page]
        if discovery.feed_refusal:
            self._fail(refusal(f"its feed cannot be read: {discovery.feed_refusal}"))
        elif (
            pages
            and discovery.guesses_gave_pages
            and await answers_everything_alike(self.run, self.root, pages)
        ):
            self._fail(_ALL_ALIKE)
        elif self._post and not post:  # a host's placeholder is a bare front page, with nothing behind it
            self.outcome.is_unsure = is_refusal(self._post) or bool(home and is_bare(home))
        self.outcome.is_unsure |= discovery.leads.was_refused
        if home and home.is_html:
            notices = notices_on_page(home.text, home.url, self.root.url)
            self.visit.has_a_notice = any(notice.is_plain for notice in notices)

    def _take_root_from(self, feed: Feed) -> None:
        visit, site = self.visit, without_fragment(self.matcher.table.clean(feed.site)).rstrip("/")
        named = host_of(site) == host_of(visit.root) and address_key(site) != address_key(visit.feed_url)
        if not (named and self.root.kind == "general"):
            return
        if not (query := site.partition("?")[2]):
            visit.root = site
            if is_under(visit.url, site) and len(address_key(site)) > len(visit.key):
                visit.key = address_key(site)  # the rest of the host may be other people's
        elif set(query.split("&")) <= set(visit.url.partition("?")[2].split("&")):
            visit.root, visit.key = site, one_link_key(visit.url)  # one of many, as in blog.php?user=name

    async def _post_survives(self, feed: Feed, post: Reply | None) -> bool | None:
        """None if it cannot be told today."""
        carried = {address_key(self.matcher.table.clean(entry.link)) for entry in feed.entries}
        if not carried.isdisjoint(map(address_key, self.cited)):
            return True
        if post:
            return await is_the_post(self.run, self.visit.url, post, self.root)
        is_as_old = reaches_back_to(feed, max(self.cited.values()), self.visit.at)
        if not self._post:
            return is_as_old
        is_hidden = self._post.obstacle in (Obstacle.BLOCKED, Obstacle.FORBIDDEN) and not self._post.led_away
        if is_hidden and (is_as_old or self.root.kind == "platform"):
            return True
        return None if is_refusal(self._post) else False

    async def _fetch(self, url: str) -> Reply:
        return await fetch_within(self.run, url, self._is_here)

    def _is_here(self, url: str) -> bool:
        same_host = host_of(url) == host_of(self.root.url)
        return self._is_its(url) or (same_host and not is_personal(self.matcher.root_of(url)))

    def _is_its(self, url: str) -> bool:
        return address_key(self.matcher.root_of(url).url) == address_key(self.root.url)

    def _is_front(self, url: str) -> bool:
        """A query on a front page names a post, as ?p=5 does, if it was cited or is a number."""
        page, _, query = address_key(url).partition("?")
        names_a_post = url in self.cited or re.fullmatch(r"\w+=\d+", query)
        return address_key(self.matcher.root_of(url).url) in (address_key(url), "" if names_a_post else page)

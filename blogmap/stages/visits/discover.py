"""Finding a blog's feed: trying each lead, and taking the first feed that is the blog's own."""

import re
from collections.abc import AsyncIterator, Collection
from dataclasses import replace
from typing import NamedTuple

from blogmap.blogs import feed_choice as choice
from blogmap.blogs.feed_choice import folder_of
from blogmap.blogs.general import is_personal, is_personal_folder, is_sites_own_blog
from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import Root
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.poll import fetch_feed
from blogmap.stages.run import Run
from blogmap.stages.visits.feed_leads import USUAL_NAMES, Lead, Leads, Source
from blogmap.urls import address_key, host_of, is_under

_FOLDER_OF_ALL_POSTS = re.compile(r"[^/]+(?:/[^/]+)?/(?:[\w-]*blog|journal|posts?)")


class Candidate(NamedTuple):
    lead: Lead
    poll: Poll  # the fetch that found the feed, which is its first poll
    feed: Feed


class Discovery:
    """The search for one blog's feed."""

    def __init__(
        self, run: Run, root: Root, leads: Leads, posts: Collection[str], *, is_someones: bool
    ) -> None:
        """`posts` are the cited pages below the root. `is_someones` if it is no section of its host."""
        self.run, self.root, self.leads, self.posts = run, root, leads, posts
        self.may_be_a_section = root.kind == "general" and not is_someones
        self.feed_refusal = ""  # why a feed that it advertises could not be read
        self.guesses_gave_pages = False
        self._polls: dict[str, Poll] = {}

    async def search(self, post: Reply | None) -> Poll | None:
        """Starts from the cited post, if that answered."""
        found = await self._first_of(self.leads.of_the_blog(post))
        found = found or await self._first_of(self.leads.of_its_linked_blog())
        if not found and self.may_be_a_section and "/" in address_key(self.root.url):
            found = await self._feed_of_host()
        if (
            found
            and found.lead.post
            and not choice.is_plainly_for(found.lead.post, found.feed, found.poll.url)
        ):
            found = await self._feed_of_front_page(found) or found
        if found and self.may_be_a_section:
            found = await self._feed_of_whole_blog(found) or found
        return self._accept(found) if found else None

    async def search_without_pages(self, *, may_guess: bool) -> Poll | None:
        """Many sites turn programs away from their pages, and serve them their feeds."""
        root = self.root.url
        for lead in self.leads.by_the_table(root) or self.leads.guesses(root) * may_guess:
            if (found := await self._try(lead)) and not choice.entries_beside(found.feed, root):
                return self._accept(found)
        return None

    async def search_for_another(self, left: Collection[str]) -> Poll | None:
        """Any feed but those `left` behind. While the front page names one of them, none is guessed."""
        keys, named = set(map(address_key, left)), self.leads.named_by(await self.leads.home(), self.root.url)
        is_still_named = any(address_key(lead.url) in keys for lead in named)

        async def others() -> AsyncIterator[Lead]:
            async for lead in self.leads.of_the_blog(None):
                if is_still_named and lead not in named:
                    return
                if address_key(lead.url) not in keys:
                    yield lead

        found = await self._first_of(others())
        return self._accept(found) if found and address_key(found.poll.moved_to) not in keys else None

    async def _first_of(self, leads: AsyncIterator[Lead]) -> Candidate | None:
        everyones = None
        async for lead in leads:
            if not (found := await self._try(lead)):
                continue
            beside = choice.entries_beside(found.feed, lead.blog)
            if beside and (found.poll.members or is_personal(self.root)):
                continue
            if not choice.may_be_neighbours(beside, lead.blog):
                return found
            everyones = everyones or found
        # A person's folder has a front page. Without one, the folders were one writer's categories.
        return everyones if everyones and not (self.posts and await self.leads.home()) else None

    async def _feed_of_host(self) -> Candidate | None:
        """For a folder with no feed of its own: its host's, if that has the folder's posts."""
        has_front_page = bool(await self.leads.home())
        async for lead in self.leads.of_the_host(*USUAL_NAMES):
            if (found := await self._try(lead)) and not found.poll.members:
                beside = choice.entries_beside(found.feed, self.root.url)
                is_alone = not choice.may_be_neighbours(beside, self.root.url)
                is_part = is_sites_own_blog(self.root.url) or choice.has_posts_below(
                    found.feed, self.root.url
                )
                return found if (is_part and is_alone) or not has_front_page else None
        return None

    async def _feed_of_front_page(self, named_by_post: Candidate) -> Candidate | None:
        """A post may name only its category's feed, at an address that does not say so."""
        leads = self.leads.named_by(await self.leads.home(), self.root.url)
        if named_by_post.lead.url in (lead.url for lead in leads):
            return None
        for lead in leads:
            if (found := await self._try(lead)) and is_under(named_by_post.feed.site, found.feed.site):
                return found
        return None

    async def _feed_of_whole_blog(self, part: Candidate) -> Candidate | None:
        """A folder with a feed may be a blog, or one section of a blog."""
        sites = (part.feed.site, folder_of(part.poll.url))
        folder = next((site for site in sites if self._may_be_a_section(site)), "")
        if not (folder and any(is_under(entry.link, folder) for entry in part.feed.entries)):
            return None
        same_name = part.poll.url.removeprefix(folder_of(part.poll.url)).lstrip("/")
        async for lead in self.leads.of_the_host(*[same_name] * (same_name in USUAL_NAMES)):
            if lead.url != part.lead.url and (whole := await self._try(lead)):
                is_section = not whole.poll.members and choice.is_section_of(whole.feed, part.feed, folder)
                return whole if is_section else None
        return None

    def _may_be_a_section(self, folder: str) -> bool:
        key = address_key(folder)
        is_a_folder = "/" in key and "?" not in key and host_of(folder) == host_of(self.root.url)
        return is_a_folder and not (is_personal_folder(folder) or _FOLDER_OF_ALL_POSTS.fullmatch(key))

    async def _try(self, lead: Lead) -> Candidate | None:
        """The feed at this lead, if it is a feed of posts and could be this blog's."""
        if not (poll := self._polls.get(lead.url)):
            if self.leads.is_silenced and host_of(lead.url) == host_of(self.root.url):
                return None
            robots = lead.source in (Source.GUESS, Source.TABLE)  # no page has invited the request
            poll = self._polls[lead.url] = await fetch_feed(self.run, lead.url, robots=robots)
            if poll.failure:
                self._note_failure(poll, lead)
        feed = poll.feed
        if not feed or choice.is_of_comments(feed, self.posts):
            return None
        if any(choice.is_of_a_tag(url, lead.blog) for url in (f"{feed.site}/", poll.moved_to)):
            return None
        if lead.post and choice.is_of_a_topic(feed, lead.url, lead.blog):
            return None
        is_vouched_for = lead.source in (Source.LINK_TAG, Source.TABLE) or (
            lead.source is Source.GUESS and choice.names_no_address(feed)
        )
        return Candidate(lead, poll, feed) if is_vouched_for or choice.is_near(feed, lead.blog) else None

    def _note_failure(self, poll: Poll, lead: Lead) -> None:
        """Static hosts answer 403 for any missing file, so a guess that is turned away means little."""
        if poll.absent or poll.obstacle == Obstacle.FORBIDDEN:
            return
        is_page, is_advertised = poll.status == 200 and not poll.obstacle, lead.source is Source.LINK_TAG
        self.guesses_gave_pages |= is_page and lead.source is Source.GUESS
        if is_advertised and not is_page and is_under(lead.blog, self.root.url):
            self.feed_refusal = self.feed_refusal or poll.failure
        self.leads.was_refused |= is_advertised or not (is_page or poll.status in (400, 401, 403))
        if host_of(lead.url) == host_of(self.root.url):
            self.leads.is_silenced |= poll.obstacle == Obstacle.DOWN or poll.status == 429

    def _accept(self, found: Candidate) -> Poll:
        url = found.poll.moved_to or found.poll.url
        if found.lead.source is not Source.GUESS and found.lead.url not in self.leads.keyed:
            self.leads.note_advertised(url)
        return replace(found.poll, url=url, moved_to="")

"""Finding a blog's feed: link tags and the Link header, then anchors, then a few guesses."""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace
from typing import Literal

from blogmap.answer.subscribed import is_narrow, is_personal
from blogmap.blogs.ownership import is_comments_feed
from blogmap.html.advertised import advertised_feeds, linked_feeds
from blogmap.html.markup import parse_html
from blogmap.items.feeds import Entry, Feed
from blogmap.items.observations import Poll
from blogmap.items.posts import Root
from blogmap.kinds.markup import marks_of
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.poll import fetch_feed
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.text import one_line
from blogmap.urls import address_key, host_of, is_under, prefixes

GUESSES = ("feed/", "index.xml", "feed.xml", "atom.xml", "rss.xml", "rss")
MOST_OF_A_KIND = 3  # candidates tried from one page's link tags, and from its anchors

Lead = Literal["advertised", "linked", "guessed"]


@dataclass
class Discovery:
    """The search for one blog's feed."""

    run: Run
    root: Root
    posts: set[str]  # the keys of the cited pages below the root; with none, the root itself may be a post
    title: str = ""
    marks: set[str] = field(default_factory=set)
    advertised: list[str] = field(default_factory=list)
    keyed: set[str] = field(default_factory=set)
    tried: set[str] = field(default_factory=set)
    feed_refusal: str = ""  # why a feed that it advertises could not be read
    is_unsure: bool = False  # something was refused, so another search may find more
    guesses_gave_pages: bool = False

    async def search(self, post: Reply | None, home: Reply | None) -> Poll | None:
        """Starts from the pages already fetched. The feed comes back as its first poll."""
        everyones: tuple[Poll, Lead] | None = None
        async for url, lead in self._leads(post, home):
            if url in self.tried:
                continue
            self.tried.add(url)
            poll = await fetch_feed(self.run, url, robots=lead == "guessed")
            if poll.failure:
                self._note_failure(poll, lead)
            if not poll.feed or not self._belongs(poll.feed, lead):
                continue
            beside = self._entries_beside(poll.feed)
            if beside and (poll.members or is_personal(self.root)):
                continue
            if not self._may_be_neighbours(beside):
                return self._accept(poll, lead)
            everyones = everyones or (poll, lead)
        # A person's folder has a front page. Without one, the folders were one writer's categories.
        return self._accept(*everyones) if everyones and (not self.posts or not await self._home()) else None

    async def _leads(self, post: Reply | None, home: Reply | None) -> AsyncIterator[tuple[str, Lead]]:
        for lead in self._named_by(post):
            yield lead
        if not (post and address_key(post.url) == address_key(self.root.url)):
            for lead in self._named_by(home or await self._home()):
                yield lead
        if "?" not in self.root.url:
            for name in GUESSES:
                yield f"{self.root.url}/{name}", "guessed"

    async def _home(self) -> Reply | None:
        home = await self.run.fetch(home_page(self.root))
        self.is_unsure |= not (home.answered or home.absent or home.obstacle == Obstacle.FORBIDDEN)
        return home if home.answered and is_under(home.url, self.root.url) else None

    def _note_failure(self, poll: Poll, lead: Lead) -> None:
        """Static hosts answer 403 for any missing file, so a guess that is turned away means little."""
        if poll.absent or poll.obstacle == Obstacle.FORBIDDEN:
            return
        is_page = poll.status == 200 and not poll.obstacle
        self.guesses_gave_pages |= is_page and lead == "guessed"
        if lead == "advertised" and not is_page:
            self.feed_refusal = self.feed_refusal or poll.failure
        self.is_unsure |= lead == "advertised" or not (is_page or poll.status in (400, 401, 403))

    def _named_by(self, reply: Reply | None) -> list[tuple[str, Lead]]:
        if not (reply and reply.is_html):
            return []
        page = parse_html(reply.text)
        self.marks.update(marks_of(page, reply.url))
        if address_key(reply.url) == address_key(self.root.url) and (title := page.css_first("title")):
            self.title = one_line(title.text())[:200]
        tagged = advertised_feeds(page, reply.url, reply.header("Link"))
        linked = sorted(linked_feeds(page, reply.url), key=lambda url: host_of(url) != host_of(reply.url))
        # A page that was reached with a key in its query may name a feed with that key. That is not public.
        keys = re.findall(r"=([^&#]{4,})", reply.url)
        self.keyed |= {url for url in tagged + linked if any(key in url for key in keys)}
        self.advertised += [
            url for url in tagged[:20] if url not in self.advertised and url not in self.keyed
        ]

        def nearest(urls: list[str]) -> list[str]:
            """On a shared host, the author's own feed is the one that shares most of the page's path."""
            above = set(prefixes(address_key(reply.url)))
            shared = {url: len(above.intersection(prefixes(address_key(url)))) for url in urls}
            return sorted(urls, key=lambda url: (is_narrow(url), -max(1, shared[url])))[:MOST_OF_A_KIND]

        leads: list[tuple[str, Lead]] = [(url, "advertised") for url in nearest(tagged)]
        return leads + [(url, "linked") for url in nearest(linked)]

    def _belongs(self, feed: Feed, lead: Lead) -> bool:
        # A post's own feed, of comments that it has yet to get, names the post as its site.
        of_a_post = not feed.entries and address_key(feed.site) in self.posts
        if of_a_post or is_comments_feed(feed):
            return False
        places = [url for url in (feed.site, *(entry.link for entry in feed.entries[:5])) if url]
        near = any(is_under(place, self.root.url) for place in places) or is_under(self.root.url, feed.site)
        # A guess that redirects to another site's feed, or an anchor to one, is not this blog speaking.
        return lead == "advertised" or near or (lead == "guessed" and not places)

    def _entries_beside(self, feed: Feed) -> list[Entry]:
        """Entries on this host but outside this blog, as a feed of all the host's authors has."""
        if is_under(feed.site, self.root.url):
            return []
        on_host = (entry for entry in feed.entries if host_of(entry.link) == host_of(self.root.url))
        return [entry for entry in on_host if not is_under(entry.link, self.root.url)]

    def _may_be_neighbours(self, beside: list[Entry]) -> bool:
        """Whether those entries sit in named folders as deep as this one, and no one author signs them."""
        depth = address_key(self.root.url).count("/")
        paths = [address_key(entry.link).split("/") for entry in beside]
        in_folders = [path for path in paths if len(path) > depth + 1 and not path[depth].isdigit()]
        authors = {entry.author for entry in beside}
        return 2 * len(in_folders) > len(paths) and (len(authors) > 1 or "" in authors)

    def _accept(self, poll: Poll, lead: Lead) -> Poll:
        url = poll.moved_to or poll.url
        if lead != "guessed" and poll.url not in self.keyed and url not in self.advertised:
            self.advertised.append(url)
        return replace(poll, url=url, moved_to="")


def home_page(root: Root) -> str:
    return (
        root.url if "?" in root.url or "." in root.url.split("/", 2)[2].partition("/")[2] else f"{root.url}/"
    )

"""Medium: its feed of the ten newest stories. It has no API for reading, and asks not to be crawled."""

import re
from typing import NoReturn

from blogmap.dates import iso_moment
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.posts.platforms.feed_archives import FeedArchive
from blogmap.posts.platforms.platform_archive import FrontPage, Offer, Order, Pages, Unusable
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.replies.reply import Reply
from blogmap.urls import address_key, host_of, is_under, origin_of, without_query, without_tracking

_TABS = r"(?:/(?:latest|archive|all|about))?"
_BLOG_ON_MEDIUM_COM = re.compile(rf"/(@?[\w.-]+){_TABS}")
_OWN_MARKS = "meta[content='com.medium.reader'], script[src*='//cdn-client.medium.com/']"
_STORY_ID = re.compile(r"[/-]([0-9a-f]{8,12})$")
_AUTHOR = re.compile(r"medium\.com/@([\w.-]+)|([\w-]+)\.medium\.com")
_PAYWALL = "medium-feed-snippet"  # a story for members has its first line, and links to itself
_CREDIT = re.compile(r"<hr/?><p>(?:(?!<hr).)*? was originally published in .{0,2000}</p>\s*$")


class MediumFeed(FeedArchive):
    kind, how = "medium", "Medium's feed"
    change_orders = ()
    is_hosted = True
    has_every_post = False
    warning = (
        "Medium's feed has only the ten newest stories, so older ones are missing. Only Medium's export is "
        "whole: download it in Medium's settings, and add it with -a start=FILE.zip -a add=yes."
    )

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        host, origin = host_of(front.url), origin_of(front.url)
        if host == "medium.com":
            name = _BLOG_ON_MEDIUM_COM.fullmatch(front.path)
            return [Offer(cls.kind, f"{origin}/feed/{name[1]}", f"{origin}/{name[1]}")] if name else []
        is_medium = host.endswith(".medium.com") or front.html.css_first(_OWN_MARKS)
        return cls._offers_at_root(front) if is_medium else []

    @classmethod
    def _offers_at_root(cls, front: FrontPage) -> list[Offer]:
        origin = origin_of(front.url)
        return [Offer(cls.kind, f"{origin}/feed", f"{origin}/")] if re.fullmatch(_TABS, front.path) else []

    async def pages(self, order: Order) -> Pages:
        feed = self.read_feed(await self.get(self.offer.url))
        yield [self._served(entry) for entry in feed.entries if entry.link]

    def identity_of(self, url: str) -> str:
        """A story's address changes with its title and its publication, and always ends in its id."""
        key = address_key(without_query(url))
        return found[1] if (found := _STORY_ID.search(key)) else key

    def check_first_page(self, feed: Feed) -> None:
        pass  # it may name the blog by another of its addresses

    def has_excerpts(self, feed: Feed) -> bool:
        return False

    def _served(self, entry: Entry) -> Served:
        url, body = without_tracking(entry.link), _CREDIT.sub("", entry.content or entry.summary)
        published = iso_moment(moment) if (moment := entry.published or entry.updated) else ""
        post = served_post(url, entry.title, published, body, members_only=_PAYWALL in body)
        own = [url, *self._addresses_of_author]
        post.links = [link for link in post.links if not any(is_under(link.url, home) for home in own)]
        return Served(self.identity_of(url), version_of(post), post)

    @property
    def _addresses_of_author(self) -> list[str]:
        found = _AUTHOR.fullmatch(address_key(self.offer.site))
        name = found and (found[1] or found[2])
        return [f"https://medium.com/@{name}", f"https://{name}.medium.com"] if name else []


class GuessedMediumFeed(MediumFeed):
    """On a domain of the blog's own, a front page that refuses shows nothing. The feed says whose it is."""

    kind = "guessed-medium"

    @classmethod
    def offers(cls, front: FrontPage) -> list[Offer]:
        return [] if front.answered or MediumFeed.offers(front) else cls._offers_at_root(front)

    def check_first_page(self, feed: Feed) -> None:
        if not is_from_medium(feed):
            raise Unusable("it is not Medium's")

    def fail(self, reply: Reply, reason: str = "") -> NoReturn:
        raise Unusable(reply.reason or reason)


def is_from_medium(feed: Feed) -> bool:
    return feed.generator == "Medium" or "?source=rss-" in feed.site

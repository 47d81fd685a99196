"""Every blog that the page lists, each under an id, and the corrections that speak of each."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b
from typing import cast

from blogmap.answer.model import Answer, Blog, KnownSubscription, Recommendation
from blogmap.config import Kind, Url
from blogmap.feeds.activity import Activity, Headline
from blogmap.items.looked_up import Preview
from blogmap.urls import address, address_key, origin_of, prefixes, without_password


class Directory:
    """The cited and followed blogs, the other subscriptions, the recommended, and whatever was dismissed."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        self.subscriptions = {known.subscription: known for known in answer.subscriptions}
        self.recommendations = {_recommended(found): found for found in answer.recommendations}
        self.blogs: dict[str, Blog] = {}
        self._by_root = defaultdict[str, list[Blog]](list)
        self._by_address = defaultdict[str, list[Blog]](list)
        self._feeds_of_site = defaultdict[str, list[str]](list)
        for feed in answer.feeds:
            self._feeds_of_site[address_key(feed.site)].append(feed.url)
        for blog in [*answer.blogs, *self._uncited_subscriptions(), *self.recommendations]:
            self._add(blog)
        for url, said in answer.config.corrections.items():
            if said.drop and address_key(url) not in self._by_address:
                self._add(Blog(without_password(url), "unvisited", address(url), dropped=True))

    def addresses_of(self, blog: Blog) -> set[str]:
        """The keys of those by which a correction may name this very blog."""
        urls = blog.addresses
        if blog.subscription:
            urls += [blog.subscription.site, *blog.subscription.former_feeds]
        else:  # a feed that was dropped keeps its site from being offered again
            urls += self._feeds_of_site.get(address_key(blog.root), ())
        return {address_key(url) for url in urls if url}

    def found_for(self, blog: Blog) -> Preview | None:
        """Its new home or its new feed, if one awaits a decision."""
        if blog.dropped:
            return None
        if blog.now_at:
            return blog.now_at.blog
        return self.subscriptions[blog.subscription].found_feed if blog.subscription else None

    def blogs_at(self, url: str) -> list[Blog]:
        """Those that have this address, or else those that it is a page of."""
        key = address_key(url)
        nearest_above = (self._by_root[prefix] for prefix in prefixes(key) if prefix in self._by_root)
        return self._by_address.get(key) or next(nearest_above, [])

    def corrected_addresses(self) -> dict[Blog, list[Url]]:
        """For each blog, the addresses in blogmap.toml whose corrections bear on it."""
        found = defaultdict[Blog, list[Url]](list)
        corrections = self.answer.config.corrections
        steering = {address_key(url): url for url, said in corrections.items() if said.steers_matching}
        for url, said in corrections.items():
            merged_into = self._by_root.get(address_key(said.same_as), []) if said.same_as else []
            for blog in {*self.blogs_at(url), *merged_into}:
                found[blog].append(url)
        for blog in self.blogs.values() if steering else ():
            above = (steering[key] for key in prefixes(address_key(blog.root)) if key in steering)
            nearest = next(above, None)
            if nearest and nearest not in found[blog] and blog.status in ("ignored", "own"):
                found[blog].append(nearest)
        return found

    def _uncited_subscriptions(self) -> Iterator[Blog]:
        cited = {blog.subscription for blog in self.answer.blogs}
        return (_as_blog(known) for known in self.answer.subscriptions if known.subscription not in cited)

    def _add(self, blog: Blog) -> None:
        root = address_key(blog.root)
        # An id outlasts a change of feed or status, so that the page keeps its ticks and its place.
        listed = blog.subscription and blog.subscription.as_listed[0]
        name = f"feed {address_key(listed.feed_url)}" if listed else f"site {root}"
        while (blog_id := blake2b(name.encode(errors="replace"), digest_size=6).hexdigest()) in self.blogs:
            name = f"{blog_id} {address_key(blog.feed_url)}"
        self.blogs[blog_id] = blog
        self._by_root[root].append(blog)
        for key in self.addresses_of(blog):
            self._by_address[key].append(blog)


def _recommended(found: Recommendation) -> Blog:
    preview, is_kind_known = found.blog, found.blog.kind != "unknown"
    return Blog(
        preview.root,
        "new",
        preview.title,
        "it has a feed, and your people read it",
        preview.feed_url,
        kind=cast(Kind, preview.kind) if is_kind_known else "person",
        kind_reason=preview.kind_reason,
        is_kind_known=is_kind_known,
        score=found.score,
        description=preview.description,
        activity=Activity(list(map(Headline._make, preview.latest)), preview.posts_a_day),
    )


def _as_blog(known: KnownSubscription) -> Blog:
    subscription = known.subscription
    return Blog(
        without_password(known.site or subscription.site or origin_of(subscription.feed_url)),
        "subscribed",
        known.title,
        "it is in your subscription list",
        subscription.feed_url,
        known.moved_to,
        subscription,
        description=known.description,
        activity=known.activity,
        health=known.health,
        health_reason=known.reason,
        dropped=known.dropped,
        said=known.said,
        links_back=known.links_back,
        now_at=known.now_at,
    )

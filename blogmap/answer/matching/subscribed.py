"""Where each subscription lives, so that a link can be looked up among them."""

from collections import defaultdict
from collections.abc import Iterator
from sqlite3 import Connection

from blogmap.blogs.feed_choice import folder_of, is_narrow
from blogmap.blogs.general import is_personal, is_personal_folder, is_sites_own_blog, named_folder_of
from blogmap.blogs.moves import move_between
from blogmap.blogs.subscription_lists import Subscription
from blogmap.blogs.table import Channel, Table
from blogmap.feeds.state import FeedState
from blogmap.items.observations import Visit
from blogmap.items.posts import Root
from blogmap.store.polls import feeds_carrying
from blogmap.store.visits import one_link_key
from blogmap.urls import address_key, host_of, is_under, origin_of, prefixes, split, without_password

FoundSubscription = tuple[Subscription, str]  # with the evidence


class Subscribed:
    def __init__(
        self,
        subscriptions: list[Subscription],
        states: dict[str, FeedState],
        visits: dict[str, Visit],
        table: Table,
        db: Connection,
    ) -> None:
        self.states, self.visits, self.table, self.db = states, visits, table, db
        self.by_feed: dict[str, Subscription] = {}
        self.by_site = defaultdict[str, list[Subscription]](list)
        self.by_root = defaultdict[str, list[Subscription]](list)
        self.by_host = defaultdict[str, dict[str, Subscription]](dict)
        self.by_channel = defaultdict[str, list[Subscription]](list)
        self._hosts_of_channels: set[str] = set()
        self.sites: dict[Subscription, list[str]] = {}
        for subscription in sorted(subscriptions, key=self.rank):
            self._add(subscription)

    def state(self, subscription: Subscription) -> FeedState:
        return self.states.get(subscription.feed_url) or FeedState(subscription.feed_url)

    def site(self, subscription: Subscription) -> str:
        return next(iter(self.sites[subscription]), "")

    def with_feed(self, url: str) -> Subscription | None:
        return self.by_feed.get(address_key(url))

    def above(self, url: str, root: Root) -> FoundSubscription | None:
        """The subscription whose site is the longest prefix of `url`, or has the same root."""
        root_key = address_key(root.url)
        for prefix in prefixes(address_key(url)):
            for subscription in self.by_site.get(prefix, ()):
                if len(prefix) >= len(root_key) or not (
                    is_personal(root) or self.state(subscription).members
                ):
                    return subscription, f"it is under {prefix}, a subscription's site"
        if root.kind != "not-a-blog" and (same_root := self.by_root.get(root_key)):
            return same_root[0], f"it has the same root as a subscription ({root.rule})"
        return None

    def carrying(self, url: str) -> FoundSubscription | None:
        """The subscription whose feed has had this very post as its own."""
        if not (carriers := list(filter(None, map(self.with_feed, feeds_carrying(self.db, url))))):
            return None
        best = min(carriers, key=self.rank) if carriers[1:] else carriers[0]
        return best, "a subscribed feed carries this very post"

    def to_channel(self, channel: Channel, url: str) -> FoundSubscription | None:
        """Of a repository's releases and its commits, the one that `url` is under comes first."""
        subscriptions = self.by_channel.get(address_key(channel.url), ())
        best = max(subscriptions, key=lambda subscribed: is_under(url, self.site(subscribed)), default=None)
        return (best, f"it is part of {address_key(channel.url)}, a subscription") if best else None

    def has_channels_beside(self, channel: Channel) -> bool:
        return host_of(channel.url) in self._hosts_of_channels

    def alone_on_host(self, url: str, root: Root) -> FoundSubscription | None:
        """The weakest evidence: a visit overrules it."""
        sites = self.by_host.get(address_key(origin_of(root.url)), {})
        if root.kind != "general" or len(set(sites.values())) != 1 or self.table.is_shared(root.url):
            return None
        site, subscription = next(iter(sites.items()))
        has_folder = "/" in address_key(root.url)
        if not (has_folder and is_under(f"http://{site}", root.url)):
            # Two folders of one host are two people's, unless the subscription is to the host's own blog.
            two_folders = (has_folder or named_folder_of(url)) and "/" in site and not is_sites_own_blog(site)
            if two_folders or is_personal(root) or is_personal_folder(site):
                return None
        return subscription, "it is on the host of a subscription, and no other is"

    def rank(self, subscription: Subscription) -> tuple[bool, bool, bool]:
        """Of several feeds of one site, the blog's is a living one, and not its comments or a category."""
        url = subscription.feed_url
        return "comment" in url.lower(), self.state(subscription).gone, is_narrow(url)

    def _add(self, subscription: Subscription) -> None:
        state = self.state(subscription)
        addresses = (state.moved_to, subscription.feed_url, *subscription.former_feeds)
        feeds = [without_password(url) for url in addresses if split(url)]
        for feed in feeds:
            self.by_feed.setdefault(address_key(feed), subscription)
            root = self.table.root(feed)
            if root and root.kind in ("platform", "feed-proxy") and not state.is_merged:
                self.by_root[address_key(root.url)].append(subscription)
        self.sites[subscription] = [] if state.is_merged else self._sites(subscription, state, feeds)
        for site in self.sites[subscription]:
            self.by_site[address_key(site)].append(subscription)
            self.by_host[address_key(origin_of(site))].setdefault(address_key(site), subscription)
            if (root := self.table.root(site)) and root.kind == "platform":
                self.by_root[address_key(root.url)].append(subscription)
        for url in (*feeds, *self.sites[subscription]):
            for channel in self.table.channels(url)[:1] if self.table.has_channels(url) else ():
                self.by_channel[address_key(channel.url)].append(subscription)
                self._hosts_of_channels.add(host_of(channel.url))

    def _sites(self, subscription: Subscription, state: FeedState, feeds: list[str]) -> list[str]:
        """Its addresses, the present one first. Failing all else, the folder that its feed is in."""
        own_feeds = {address_key(feed) for feed in feeds}
        named = [state.site, state.home, subscription.site, *state.former_sites]
        named += [self.states[url].site for url in subscription.former_feeds if url in self.states]
        # A feed that was built for a preview names its author's own machine.
        drafts = {"", "localhost", "127.0.0.1", "0.0.0.0"} - set(map(host_of, feeds))
        named = [site for site in named if host_of(site) not in drafts and address_key(site) not in own_feeds]
        sites = [self.table.clean(site) for site in named]
        # A feed that names a folder knows better than a list that names only its host.
        sites[1:] = [site for site in sites[1:] if address_key(site) != host_of(sites[0])]
        sites = sites or [self._guess_site(feed) for feed in feeds]
        if state.moved_to and host_of(state.moved_to) != host_of(state.url):
            sites.append(folder_of(without_password(state.url)))
        for site in sites.copy():
            visit = self.visits.get(address_key(site)) or self.visits.get(one_link_key(site))
            if visit and visit.landed:  # the site has moved, and left its feed behind
                move = move_between(visit.url, visit.landed)
                sites.append(move.new if move else visit.landed)
        return [without_password(site) for site in sites if self._can_be_a_site(site)]

    def _guess_site(self, feed_url: str) -> str:
        channel = next(iter(self.table.channels(feed_url)), None)
        return channel.url if channel else folder_of(feed_url)

    def _can_be_a_site(self, url: str) -> bool:
        if not (root := self.table.root(url)) or root.only_redirects:
            return False
        is_everyones = self.table.is_shared(url) or self.table.has_channels(url)
        return address_key(url) != host_of(url) or not is_everyones


class Channels:
    def __init__(self, subscribed: Subscribed, visits: dict[str, Visit], table: Table) -> None:
        self._subscribed, self._visits, self._table = subscribed, visits, table

    def subscription_for(self, url: str) -> FoundSubscription | None:
        for channel, visit in self._channels_of(url):
            if found := self._subscribed.carrying(channel.url) or self._subscribed.to_channel(channel, url):
                return found
            for subscription in map(self._subscribed.with_feed, visit.advertised if visit else ()):
                if subscription:
                    return subscription, f"{channel.url} advertises a subscribed feed"
        return None

    def to_look_up(self, url: str) -> Channel | None:
        """The channel whose owner is unknown, and may be among the subscriptions."""
        for channel, visit in self._channels_of(url):
            is_known = visit and (visit.landed or visit.advertised)
            if channel.lookup and not is_known and self._subscribed.has_channels_beside(channel):
                return channel
        return None

    def _channels_of(self, url: str) -> Iterator[tuple[Channel, Visit | None]]:
        """Each with its look-up. After a video comes the channel that was named as its owner."""
        for channel in self._table.channels(url):
            yield channel, (visit := self._visits.get(one_link_key(channel.url)))
            for owner in self._table.channels(visit.landed) if visit else ():
                yield owner, self._visits.get(one_link_key(owner.url))

"""Subscriptions on sites that are no blogs: a repository, a subreddit, a video channel."""

from collections.abc import Iterator

from blogmap.answer.matching.subscribed import FoundSubscription, Subscribed
from blogmap.blogs.table import Channel, Table
from blogmap.items.observations import Visit
from blogmap.store.visits import one_link_key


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

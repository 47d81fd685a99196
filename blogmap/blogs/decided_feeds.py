"""What the user has said of a subscription's very feed. Nothing else may take it out of their reader."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from blogmap.blogs.subscription_lists import Subscription
from blogmap.config import Correction, Url
from blogmap.urls import address_key, with_password_of, without_password


class DecidedFeeds:
    def __init__(
        self, corrections: Mapping[Url, Correction], listed: list[Subscription], once_listed: Collection[str]
    ) -> None:
        self._listed, self._once_listed = listed, once_listed
        self._lines = defaultdict[str, dict[Url, Correction]](dict)
        for url, said in corrections.items():
            if said.drop or said.feed or said.keep:
                self._lines[address_key(url)][url] = said
        self._spellings = set(map(without_password, [*once_listed, *(each.feed_url for each in listed)]))

    def lines_about(self, feed_url: str) -> dict[Url, Correction]:
        """Any spelling names a feed, except that of its twin: a list may have had both http:// and https://."""
        lines = self._lines.get(address_key(feed_url), {}) if self._lines else {}
        own = without_password(feed_url)
        return {url: said for url, said in lines.items() if url == own or url not in self._spellings}

    def is_dropped(self, feed_url: str) -> bool:
        return any(said.drop for said in self.lines_about(feed_url).values())

    def is_kept(self, feed_url: str) -> bool:
        return any(said.keep for said in self.lines_about(feed_url).values())

    def with_replacements(self) -> list[Subscription]:
        """The list, with each accepted feed in its predecessor's place."""
        if not self._lines:
            return self._listed
        listed = {subscription.feed_url: subscription for subscription in self._listed}
        spelt = {without_password(url).rstrip("/"): url for url in listed}  # as people would type each
        by_feed, before = defaultdict[str, list[Subscription]](list), defaultdict[str, list[str]](list)
        for url in dict.fromkeys([*listed, *self._once_listed]):
            if (new := self._present_feed(url)) != url:
                new = new if new in listed else spelt.get(new.rstrip("/"), new)
            if new != url:
                before[new].append(url)
            if url in listed:
                by_feed[new].append(listed[url])
        return [
            replace(listed.get(url, group[0]), feed_url=url, listed_as=group, former_feeds=before[url])
            if url in before
            else group[0]
            for url, group in by_feed.items()
        ]

    def _present_feed(self, url: str) -> str:
        """A feed may be replaced more than once. A dropped one is not replaced, and replaces none."""
        seen = [url]
        while not self.is_dropped(url):
            given = next((said.feed for said in self.lines_about(url).values() if said.feed), None)
            if not given or self.is_dropped(given):
                break
            new = given if given != without_password(given) else with_password_of(url, given)
            if new in seen:
                break
            seen.append(url := new)
        return url

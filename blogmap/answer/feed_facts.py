"""What the stored entries tell of each feed: how it is doing, and what kind of blog it is."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from blogmap.answer.matching.matcher import Matcher
from blogmap.feeds.activity import LATEST_ENTRIES, Activity, Headline, headline_of, posts_a_day
from blogmap.items.parsed_feeds import Feed
from blogmap.kinds.clues import Clue, Judgement, weigh
from blogmap.kinds.from_feed import feed_clues, posts_folder
from blogmap.kinds.from_site import site_clues
from blogmap.store.caches.measures import measured, newest_dates, newest_entries
from blogmap.store.polls import held_key

ENTRIES_READ = 25  # the newest: enough to show a habit, and few enough to follow a change of one


class FeedFacts:
    def __init__(self, matcher: Matcher, to_judge: Iterable[str]) -> None:
        """Reading the entries' text takes time, so it is done at once only for the feeds `to_judge`."""
        self._db, states = matcher.db, matcher.states
        self._keys = {
            url: held_key(url) if state.new_owner and matcher.accepts_new_owner(url) else url
            for url, state in states.items()
        }
        self._states = {key: states[url] for url, key in self._keys.items()}
        self._clues: dict[str, Any] = {}
        self._judge(to_judge)

    def activity(self, feed_url: str) -> Activity:
        latest, rate = self._activities.get(self._keys.get(feed_url, ""), ([], 0))
        return Activity([Headline(*headline) for headline in latest], rate)

    def kind(
        self, feed_url: str, root: str, marks: Collection[str] = (), cited: Iterable[str] = ()
    ) -> Judgement:
        if self._keys.get(feed_url) not in self._clues:
            self._judge([feed_url])
        clues, folder = self._clues.get(self._keys.get(feed_url, ""), ([], ""))
        return weigh([*map(Clue._make, clues), *site_clues(root, marks, cited, folder)])

    @cached_property
    def _activities(self) -> dict[str, Any]:
        return measured(self._db, "activity", dict.fromkeys(self._states, ""), self._measure_activity)

    def _judge(self, urls: Iterable[str]) -> None:
        states = {key: self._states[key] for url in urls if (key := self._keys.get(url))}
        inputs = {key: repr((state.title, state.description, state.authors)) for key, state in states.items()}
        self._clues |= measured(self._db, "clues", inputs, self._find_clues)

    def _measure_activity(self, key: str) -> Any:
        latest = [
            headline_of(kept.entry, kept.date) for kept in newest_entries(self._db, key, LATEST_ENTRIES)
        ]
        return latest, posts_a_day(newest_dates(self._db, key, ENTRIES_READ))

    def _find_clues(self, key: str) -> Any:
        state, entries = self._states[key], newest_entries(self._db, key, ENTRIES_READ)
        feed = Feed(
            state.title,
            entries=[kept.entry for kept in entries],
            authors=state.authors,
            description=state.description,
        )
        return feed_clues(feed, self.activity(state.url)), posts_folder(feed)

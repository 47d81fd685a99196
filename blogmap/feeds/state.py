"""What the polls of one feed add up to, and when it is next due."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from blogmap.dates import DAY, HOUR
from blogmap.feeds.atom import GENERATOR
from blogmap.items.observations import Poll, ReaderAsked
from blogmap.items.parsed_feeds import Feed
from blogmap.replies.waits import LONGEST_RETRY_AFTER, back_off
from blogmap.text import shortened
from blogmap.urls import address, host_of
from blogmap.urls.sites import looks_public

USUAL_WAIT = 50 * 60  # under an hour, so that an hourly job always finds a feed due
LONGEST_WAIT = 7 * DAY  # whatever max-age or ttl say
POLLS_PER_TURNOVER = 4  # so that a burst of posts does not push any out unseen
FEWEST_TO_TURN_OVER = 3  # entries; a feed with fewer is not full yet
GONE_AFTER, GONE_AFTER_POLLS = 28 * DAY, 4
DORMANT_AFTER = 2 * 365 * DAY
LAPSE_OF_A_DOMAIN = 75 * DAY  # from its expiry until another can register it
RECHECK_AFTER = 30 * DAY  # a 410, the address that a 301 left, or the kind of a blog that is not polled
TRUST_304_FOR = 14 * DAY  # some servers say "not modified" for ever; a plain request finds them out
DESCRIPTION_LENGTH, MOST_AUTHORS = 300, 5  # that are kept

_ANY_BLOGS_WORDS = {"blog", "weblog", "feed", "rss", "atom", "posts", "the", "of", "and", "on", "com", "www"}


@dataclass(slots=True)
class FeedState:
    url: str
    # What it holds.
    title: str = ""
    site: str = ""
    description: str = ""
    language: str = ""
    authors: list[str] = field(default_factory=list)  # of the whole feed
    blogroll: str = ""
    former_sites: list[str] = field(default_factory=list)
    home: str = ""
    members: dict[str, str] = field(default_factory=dict)  # a post for each folder that it republishes from
    newest: float = 0
    turnover: float = 0  # seconds in which new entries replace all that it shows; 0 if none do
    has_entries: bool = False
    is_merged: bool = False  # blogmap wrote it, from other feeds
    kept_for: str = ""  # no feed, but entries that one merged feed had before this store: see carried_over.py
    # Whose it is, and where.
    new_owner: str = ""  # what it calls itself, if it has changed hands
    lapsed: bool = False  # it has been away, and has not shown since that it is itself
    only_renamed: bool = False  # the entries that were held as a new owner's are its own
    moved_to: str = ""
    move_seen: float = 0  # when `url` last led there
    # When to ask.
    etag: str = ""
    modified: str = ""
    read_whole: float = 0  # when it last sent a body
    is_stuck: bool = False  # it has had a new entry under these very validators
    ttl: float = 0
    first_polled: float = 0
    polled: float = 0
    answered: float = 0
    due: float = 0
    not_before: float = 0  # by Retry-After, which even force=yes respects
    # How the last polls went.
    status: int = 0
    failure: str = ""
    obstacle: str = ""
    failures: int = 0  # in a row
    failing_since: float = 0
    missing_since: float = 0
    missing_polls: int = 0
    gone: bool = False
    feeds_the_reader: bool = False  # the user's reader has had an entry since it went missing here
    reader_asked: float = 0

    @property
    def address(self) -> str:
        return self.moved_to or self.url

    def is_due(self, now: float, *, force: bool) -> bool:
        clock_was_wrong = now < self.polled - HOUR or now < self.not_before - LONGEST_RETRY_AFTER - HOUR
        return clock_was_wrong or (now >= self.not_before and (force or now >= self.due))

    def conditions(self, now: float) -> dict[str, str]:
        """The headers that make a request conditional, unless it is to be a plain one."""
        if self.is_stuck or abs(now - (self.read_whole or now)) > TRUST_304_FOR:
            return {}
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {name: value for name, value in headers.items() if value}

    def note_validators(self, poll: Poll, *, has_new_entries: bool) -> None:
        """Of a poll that has a body."""
        are_the_same = bool(self.etag or self.modified) and (self.etag, self.modified) == (
            poll.etag,
            poll.modified,
        )
        self.is_stuck = are_the_same and (self.is_stuck or has_new_entries)

    @property
    def seems_lost(self) -> bool:
        """It is absent, or a page stands in its place, as when its blog has a new engine and a new feed."""
        return bool(self.missing_polls or (self.failure and self.status == 200 and not self.obstacle))

    def is_dormant(self, now: float) -> bool:
        return 0 < self.newest < now - DORMANT_AFTER

    def has_lapsed(self, now: float) -> bool:
        """Whether its domain may have passed to another since it was last known to be itself."""
        unwatched = bool(self.answered) and now - self.answered > LAPSE_OF_A_DOMAIN
        return self.lapsed or unwatched or bool(self.missing_polls) or self.failures > 1

    def is_another_site(self, feed: Feed) -> bool:
        """A blog may move, or take a new name. A new owner does both, or either after a lapse."""
        old_words, new_words = name_words(self.title), name_words(feed.title)
        other_host = bool(self.site and feed.site and host_of(self.site) != host_of(feed.site))
        other_name = bool(old_words and new_words and not old_words & new_words)
        return (other_host or other_name) if self.lapsed else (other_host and not old_words & new_words)

    def note_failure(self, poll: Poll) -> None:
        self.status, self.failure, self.obstacle = poll.status, poll.failure, poll.obstacle
        self.failures += 1
        self.failing_since = min(self.failing_since or poll.at, poll.at)
        self.missing_since = min(self.missing_since or poll.at, poll.at) if poll.absent else 0
        self.missing_polls = self.missing_polls + 1 if poll.absent else 0
        lasting = self.missing_polls >= GONE_AFTER_POLLS and poll.at - self.missing_since >= GONE_AFTER
        # A name that only the reader's own network knows has never been here to go.
        is_beyond_reach = not (self.answered or poll.status or looks_public(host_of(self.url)))
        self.gone = (poll.status == 410 or lasting) and not (is_beyond_reach or self.feeds_the_reader)
        wait = back_off(poll.at - self.failing_since, LONGEST_WAIT if self.gone else DAY)
        self._note_poll(poll, RECHECK_AFTER if poll.status == 410 else min(wait, self._longest_wait()))

    def is_for_the_reader_to_say(self, now: float) -> bool:
        """Whether to ask the reader about a missing feed: daily, and weekly once that has lasted."""
        wait = LONGEST_WAIT if now - self.missing_since > GONE_AFTER + LONGEST_WAIT else DAY
        return not self.feeds_the_reader and abs(now - self.reader_asked) >= wait

    def note_readers_word(self, asked: ReaderAsked) -> None:
        self.reader_asked = asked.at
        self.feeds_the_reader = 0 < self.missing_since < asked.last_entry <= asked.at + HOUR
        self.gone &= not self.feeds_the_reader

    def note_answer(self, poll: Poll) -> None:
        self.feeds_the_reader = False
        self.status, self.failure, self.obstacle, self.gone = poll.status, "", "", False
        self.failures = self.missing_polls = self.missing_since = self.failing_since = 0
        self.answered, self.read_whole = poll.at, poll.at if poll.feed else self.read_whole or poll.at
        if poll.feed:
            self.etag, self.modified, self.ttl = poll.etag, poll.modified, poll.feed.ttl
        else:
            self.etag, self.modified = poll.etag or self.etag, poll.modified or self.modified
        if poll.moved_to and not self.new_owner:
            self.moved_to, self.move_seen = "" if poll.moved_to == self.url else poll.moved_to, poll.at
        self._note_poll(poll, max(USUAL_WAIT, min(max(poll.fresh_for, self.ttl), self._longest_wait())))

    def _note_poll(self, poll: Poll, wait: float) -> None:
        self.first_polled, self.polled = min(self.first_polled or poll.at, poll.at), poll.at
        self.due, self.not_before = poll.at + wait, poll.retry_after and poll.at + poll.retry_after

    def _longest_wait(self) -> float:
        if self.gone or not self.turnover:
            return LONGEST_WAIT
        return min(self.turnover / POLLS_PER_TURNOVER, LONGEST_WAIT)

    def note_contents(self, poll: Poll, feed: Feed) -> None:
        if self.site and feed.site and address(self.site) != address(feed.site):
            self.former_sites = list(dict.fromkeys([*self.former_sites, self.site]))[-5:]
        self.title, self.site, self.home = (
            feed.title or self.title,
            feed.site or self.site,
            poll.home,
        )
        self.description = shortened(feed.description, DESCRIPTION_LENGTH)
        self.authors, self.language = feed.authors[:MOST_AUTHORS], feed.language
        # Up to its first digit or its last slash, an address is the same for most of a blog's posts.
        self.members |= {re.sub(r"/\d.*|/[^/]*$", "", address(link)): link for link in poll.members}
        if feed.generator == GENERATOR and not feed.site:
            self.is_merged, self.members, self.home = True, {}, ""
        self.turnover, self.blogroll = _turnover(feed), feed.blogroll
        dates = [entry.published or entry.updated or 0 for entry in feed.entries]
        self.newest = max((date for date in [self.newest, *dates] if date <= poll.at + DAY), default=0)
        self.has_entries |= bool(feed.entries)


def name_words(title: str) -> set[str]:
    """Those that tell one blog's title from another's."""
    return set(re.findall(r"\w\w+", title.lower())) - _ANY_BLOGS_WORDS


def _turnover(feed: Feed) -> float:
    """By the usual gap between its entries, so that an old pinned one does not count. Undated, a day."""
    if len(feed.entries) < FEWEST_TO_TURN_OVER:
        return 0
    dates = sorted({date for entry in feed.entries if (date := entry.published or entry.updated)})
    gaps = [later - earlier for earlier, later in pairwise(dates)]
    return median(gaps) * len(gaps) if gaps else DAY

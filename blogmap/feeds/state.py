"""What the polls of one feed add up to, and when it is next due."""

import re
from dataclasses import dataclass, field

from blogmap.dates import DAY, HOUR
from blogmap.items.feeds import Feed
from blogmap.items.observations import Poll
from blogmap.urls import address, host_of

USUAL_WAIT = 50 * 60  # under an hour, so that an hourly job always finds a feed due
LONGEST_WAIT = 7 * DAY  # whatever max-age or ttl say: a feed that is left too long drops entries unseen
GONE_AFTER, GONE_AFTER_POLLS = 28 * DAY, 4
DORMANT_AFTER = 2 * 365 * DAY
_ANY_BLOGS_WORDS = {"blog", "weblog", "feed", "rss", "atom", "posts", "the", "of", "and", "on", "com", "www"}


@dataclass(slots=True)
class FeedState:
    url: str
    title: str = ""
    site: str = ""
    former_sites: list[str] = field(default_factory=list)
    home: str = ""
    members: dict[str, str] = field(default_factory=dict)  # a post for each folder that it republishes from
    newest: float = 0
    has_entries: bool = False
    new_owner: str = ""  # what it calls itself, if it has changed hands
    moved_to: str = ""
    etag: str = ""
    modified: str = ""
    ttl: float = 0
    due: float = 0
    not_before: float = 0  # by Retry-After, which even force=yes respects
    status: int = 0
    failure: str = ""
    failures: int = 0  # in a row
    missing_since: float = 0
    missing_polls: int = 0
    gone: bool = False

    @property
    def address(self) -> str:
        return self.moved_to or self.url

    def is_due(self, now: float, *, force: bool) -> bool:
        return now >= self.not_before and (force or (now >= self.due and self.status != 410))

    def is_dormant(self, now: float) -> bool:
        return 0 < self.newest < now - DORMANT_AFTER

    def is_another_site(self, feed: Feed) -> bool:
        """A lapsed domain keeps its host, so a title with no word in common counts too."""
        old_words, new_words = (
            set(re.findall(r"\w\w+", title.lower())) - _ANY_BLOGS_WORDS for title in (self.title, feed.title)
        )
        other_host = self.site and feed.site and host_of(self.site) != host_of(feed.site)
        return bool(other_host or (old_words and new_words and not old_words & new_words))

    def note_failure(self, poll: Poll) -> None:
        self.status, self.failure, self.failures = poll.status, poll.failure, self.failures + 1
        self.missing_since = (self.missing_since or poll.at) if poll.missing else 0
        self.missing_polls = self.missing_polls + 1 if poll.missing else 0
        lasting = self.missing_polls >= GONE_AFTER_POLLS and poll.at - self.missing_since >= GONE_AFTER
        self.gone = poll.status == 410 or lasting
        back_off = min(HOUR * (2 ** min(self.failures - 1, 10) - 1), LONGEST_WAIT if self.gone else DAY)
        self.due = poll.at + back_off
        self.not_before = poll.at + poll.retry_after

    def note_answer(self, poll: Poll) -> None:
        self.status, self.failure, self.gone = poll.status, "", False
        self.failures = self.missing_polls = self.missing_since = 0
        if poll.feed:
            self.etag, self.modified, self.ttl = poll.etag, poll.modified, poll.feed.ttl
        else:
            self.etag, self.modified = poll.etag or self.etag, poll.modified or self.modified
        if not self.new_owner:
            self.moved_to = poll.moved_to or self.moved_to
        self.due = poll.at + min(max(USUAL_WAIT, poll.fresh_for, self.ttl), LONGEST_WAIT)

    def note_contents(self, poll: Poll, feed: Feed) -> None:
        if self.site and feed.site and address(self.site) != address(feed.site):
            self.former_sites = list(dict.fromkeys([*self.former_sites, self.site]))[-5:]
        self.title, self.site, self.home = (
            feed.title or self.title,
            feed.site or self.site,
            poll.home,
        )
        # Up to its first digit or its last slash, an address is the same for most of a blog's posts.
        self.members |= {re.sub(r"/\d.*|/[^/]*$", "", address(link)): link for link in poll.members}
        dates = [entry.published or entry.updated or 0 for entry in feed.entries]
        self.newest = max([self.newest, *(date for date in dates if date <= poll.at + DAY)])
        self.has_entries |= bool(feed.entries)

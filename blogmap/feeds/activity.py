"""How often a feed posts, and what it posted last."""

from dataclasses import dataclass, field
from typing import NamedTuple

from blogmap.dates import DAY, iso_day
from blogmap.feeds.field_values import as_text
from blogmap.items.parsed_feeds import Entry
from blogmap.text import shortened

LATEST_ENTRIES, TITLE_LENGTH = 3, 120
FEWEST_FOR_A_RATE = 3  # entries
SHORTEST_SPAN = 600  # seconds; entries that are all closer than this were dated by one build or one poll
OLDEST_SHARE = 0.2  # of the entries, left out of the rate because an old one may be pinned
NEARLY_ONE = 0.9  # posts in a period, so that a weekly blog which is a little late is still weekly


class Headline(NamedTuple):
    title: str
    url: str
    day: str  # empty if the entry has no date


@dataclass(slots=True)
class Activity:
    latest: list[Headline] = field(default_factory=list)  # newest first
    posts_a_day: float = 0  # while it was last active; 0 if that is not known

    @property
    def last_posted(self) -> str:
        return self.latest[0].day if self.latest else ""

    @property
    def how_often(self) -> str:
        """Such as "2 posts a week"; empty if that is not known."""
        if not self.posts_a_day:
            return ""
        for period, days in (("day", 1), ("week", 7), ("month", 30), ("year", 365)):
            if (posts := self.posts_a_day * days) >= NEARLY_ONE:
                return f"{round(posts):,} post{'s' * (round(posts) > 1)} a {period}"
        return "less than 1 post a year"


def headline_of(entry: Entry, date: int) -> Headline:
    title = entry.title or as_text((entry.summary or entry.content)[: 20 * TITLE_LENGTH])
    day = iso_day(date) if entry.published or entry.updated else ""
    return Headline(shortened(title, TITLE_LENGTH), entry.link, day)


def posts_a_day(dates: list[int]) -> float:
    """`dates` come newest first."""
    if len(dates) < FEWEST_FOR_A_RATE:
        return 0
    start = dates[-1 - int(OLDEST_SHARE * len(dates))]
    span = dates[0] - start
    return sum(date > start for date in dates) * DAY / span if span >= SHORTEST_SPAN else 0

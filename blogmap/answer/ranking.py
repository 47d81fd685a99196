"""How much each blog is worth following."""

from collections.abc import Iterable
from contextlib import suppress

from blogmap.answer.model import Blog
from blogmap.dates import DAY, iso_day, start_of
from blogmap.feeds.state import DORMANT_AFTER
from blogmap.items.posts import Post

HALF_LIFE = 4 * 365  # days after which a citation is worth half
LEAST_WORTH = 0.1  # however old, so that a blog cited for years still beats one cited once
UNDATED_WORTH = 0.5
DORMANT_SHARE = 0.2  # of its score, for a blog that has stopped or whose feed has
QUIET_SHARE = 0.6  # and for one that has been silent for a year
QUIET_AFTER = 365  # days
STOPPED_AFTER = 3 * 365  # days of the user's posts without a citation
FEWEST_TO_STOP = 2  # citing posts; a blog that was cited once was never a habit


def rank(blogs: Iterable[Blog], posts: list[Post], now: float) -> None:
    today, worth = _day_number(iso_day(now)), worth_of_posts(posts, now)
    days, newest = _days_and_newest(posts, now)
    for blog in blogs:
        citing = sorted({citation.post.url for citation in blog.citations})
        blog.score = sum(worth.get(url, UNDATED_WORTH) for url in citing) * _liveliness(blog, today)
        last_cited = max((days.get(url, newest) for url in citing), default=newest)
        blog.no_longer_cited = len(citing) >= FEWEST_TO_STOP and newest - last_cited > STOPPED_AFTER


def worth_of_posts(posts: list[Post], now: float) -> dict[str, float]:
    """What a citation in each is worth, by its url.

    Ages are counted back from the user's newest post, so a long break changes nothing.
    """
    days, newest = _days_and_newest(posts, now)
    dated = {url: max(LEAST_WORTH, 0.5 ** (max(0, newest - day) / HALF_LIFE)) for url, day in days.items()}
    return {post.url: UNDATED_WORTH for post in posts} | dated


def _days_and_newest(posts: list[Post], now: float) -> tuple[dict[str, int], int]:
    today = _day_number(iso_day(now))
    days = {post.url: day for post in posts if (day := _day_number(post.published))}
    return days, max((day for day in days.values() if day <= today), default=today)


def _liveliness(blog: Blog, today: int) -> float:
    """Someone who has moved is as lively as their new home."""
    if blog.now_at:
        last_posted = _day_number(blog.now_at.blog.last_posted)
    elif blog.dormant or blog.has_lapsed:
        return DORMANT_SHARE
    else:
        last_posted = _day_number(blog.activity.last_posted)
    if last_posted and today - last_posted > DORMANT_AFTER / DAY:
        return DORMANT_SHARE
    return QUIET_SHARE if last_posted and today - last_posted > QUIET_AFTER else 1


def _day_number(moment: str) -> int:
    """0 for no date. A year or a month alone stands for its first day."""
    with suppress(ValueError):
        return start_of(moment).toordinal()
    return 0

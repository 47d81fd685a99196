"""When a blog is visited again."""

from blogmap.blogs.feed_choice import is_of_a_tag
from blogmap.dates import DAY, HOUR, iso_day
from blogmap.feeds.state import FeedState
from blogmap.items.observations import Visit
from blogmap.replies.waits import back_off

MONTH = 30 * DAY  # between looks at a blog with no feed, which may get one
RECHECK_A_MOVE_AFTER = 6 * MONTH  # a 301 may be a mistake, but seldom is
LONGEST_BACK_OFF = 3 * MONTH  # so an old blog's thousands of dead links cost a few requests a day


def set_next_visit(visit: Visit, before: Visit | None, *, is_unsure: bool) -> None:
    """A first failure is asked again on the very next run, unless the site itself named a time."""
    if visit.failure or is_unsure:
        visit.failing_since = min((before and before.failing_since) or visit.at, visit.at)
        visit.due = max(visit.due, visit.at + back_off(visit.at - visit.failing_since, LONGEST_BACK_OFF))
    else:
        visit.due = visit.at + (RECHECK_A_MOVE_AFTER if visit.landed else MONTH)


def is_time(visit: Visit, now: float) -> bool:
    """A visit that lies in the future was made under a wrong clock."""
    return visit.due <= now or visit.at > now + HOUR


def is_due(visit: Visit, state: FeedState | None, cited_on: str, now: float) -> bool:
    """`state` is that of the feed that it found. From then on the polls tell how the blog is doing."""
    is_lost = bool(state and (state.gone or state.seems_lost))
    is_in_doubt = visit.failing_since or is_lost or is_of_a_tag(visit.feed_url, visit.root)
    if (visit.landed or visit.post_survives) and not is_in_doubt:
        return False
    return is_time(visit, now) or cited_on > iso_day(visit.at)

"""How a subscription or a cited blog is doing."""

from blogmap.answer.model import Health
from blogmap.dates import iso_day
from blogmap.feeds.state import GONE_AFTER, FeedState
from blogmap.items.observations import Visit
from blogmap.replies.verdicts import Obstacle
from blogmap.text import counted
from blogmap.urls import without_password


def health_of(state: FeedState | None, now: float, *, accepted: bool) -> tuple[Health, str]:
    if not state:
        return "unpolled", "it has not been polled yet"
    if state.gone:
        lasting = f", on every poll since {iso_day(state.missing_since)}" if state.status != 410 else ""
        return "gone", state.failure + lasting
    if state.new_owner and not accepted:
        return "changed hands", f"it is now {state.new_owner}, and no entry was carried over"
    if state.failure and state.feeds_the_reader:
        return "blocked", f"{state.failure}, but your feed reader gets it"
    if state.failure:
        health: Health = "blocked" if state.obstacle == Obstacle.BLOCKED else "failing"
        return health, f"{state.failure} ({counted(state.failures, 'poll')} in a row)"
    if state.moved_to:
        return "moved", f"it has moved to {without_password(state.moved_to)}"
    if state.is_dormant(now) and not state.new_owner:
        return "dormant", f"it has had no new entry since {iso_day(state.newest)}"
    return "ok", ""


def health_of_site(visit: Visit) -> tuple[Health, str]:
    """Of one that could not be reached."""
    return "gone" if visit.at - visit.failing_since >= GONE_AFTER else "failing", visit.failure

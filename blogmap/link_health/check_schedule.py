"""What a new judgement makes of a link's record, and when the link is looked at again."""

from dataclasses import replace

from blogmap.dates import DAY
from blogmap.items.link_checks import SECOND_LOOK, CaptureSearch, LinkCheck
from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.verdict import DEAD, OK, UNSURE, Judgement
from blogmap.replies.waits import back_off

ALIVE_FOR = 90 * DAY
LONGEST_DEAD = 180 * DAY
LONGEST_UNSURE = 30 * DAY
NO_CAPTURE_FOR = 90 * DAY  # the archive takes in old crawls, and lifts exclusions


def next_check(url: str, judgement: Judgement, last: LinkCheck | None, now: float) -> LinkCheck:
    check = LinkCheck(url, now, judgement.state, judgement.reason, judgement.moved_to)
    last = last or LinkCheck(url, now, UNSURE)
    if judgement.doubt:  # this stands only until the archive has been asked
        state, reason = (OK, "") if judgement.state == OK else (UNSURE, judgement.doubt)
        return replace(last, at=now, state=state, reason=reason, moved_to="", due=now)
    if check.state == UNSURE:
        check.last_alive, check.dead_since = last.last_alive, last.dead_since
        check.unsure_since = last.unsure_since or now
        check.due = now + max(judgement.page.wait, back_off(now - check.unsure_since, LONGEST_UNSURE))
    elif check.state == DEAD:
        check.last_alive, check.dead_since = last.last_alive, last.dead_since or now
        check.due = now + min(max(now - check.dead_since, SECOND_LOOK), LONGEST_DEAD)
        if check.last_alive and not check.has_held:
            check.state, check.reason = UNSURE, f"{check.reason}, but it was alive at the last check"
    else:
        check.last_alive = now
        check.due = now + ALIVE_FOR
    return check


def days_to_search(cited: CitedPage, search: CaptureSearch | None, now: float) -> set[str]:
    """The days of those citations of a dead page for which the archive is to be asked."""
    if not search:
        return cited.days
    is_fresh = now < search.at + NO_CAPTURE_FOR
    return cited.days - {day for day, capture in search.captures.items() if capture or is_fresh}

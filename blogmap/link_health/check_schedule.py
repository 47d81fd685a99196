"""What a new judgement makes of a link's record, and when the link is looked at again."""

from dataclasses import replace

from blogmap.dates import DAY
from blogmap.items.link_checks import SECOND_LOOK, CaptureSearch, LinkCheck
from blogmap.link_health.captures import LASTING
from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.moved_pages import new_address
from blogmap.link_health.verdict import DEAD, MOVED, OK, UNSURE, Judgement
from blogmap.replies.waits import back_off

ALIVE_FOR = 90 * DAY
LONGEST_DEAD = 180 * DAY
LONGEST_UNSURE = 30 * DAY
NO_CAPTURE_FOR = 90 * DAY  # the archive takes in old crawls, and lifts exclusions


def next_check(
    url: str, judgement: Judgement, last: LinkCheck | None, now: float, last_seen: float = 0
) -> LinkCheck:
    """`last_seen` is when the archive last got the page."""
    check = LinkCheck(url, now, judgement.state, judgement.reason)
    last = last or LinkCheck(url, now, UNSURE)
    check.last_alive, check.dead_since = last.last_alive, last.dead_since
    if check.state in (OK, MOVED):
        check.moved_to = new_address(url, judgement.page.moved_to) if check.state == MOVED else ""
        check.is_confirmed = judgement.is_same_page
        if judgement.doubt:  # it may yet prove to be a stand-in, so it has not been seen alive
            return replace(check, due=now + ALIVE_FOR, unsure_since=last.unsure_since)
        return replace(check, due=now + ALIVE_FOR, last_alive=now, dead_since=0)
    if check.state == UNSURE:
        check.unsure_since = last.unsure_since or now
        check.due = now + max(judgement.page.wait, back_off(now - check.unsure_since, LONGEST_UNSURE))
        return check
    check.dead_since = last.dead_since or now
    check.due = now + min(max(now - check.dead_since, SECOND_LOOK), LONGEST_DEAD)
    if last_seen > min(check.dead_since, now - LASTING):  # the site may turn only us away
        check.state, check.reason = UNSURE, f"{check.reason}, but the Wayback Machine has lately got the page"
    elif check.last_alive and not check.has_held:
        check.state, check.reason = UNSURE, f"{check.reason}, but it was alive at the last check"
    check.is_confirmed = check.state == DEAD and check.has_held
    return check


def is_due(check: LinkCheck | None, now: float) -> bool:
    return not check or not check.at <= now < check.due  # the clock may have been set back


def days_to_search(cited: CitedPage, search: CaptureSearch | None, now: float) -> set[str]:
    """The days of those citations of a dead page for which the archive is to be asked."""
    if not search:
        return cited.days
    is_fresh = now < search.at + NO_CAPTURE_FOR
    return cited.days - {day for day, capture in search.captures.items() if capture or is_fresh}


def may_search_again(search: CaptureSearch | None, now: float) -> bool:
    """The longer the archive has failed for an address, the less often it is asked about it."""
    if not (search and search.failed_at):
        return True
    return not 0 <= now - search.failed_at < back_off(search.failed_at - search.failing_since, LONGEST_UNSURE)

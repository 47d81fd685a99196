from blogmap.dates import DAY
from blogmap.items.link_checks import CaptureSearch
from blogmap.link_health.check_schedule import days_to_search, may_search_again, next_check
from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.verdict import DEAD, OK, UNSURE, Judgement
from tests.link_health.pages import landing

URL, START = "http://site.example/", 20_000 * DAY


def days_between_checks(state, checks):
    """With a run each day."""
    check, day, gaps = None, 0, []
    for _ in range(checks):
        check = next_check(URL, Judgement(state, "", landing(URL)), check, START + day * DAY)
        gaps.append(next(gap for gap in range(1, 999) if START + (day + gap) * DAY >= check.due))
        day += gaps[-1]
    return gaps


def test_every_link_is_looked_at_again_and_ever_less_often_while_it_fails():
    assert days_between_checks(OK, 2) == [90, 90]
    assert days_between_checks(DEAD, 11) == [1, 1, 2, 4, 8, 16, 32, 64, 128, 180, 180]
    assert days_between_checks(UNSURE, 8) == [1, 1, 2, 4, 8, 16, 30, 30]


def test_the_archive_is_asked_about_a_new_citation_at_once_and_about_a_lack_in_time():
    cited = CitedPage(URL, days={"2001-01-01", "2002-02-02", "2003-03-03"})
    search = CaptureSearch(URL, START, {"2001-01-01": "a capture", "2002-02-02": ""})
    assert days_to_search(cited, search, START + DAY) == {"2003-03-03"}
    assert days_to_search(cited, search, START + 91 * DAY) == {"2002-02-02", "2003-03-03"}


def test_a_page_is_not_dead_while_the_archive_may_still_get_it():
    def state(last_seen, days_dead):
        dead = Judgement(DEAD, "", landing(URL))
        first = next_check(URL, dead, None, START)
        return next_check(URL, dead, first, START + days_dead * DAY, START + last_seen * DAY).state

    assert [state(-40, 1), state(-20, 1), state(-20, 16), state(1, 90)] == [DEAD, UNSURE, DEAD, UNSURE]


def test_an_address_for_which_the_archive_keeps_failing_is_asked_ever_less_often():
    assert may_search_again(CaptureSearch(URL, 0, failing_since=START, failed_at=START), START + 1)
    failing = CaptureSearch(URL, 0, failing_since=START - 8 * DAY, failed_at=START)
    assert [may_search_again(failing, START + days * DAY) for days in (7, 8)] == [False, True]

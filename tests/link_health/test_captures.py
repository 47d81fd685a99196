import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.link_health.captures import LASTING, MOST_READ, CaptureHistory
from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.verdict import DEAD, MOVED, OK, UNSURE, Judgement
from blogmap.link_health.wayback import Capture
from tests.link_health.pages import MENU, article, landing

URL, DAY = "http://site.example/grafting-pears", date(2015, 6, 1)
TODAY = (datetime.now(UTC).date() - DAY).days
PEARS, CASINO, MISSING = (
    article("Orchard notes"),
    article("Casino bonus"),
    f"{MENU}<h1>Sorry</h1>No such page",
)
NOTICE = "<h1>Closed</h1>Please come back later"


def history(pages, read=None, is_front=False):
    """`pages` is by days after the citation. None is an absence."""
    noon = datetime(DAY.year, DAY.month, DAY.day, 12, tzinfo=UTC)
    captures = [
        Capture(str(age), (noon + timedelta(age)).timestamp(), URL, pages[age] is None)
        for age in sorted(pages)
    ]

    async def read_capture(capture):
        (read if read is not None else []).append(capture)
        return landing(URL, pages[int(capture.timestamp)])

    return CaptureHistory(CitedPage(URL, is_front=is_front, days={f"{DAY}"}), captures, read_capture)


def nearest(pages, day=f"{DAY}", read=None):
    capture = asyncio.run(history(pages, read).nearest_good(day, Judgement(DEAD, "", landing(URL, MISSING))))
    return capture and int(capture.timestamp)


@pytest.mark.parametrize(
    ("pages", "chosen"),
    [
        ({-90: PEARS, 30: PEARS, 400: PEARS}, 30),
        ({-90: PEARS, 30: PEARS.replace("Orchard notes", "A new theme")}, 30),
        ({-90: PEARS, 30: CASINO}, -90),
        ({-900: PEARS, -5: MISSING, 5: None, 9: "This domain is for sale"}, -900),
        ({-5: "<h1>Coming soon</h1>", 30: article("Grafting pears")}, 30),
        ({5: NOTICE, 9: '<script>location.href="/ads"</script>', 30: PEARS}, 30),
        ({5: MISSING, 30: None}, None),
        ({}, None),
    ],
)
def test_the_nearest_good_capture_is_chosen(pages, chosen):
    assert nearest(pages) == chosen


def test_an_undated_post_gets_the_first_good_capture():
    assert nearest({-90: PEARS, 30: PEARS}, day="") == -90


@pytest.mark.parametrize(
    ("state", "is_front", "pages", "settled"),
    [
        (UNSURE, False, {-90: PEARS, 900: NOTICE}, DEAD),
        (UNSURE, False, {-90: PEARS, 900: None}, DEAD),
        (UNSURE, False, {-90: PEARS, TODAY - 3: NOTICE}, UNSURE),  # it has only just begun
        (UNSURE, False, {-90: PEARS, 900: NOTICE, TODAY - 3: PEARS}, UNSURE),  # the archive is let in
        (UNSURE, False, {}, UNSURE),
        (UNSURE, True, {-90: NOTICE}, OK),
        (UNSURE, True, {900: NOTICE}, UNSURE),
        (UNSURE, True, {-90: PEARS, 900: NOTICE}, DEAD),
        (OK, False, {900: NOTICE}, OK),
        (OK, False, {-90: PEARS}, UNSURE),
        (OK, False, {-90: PEARS, 900: NOTICE}, DEAD),
    ],
)
def test_a_notice_is_death_only_if_the_archive_has_long_seen_it_too(state, is_front, pages, settled):
    today = Judgement(state, "", landing(URL, NOTICE), doubt="a notice")
    assert asyncio.run(history(pages, is_front=is_front).resolve_doubt(today)).state == settled


PIECES = [
    "<h1>",
    "<a href=",
    "<main>",
    "<div id=nav>",
    "</div>",
    "<frameset>",
    "<script>location='",
    "'",
    "梨树",
    "\0",
]
SOUP = st.lists(st.one_of(st.sampled_from(PIECES), st.text(max_size=5)), max_size=12).map("".join)


@given(st.dictionaries(st.integers(-99, 99), st.one_of(SOUP, st.sampled_from([PEARS, MISSING, None]))))
def test_whatever_the_captures_hold_few_are_read_and_todays_page_is_never_chosen(pages):
    read = []
    chosen = nearest(pages, read=read)
    assert chosen is None or pages[chosen] not in (MISSING, None)
    assert len(set(read)) == len(read) <= 2 * MOST_READ


@pytest.mark.parametrize("lasted", [1, 2, 30, 63, 64])
def test_the_last_good_capture_is_found_in_a_few_reads(lasted):
    read, pages = [], {10 * n - 5: PEARS if n < lasted else CASINO for n in range(64)}
    assert asyncio.run(history(pages, read).last_good()).timestamp == str(10 * lasted - 15)
    assert len(read) <= 9


@pytest.mark.parametrize(
    ("last", "is_seen"),
    [
        ({TODAY - 3: PEARS}, True),
        ({TODAY - 3: CASINO}, False),
        ({TODAY - 3: MISSING}, False),
        ({TODAY - 3: None}, False),
        ({TODAY - 90: PEARS}, False),
    ],
)
def test_the_archive_still_gets_a_page_only_if_its_latest_capture_is_that_page(last, is_seen):
    dead, since = Judgement(DEAD, "", landing(URL, MISSING)), datetime.now(UTC).timestamp() - LASTING
    assert bool(asyncio.run(history({-90: PEARS} | last).last_seen(dead, since))) == is_seen


@pytest.mark.parametrize(("age", "is_proven"), [(-90, True), (300, True), (400, False)])
def test_only_a_capture_from_about_the_time_of_citing_proves_a_move(age, is_proven):
    today = Judgement(MOVED, "", landing(URL, PEARS, to="http://new.example/7"), doubt="another page")
    assert asyncio.run(history({age: PEARS}).resolve_doubt(today)).is_same_page == is_proven

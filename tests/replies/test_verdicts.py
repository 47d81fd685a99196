import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.replies.verdicts import Obstacle, Verdict, judge_reply
from blogmap.replies.waits import fresh_for, retry_after

URL = "https://a.example/post"


@pytest.mark.parametrize(
    ("status", "headers", "page", "verdict", "obstacle"),
    [
        (200, {}, b"<p>Words.", Verdict.ANSWERED, Obstacle.NONE),
        (410, {}, b"", Verdict.ABSENT, Obstacle.NONE),
        (202, {}, b"", Verdict.REFUSED, Obstacle.BLOCKED),
        (500, {}, b"", Verdict.REFUSED, Obstacle.NONE),
        (404, {"cf-mitigated": "challenge"}, b"", Verdict.REFUSED, Obstacle.BLOCKED),
        (200, {}, b'<script id="anubis_challenge"></script>', Verdict.NOT_ITSELF, Obstacle.BLOCKED),
        (200, {}, b"<h1>This domain is for sale</h1>", Verdict.NOT_ITSELF, Obstacle.PARKED),
        (200, {}, b"<p>Why my domain is for sale. " + b"More words. " * 200, Verdict.ANSWERED, Obstacle.NONE),
    ],
)
def test_one_reply(status, headers, page, verdict, obstacle):
    finding = judge_reply(URL, status, headers, page)
    assert (finding.verdict, finding.obstacle) == (verdict, obstacle)


def test_a_notice_may_carry_its_fonts_and_pictures_inline():
    page = b"<style>%s</style><h1>This domain is for sale</h1>" % (b"A" * 190_000)
    assert judge_reply(URL, 200, {}, page).obstacle == Obstacle.PARKED


@given(st.text())
def test_any_header_gives_a_wait_that_is_not_negative(value):
    assert 0 <= retry_after({"retry-after": value}) <= 30 * 86400
    assert fresh_for({"expires": value, "cache-control": value}) >= 0

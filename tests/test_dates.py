import re
import tomllib

import pytest
from babel.dates import get_month_names
from hypothesis import given
from hypothesis import strategies as st

from blogmap.dates import find_day, iso_date, parse_date, puts_day_first
from blogmap.dates.months import month_number
from blogmap.files import shipped


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2020-06-01", "2020-06-01"),
        ("Mon, 01 Jun 2020 23:00:00 PDT", "2020-06-01T23:00:00-07:00"),
        ("January 5, 2024", "2024-01-05"),
        ("Mon, 01 Jun 2020 10:00:00 GMT+02:00", "2020-06-01T10:00:00+02:00"),
        ("1 Jun 2020 10:00 UTC-5", "2020-06-01T10:00:00-05:00"),
        ("Mon Jun 01 2020 10:00:00 GMT+0530 (India Standard Time)", "2020-06-01T10:00:00+05:30"),
        ("Mon Jun 1 10:00:00 GMT+02:00 2020", "2020-06-01T10:00:00+02:00"),
        ("01 Jun 20 10:00 GMT+2", "2020-06-01T10:00:00+02:00"),
        ("2020-06-01 10:00:00 +0800 CST", "2020-06-01T10:00:00+08:00"),
        ("June 1st, 2020 at 12:30 a.m. EST", "2020-06-01T00:30:00-05:00"),
        ("06/01/2020 03:04:05 PM", "2020-06-01T15:04:05"),
        ("1 June 2020 5pm", "2020-06-01T17:00:00"),
        ("lun., 09 févr. 2026 10:00:00 +0100", "2026-02-09T10:00:00+01:00"),
        ("mar. 10 fevrier 2026 à 10h30", "2026-02-10T10:30:00"),
        ("mar, 10 feb 2026 10:00:00 GMT", "2026-02-10T10:00:00+00:00"),
        ("Di, 26 Mär 2013 06:50:42 MEZ", "2013-03-26T06:50:42+01:00"),
        ("Montag, den 9. Febr. 2026 um 10:00 Uhr", "2026-02-09T10:00:00"),
        ("segunda-feira, 24 de setembro de 2018", "2018-09-24"),
        ("Пн, 09 фев 2026 10:00:00 +0300", "2026-02-09T10:00:00+03:00"),
        ("Κυρ, 11 Ιούλ 2004 12:00:00 EST", "2004-07-11T12:00:00-05:00"),
        ("9 ŞUBAT 2026", "2026-02-09"),
        ("2026. február 9.", "2026-02-09"),
        ("9 फ़रवरी 2026", "2026-02-09"),
        ("2026年2月9日 下午3:04", "2026-02-09T15:04:00"),
        ("월, 09 2월 2026 10:00:00 +0900", "2026-02-09T10:00:00+09:00"),
        ("09.02.2026 10:00", "2026-02-09T10:00:00"),
        ("31 février 2026", ""),
        ("9 pears 2026", ""),
        ("1 Jan 2020 to 5 Feb 2021", ""),
        ("June 2020", ""),
        ("Monday 12:00", ""),
    ],
)
def test_a_date_keeps_its_local_day_and_nothing_is_filled_in(text, iso):
    assert iso_date(text) == iso


@pytest.mark.parametrize("language", tomllib.loads(shipped("months.toml").read_text(encoding="utf-8")))
def test_each_language_has_the_months_that_babel_knows(language):
    names = get_month_names("wide", locale=language.replace("-", "_"))
    words = [re.split("[ ’]", names[month])[-1] for month in range(1, 13)]
    assert [month_number(word, language) for word in words] == list(range(1, 13))


def test_a_month_that_two_languages_count_differently():
    months = [parse_date("5 listopada 2020", language=language).month for language in ("", "pl", "hr-hr")]
    assert months == [11, 11, 10]


@pytest.mark.parametrize(
    ("text", "day"),
    [("5 pro. 2020", "2020-12-05"), ("5 prosince 2020", "2020-12-05"), ("5 okt 2020", "2020-10-05")]
    + [(text, None) for text in ("Tablet 12 Pro 2020", "Market 5, 2020", "version 1.2.20")],
)
def test_in_prose_a_word_must_plainly_be_a_month(text, day):
    found = find_day(text, in_prose=True)
    assert (found and found.day) == day


@pytest.mark.parametrize(
    ("text", "readings"),
    [("3/4/2020", ["2020-04-03", "2020-03-04", ""])]
    + [(text, ["2020-04-13"] * 3) for text in ("13/4/2020", "4-13-20", "2020/4/13", "13 Apr 2020")],
)
def test_the_order_of_day_and_month_matters_only_in_doubt(text, readings):
    assert [iso_date(text, day_first=order) for order in (True, False, None)] == readings


def test_a_few_stray_dates_do_not_unsettle_the_order():
    days = ["25/1/2020"] * 3 + ["1/25/2020", "1/2/2020", "2020-01-25"]
    assert [puts_day_first(days), puts_day_first(days[1:]), puts_day_first(days, strays=0)] == [
        True,
        None,
        None,
    ]


@given(st.text("0123456789-+:/. TZJunePM", max_size=30) | st.text())
def test_any_text_is_a_date_or_nothing(text):
    assert bool(iso_date(text)) == bool(parse_date(text))

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import BlogmapError
from blogmap.listings.queries.results import read_queries
from blogmap.listings.recipe import listing_name


def read(folder, text):
    (path := folder / "queries.toml").write_text(text, encoding="utf-8")
    return read_queries(path, ["price"])


def test_a_file_as_windows_saves_it(tmp_path):
    [query] = read(
        tmp_path, '\ufeff[[Query]]\r\nWhere = " price < 5 "\r\nLIMIT = 1\r\noutput = "out/Cheap.CSV"\r\n'
    )
    assert (query.name, query.output) == ("Cheap", tmp_path / "out" / "Cheap.CSV")
    assert [query.takes({"price": price}) for price in "913"] == [False, True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no queries"),
        ("[[query]]\nlimt = 1", r"query\[1\].limt is not a known key; did you mean limit"),
        ("[[query]]\nlimit = 0", "must be 1 or more"),
        ("[[query]]\n[[query]]\nwhere = 'cost > 1'", r"query\[2\].where names cost"),
        ("[[query]]\noutput = 'a.xlsx'", "must end in"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(BlogmapError, match=message):
        read(tmp_path, text)


KEYS = st.sampled_from(["where", "limit", "output", "name", "query"])
VALUES = st.sampled_from(
    ["1", "-1", "true", "[]", "{}", '""', '"price"', '"a.csv"', '"\\u0000.csv"', '"~x/a.csv"', '"/"']
)


@given(st.dictionaries(KEYS, VALUES))
def test_any_file_is_read_or_refused(tmp_path_factory, table):
    with suppress(BlogmapError):
        lines = [f"{key} = {value}" for key, value in table.items()]
        assert len(read(tmp_path_factory.getbasetemp(), "\n".join(["[[query]]", *lines]))) == 1


@pytest.mark.parametrize("name", ["..", "a/b", "a\\b", "nul", "cars.", "x" * 65])
def test_a_name_must_be_a_plain_folder(name):
    with pytest.raises(ValueError, match="folder's name"):
        listing_name(name)

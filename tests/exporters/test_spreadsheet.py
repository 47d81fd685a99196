import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.exporters.spreadsheet import cell, spreadsheet


@pytest.mark.parametrize("text", ["=1+1", " =1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "\x01=1"])
def test_a_formula_stays_text(text):
    assert cell(text) == "'" + text.replace("\x01", "")


@pytest.mark.parametrize("value", ["-12.5", "a=b", 3, ""])
def test_other_values_are_left_alone(value):
    assert cell(value) == value


@given(st.lists(st.text(st.characters()), min_size=2, max_size=2))
def test_any_text_reads_back_as_one_row_without_formulas(row):
    _, read = csv.reader(io.StringIO(spreadsheet(["a", "b"], [row]).decode("utf-8-sig"), newline=""))
    assert len(read) == 2
    assert not any(text.lstrip().startswith(("=", "@")) for text in read)

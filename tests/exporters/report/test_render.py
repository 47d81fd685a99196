import json

from hypothesis import example, given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from blogmap.exporters.report import render_report
from tests.exporters.report.answers import neighbourhood, saying

PIECES = ["</script>", "<!--", "<script>", "$style", "https://", "@", "\\", '"', "\x00", "\ud800", "\n", "a"]


def scripts(answer):
    return [script.text() for script in LexborHTMLParser(render_report(answer).decode()).css("script")]


def test_the_same_answer_gives_the_same_bytes():
    assert render_report(neighbourhood()) == render_report(neighbourhood())


def test_passwords_are_in_the_download_alone():
    assert ["hunter2" in script for script in scripts(neighbourhood())] == [False, True, False]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
@example("<!--<script>")
@example('https://a\\"@b')
def test_no_text_breaks_out_of_the_data(text):
    shown, download, code = scripts(saying(text))
    assert [blog["status"] for blog in json.loads(shown)["blogs"]] == ["new", "unreachable"]
    assert json.loads(download)["feeds"] == ["https://a.example/feed", ""]
    assert code == scripts(saying(""))[2]

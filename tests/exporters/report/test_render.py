import json
import shlex
import sys
from pathlib import Path

from hypothesis import example, given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from blogmap.exporters.report.command_line import command_line
from tests.exporters.report.answers import neighbourhood, report_of, saying

PIECES = ["</script>", "<!--", "<script>", "$style", "https://", "@", "\\", '"', "\x00", "\ud800", "\n", "a"]


def scripts(answer, health=()):
    return [script.text() for script in LexborHTMLParser(report_of(answer, health).decode()).css("script")]


def test_the_same_answer_gives_the_same_bytes():
    assert report_of(neighbourhood()) == report_of(neighbourhood())


def test_passwords_are_in_the_download_alone():
    assert ["hunter2" in script for script in scripts(neighbourhood())] == [False, True, False, False]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
@example("<!--<script>")
@example('https://a\\"@b')
def test_no_text_breaks_out_of_the_data(text):
    shown, download, *code = scripts(*saying(text))
    assert [blog["status"] for blog in json.loads(shown)["blogs"]][:2] == ["new", "unreachable"]
    assert json.loads(download)["feeds"][:2] == ["https://a.example/feed", ""]
    assert code == scripts(*saying(""))[2:]


def test_the_command_names_the_workspace_and_a_program_that_can_be_found(monkeypatch, tmp_path):
    monkeypatch.delenv("SCRAPY_SETTINGS_MODULE", raising=False)
    for name in ("blogmap", "scrapy"):
        (tmp_path / name).touch(0o755)
    folder = Path("/home/me/it's $mine")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    monkeypatch.setenv("PATH", "")
    assert shlex.split(command_line("review", folder)) == [
        str(tmp_path / "blogmap"),
        "review",
        "--workspace",
        str(folder),
    ]
    monkeypatch.setenv("PATH", str(tmp_path))
    assert shlex.split(command_line("review", folder)) == ["blogmap", "review", "--workspace", str(folder)]
    monkeypatch.setenv("SCRAPY_SETTINGS_MODULE", "mine")
    assert command_line("review", folder).startswith("SCRAPY_SETTINGS_MODULE=mine scrapy review --workspace ")

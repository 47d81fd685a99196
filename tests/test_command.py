import subprocess
import sys

import pytest


def python(user, *words):
    del user.env["SCRAPY_SETTINGS_MODULE"]
    command = [sys.executable, *words]
    return subprocess.run(
        command, cwd=user.folder, env=user.env, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize("words", [["--help"], ["crawl", "--help"]])
def test_help_shows_every_spiders_arguments(user, words):
    shown = python(user, "-m", "blogmap", *words)
    assert [word for word in ("-a min_posts=2", "-a force=yes", "-a where=") if word not in shown] == []


def test_the_python_functions_do_not_import_scrapy(user):
    code = "import sys; from blogmap import *; print('scrapy' in sys.modules)"
    assert python(user, "-c", code) == "False\n"


def test_scrapys_own_commands_work_in_the_project(user, web):
    web["http://a.example/"] = "<p>Text.</p>"
    assert user.scrapy("fetch", "http://a.example/").stdout == "<p>Text.</p>\n"
    assert (
        user.scrapy("shell", "http://a.example/", "-c", "response.css('p::text').get()").stdout == "Text.\n"
    )

import ast
import re
import subprocess
import sys

from tests.conftest import CHECKOUT

COMMANDS = sorted(file.stem for file in (CHECKOUT / "blogmap/commands").glob("[a-z]*.py"))


def python(user, *words, status=0):
    user.env.pop("SCRAPY_SETTINGS_MODULE", None)
    done = subprocess.run(
        [sys.executable, *words], cwd=user.folder, env=user.env, capture_output=True, text=True
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_help_names_every_command_and_the_first_step_first(user):
    named = re.findall(r"(?m)^  blogmap (\w+)", python(user, "-m", "blogmap", "--help"))
    assert (named[0], sorted(set(named))) == ("review", COMMANDS)


def test_help_shows_every_spiders_arguments(user):
    shown = python(user, "-m", "blogmap", "help", "crawl")
    assert [word for word in ("-a min_posts=2", "-a force=yes", "-a where=") if word not in shown] == []


def test_every_command_takes_a_workspace_and_none_speaks_of_scrapy(user):
    for command in COMMANDS:
        shown = python(user, "-m", "blogmap", command, "--help")
        assert f"usage: blogmap {command}" in shown
        assert "--workspace FOLDER" in shown
        assert "scrapy " not in shown


def test_no_message_names_a_command_without_its_program():
    bare = re.compile(rf"`(?:scrapy|{'|'.join(COMMANDS)})(?: [^`]*)?`")
    for file in (CHECKOUT / "blogmap").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [
            str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings
        ]
        assert not list(filter(bare.search, texts)), file


def test_an_unknown_command_gets_a_suggestion(user):
    assert "did you mean review?" in python(user, "-m", "blogmap", "--workspace", "a", "reviw", status=2)
    assert "did you mean `blogmap crawl links`?" in python(user, "-m", "blogmap", "links", status=2)


def test_the_python_functions_do_not_import_scrapy(user):
    code = "import sys; from blogmap import *; print('scrapy' in sys.modules)"
    assert python(user, "-c", code) == "False\n"


def test_scrapys_own_commands_work_in_the_project(user, web):
    web["http://a.example/"] = "<p>Text.</p>"
    assert user.scrapy("fetch", "http://a.example/").stdout == "<p>Text.</p>\n"
    assert (
        user.scrapy("shell", "http://a.example/", "-c", "response.css('p::text').get()").stdout == "Text.\n"
    )

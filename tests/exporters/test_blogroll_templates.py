"""The manual's templates, and the included page, built by the real generators."""

import os
import re
import shutil
import subprocess

import pytest
from selectolax.lexbor import LexborHTMLParser

from blogmap.items.parsed_feeds import Entry, Feed
from tests.answer.world import World, site
from tests.conftest import CHECKOUT

pytestmark = pytest.mark.other_program

TITLE = '<img src=x onerror=alert(1)> {{ 6 | times: 7 }} {% endfor %} {{< x >}} & "Café" 🌱'
NOTE, FOLDER = "Taught me <grafting>\u2028& more", "Tea & <b>toast"


def template(language):
    return re.search(f"(?s)```{language}\n(.*?)```", (CHECKOUT / "docs/blogroll.md").read_text("utf-8"))[1]


def build(tmp_path, settings, files, *command):
    """Gives the folder of the built site."""
    if not shutil.which(command[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"There is no {command[0]} on PATH.")
    world = World(tmp_path / "workspace")
    world.blog("ash", posts=0)
    world.blog("elm", title=TITLE, posts=0)
    world.poll("elm", feed=Feed(TITLE, site("elm"), [Entry(link=f'{site("elm")}/"><b>', title=TITLE)]))
    world.subscribe("elm", folder=FOLDER.replace("&", "&amp;").replace("<", "&lt;"))
    world.settings = f'[blogroll]\nfolders = ["{FOLDER}"]\n{settings}'
    world.corrections = f'"elm.example" = {{ note = "{NOTE}" }}\n"ash.example" = {{ blogroll = true }}'
    world.export()
    for name, text in files.items():
        (path := tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    built = tmp_path / "built"
    done = subprocess.run([*command, "--destination", built], cwd=tmp_path / "site", capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert (built / "blogroll.opml").exists()
    return built


def assert_is_the_blogroll(file):
    page = LexborHTMLParser(file.read_text("utf-8"))
    assert not page.css("img, b, grafting")
    assert [heading.text() for heading in page.css("h2")] == [FOLDER]
    links = [(link.attributes["href"][:19], link.text()) for link in page.css("a:not(.blogroll-feed)")]
    assert links == [(site("ash"), "Ash"), (site("elm"), TITLE), (site("elm"), TITLE)]
    assert "Taught me <grafting>" in page.body.text()


def test_jekyll(tmp_path):
    files = {"links.html": template("liquid"), "whole.md": "---\n---\n{% include_relative blogroll.html %}\n"}
    built = build(tmp_path, 'publish = "../site"\ndata = "../site/_data"', files, "jekyll", "build")
    assert_is_the_blogroll(built / "links.html")
    assert_is_the_blogroll(built / "whole.html")


def test_hugo(tmp_path):
    files = {
        "config.toml": 'baseURL = "https://mine.example/"',
        "layouts/shortcodes/blogroll.html": template("go-html-template"),
        "layouts/_default/single.html": "{{ .Content }}",
        "content/links.md": "---\ntitle: Links\n---\n{{< blogroll >}}\n",
    }
    assert_is_the_blogroll(build(tmp_path, 'publish = "../site/static"', files, "hugo") / "links/index.html")

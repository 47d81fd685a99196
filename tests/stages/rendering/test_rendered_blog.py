"""The user's blog with render=yes, in a real Chromium."""

import json
import os
import tomllib
from pathlib import Path

import pytest

from tests.conftest import CHECKOUT
from tests.web import Reply

pytestmark = pytest.mark.usefixtures("chromium")

HOME = "https://mine.example/"
TOPICS = ["pears", "leeks", "compost", "dahlias", "rhubarb", "quinces", "beans"]


def essay(topic):
    return f"What I have learnt about {topic} over the years, and why {topic} repay the trouble. " * 4


def cited(user):
    return {(row["post_url"], row["url"]) for row in user.rows("links.csv")}


@pytest.fixture
def docsify():
    """The real thing, as npm installs it."""
    scripts = (folder / "node_modules/docsify/lib/docsify.min.js" for folder in (CHECKOUT, *CHECKOUT.parents))
    if not (script := next(filter(Path.exists, scripts), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Docsify is not installed. Run: npm install")
    return Reply(script.read_bytes(), type="text/javascript")


def publish_with_docsify(web, topics):
    web[HOME] = (
        "<!doctype html><title>My garden</title><div id=app></div>"
        "<script>$docsify = {name: 'My garden', loadSidebar: true, subMaxLevel: 2}</script>"
        "<script src=//cdn.example/docsify.js></script>"
    )
    menu = "".join(f"- [On {topic}](posts/{topic}.md)\n" for topic in topics)
    pages = {"README": "# My garden\n\nWelcome. [Gone](posts/gone.md)", "_sidebar": f"- [Home](/)\n{menu}"}
    for topic in topics:
        pages[f"posts/{topic}"] = (
            f"# On {topic}\n\n{essay(topic)}\n\n## Sowing\n\n![A photo](photo.jpg) "
            f"See [a friend](https://{topic}.example/post) and [this](posts/pears.md#sowing)."
        )
    for name, text in pages.items():
        web[f"{HOME}{name}.md"] = Reply(text, type="text/markdown; charset=utf-8")


def test_a_docsify_blog(web, user, docsify):
    def citations(topics):
        return {(f"{HOME}#/posts/{topic}", f"https://{topic}.example/post") for topic in topics}

    web["https://cdn.example/docsify.js"] = docsify
    publish_with_docsify(web, TOPICS[:4])
    assert "add -a render=yes" in user.crawl("archive", start=HOME, visit="no", status=1).stderr

    web.hits.clear()
    user.crawl("archive", start=HOME, visit="no", render="yes")
    assert cited(user) == citations(TOPICS[:4])
    assert {row["title"] for row in user.rows("posts.csv")} == {f"On {topic}" for topic in TOPICS[:4]}
    assert web.urls.count("https://cdn.example/docsify.js") == 1
    assert [url for url in web.urls if not url.startswith(HOME) or url.endswith(".jpg")] == [
        "https://cdn.example/docsify.js"
    ]
    assert tomllib.loads((user.workspace / "blogmap.toml").read_text())["source"][0]["render"] is True

    publish_with_docsify(web, TOPICS[:6])
    web[f"{HOME}posts/quinces.md"] = Reply("", 503)
    web.hits.clear()
    assert "503" in user.crawl("archive", visit="no", status=None).stderr
    assert cited(user) == citations(TOPICS[:5])
    assert f"{HOME}posts/leeks.md" not in web.urls


def test_an_index_that_a_button_turns(web, user):
    """Its posts are plain pages, and each press replaces the list."""
    web[HOME] = """<title>My garden</title><main id=list></main><button id=older>Older posts</button><script>
        let page = 0;
        (older.onclick = async () => {
            const topics = await (await fetch(`/api?page=${++page}`)).json();
            list.innerHTML = topics.map(it => `<article><h2><a href="/${it}/">On ${it}</a></article>`);
            older.hidden = topics.length < 3;
        })();</script>"""
    for page in (1, 2, 3):
        web[f"{HOME}api?page={page}"] = Reply(
            json.dumps(TOPICS[3 * page - 3 : 3 * page]), type="application/json"
        )
    for topic in TOPICS:
        link = f'<a href="https://{topic}.example/">A friend</a>'
        web[f"{HOME}{topic}/"] = f"<title>On {topic}</title><article><h1>On {topic}</h1>{essay(topic)}{link}"
    user.crawl("archive", start=HOME, visit="no", render="yes")
    assert cited(user) == {(f"{HOME}{topic}/", f"https://{topic}.example/") for topic in TOPICS}

    web[f"{HOME}api?page=2"] = Reply("", 500)
    assert "Older posts may be missing" in user.crawl("archive", visit="no", status=1).stderr
    assert len(cited(user)) == len(TOPICS)

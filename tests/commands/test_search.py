import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from blogmap.workspace import Workspace
from tests.neighbours import opml, rss

SITE = "http://orchard.example/"


def entry(name, text):
    return {"title": name, "link": SITE + name, "pubDate": "01 Jun 2020 12:00:00 GMT", "description": text}


@pytest.fixture
def polled(user, web):
    entries = entry("quinces", "Grafting in the <b>café</b> --force"), entry("pears", "Grafting \x9b2J pears")
    web[f"{SITE}feed"] = rss(SITE, *entries, title="Orchard")
    user.crawl("feeds", opml=opml(user, f"{SITE}feed"))


def test_it_finds_what_has_left_the_feed_while_another_run_writes(user, web, polled):
    web[f"{SITE}feed"] = rss(SITE, entry("plums", "Other things"), title="Orchard")
    user.crawl("feeds", force="yes")
    with closing(Workspace(user.workspace)) as other:
        assert other.try_lock()
        other.db.execute("delete from entries")
        done = user.scrapy("search", "CAFE", "-grafting", "--", "--force")
    lines = ["quinces · Orchard · 2020-06-01", f"  {SITE}quinces", "  Grafting in the café --force", ""]
    assert (done.stdout.splitlines(), done.stderr) == (lines, "")


def found(user, words):
    results = map(json.loads, user.scrapy("search", "--json", words).stdout.splitlines())
    return [(result["title"], result["is_mine"], result["content"]) for result in results]


def test_crawled_posts_are_found_by_their_bodies_alone_and_after_an_edit(user, web):
    def page(name, text):
        return f"""<title>{name}</title><div class="sidebar">A sidebar, which names quinces</div>
            <article><h1>{name}</h1><time datetime="2020-01-01"></time>
            <div class="entry-content"><p>{text}</p>
            <p>More on {name}.</p><script>quinces()</script></div></article>
            <div id="comments">A reader of {name} asks for quinces</div>"""

    names = ["jam", "pears", "plums", "figs"]
    web[SITE] = "".join(f'<h2><a href="/2020/01/{name}/">{name}</a></h2>' for name in names)
    for name in names:
        web[f"{SITE}2020/01/{name}/"] = page(name, f"All that I know of {name}, which is little enough.")
    web[f"{SITE}2020/01/jam/"] = page("jam", "I boiled (<em>ripe</em>) <b>quinces</b>, and they set.")
    user.crawl("archive", start=SITE)
    assert found(user, "quince") == [("jam", True, "I boiled (ripe) quinces, and they set.\nMore on jam.")]

    web[f"{SITE}2020/01/jam/"] = page("jam", "I boiled some medlars instead, and they set.")
    user.crawl("archive", full="yes")
    assert (found(user, "quince"), len(found(user, "medlar"))) == ([], 1)


def test_posts_in_a_source_folder_are_found(user):
    post = user.file("site/jam.md", "---\ntitle: Jam\ndate: 2020-01-01\n---\nOf *quinces*.\n\nIt set.")
    user.crawl("archive", start=Path(post).parent)
    assert found(user, "quince") == [("Jam", True, "Of quinces.\nIt set.")]


def test_json_lines_and_options_among_the_words(user, polled):
    done = user.scrapy("search", "--json", "grafting", "--blog", "orchard", "--limit", "1", "--until", "2020")
    (result,) = map(json.loads, done.stdout.splitlines())
    assert list(result) == [
        "url",
        "title",
        "blog",
        "blog_url",
        "published",
        "excerpt",
        "matches",
        "content",
        "is_mine",
    ]
    assert (result["matches"], done.stderr) == (
        [[0, 8]],
        "These are the first 1. Add --limit 0 to see all.\n",
    )
    done = user.scrapy("search", "grafting", "--since", "2021")
    assert (done.stdout, done.stderr) == ("", "No entry matches.\n")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([], 2, "Give the words"),
        (["a", "--sinse", "2020"], 2, "no option --sinse"),
        (["a", "--since", "01/02/2020"], 2, "--since must be a date"),
        (["a", "--limit", "few"], 2, "--limit must be a whole number"),
        (["a " * 251], 2, "the limit is 500"),
        (["a"], 1, "Nothing is stored"),
    ],
)
def test_refusals_make_no_workspace(user, words, status, message):
    assert message in user.scrapy("search", *words, status=status).stderr
    assert not user.workspace.exists()


@pytest.mark.parametrize("first", [["search", "x"], ["export"]])
def test_a_store_of_format_1_is_indexed_by_whatever_opens_it_first(user, first):
    user.file("workspace/blogmap.toml", 'opml = "https://reader.example/list"')
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db:
        db.executescript((Path(__file__).parent.parent / "store/format_1.sql").read_text())
    user.scrapy(*first)
    with closing(Workspace(user.workspace)) as other:
        assert other.try_lock()
        assert "http://friend0.example/second" in user.scrapy("search", "second").stdout

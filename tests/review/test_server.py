"""The `review` command and its server, without a browser."""

import asyncio
import json
import os
import shutil
import sys

import pytest
from filelock import FileLock

from blogmap.review.snapshots import Snapshots
from blogmap.workspace import Workspace
from tests.answer.world import feed, site
from tests.neighbours import feeds_in, outputs
from tests.review.app import wait_until

PIPELINE = """
from blogmap.items.posts import Post
from blogmap.settings import *

class ElmIsAsh:
    def process_item(self, item):
        for link in item.links if isinstance(item, Post) else ():
            link.root = link.root.replace("elm.example", "ash.example")
        return item

ITEM_PIPELINES = {**ITEM_PIPELINES, "mine.ElmIsAsh": 250}
"""


def test_without_the_token_or_from_another_host_or_origin_nothing_is_told_or_changed(app):
    action, before = {"name": "drop", "blogs": [app.id_of("Ash")]}, app.config_file.read_bytes()
    port = app.host.partition(":")[2]
    strangers = [
        {"query": ""},
        {"query": "token=%C3%A9"},
        {"query": app.query[:-1]},
        {"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"},
        {"Host": f"127.0.0.1.other.example:{port}", "Origin": ""},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ]
    asked = dict.fromkeys(("", "answer", "status", "search", "followed.opml", "my-list.opml", "blogroll"))
    asked |= dict.fromkeys(("actions", "actions/1/undo", "export"), action)
    for stranger in strangers:
        assert {app.request(path, body, **stranger)[0] for path, body in asked.items()} == {403}, stranger
    assert app.request("actions", action, Origin="")[0] == 403
    assert (app.host.partition(":")[0], app.config_file.read_bytes()) == ("127.0.0.1", before)
    assert app.request("actions", action)[0] == 200
    assert b"hunter2" not in app.request("answer")[1] + app.request("search?words=members")[1]


def test_a_request_that_makes_no_sense_is_refused_in_words(app):
    before, ash = app.config_file.read_bytes(), [app.id_of("Ash")]
    refusals = [
        (b"\xff{", "not an action"),
        (b"[" * 100_000, "not an action"),
        (b" " * 2**21, "Maximum request body size"),
        ({"name": "drop", "blogs": 3}, "not an action"),
        ({"name": "title", "blogs": ash, "value": 3}, "not an action"),
        ({"name": "burn", "blogs": ash}, "no action 'burn'"),
        ({"name": "drop", "blogs": [*ash, "nobody"]}, "no longer listed"),
    ]
    for body, words in refusals:
        assert words in json.loads(app.request("actions", body)[1])["failure"]
    assert app.request("actions/7/undo", {})[0] == 400
    assert "limit is 500" in app.get(f"search?words={'a' * 501}")["failure"]
    assert app.config_file.read_bytes() == before


def test_stopping_writes_the_last_decision_through_the_users_own_pipelines(world, start, user):
    user.file("mine.py", PIPELINE)
    user.env["SCRAPY_SETTINGS_MODULE"] = "mine"
    app = start()
    app.act("drop", "Beech")
    assert app.stop()[0] == 0
    assert feeds_in(user, "new.opml")[:3] == [feed("ash"), feed("cedar"), feed("fir")]
    assert "SCRAPY_SETTINGS_MODULE=mine" in (user.workspace / "report.html").read_text()
    written = outputs(user)
    user.scrapy("export")
    assert outputs(user) == written


def test_settings_on_the_command_line_reach_the_export(world, start, user):
    user.file("mine.py", PIPELINE)
    del user.env["BLOGMAP_WORKSPACE"]
    moved = shutil.move(user.workspace, user.folder / "my blog")
    pipelines = [
        "blogmap.pipelines.links.CleanLinks",
        "blogmap.pipelines.links.ReduceToRoots",
        "mine.ElmIsAsh",
    ]
    orders = dict(zip([*pipelines, "blogmap.pipelines.store.Store"], (100, 200, 250, 300), strict=True))
    app = start("-s", f"BLOGMAP_WORKSPACE={moved}", "-s", f"ITEM_PIPELINES={json.dumps(orders)}")
    app.wait_for_outputs()
    assert feed("elm") not in feeds_in(user, moved / "new.opml")
    assert site("elm") not in [blog["root"] for blog in app.get("answer")["blogs"]]


def test_the_last_report_stands_in_unless_it_is_older_than_a_decision_or_of_another_version(world):
    snapshots, report = Snapshots(world.open()), world.workspace / "report.html"
    assert snapshots.stand_in() == b""
    world.export()
    os.utime(world.workspace / "blogmap.toml", (0, 0))
    assert snapshots.stand_in() == asyncio.run(Snapshots(Workspace(world.workspace)).fresh()).json
    written = report.read_bytes()
    report.write_bytes(written.replace(b"sha256-", b"sha256-0", 1))
    assert snapshots.stand_in() == b""
    report.write_bytes(written)
    world.open()  # which saves blogmap.toml
    assert snapshots.stand_in() == b""


def test_it_starts_and_stops_while_another_run_has_the_workspace(world, start, user):
    with FileLock(user.workspace / ".lock"):
        app = start()
        app.act("follow", "Ash")
        app.wait_for_outputs("waiting")
        status, log = app.stop()
    assert (status, outputs(user).keys(), "Your decisions are saved." in log) == (
        0,
        {user.workspace / "list.opml"},
        True,
    )


@pytest.mark.skipif(os.name == "nt", reason="The stand-in for a browser is a script.")
def test_it_opens_the_example_in_the_browser_unless_told_not_to(user, start):
    del user.env["BLOGMAP_WORKSPACE"]
    opened = user.folder / "opened"
    script = f"#!{sys.executable}\nimport sys\nopen({str(opened)!r}, 'a').write(sys.argv[1])"
    user.file("browser", script).chmod(0o755)
    user.env["BROWSER"] = str(user.folder / "browser")
    assert "blogmap review --workspace blogmap-example\n" in user.crawl("archive").stderr
    assert start("--workspace", "blogmap-example").stop()[0] == 0
    app = start("--workspace", "blogmap-example", browser=True)
    wait_until(lambda: opened.exists() and opened.read_text())
    assert opened.read_text() == app.address
    app.act("drop", "Balcony Farm")
    roots = sorted(blog["root"] for blog in app.get("answer")["blogs"])
    for blog in app.get("answer")["blogs"]:
        if blog.get("kind") and not ("subscription" in blog or "dropped" in blog):
            app.act("follow", blog["title"])
    assert sorted(blog["root"] for blog in app.get("answer")["blogs"]) == roots  # none comes twice
    app.wait_for_outputs()
    assert "balcony" not in (user.folder / "blogmap-example/new.opml").read_text()


def test_what_keeps_it_from_starting_is_one_line(user, web):
    user.file("site/_config.yml", "")
    assert "would lie in your site" in user.scrapy("review", "--workspace", "site/mine", status=1).stderr
    assert "--port must be" in user.scrapy("review", "--port", "70000", status=2).stderr


def test_a_port_in_use_or_a_mistake_in_the_file_is_named(world, user, web):
    port = web.origin.rpartition(":")[2]
    assert f"Cannot listen on port {port}" in user.scrapy("review", "--port", port, status=1).stderr
    world.corrections = '"a.example" = { same_as = "b.example" }\n"b.example" = { same_as = "a.example" }'
    world.open().close()
    assert "makes a loop" in user.scrapy("review", status=1).stderr

import shutil
import sqlite3
import tomllib
from contextlib import closing

import pytest

from tests.neighbours import blog, feeds_in, my_posts, opml, statuses


@pytest.fixture
def used(user, web):
    """A folder that holds a workspace, its list and its export. Gives what the first run found."""
    user.workspace = user.folder / "old/workspace"
    user.env["BLOGMAP_WORKSPACE"] = str(user.workspace)
    posts = my_posts(
        user, blog(web, "http://a.example/"), blog(web, "http://b.example/"), name="old/posts.xml"
    )
    user.crawl("archive", start=posts, opml=opml(user, "http://a.example/feed/", name="old/lists/feeds.opml"))
    return statuses(user)


def go_to(user, workspace):
    user.workspace = user.folder / workspace
    user.env["BLOGMAP_WORKSPACE"] = str(user.workspace)
    (user.workspace / "links.csv").unlink()


def as_release_1_wrote_it(user):
    config = user.workspace / "blogmap.toml"
    config.write_text(config.read_text().replace('"../', f'"{user.folder}/old/'))
    with closing(sqlite3.connect(user.workspace / "blogmap.sqlite")) as db, db:
        db.execute("delete from location")


@pytest.mark.parametrize("how", ["moved", "copied", "moved before upgrading"])
def test_the_folder_that_holds_it_all_may_move(user, used, how):
    if how == "moved before upgrading":
        as_release_1_wrote_it(user)
    (shutil.copytree if how == "copied" else shutil.move)(user.folder / "old", user.folder / "deeper/new")
    go_to(user, "deeper/new/workspace")
    assert "Warning" not in user.scrapy("export").stderr
    assert statuses(user) == used
    my_posts(user, "http://a.example/2020/01/a-post/", name="deeper/new/posts.xml")  # a feed drops old posts
    opml(user, "http://b.example/feed/", name="deeper/new/lists/feeds.opml")
    assert "Newly cited" not in user.crawl("archive", start="deeper/new/posts.xml").stderr
    assert (len(user.rows("posts.csv")), feeds_in(user, "new.opml")) == (2, ["http://a.example/feed/"])


def test_the_workspace_may_move_alone(user, used):
    shutil.move(user.workspace, user.folder / "elsewhere")
    go_to(user, "elsewhere")
    assert "Warning" not in user.crawl("archive").stderr
    config = tomllib.loads((user.workspace / "blogmap.toml").read_text())
    assert (statuses(user), config["opml"]) == (used, "../old/lists/feeds.opml")

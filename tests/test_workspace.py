import os
import re
import subprocess
import time
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from blogmap.errors import BlogmapError
from blogmap.schedule.run_records import last_run
from blogmap.urls import Location
from blogmap.workspace import LONGEST_RUN, Workspace
from blogmap.workspace_folder import find_workspace, refuse_if_in_a_site


def test_one_unlock_frees_a_workspace_that_was_taken_twice(tmp_path):
    with closing(Workspace(tmp_path)) as search, closing(Workspace(tmp_path)) as poll:
        search.lock_if_upgrade_is_due()  # there is no store yet
        assert search.try_lock()
        assert not poll.try_lock()
        search.unlock()
        assert poll.try_lock()


@pytest.mark.parametrize(
    "written",
    [
        "reader.example/export?key=s3cr3t",
        "reader.example/s3cr3t/feeds.opml",
        "reader.example?key=s3cr3t",
        "me:s3cr3t@reader.example",
        "reader:8080/s3cr3t",
    ],
)
def test_an_address_that_is_taken_for_a_path_does_not_show_its_key(user, web, written):
    user.file("workspace/blogmap.toml", f'opml = "{written}"')
    for_list = user.crawl("feeds", status=1).stderr
    user.file("workspace/blogmap.toml", f'[[source]]\nstart = "{written}"')
    for_blog = user.crawl("archive", status=1).stderr
    for_another = user.crawl("archive", start="https://other.example/", status=2).stderr
    for log in (for_list, for_blog):
        assert "A web address starts with https://." in log
    for log in (for_list, for_blog, for_another):
        assert "workspace/reader" in log
        assert "s3cr3t" not in log
    assert web.hits == []


@pytest.mark.parametrize("missing", ["lists/feeds.opml", ".lists/feeds.opml", "me@home.opml"])
def test_an_ordinary_missing_path_is_shown_whole(user, missing):
    user.file("workspace/blogmap.toml", f'opml = "{missing}"')
    assert f"workspace/{missing}: No such file" in user.crawl("feeds", status=1).stderr


def make(folder, names):
    for path in (folder / name for name in names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("url: https://mine.example")


@pytest.mark.parametrize(
    ("files", "arguments", "expected"),
    [
        ([], {}, "up/here/workspace"),
        ([], {"new_here": False}, "data/blogmap/workspace"),
        (["data/blogmap/workspace/blogmap.toml"], {}, "data/blogmap/workspace"),
        (["data/blogmap/workspace/blogmap.toml", "up/here/workspace/feeds.opml"], {}, "up/here/workspace"),
        (["up/here/workspace/a-project/main.c"], {}, "data/blogmap/workspace"),
        (["up/here/_config.yml"], {}, "data/blogmap/workspace"),
        (["up/here/index.html"], {}, "data/blogmap/workspace"),
        (["up/config.toml", "up/content/a.md"], {}, "data/blogmap/workspace"),
        (["up/config.toml"], {}, "up/here/workspace"),
        (["up/.git/HEAD"], {}, "data/blogmap/workspace"),
        (["up/.git/HEAD", "up/scrapy.cfg"], {}, "up/here/workspace"),
        (["up/.git/HEAD", "up/here/workspace/blogmap.toml"], {}, "up/here/workspace"),
        ([".git/HEAD"], {}, "up/here/workspace"),  # the home folder
    ],
)
def test_where_the_workspace_is(tmp_path, monkeypatch, files, arguments, expected):
    make(tmp_path, [*files, "up/here/notes.txt"])
    monkeypatch.chdir(tmp_path / "up/here")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert find_workspace(None, **arguments) == tmp_path / expected
    assert find_workspace("named", **arguments) == tmp_path / "up/here/named"


@pytest.mark.parametrize(
    ("mark", "start", "target", "is_refused"),
    [
        ("a.md", "site", None, True),
        ("_posts/a.md", "site/_posts", None, True),
        (".git/HEAD", "site/posts", None, True),
        (".git/HEAD", "https://mine.example/", "site/static", True),
        (".git/HEAD", "https://mine.example/", "site/workspace/out", False),
        ("_config.yml", "https://www.mine.example/", None, True),
        ("_config.yml", "https://another.example/", None, False),
        ("a.md", "site/posts", None, False),
    ],
)
def test_a_workspace_in_a_site_that_it_uses_is_refused(tmp_path, mark, start, target, is_refused):
    make(tmp_path / "site", [mark, "posts/a.md", "workspace/blogmap.toml"])
    starts = [start if "://" in start else str(tmp_path / start)]
    with pytest.raises(BlogmapError, match="lies in your site") if is_refused else nullcontext():
        refuse_if_in_a_site(
            tmp_path / "site/workspace", list(map(Location, starts)), [tmp_path / target] if target else []
        )


def test_a_workspace_is_kept_out_of_the_site_and_works_once_it_is_moved_out(user):
    del user.env["BLOGMAP_WORKSPACE"]
    user.file("_posts/2020-01-01-a.md", "---\ntitle: A\n---\n[a](https://a.example/)")
    user.file("_config.yml", "url: https://mine.example")
    assert "would lie in your site" in user.crawl("archive", "--workspace", "w", start=".", status=1).stderr
    assert not (user.folder / "w").exists()

    user.file("static/robots.txt", "")
    user.file(
        "workspace/blogmap.toml", '[[source]]\nstart = ".."\n[[feed]]\nname = "a"\npublish = "../static"'
    )
    with closing(Workspace(user.workspace)) as older:
        assert older.db
    command = re.search("`(.*)`", user.crawl("archive", visit="no", status=1).stderr)[1]
    subprocess.run(command, shell=True, check=True)
    user.crawl("archive", visit="no")
    user.workspace = Path(user.env["XDG_DATA_HOME"], "blogmap/workspace")
    assert [row["title"] for row in user.rows("posts.csv")] == ["A"]
    assert Workspace(user.workspace).config.feed[0].publish == str(user.folder / "static")
    assert not (user.folder / "workspace").exists()


def test_a_run_that_is_stuck_makes_later_ones_fail(user, monkeypatch):
    with closing(Workspace(user.workspace)) as stuck, monkeypatch.context() as yesterday:
        then = time.time() - LONGEST_RUN - 60
        yesterday.setattr("time.time", lambda: then)
        assert stuck.try_lock()
        yesterday.undo()
        assert f"end process {os.getpid()};" in user.crawl("feeds", status=1).stderr
    assert last_run(user.workspace, "feeds").exit_status == 1

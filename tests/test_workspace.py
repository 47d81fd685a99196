from contextlib import closing

import pytest

from blogmap.workspace import Workspace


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

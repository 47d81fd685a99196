import shutil
import sqlite3
from contextlib import closing

import pytest

from blogmap.store.backups import DAILY_COPIES, Backups, entries_in_store
from tests.feeds.samples import Reader, post
from tests.neighbours import blog, feeds_in, merged_links, my_posts, opml, rss

SITE, FEED, PAID = "http://a.example/", "http://a.example/feed/", "http://a.example/feed?key=1"
PUBLIC = [f"{SITE}{n}" for n in range(3)]


@pytest.fixture
def store(user, web):
    """Three polls, of which the backup has the first. A paid feed of the same site is never published."""
    user.file("workspace/blogmap.toml", 'feed = [{ name = "out", publish = "../site" }]\n')
    blog(web, SITE)
    for link in PUBLIC:
        web[FEED], web[PAID] = rss(SITE, link), rss(SITE, f"{link}-paid")
        user.crawl("feeds", opml=opml(user, FEED, PAID), force="yes")
    return user.workspace / "blogmap.sqlite"


def is_whole(user):
    return len(merged_links(user)) == 6 and merged_links(user, "../../site/out") == PUBLIC


@pytest.mark.parametrize("content", [None, b"", b"Not a database. " * 100])
def test_a_lost_store_overwrites_nothing_and_is_restored(user, store, content):
    store.unlink() if content is None else store.write_bytes(content)
    assert "blogmap restore" in user.crawl("feeds", status=1).stderr
    assert is_whole(user)
    assert "with 4 entries from the merged feeds" in user.scrapy("restore").stderr
    user.crawl("feeds", force="yes")
    assert is_whole(user)


def test_a_file_with_no_entries_does_not_keep_a_first_run_from_starting(user, web):
    user.file("workspace/feeds/all.atom", "<placeholder/>")
    web[FEED] = rss(SITE, *PUBLIC)
    user.crawl("feeds", opml=opml(user, FEED))
    assert merged_links(user) == PUBLIC


def test_the_feeds_alone_are_enough(user, store):
    store.unlink()
    shutil.rmtree(user.workspace / "backups")
    user.scrapy("restore")
    user.crawl("feeds")
    assert is_whole(user)


def test_what_was_written_from_the_posts_waits_until_they_are_read_again(user, web):
    user.file("workspace/blogmap.toml", "[blogroll]\nsuggestions = true")
    link = blog(web, SITE)
    user.crawl("archive", start=my_posts(user, link, link))
    (user.workspace / "blogmap.sqlite").unlink()
    shutil.rmtree(user.workspace / "backups")
    user.scrapy("restore")
    assert "until `blogmap update` has read your blog" in user.crawl("feeds").stderr
    assert (merged_links(user, "cited"), feeds_in(user, "public/blogroll.opml")) == ([link], [FEED])


def test_a_backup_that_is_put_back_by_hand_catches_up(user, store):
    shutil.copy(next((user.workspace / "backups").iterdir()), store)
    assert "4 entries came back" in user.scrapy("export").stderr
    assert is_whole(user)


def test_starting_over_keeps_a_published_archive_until_it_is_deleted(user, store):
    for links in (PUBLIC, PUBLIC[-1:]):
        store.unlink()
        for folder in ("feeds", "backups"):
            shutil.rmtree(user.workspace / folder)
        user.crawl("feeds")
        user.scrapy("export")
        assert merged_links(user, "../../site/out") == links
        shutil.rmtree(user.folder / "site")


def test_digests_go_on_after_a_restore(user, web):
    def published():
        return {file.name: file.read_text() for file in (user.folder / "site").rglob("*.md")}

    digest = 'digest = "daily", formats = ["markdown"], since = 2020'
    user.file("workspace/blogmap.toml", f'feed = [{{ name = "out", publish = "../site", {digest} }}]')
    blog(web, SITE)
    for n, link in enumerate(PUBLIC):
        item = {"link": link, "title": f"Post {n}", "pubDate": "01 Jun 2024 12:00:00 GMT"}
        web[FEED], web[PAID] = (
            rss(SITE, item | {"description": f"Free {n}"}),
            rss(SITE, item | {"description": f"Paid {n}"}),
        )
        user.crawl("feeds", opml=opml(user, PAID, FEED), force="yes")
    before = published()
    (user.workspace / "blogmap.sqlite").unlink()
    user.scrapy("restore")
    user.crawl("feeds", force="yes")
    assert sorted(published()["2024-06-01.md"].splitlines()[2:]) == sorted(
        before["2024-06-01.md"].splitlines()[2:]
    )
    assert before["2024-06-01.md"].count("Free") == 3


def test_backups_that_come_back_after_a_new_store_was_begun_are_used(user, reader, tmp_path):
    old = Reader(tmp_path / "old")
    old.poll(post(1), post(2))
    old.workspace.backups.make_daily(old.db, 10**9)
    old.workspace.close()
    reader.poll(post(3))
    reader.export()
    reader.workspace.close()
    shutil.copytree(tmp_path / "old/backups", user.workspace / "backups")
    assert "with 1 entry from the merged feeds" in user.scrapy("restore").stderr
    assert entries_in_store(user.workspace / "blogmap.sqlite") == 3


def test_the_backup_that_holds_most_is_chosen_whatever_its_name_and_time(reader, monkeypatch):
    backups = reader.workspace.backups
    for n, day in enumerate((900, 20, 10)):  # under a clock that was ahead
        reader.poll(post(n))
        monkeypatch.setattr("time.time", lambda day=day: day * 86400)
        backups.make_daily(reader.db, 10**9)
    (backups.folder / "store-1970-01-21.sqlite").touch()
    (backups.folder / "store-1970-01-05.sqlite").write_text("Damaged")
    assert backups.fullest_sound().name == "store-1970-01-11.sqlite"


@pytest.mark.parametrize(("most_bytes", "kept"), [(10**9, DAILY_COPIES), (1, 1)])
def test_backups_stay_within_their_number_and_size(tmp_path, monkeypatch, most_bytes, kept):
    backups = Backups(tmp_path / "backups")
    with closing(sqlite3.connect(tmp_path / "store")) as db:
        db.execute("pragma user_version = 1")
        for day in range(1, 7):
            monkeypatch.setattr("time.time", lambda day=day: day * 86400)
            backups.make_daily(db, most_bytes)
    assert (len(backups.copies()), backups.fullest_first()[0].name) == (kept, "store-1970-01-07.sqlite")

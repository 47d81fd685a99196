"""[reader] and `sync`, judged by what the reader holds afterwards."""

import json
import os
import time
from base64 import b64encode
from urllib.parse import quote_plus

import pytest

from blogmap.blogs.subscription_lists import read_subscriptions
from tests.neighbours import blog, feeds_in, healths, merged_links, my_posts, opml, rss
from tests.readers import tiny_tiny_rss
from tests.readers.feedbin_mock import FeedbinMock
from tests.readers.google_reader import PASSWORD, GoogleReaderMock, configure
from tests.web import Reply, redirect

FOUND = "Found by blogmap"


@pytest.fixture(scope="module")
def ttrss_server(tmp_path_factory):
    if not tiny_tiny_rss.is_installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"It needs Debian's {tiny_tiny_rss.PACKAGES}.")
    with tiny_tiny_rss.running_in(tmp_path_factory.mktemp("ttrss")) as server:
        yield server


@pytest.fixture
def ttrss(ttrss_server, user, web):
    ttrss_server.reset(web)
    user.env["no_proxy"] = "127.0.0.1"
    return ttrss_server


@pytest.fixture
def freshrss(web):
    return GoogleReaderMock(web)


def feed(name):
    return f"http://{name}.example/feed/"


def serve(web, *names):
    """Gives the address of a post of each."""
    return [blog(web, f"http://{name}.example/", title=name.title()) for name in names]


def corrections(follow=(), drop=(), replace=()):
    lines = [f'"http://{name}.example" = {{ follow = true }}' for name in follow]
    lines += [f'"{feed(old)}" = {{ feed = "{feed(new)}" }}' for old, new in replace]
    return "\n".join(["[corrections]", *lines, *(f'"{feed(name)}" = {{ drop = true }}' for name in drop)])


def verbs(done):
    """What the command says that it does, or did, to the feed of each host."""
    lines = done.stdout.splitlines()
    return {line.partition("//")[2].partition(".")[0]: line.split()[0] for line in lines}


def backups(user):
    lists = (
        read_subscriptions(file.read_bytes(), "") for file in sorted(user.workspace.glob("backups/*.opml"))
    )
    return [
        sorted(
            (held.feed_url, ",".join(map("/".join, held.folders)).replace("Uncategorized", ""))
            for held in listed.subscriptions
        )
        for listed in lists
    ]


TITLE = "Tea & toast, AC/DC? 茶，烤面包"


def keeps_in_step(user, web, reader, folder, mark="labelled"):
    cited = serve(web, "followed", "cited")
    serve(web, "sound", "new", "dropped", "starred", "twin", "dismissed", "elsewhere")
    for old, new in {"moved": "new", "old-twin": "twin", "unaccepted": "elsewhere"}.items():
        web[feed(old)] = redirect(feed(new))
    web[feed("gone")] = web[feed("starred")] = web[feed("hidden")] = Reply("", 410)
    reader.add(feed("sound"), stars=160)
    reader.add(feed("starred"), "Friends", stars=1)
    reader.add(feed("marked"), "Friends", **{mark: 1})
    reader.add(feed("dropped"), "Friends", entries=3)
    reader.add(feed("hidden"), "Friends", entries=1, fetched=time.time() + 900)
    reader.add(feed("moved"), folder, title=TITLE)
    for name in ("gone", "old-twin", "twin", "dismissed", "unaccepted"):
        reader.add(feed(name), "Friends")
    reader.make_folder(FOUND)
    said = corrections(
        ["followed"], ["dropped", "starred", "marked"], [("moved", "new"), ("old-twin", "twin")]
    )
    configure(user, reader, f'{said}\n"http://dismissed.example" = {{ drop = true }}')
    before = reader.held

    user.crawl("archive", start=my_posts(user, cited))
    staying = dict.fromkeys(("starred", "marked", "gone", "unaccepted"), "keep")
    plan = {"followed": "add", "moved": "replace", "old-twin": "replace", "dropped": "remove"}
    done = user.scrapy("sync")
    assert verbs(done) == plan | staying
    assert "you dropped it; the reader loses its settings and 3 entries" in done.stdout
    assert (reader.held, backups(user)) == (before, [])

    user.scrapy("sync", "--apply")
    friends = [(feed(name), "Friends") for name in (*staying, "twin", "dismissed", "hidden")]
    after = sorted([(feed("followed"), FOUND), (feed("new"), folder), (feed("sound"), ""), *friends])
    assert reader.held == after
    assert feeds_in(user, "new.opml") == [feed("cited")]
    assert [healths(user)[feed(name)] for name in ("gone", "hidden")] == ["gone", "blocked"]
    assert verbs(user.scrapy("sync", "--apply")) == dict.fromkeys(staying, "kept")
    assert (reader.held, backups(user)) == (after, [before])


@pytest.mark.parametrize(("dialect", "mark"), [("freshrss", "labelled"), ("miniflux", "stars")])
def test_a_google_reader_is_kept_in_step(user, web, dialect, mark):
    reader = GoogleReaderMock(web, dialect)
    keeps_in_step(user, web, reader, "Tea & café", mark)
    assert {held.title for held in reader.by_id.values()} >= {TITLE, "Followed"}
    [backup] = user.workspace.glob("backups/*.opml")
    assert ("cssFullContent" in backup.read_text()) == (dialect == "freshrss")


def test_feedbin_is_kept_in_step(user, web):
    reader = FeedbinMock(web)
    keeps_in_step(user, web, reader, "Café,Tea", "stars")
    assert {held.title for held in reader.by_id.values()} >= {TITLE, "Followed"}


def test_feedbin_files_a_feed_that_a_stopped_run_had_only_added(user, web):
    serve(web, "new")
    (reader := FeedbinMock(web)).add(feed("moved"), "Friends")
    configure(user, reader, corrections(replace=[("moved", "new")]))
    web.instead = lambda hit: "taggings" in hit.url and hit.posted and Reply("", 502)
    assert "run it again to finish" in user.scrapy("sync", "--apply", status=1).stderr
    web.instead = None
    log = user.scrapy("sync", "--apply", "-L", "DEBUG").stderr
    assert reader.held == [(feed("new"), "Friends")]
    assert "DELETE https://api.feedbin.com/" in log
    assert web.hits[-1].headers["authorization"].removeprefix("Basic ") not in log
    user.env["BLOGMAP_READER_PASSWORD"] = "wrong"
    assert "refuses the user name or the password" in user.scrapy("sync", status=1).stderr


def test_tiny_tiny_rss_is_kept_in_step(user, web, ttrss):
    ttrss.make_folder("Tea & café")  # which has the name of another
    keeps_in_step(user, web, ttrss, "Food/Tea & café")


def test_an_empty_tiny_tiny_rss_takes_every_blog_in_no_folder(user, web, ttrss):
    configure(user, ttrss)
    user.crawl("archive", start=my_posts(user, serve(web, "first", "second")))
    web.instead = lambda hit: "second" in hit.url and "Tiny" in hit.headers["user-agent"] and Reply("", 403)
    done = user.scrapy("sync", "--apply", "--all", status=1)
    assert ttrss.held == [(feed("first"), "")]
    assert "the reader cannot download it" in done.stdout
    assert "New feeds go in no folder" in done.stderr


def test_tiny_tiny_rss_names_what_keeps_it_shut(user, ttrss):
    configure(user, ttrss)
    user.env["BLOGMAP_READER_PASSWORD"] = "wrong"
    assert "refuses the user name or the password" in user.scrapy("sync", status=1).stderr
    ttrss.switch_api("false")
    assert "Enable API" in user.scrapy("sync", status=1).stderr


def test_the_reader_stands_in_for_opml_and_its_last_list_for_the_reader(user, web, freshrss):
    [first] = serve(web, "friend")
    freshrss.add(feed("friend"))
    configure(user, freshrss, f'opml = "{opml(user, feed("other"))}"')
    web.instead = lambda hit: "reader" in hit.url and Reply("<h1>Back soon</h1>")
    assert "Check the url" in user.crawl("feeds", status=1).stderr
    web.instead = None
    user.crawl("feeds")
    web.instead = lambda hit: "reader" in hit.url and Reply("", 502)
    assert "Warning: Cannot use your feed reader at reader.example" in user.crawl("feeds").stderr
    assert "it answers 502" in user.scrapy("sync", status=1).stderr
    web.instead, user.env["BLOGMAP_READER_PASSWORD"] = None, "wrong"
    web[feed("friend")] = rss("http://friend.example/", f"{first}2")
    assert "password" in user.crawl("feeds", force="yes", status=1).stderr.splitlines()[-1]
    assert merged_links(user) == [first, f"{first}2"]
    del user.env["BLOGMAP_READER_PASSWORD"]
    user.scrapy("export")
    assert list(healths(user)) == [feed("friend")]
    user.crawl("feeds", opml="feeds.opml")
    assert list(healths(user)) == [feed("other")]


@pytest.fixture
def moved(user, web, freshrss):
    """A reader with a feed that has moved and one that is gone, and a user who has decided on both."""
    serve(web, "new")
    web[feed("moved")], web[feed("gone")] = redirect(feed("new")), Reply("", 410)
    freshrss.add(feed("moved"), "Friends")
    freshrss.add(feed("gone"))
    configure(user, freshrss, corrections(drop=["gone"], replace=[("moved", "new")]))
    return freshrss


def test_nothing_is_changed_without_a_backup(user, moved):
    before = moved.held
    user.file("workspace/backups", "")
    assert "Cannot save a backup" in user.scrapy("sync", "--apply", status=1).stderr
    assert moved.held == before


def test_a_feed_stays_if_its_new_address_gives_no_feed_now(user, web, moved):
    web[feed("new")] = Reply("", 503)
    assert verbs(user.scrapy("sync", "--apply")) == {"moved": "kept", "gone": "removed"}
    assert moved.held == [(feed("moved"), "Friends")]


def test_what_the_user_then_does_in_the_reader_is_the_newer_decision(user, web, moved):
    serve(web, "followed")
    said = corrections(["followed"], ["gone"], [("moved", "new")])
    configure(user, moved, said)
    user.crawl("feeds")
    user.scrapy("sync", "--apply")
    moved.by_id = {number: held for number, held in moved.by_id.items() if held.url != feed("followed")}
    moved.add(feed("gone"))
    moved.add(feed("moved"))
    by_hand = [(feed("gone"), ""), (feed("moved"), ""), (feed("new"), "Friends")]
    assert "You have subscribed again to gone.example" in user.scrapy("sync", "--apply").stderr
    assert moved.held == by_hand
    assert '.example" =' not in (user.workspace / "blogmap.toml").read_text()

    configure(user, moved, said)  # and now these are the newer ones
    user.scrapy("sync", "--apply")
    assert moved.held == [(feed("followed"), FOUND), (feed("new"), "Friends")]


def test_a_dismissed_site_can_be_subscribed_to_at_its_own_address(user, freshrss):
    freshrss.add(feed("friend"))
    configure(user, freshrss, '[corrections]\n"http://scraped.example" = { drop = true }')
    user.scrapy("sync")
    freshrss.add("http://scraped.example/")
    user.scrapy("sync", "--apply")
    assert len(freshrss.held) == 2


def test_the_plan_is_also_data(user, web, moved):
    web[feed("lost")] = Reply("", 410)
    moved.add(feed("lost"))
    user.crawl("feeds")
    plan = json.loads(user.scrapy("sync", "--json").stdout)
    assert (plan["can_apply"], plan["headline"]) == (True, "1 to replace, 1 to remove, 1 left as it is.")
    assert [(change["action"], change["old"], change["is_finding"]) for change in plan["changes"]] == [
        ("replace", feed("moved"), False),
        ("remove", feed("gone"), False),
        ("keep", feed("lost"), True),
    ]


@pytest.mark.parametrize("pretends", [False, True])
def test_a_moved_feed_stays_unless_the_reader_lists_its_new_address(user, web, moved, pretends):
    moved.refused.add(feed("new"))
    web.instead = lambda hit: pretends and b"ac=subscribe" in (hit.posted or b"") and Reply("OK")
    assert verbs(user.scrapy("sync", "--apply", status=1)) == {"moved": "kept", "gone": "removed"}
    assert moved.held == [(feed("moved"), "Friends")]


def test_the_reader_may_store_the_address_that_a_redirect_leads_to(user, web, moved):
    serve(web, "mirror")
    web[feed("new")] = redirect(feed("mirror"), 302)
    user.scrapy("sync", "--apply")
    assert moved.held == [(feed("mirror"), "Friends")]


def test_a_feed_that_was_removed_is_not_added_again(user, web, freshrss):
    posts = serve(web, "dropped", "gone", "cited")
    freshrss.add(feed("dropped"))
    freshrss.add(feed("gone"))
    web[feed("gone")], web["http://silent.example/"] = Reply("", 410), "<h1>No feed here</h1>"
    configure(user, freshrss, corrections(follow=["gone", "silent"], drop=["dropped", "gone"]))
    user.crawl("archive", start=my_posts(user, posts))
    for _ in range(2):
        done = user.scrapy("sync", "--apply", "--all")
        assert freshrss.held == [(feed("cited"), FOUND)]
        assert "You follow http://silent.example, but no feed of it is known" in done.stderr
        user.crawl("archive")
    assert len(backups(user)) == 1


def test_a_move_to_https_is_a_move(user, web, freshrss):
    secure, page = "https://friend.example/feed/", rss("https://friend.example/", "https://friend.example/a")
    web[secure] = page
    web.instead = lambda hit: hit.url == feed("friend") and redirect(secure)
    freshrss.add(feed("friend"))
    configure(user, freshrss, f'[corrections]\n"{feed("friend")}" = {{ feed = "{secure}" }}')
    for _ in range(2):
        user.scrapy("sync", "--apply")
        assert freshrss.held == [(secure, "")]


def test_the_twin_of_a_dropped_feed_outlasts_it(user, freshrss):
    freshrss.add(feed("friend"))
    freshrss.add(secure := "https://friend.example/feed/")
    configure(user, freshrss, corrections(drop=["friend"]))
    for _ in range(2):
        user.scrapy("sync", "--apply")
        assert freshrss.held == [(secure, "")]


@pytest.mark.parametrize("twin_works", [True, False])
def test_another_spelling_of_the_new_address_will_do_if_it_works(user, web, moved, twin_works):
    twin = "http://www.new.example/feed/"
    web[twin] = web.pages["new.example/feed/"] if twin_works else Reply("", 503)
    moved.add(twin)
    user.scrapy("sync", "--apply")
    assert moved.held == [(feed("new"), "Friends")] * (not twin_works) + [(twin, "")]


def test_a_star_given_while_feeds_are_added_counts(user, web, moved):
    def star_meanwhile(hit):
        if b"ac=subscribe" in (hit.posted or b""):
            moved.by_id[2].stars = 1

    web.instead = star_meanwhile
    assert verbs(user.scrapy("sync", "--apply")) == {"moved": "replaced", "gone": "kept"}
    assert moved.held == [(feed("gone"), ""), (feed("new"), "Friends")]


def test_a_reader_that_goes_down_half_way_has_lost_nothing_and_the_next_run_finishes(user, web, moved):
    web.instead = lambda hit: len(moved.held) == 3 and "reader" in hit.url and Reply("", 502)
    assert "run it again to finish" in user.scrapy("sync", "--apply", status=1).stderr
    assert len(moved.held) == 3
    web.instead = None
    user.scrapy("sync", "--apply")
    assert moved.held == [(feed("new"), "Friends")]


def test_no_file_log_or_cache_holds_the_password_or_a_token(user, moved):
    cache = ["-s", "HTTPCACHE_ENABLED=1", "-s", f"HTTPCACHE_DIR={user.folder / 'cache'}"]
    done = user.scrapy("sync", "--apply", "-L", "DEBUG", *cache)
    assert "POST https://reader.example/" in done.stderr
    assert moved.held == [(feed("new"), "Friends")]
    files = [file for file in user.folder.rglob("*") if file.is_file()]
    assert any("cache" in file.parts for file in files)
    written = b"".join([(done.stdout + done.stderr).encode(), *(file.read_bytes() for file in files)])
    secrets = [
        PASSWORD,
        quote_plus(PASSWORD),
        b64encode(PASSWORD.encode()).decode(),
        moved.session,
        moved.post_token,
    ]
    assert [secret for secret in secrets if secret.encode() in written] == []


@pytest.mark.parametrize(("call", "status"), [("ClientLogin", 307), ("subscription/list", 302)])
def test_no_redirect_is_followed(user, web, freshrss, call, status):
    configure(user, freshrss)
    web.instead = lambda hit: call in hit.url and redirect("https://elsewhere.example/", status)
    assert "it redirects to https://elsewhere.example" in user.scrapy("sync", status=1).stderr
    assert not [url for url in web.urls if "elsewhere" in url]


def test_a_run_by_cron_has_a_plain_locale_and_a_log(user, moved):
    moved.by_id[2].title = "Café"
    user.env |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Café" in user.scrapy("sync").stdout
    assert not user.crawl("sync", "--logfile", "sync.log", apply="yes").stdout
    assert "removed  Café" in (user.folder / "sync.log").read_text(encoding="utf-8")


def test_what_is_missing_is_named(user, freshrss):
    assert "Add a [reader] table" in user.scrapy("sync", status=2).stderr
    configure(user, freshrss)
    del user.env["BLOGMAP_READER_PASSWORD"]
    assert user.scrapy("sync", status=1).stderr.startswith("Failed: Set BLOGMAP_READER_PASSWORD")

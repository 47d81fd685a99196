"""Which links the patch may replace, after real checks on two days. One web holds every case."""

import re
import time
from shutil import copytree
from urllib.parse import unquote

import pytest

from blogmap.dates import DAY, iso_day
from tests.conftest import User
from tests.link_health.pages import article
from tests.link_health.wayback_machine import WaybackMachine
from tests.stages.link_checks.test_check import days_pass
from tests.web import Reply, Web, redirect

HOME, CITED, LATELY = "https://mine.example/", "2020-05-01", iso_day(time.time() - 4 * DAY)
PEARS, CASINO, PNG = article("Grafting pears"), article("Best slots"), Reply(b"PNG", type="image/png")
IN_THE_PATCH = ""


def at(host):
    return f"http://{host}.example/grafting-pears"


def capture(url):
    return f"https://web.archive.org/web/20200501120000/{url}"


def refreshing(page, seconds):
    return f'<meta http-equiv="refresh" content="{seconds};url={at("new")}">{page}'


# By link: its state, its replacement, and a word of why the patch leaves it.
LINKS = {
    at("gone"): ("dead", capture(at("gone")), IN_THE_PATCH),
    at("old"): ("moved", at("new"), IN_THE_PATCH),
    "http://friend.example/": ("moved", "http://friend2.example/", IN_THE_PATCH),
    "http://lapsed.example/": ("unsure", "", ""),
    "http://unarchived.example/": ("moved", "http://casino.example/", "same page"),
    at("bought"): ("moved", at("echo"), "same page"),
    "http://bit.ly/grafting-pears": ("ok", "", ""),
    at("languages"): ("ok", "", ""),
    at("slow"): ("ok", "", ""),
    at("slow-header"): ("ok", "", ""),
    at("notice"): ("moved", at("new"), IN_THE_PATCH),
    at("picky") + "?ref=mine.example": ("ok", "", ""),
    at("walled"): ("unsure", "", ""),
    at("unplayable"): ("dead", capture(at("unplayable")), IN_THE_PATCH),
    "http://short.example/aB3": ("dead", capture(at("gone")), IN_THE_PATCH),
    "http://short.example/cD4": ("dead", at("new"), IN_THE_PATCH),
    at("gone") + "?token=SECRET": ("dead", "", "key"),
    at("ignored"): ("unsure", "", ""),
    at("to-ignored"): ("unsure", "", ""),
    at("left"): ("dead", "", "you said"),
    f"{HOME}2020/06/02/plums.html": ("ok", "", ""),
    f"{HOME}about/": ("ok", "", ""),
    f"{HOME}typo/": ("dead", "", "within your blog"),
}
PICTURES = {
    "http://pictures.example/a.png": ("ok", "", ""),
    "http://pictures.example/page.png": ("dead", "", "no good capture"),
    "http://gone.example/b.png": ("dead", capture("http://gone.example/b.png"), "picture"),
    f"{HOME}lost.png": ("dead", "", "within your blog"),
    f"{HOME}renamed-by-the-generator.png": ("ok", "", ""),
}
CORRECTIONS = '[corrections]\n"ignored.example" = { ignore = true }\n"left.example" = { mend = false }\n'


def build(web):
    archive = WaybackMachine(web)
    for url in (*map(at, ("gone", "bought", "walled", "unplayable", "left")), "http://lapsed.example/"):
        archive.keep(url, CITED, PEARS)
    archive.keep("http://friend.example/", CITED, article("An orchard diary", "spring"))
    archive.keep(at("walled"), LATELY, PEARS)
    archive.keep("http://gone.example/b.png", CITED, PNG)
    archive.keep("http://short.example/aB3", CITED, redirect(at("gone")))
    archive.keep("http://short.example/cD4", CITED, redirect(at("new")))
    unplayable = archive.keep(at("unplayable"), "2020-05-30", PEARS).replace("0000/", "0000id_/")
    pages = {
        unplayable: Reply(status=503, headers={"X-Archive-Wayback-Runtime-Error": "ResourceNotAvailable"}),
        at("new"): PEARS,
        at("old"): redirect(at("new")),
        "http://friend.example/": redirect("http://friend2.example/"),
        "http://friend2.example/": article("An orchard diary", "autumn"),
        "http://lapsed.example/": redirect("http://casino.example/"),
        "http://unarchived.example/": redirect("http://casino.example/"),
        "http://casino.example/": CASINO,
        at("bought"): redirect(at("echo")),
        at("echo"): article("Grafting pears and slots", "bonus"),
        "http://bit.ly/grafting-pears": redirect(at("new")),
        at("languages"): Reply(status=301, headers={"Location": at("new"), "Vary": "Accept-Language"}),
        at("slow"): refreshing(PEARS, 30),
        at("slow-header"): Reply(PEARS, headers={"Refresh": f"30; url={at('gone')}"}),
        at("notice"): refreshing("We have moved.", 10),
        at("picky") + "?ref=mine.example": PEARS,
        at("to-ignored"): redirect(at("ignored")),
        "http://to-ignored.example/robots.txt": redirect("http://ignored.example/robots.txt"),
        "http://pictures.example/a.png": lambda hit: PNG if "image/" in hit.headers["accept"] else CASINO,
        "http://pictures.example/page.png": CASINO,
        f"{HOME}about/": PEARS,
        f"{HOME}2020/06/01/pears.html": '<a href="/typo/">a</a><img src="/lost.png"><img src="/a1b2.webp">',
    }
    for url, page in pages.items():
        web[url] = page


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    web = Web(tmp_path_factory.mktemp("web"))
    user = User(web, tmp_path_factory.mktemp("user"))
    build(web)
    text = " ".join([*(f"[this]({url})" for url in LINKS), *(f"![]({url})" for url in PICTURES)])
    user.file("site/_config.yml", f"url: {HOME}")
    user.file(
        "site/_posts/2020-06-01-pears.md",
        f"---\n---\n[top](#top) [big](/lost.png) {text.replace(HOME, '/')}\n",
    )
    user.file("site/_posts/2020-06-02-plums.md", "---\n---\nPlums.\n")
    user.file("workspace/blogmap.toml", CORRECTIONS)
    user.crawl("archive", start="site", visit="no")
    for _ in range(2):
        user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=0")
        days_pass(user, 1)
    web.close()
    return user, [unquote(url) for url in web.urls]


@pytest.mark.parametrize("url", LINKS | PICTURES)
def test_each_link_gets_its_state_and_its_replacement_or_the_reason_for_none(checked, url):
    [row] = (row for row in checked[0].rows("link-health.csv") if row["url"] == url)
    state, replacement, why = (LINKS | PICTURES)[url]
    assert (row["state"], row["replacement"], bool(row["left_because"])) == (state, replacement, bool(why))
    assert why in row["left_because"]
    assert row["kind"] == ("picture" if url in PICTURES else "inner" if HOME in url else "outward")


def test_the_patch_holds_what_is_confirmed_and_nothing_else_even_after_a_move(checked):
    user = checked[0]
    expected = [new if new and why == IN_THE_PATCH else url for url, (_, new, why) in LINKS.items()]
    (user.folder / "elsewhere").mkdir()
    for name in ("site", "workspace"):
        copytree(user.folder / name, user.folder / "elsewhere" / name)
    patch = user.scrapy("mend", "elsewhere/site", "--workspace", "elsewhere/workspace").stdout
    added = re.findall(r"\]\((.*?)\)", patch.partition("\n+[")[2])
    assert added == [url.replace(HOME, "/") for url in ("#top", "/lost.png", *expected, *PICTURES)]


def test_nobody_hears_what_they_should_not(checked):
    assert not [url for url in checked[1] if "//ignored.example" in url]
    assert not [url for url in checked[1] if "archive.org" in url and re.search("SECRET|mine.example", url)]
    assert f"{HOME}2020/06/02/plums.html" not in checked[1]

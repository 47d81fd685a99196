"""Front pages and odd addresses. The kinds of rot are in tests/stages/link_checks/test_kinds_of_rot.py."""

import asyncio
from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.items.posts import Link, Post
from blogmap.link_health.cited_pages import cited_pages
from blogmap.link_health.judging import judge_link
from blogmap.replies.made_up import made_up_like
from blogmap.urls import host_of
from tests.link_health.pages import article, landing

SITE = "http://site.example/"
PEARS, FRONT = article("Grafting pears"), article("An orchard diary")
CARD = '<h1>site.example</h1><a href="/cv.pdf">CV</a> <a href="/key.asc">Key</a>'
ADVERTS = '<h1>site.example</h1><a href="/?q=1">Loans</a> <a href="/?q=2">Flights</a>'


def judged(url, site, text="here"):
    """`site` gives, for an address, the arguments of its landing."""

    async def look(asked):
        reply = site(asked) or {"status": 404}
        return landing(asked, **({"html": reply} if isinstance(reply, str) else reply))

    async def judge():
        [cited] = cited_pages([Post("post", links=[Link(url, text)])])
        return await judge_link(cited, await look(cited.url), look)

    judgement = asyncio.run(judge())
    return judgement.state + "?" * bool(judgement.doubt)


def redirecting(path, to, html=PEARS):
    """A site that sends this one path elsewhere."""
    return {SITE: FRONT, SITE + path: {"html": html, "to": urljoin(SITE, to)}}.get


@pytest.mark.parametrize(
    ("path", "site", "state"),
    [
        ("", lambda url: FRONT, "ok"),
        ("", lambda url: CARD, "unsure?"),
        ("", lambda url: ADVERTS, "dead"),
        ("", lambda url: {"html": FRONT, "to": "http://buyer.example/"}, "unsure?"),
        ("", lambda url: url == SITE and {"html": FRONT, "to": "http://new.example/"}, "moved?"),
        ("?m=1", lambda url: FRONT, "ok"),
        ("?p=12", lambda url: FRONT, "dead"),
        ("?lang=de", lambda url: FRONT, "ok"),
        ("home", redirecting("home", "", FRONT), "moved?"),
        ("about?from=menu", lambda url: PEARS if "/about" in url else None, "ok"),
        ("grafting-pears?page=2", lambda url: PEARS if "/grafting-pears" in url else None, "ok"),
        ("grafting-pears/print", lambda url: PEARS if "/grafting-pears" in url else None, "ok"),
        ("grafting-pears/amp", redirecting("grafting-pears/amp", "grafting-pears"), "moved"),
        ("a-post/comment-page-2", redirecting("a-post/comment-page-2", "a-post"), "moved?"),
        ("pears", redirecting("pears", "pears?hl=en"), "ok"),
        ("x7Kq2", redirecting("x7Kq2", "//orchard.example/", FRONT), "ok"),
        ("grafting-pears", redirecting("grafting-pears", "p/7"), "moved"),
        ("grafting-pears", redirecting("grafting-pears", "p/7", article("Cheap loans")), "moved?"),
        ("wiki/Pear_tree", lambda url: article(url[-9:], url[-3:]) if "/wiki/" in url else None, "ok"),
        ("scores?day=12", lambda url: "<h1>Scores</h1>" + "<p>12</p>" * 99 * url.endswith("=12"), "ok"),
    ],
)  # fmt: skip
def test_states(path, site, state):
    assert judged(SITE + path, site) == state


def test_a_links_own_words_vouch_for_a_front_page():
    assert judged(SITE, lambda url: "<h1>Orchard Diary</h1>", "the Orchard Diary") == "ok"
    assert judged(SITE, lambda url: {"html": FRONT, "to": "http://new.example/"}, "Orchard diary") == "moved?"


def test_a_link_to_a_domain_dealer_is_not_parked():
    assert judged("https://sedo.com/", lambda url: FRONT) == "ok"


@pytest.mark.parametrize(
    ("path", "made_up"),
    [
        ("", "xqzvk-jwyfp/"),
        ("2014/03/a-post/", "1991/01/xqzvk-jwyfp/"),
        ("en/news/world/a-post.html", "en/news/xqzvk-jwyfp/xqzvk-jwyfp.html"),
        ("questions/1234/a-post", "questions/987654321/xqzvk-jwyfp"),
        ("index.php?view=article&id=12:pears", "index.php?view=article&id=987654321"),
        ("wiki.cgi?PearTree", "wiki.cgi?xqzvk-jwyfp"),
    ],
)
def test_a_made_up_address_keeps_the_shape_and_loses_the_name(path, made_up):
    assert made_up_like(SITE + path) == SITE + made_up


@given(st.text("a1/?=&.-%é", max_size=14), st.sampled_from([PEARS, CARD, ""]), st.text("a1/?=-", max_size=6))
def test_any_address_is_judged_and_nothing_else_is_asked_of_another_host(path, html, new_path):
    def site(url):
        assert host_of(url) == "site.example"
        return {"html": html, "to": new_path and SITE + new_path} if url.startswith(SITE + path[:2]) else None

    assert judged(SITE + path, site).rstrip("?") in ("ok", "moved", "dead", "unsure")

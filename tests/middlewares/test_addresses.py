"""Every private address that is requested here belongs to one of the test's own servers."""

import os

import pytest

from blogmap.middlewares.addresses import looks_public
from tests.neighbours import advertising, blog, healths, my_posts, opml, rss, statuses
from tests.web import Web, redirect


@pytest.fixture
def intranet(tmp_path_factory):
    server = Web(tmp_path_factory.mktemp("intranet"))
    yield server
    server.close()


def test_pages_feeds_and_redirects_cannot_lead_to_a_private_address(user, web, intranet):
    user.env["no_proxy"] = "127.0.0.1,localhost,2130706433"
    port = intranet.origin.rpartition(":")[2]
    web["http://a.example/a-post"] = redirect(f"{intranet.origin}/a-post")
    web["http://b.example/a-post"] = advertising(
        f"http://localhost:{port}/feed", f"http://2130706433:{port}/feed"
    )
    web["http://c.example/feed"] = redirect(f"{intranet.origin}/feed")
    web["http://d.example/feed"] = redirect(user.file("secret.xml", rss("http://d.example/").body).as_uri())
    links = ["http://a.example/a-post", "http://b.example/a-post", f"{intranet.origin}/cited"]
    user.crawl(
        "archive",
        start=my_posts(user, links),
        opml=opml(user, "http://c.example/feed", "http://d.example/feed"),
    )
    assert [status for status, _ in statuses(user).values()] == ["unreachable", "no-feed", "unreachable"]
    assert list(healths(user).values()) == ["failing", "failing"]
    assert intranet.hits == []


def test_a_subscription_may_be_private_but_cannot_vouch_for_another_origin(user, web, intranet):
    user.env["no_proxy"] = "127.0.0.1"
    intranet[f"{intranet.origin}/old"] = redirect("/feed", 302)
    intranet[f"{intranet.origin}/feed"] = rss("http://wiki.example/")
    intranet[f"{intranet.origin}/away"] = redirect(f"{web.origin}/feed")
    user.crawl("feeds", opml=opml(user, f"{intranet.origin}/old", f"{intranet.origin}/away"))
    assert list(healths(user).values()) == ["ok", "failing"]
    assert web.hits == []


def test_certificates_are_verified(user, web, intranet):
    user.env["SSL_CERT_FILE"] = intranet.env["SSL_CERT_FILE"]  # another authority than the web's
    user.crawl(
        "archive", start=my_posts(user, [blog(web, "https://a.example/"), blog(web, "http://b.example/")])
    )
    assert [row["reason"] for row in user.rows("blogs.csv")] == [
        "it has a feed",
        "its certificate or its secure connection is not valid",
    ]


@pytest.mark.parametrize("host", ["a.example", "example.org.", "8.8.8.8", "2001:4860::1"])
def test_public_hosts(host):
    assert looks_public(host)


@pytest.mark.parametrize(
    "host",
    [
        "localhost.",
        "a.localhost",
        "nas",
        "nas.local",
        "10.0.0.1",
        "127.1",
        "0x7f000001",
        "::1",
        "::ffff:10.0.0.1",
    ],
)
def test_private_hosts(host):
    assert not looks_public(host)


def test_every_address_of_a_host_is_tried_but_a_private_one_only_for_the_user(user, web):
    """The name has three addresses, and only the last one listens."""
    user.file("sitecustomize.py", LOOPBACK_NAMES)
    user.env |= {"no_proxy": "*", "PYTHONPATH": os.pathsep.join([str(user.folder), user.env["PYTHONPATH"]])}
    port = web.origin.rpartition(":")[2]
    feed, post = f"http://three.example:{port}/feed", f"http://cited.example:{port}/a-post"
    web[feed] = rss("http://three.example/")
    user.crawl("archive", start=my_posts(user, post), opml=opml(user, feed))
    assert (healths(user), web.urls) == ({feed: "ok"}, [feed])
    assert user.rows("blogs.csv")[0]["reason"] == "it leads to a private address"


LOOPBACK_NAMES = """
import socket
socket.getaddrinfo = lambda *_, **__: [(0, 0, 0, "", (ip, 0)) for ip in ("::1", "127.0.0.9", "127.0.0.1")]
"""

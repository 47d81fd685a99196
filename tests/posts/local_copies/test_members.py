import json

import pytest

from blogmap.posts.local_copies import documents
from blogmap.posts.platforms.served import served_post
from tests.posts.local_copies import samples
from tests.posts.local_copies.samples import BLOG, BODY, CITED, read_posts, write, wxr, wxr_item


def is_for_members(path):
    [post], _ = read_posts(path, BLOG)
    assert post.links[0].url == CITED
    return post.members_only


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, False),
        ({"visibility": "public"}, False),
        *(({"visibility": who}, True) for who in ("members", "paid", "tiers", "label:vip")),
        ({"html": f'<!--kg-gated-block:begin nonMember:false memberSegment:"status:-free" -->{BODY}'}, True),
    ],
)
def test_ghost(tmp_path, changes, expected):
    assert is_for_members(write(tmp_path / "ghost.json", samples.ghost(**changes))) == expected


@pytest.mark.parametrize("value", ["true", "false"])
def test_a_ghost_site_behind_a_password(tmp_path, monkeypatch, value):
    monkeypatch.setattr(documents, "CHUNK_SIZE", 20)
    export = json.loads(samples.ghost())
    export["db"][0]["data"]["settings"] = [{"key": "is_private", "value": value}]
    assert is_for_members(write(tmp_path / "ghost.json", json.dumps(export, indent=4))) == (value == "true")


@pytest.mark.parametrize("audience", ["everyone", "only_paid", "founding", "only_free"])
def test_substack(tmp_path, audience):
    files = samples.substack()
    files["posts.csv"] = files["posts.csv"].replace("everyone", audience)
    assert is_for_members(write(tmp_path / "own", files)) == (audience != "everyone")


@pytest.mark.parametrize(
    ("body", "field", "expected"),
    [
        (f"{BODY} [private] is a word", ("_jetpack_newsletter_access", "everybody"), False),
        (BODY, ("_jetpack_newsletter_access", "paid_subscribers"), True),
        (BODY, ("_members_access_role", "subscriber"), True),
        (f"<!-- wp:jetpack/paywall /-->{BODY}", ("", ""), True),
        (f"<!-- wp:premium-content/container -->{BODY}", ("", ""), True),
        (f'[membership level="1"]{BODY}[/membership]', ("", ""), True),
    ],
)
def test_wordpress(tmp_path, body, field, expected):
    meta = "<wp:postmeta><wp:meta_key>{}</wp:meta_key><wp:meta_value>{}</wp:meta_value></wp:postmeta>"
    export = wxr(wxr_item("a", body=body, more=meta.format(*field)))
    assert is_for_members(write(tmp_path / "own.xml", export)) == expected


def test_a_served_post():
    assert served_post(BLOG, "A", "", BODY, members_only=True).members_only

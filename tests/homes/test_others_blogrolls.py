import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import BlogmapError
from blogmap.feeds.parse import parse_feed
from blogmap.homes.others_blogrolls import LARGEST_BLOGROLL, MOST_SITES, linked_blogroll, sites_in_blogroll
from blogmap.urls import host_of

OPML = b"""<opml><body><outline text="Friends">
<outline xmlUrl="https://feeds.example/ann" htmlUrl="https://ann.example/"/>
<outline xmlUrl="https://bob.example/blog/feed.xml"/></outline></body></opml>"""


def test_both_formats():
    assert sites_in_blogroll(OPML) == ["https://ann.example/", "https://bob.example/blog"]
    rows = [{"url": "https://ann.example/"}, {"url": 3}, {"url": "javascript:x"}, "stray"]
    assert sites_in_blogroll(json.dumps(rows).encode()) == ["https://ann.example/"]


def test_a_page_names_its_list_for_programs():
    html = '<link rel="blogroll" type="text/html" href="/friends"><link rel="blogroll" href="roll.opml">'
    assert linked_blogroll(html, "https://ann.example/blog/") == "https://ann.example/blog/roll.opml"


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("fault", ["", "&"])
def test_a_feed_names_it(scheme, fault):
    xml = (
        f'<rss xmlns:source="{scheme}://source.scripting.com/"><channel><title>Ann {fault}</title>'
        "<source:blogroll>https://ann.example/roll</source:blogroll></channel></rss>"
    )
    assert parse_feed(xml.encode(), "https://ann.example/feed").blogroll == "https://ann.example/roll"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (OPML + b" " * LARGEST_BLOGROLL, "over 1 MB"),
        (json.dumps([{"url": "https://a.example/"}] * (MOST_SITES + 1)).encode(), "more than 1,000 sites"),
        (b"[" * 100_000, "not JSON"),
        (b"<html>Not found</html>", "names no feeds"),
    ],
    ids=["large", "long", "deep", "a page"],
)
def test_what_is_refused(body, cause):
    with pytest.raises(BlogmapError, match=cause):
        sites_in_blogroll(body)


@given(
    st.sampled_from([OPML, b'[{"url": "https://a.example/"}]']), st.integers(0, 200), st.binary(max_size=9)
)
def test_a_damaged_list_gives_web_addresses_or_a_refusal(whole, at, junk):
    with suppress(BlogmapError):
        assert all(map(host_of, sites_in_blogroll(whole[:at] + junk + whole[at + len(junk) // 2 :])))

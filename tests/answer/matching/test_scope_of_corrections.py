"""A correction speaks for one blog, and not for the separate blogs below it."""

import pytest

from blogmap.config import Correction
from tests.answer.offline import matched
from tests.neighbours import blog, merged_links, my_posts, opml, rss, statuses

IGNORE = Correction(ignore=True)
KNOWN = {"subscribed": ["a.example/ann", "b.example/blog"], "found": ["a.example/bob", "c.example/blog"]}
SEPARATE = [
    "a.example/ann/a-post",
    "a.example/bob/a-post",
    "a.example/cat/a-post",
    "b.example/blog/a-post",
    "d.example/~dan/a-post",
    "d.example/people/eve/a-post",
    "d.example/fay/2020/01/a-post",
    "medium.com/@gus/a-post",
]
ITS_OWN = [
    "a.example/",
    "a.example/posts/a-post",
    "b.example/shop/a-thing",
    "c.example/blog/a-post",
    "d.example/",
    "e.example/blog/a-post",
    "e.example/sport/2020/01/a-story",
    "medium.com/tag/bees",
]


@pytest.mark.parametrize(
    "said",
    [
        IGNORE,
        Correction(own=True),
        Correction(feed="http://x.example/rss"),
        Correction(same_as="http://b.example/blog"),
    ],
)
def test_a_hosts_correction_leaves_the_blogs_below_it(tmp_path, said):
    hosts = dict.fromkeys([link.partition("/")[0] for link in SEPARATE + ITS_OWN], said)
    matches = matched(tmp_path, SEPARATE + ITS_OWN, corrections=hosts, **KNOWN)
    assert [match.why.startswith("your correction") for match in matches] == [
        *[False] * len(SEPARATE),
        *[True] * len(ITS_OWN),
    ]


def test_each_of_those_blogs_can_be_ignored_itself(tmp_path):
    blogs = {link.rpartition("/")[0].removesuffix("/2020/01"): IGNORE for link in SEPARATE}
    assert {match.status for match in matched(tmp_path, SEPARATE, corrections=blogs, **KNOWN)} == {"ignored"}


def test_root_makes_one_blog_of_all_below(tmp_path):
    whole = {"d.example": Correction(root="http://d.example")}
    assert matched(tmp_path, ["d.example/~dan/a-post"], corrections=whole)[0].root == "http://d.example"


def test_ignoring_a_site_that_is_no_blog_leaves_its_subscribed_channels(tmp_path):
    links, said = ["github.com/ann/tool/issues/1", "github.com/bob/tool"], {"github.com": IGNORE}
    matches = matched(tmp_path, links, subscribed=["github.com/ann/tool/releases"], corrections=said)
    assert [match.status for match in matches] == ["subscribed", "ignored"]


def test_the_blogs_below_an_ignored_host_are_still_visited_and_merged(user, web):
    host = "http://host.example/"
    news, ann, bob, _ = (blog(web, host + name) for name in ("", "ann/", "~bob/", "cat/"))
    web[f"{host}feeds/ann.xml"] = rss(f"{host}ann/", ann)
    said = f'[corrections]\n"{host}" = {{ ignore = true }}\n"{host}cat/feed/" = {{ ignore = true }}\n'
    user.file("workspace/blogmap.toml", said)
    feeds = opml(user, f"{host}feed/", (f"{host}feeds/ann.xml", host), f"{host}cat/feed/")
    user.crawl("archive", start=my_posts(user, [news, ann, bob]), opml=feeds)
    assert [status for status, _ in statuses(user).values()] == ["ignored", "subscribed", "new"]
    assert merged_links(user) == [ann, bob]

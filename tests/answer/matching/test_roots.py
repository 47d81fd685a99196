"""Roots from the links to one host together."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.answer.offline import matched


def roots(folder, paths, **known):
    matches = matched(folder, [f"a.example{path}" for path in paths], **known)
    return [match.root.removeprefix("http://a.example") for match in matches]


@pytest.mark.parametrize(
    "links",  # each root ends at the bar
    [
        "/ann|/ /ann|/about /ann|/2020/01/a-post",
        "/ann| /ann|/2020/01/a-post",
        "|/2020/01/a-post |/weeknotes/2020/01/first",
        "|/posts/a-post |/weeknotes/2020/01/first |/til/2020/01/second",
        "|/a-post |/weeknotes/2020/01/first",
        "|/ |/weeknotes/2020/01/first",
        "|/about |/blog/a-post",
        "/weeknotes|/2020/01/first",
        "|/ /ann|/2020/01/a-post /bob|/2020/01/a-post",
        "|/ann/a-post /bob|/2020/01/a-post",
        "|/2020/01/news /~ann|/a-post /people/bob|/a-post",
    ],
)
def test_links_settle_each_others_roots(tmp_path, links):
    pairs = [link.split("|") for link in links.split()]
    assert roots(tmp_path, [root + rest for root, rest in pairs]) == [root for root, _ in pairs]


def test_a_section_joins_the_hosts_blog_folder(tmp_path):
    assert roots(tmp_path, ["/blog/a-post", "/weeknotes/2020/01/first"]) == ["/blog", "/blog"]


def test_beside_two_known_blogs_a_name_is_a_third(tmp_path):
    paths = ["/Cat/a-post", "/cat", "/dan-lee/a-post", "/posts/a", "/a-post/", "/about/", "/2020/01/news"]
    found = roots(tmp_path, paths, subscribed=["a.example/ann"], found=["a.example/bob"])
    assert found == ["/Cat", "/cat", "/dan-lee", "", "", "", ""]


def test_one_writers_two_feeds_make_no_shared_host(tmp_path):
    assert roots(tmp_path, ["/pears/a-post"], found=["a.example/blog", "a.example/notes"]) == [""]


def test_neighbours_are_looked_for_three_folders_deep(tmp_path):
    found = [f"a.example/{folder}/{name}" for folder in ("aa/bb", "cc/dd/ee") for name in ("ann", "bob")]
    assert roots(tmp_path, ["/aa/bb/cat/a-post", "/cc/dd/ee/cat/a-post"], found=found) == ["/aa/bb/cat", ""]


PATHS = st.lists(
    st.sampled_from(["/ann", "/bob", "/blog", "/posts", "/2020/01", "/a-post", "/~c", "/"]), max_size=4
)


@given(st.lists(PATHS.map("".join), unique=True, max_size=6))
def test_the_order_of_the_links_does_not_matter(paths):
    with TemporaryDirectory() as folder:
        assert roots(Path(folder), paths) == roots(Path(folder), paths[::-1])[::-1]

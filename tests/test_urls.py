from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.urls import (
    Secrets,
    absolute,
    address,
    is_under,
    origin_of,
    typed_address,
    web_parts,
    with_password_of,
    without_password,
)
from blogmap.urls.vocabulary import is_file, is_picture


def test_spellings_of_one_address_compare_equal():
    spellings = ["https://www.A.example:443/b%20c/index.html#top", "http://me:key@a.example./b c/"]
    assert set(map(address, spellings)) == {"a.example/b c"}


@pytest.mark.parametrize(
    "href", ["javascript:a()", " JAVA\nSCRIPT:a", "mailto:a@a.example", "http://[bad/", "//a.example:99999"]
)
def test_only_web_links_are_links(href):
    assert absolute("https://a.example/", href) is None


def test_under_means_whole_path_segments():
    assert is_under("https://a.example/North/post?p=1", "http://www.a.example/north/")
    assert not is_under("https://a.example/northern/post", "https://a.example/north")


def test_a_password_follows_only_to_its_own_origin_or_to_https():
    old = "http://me:key@a.example/feed"
    assert with_password_of(old, "https://a.example/rss") == "https://me:key@a.example/rss"
    assert with_password_of(old, "http://b.example/rss") == "http://b.example/rss"
    assert with_password_of(old.replace("http", "https"), "http://a.example/rss") == "http://a.example/rss"


@given(st.sampled_from(["", "//", "http://", "https://a.example", "http://a:b@"]), st.text())
def test_any_href_is_a_web_address_or_nothing(start, rest):
    if url := absolute("https://a.example/", start + rest):
        assert web_parts(url)
        assert address(url)
        assert origin_of(without_password(url)) == origin_of(url)


@pytest.mark.parametrize(
    "written", ["blog.example:8080/a", "//blog.example:8080/a", "https:/blog.example:8080/a"]
)
def test_a_missing_or_mistyped_scheme_is_mended(written):
    assert typed_address(written) == "https://blog.example:8080/a"


def test_a_host_in_another_script_is_the_same_as_its_ascii_form():
    assert address("http://www.Bücher.example/a") == address("http://xn--bcher-kva.example/a/")
    assert origin_of("http://bücher.example/a") == "http://xn--bcher-kva.example"


def test_a_key_is_hidden_in_any_address_and_common_words_are_not():
    secrets = Secrets()
    secrets.add("https://a.example/blog/s3cret/feed.xml?token=k%20ey")
    said = "See https://me:word@a.example/blog/s3cret/post-1, or https://cdn.example/?t=k%20ey."
    assert secrets.hide(said) == "See https://a.example/blog/…/post-1, or https://cdn.example/?t=…."


@given(st.text("/a.?=&%~-#é", max_size=8), st.sampled_from(["http://a.example", "https://a.example/b/c?d#e"]))
def test_a_path_is_made_absolute_as_the_standard_library_does(path, base):
    wanted = urljoin(base, f"/x{path}")
    assert absolute(base, f"/x{path}") == wanted


@pytest.mark.parametrize(
    ("link", "picture", "file"),
    [
        ("http://a.example/pear.JPG?w=300#top", True, True),
        ("pear.avif", True, True),
        ("/talks/slides.pdf", False, True),
        ("http://a.example/view?file=pear.jpg", False, False),
        ("http://a.example/pear.jpg/", False, False),
        ("https://orchard.zip", False, False),
        ("http://a.example/png", False, False),
    ],
)
def test_pictures_and_files_are_told_by_the_ending_of_their_path(link, picture, file):
    assert (is_picture(link), is_file(link)) == (picture, file)

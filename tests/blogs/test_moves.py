import pytest

from blogmap.blogs.moves import move_between
from blogmap.replies.page_names import loses_its_name


@pytest.mark.parametrize(
    ("url", "landed", "move"),
    [
        ("http://a.example/2020/post.html", "https://b.example/blog/2020/post/", ("http://a.example", "https://b.example/blog")),
        ("http://a.example/up/post", "https://up.example/post", ("http://a.example/up", "https://up.example")),
        ("http://a.example/2020/post", "https://b.example/post-4f2a", ("http://a.example/2020", "https://b.example")),
        ("http://a.example/x7f3", "https://b.example/2020/post", None),
        ("http://a.example/12", "https://b.example/2012", None),
        ("http://a.example/123", "https://b.example/123-post", ("http://a.example", "https://b.example")),
    ],
)  # fmt: skip
def test_the_part_that_changed(url, landed, move):
    assert move_between(url, landed) == move


@pytest.mark.parametrize(("landed", "is_lost"), [("on-bean-seed", False), ("bean-casino", True), ("", True)])
def test_a_post_that_keeps_most_of_its_words_keeps_its_name(landed, is_lost):
    assert loses_its_name("http://a.example/saving-bean-seed", f"http://b.example/{landed}") == is_lost

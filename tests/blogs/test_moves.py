import pytest

from blogmap.blogs.moves import move_between


@pytest.mark.parametrize(
    ("url", "landed", "move"),
    [
        ("http://a.example/2020/post.html", "https://b.example/blog/2020/post/", ("http://a.example", "https://b.example/blog")),
        ("http://a.example/up/post", "https://up.example/post", ("http://a.example/up", "https://up.example")),
        ("http://a.example/2020/post", "https://b.example/post-4f2a", ("http://a.example/2020", "https://b.example")),
        ("http://a.example/x7f3", "https://b.example/2020/post", None),
    ],
)  # fmt: skip
def test_the_part_that_changed(url, landed, move):
    assert move_between(url, landed) == move

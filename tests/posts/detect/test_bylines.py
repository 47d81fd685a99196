import pytest

from tests.posts.detect.sites import box, judged, listing, name, page, prose
from tests.posts.themes import HOME


def with_index(posts):
    return posts | {HOME: page("Own", listing("all", posts))}


@pytest.mark.parametrize("title", ["Bees {}", "Bees {} in C#", "#1 of bees {}"])
@pytest.mark.parametrize(
    "heading",
    [
        '{}<a href="#a">#</a>',
        '{}<a href="#a">¶</a>',
        '<a href="#a">§</a> {}',
        '{} <a href="#a">🔗</a>',
        "{}\u200b",
    ],
)
def test_a_title_loses_its_anchor_mark_and_keeps_its_own_signs(heading, title):
    titles = [title.format(name(n)) for n in range(4)]
    posts = {
        f"{HOME}posts/{name(n)}": f"<title>{text} | Own</title><h1>{heading.format(text)}</h1>{prose(n)}"
        for n, text in enumerate(titles)
    }
    assert [title for title, _, _ in judged(with_index(posts)).values()] == titles


@pytest.mark.parametrize(
    ("folder", "byline", "expected"),
    [
        ("posts/2024-06-0{}-", "2{} June 2024", "2024-06-2{}"),
        ("2024/06/0{}/", '<time datetime="2024-07-2{}">Later</time>', "2024-07-2{}"),
        ("2024/06/", "2{} May 2024", "2024-05-2{}"),
        ("2024/06/0{}/", "Last updated 2{} June 2025", "2024-06-0{}"),
        ("2024/06/0{}/", "1 January 2026", "2024-06-0{}"),  # the same on every page: the day of the build
    ],
)
def test_a_byline_beats_the_date_of_a_folder(folder, byline, expected):
    posts = {
        HOME + folder.format(n) + name(n): page(
            name(n), box("when", byline.format(n)) + box("words", prose(n))
        )
        for n in range(1, 7)
    }
    assert [day for _, day, _ in judged(with_index(posts)).values()] == [
        expected.format(n) for n in range(1, 7)
    ]

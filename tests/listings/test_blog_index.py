import pytest

from blogmap.listings.blog_index import BlogIndex, entry_of_post
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.main_text import MainText

SITE = "https://ann.example"
AWAY = [f"https://other.example/{n}" for n in range(5)]
DAY = "<time datetime=2024-03-05></time>"


def index(links, more="", date="", root=SITE):
    rows = "".join(f'<article><h2><a href="{link}">On {link}</a></h2>{date}</article>' for link in links)
    return BlogIndex(root, ListingPage(f"{root}/", more + rows))


@pytest.mark.parametrize(
    ("links", "posts"),
    [
        (["/a", "/b", "/a?utm_source=pinned"], ["/a", "/b"]),
        (["/a", "/b", "/", "/tag/bees/", "/talk.pdf"], ["/a", "/b"]),
        (["/a", *AWAY[:2]], ["/a"]),
        (["/a", *AWAY], []),
    ],
)
def test_which_rows_are_posts(links, posts):
    assert [row.url.removeprefix(SITE) for row in index(links).posts] == posts


def test_a_neighbours_post_on_a_shared_host_is_not_this_blogs():
    assert [row.url for row in index(["a", "b", "/~bob/c"], root=f"{SITE}/~ann").posts] == [
        f"{SITE}/~ann/a",
        f"{SITE}/~ann/b",
    ]
    assert len(index(["/2024/a", "/2024/b"], root=f"{SITE}/blog").posts) == 2


def test_posts_stand_in_full_only_where_most_rows_are_dated_and_none_has_a_page():
    one_dated = f"<article><h2><a href={AWAY[0]}/x>Odd</a></h2>{DAY}</article>"
    assert len(index(AWAY, date=DAY).posts_in_full) == 5
    assert index(AWAY, one_dated).posts_in_full == index(["/a", "/b"], date=DAY).posts_in_full == []


@pytest.mark.parametrize(
    ("menu", "date", "link"),
    [
        ("<a href=/blog/>Blog</a>", "", f"{SITE}/blog/"),
        ("<a href=/blog/>Blog</a>", DAY, ""),
        ("<a href=/tags/notes/>Notes</a>", "", ""),
        ("<a href=https://other.example/>Blog</a>", "", ""),
        ("", "", ""),
    ],
)
def test_where_a_home_page_says_that_its_blog_is(menu, date, link):
    assert index(["/a", "/b/notes/x"], f"<nav>{menu}</nav>", date).blog_link == link


@pytest.mark.parametrize(
    ("listed", "title"),
    [
        ("On the keeping…", "On the keeping of bees"),
        ("On the keeping", "On the keeping"),
        ("And so…", "And so…"),
    ],
)
def test_a_title_that_the_index_cuts_comes_from_the_post(listed, title):
    [row, _] = index(["/a", "/b"]).posts
    row["title"] = listed
    entry = entry_of_post(row, MainText("<p>All.</p>", "On the keeping of bees", "1970-01-02"))
    assert (entry.title, entry.published) == (title, 86400)


def test_the_indexs_date_stands_and_its_summary_does_for_a_missing_text():
    [row, _] = index(["/a", "/b"], date=f"{DAY}<p>Its opening.</p>").posts
    bare, whole = entry_of_post(row, None), entry_of_post(row, MainText("<p>All.</p>", "", "1970-01-02"))
    assert (bare.content, "Its opening." in bare.summary, whole.published) == ("", True, bare.published)

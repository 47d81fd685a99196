import pytest

from blogmap.errors import BlogmapError
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import open_documents
from blogmap.posts.local_copies.formats import find_export
from tests.posts.local_copies.samples import BLOG, read, write

LINK = "https://friend.example/"
CELL = f'"<p>One, two;\n<a href=""{LINK}"">three</a>"'
CLEAN = f"title,html,slug,date\nCafé,{CELL},cafe,2020-06-30\nTea,Nothing,tea,2020-06-07\n"
POSTS = [(f"{BLOG}cafe", "Café", "2020-06-30", [LINK]), (f"{BLOG}tea", "Tea", "2020-06-07", [])]


def dated(first, second):
    return CLEAN.replace("2020-06-30", first).replace("2020-06-07", second)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN + "(2 rows)\n",
        CLEAN.replace("Café", "<b>Caf&eacute;</b>"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My posts\n\n" + CLEAN.replace("\nTea", "\n,,,\n\nTea"),
        CLEAN.replace("title,html,slug,date", "Post Title, POST_CONTENT ,post_name,DateAdded"),
        CLEAN.replace('""', '\\"'),
        CLEAN.replace(CELL, f"[three]({LINK})"),
        dated("30/06/2020", "07/06/2020"),
        dated("6/30/20", "6/7/20"),
        dated("30.6.2020", "7.6.2020"),
        dated('"June 30, 2020"', "7 Jun 2020"),
        dated("30-06-2020", "07-06-2020"),
        dated("30 juin 2020", "7. Juni 2020"),
        dated("06/30/2020", "7.6.20"),
        dated("44012", "43989"),
    ],
)
def test_as_people_save_it(tmp_path, content):
    assert read(write(tmp_path / "posts.csv", content), BLOG) == POSTS


@pytest.mark.parametrize(
    ("column", "shown", "hidden"),
    [
        ("post_status", "Publish", ["draft", "private", "future", "inherit"]),
        ("post_type", "post", ["page", "revision", "wp_block"]),
        ("post_password", "NULL", ["secret"]),
        ("IsPublished", "TRUE", ["0", ""]),
        ("draft", "0", ["1"]),
        ("published_at", "2020-06-30", ["2999-01-01", "NULL"]),
    ],
)
def test_only_public_posts(tmp_path, column, shown, hidden):
    rows = [f"title,body,{column}", f"Shown,a,{shown}", *(f"Hidden,a,{value}" for value in hidden)]
    assert [post[1] for post in read(write(tmp_path / "posts.csv", "\n".join(rows)))] == ["Shown"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (dated("01/06/2020", "07/06/2020"), '"01/06/2020" on line 2, and its dates do not settle'),
        (dated("30/06/2020", "06/30/2020") + "Jam,No,jam,01/02/2020", "line 5, and its dates do not settle"),
        (dated("2020-06-30", "last spring"), '"last spring" for a date on line 4'),
        (CLEAN[:40], "cut short or is not valid CSV from line 2"),
        (CLEAN[:-14], "has 3 cells on line 4"),
        (CLEAN.replace("Nothing", "One, two"), "has 5 cells on line 4"),
        ("title,body,status\nA,b,4", 'the status "4" on line 2'),
        ("name,age\nA,4", "no header row that names a title column"),
    ],
)
def test_doubt_is_a_message(tmp_path, content, cause):
    with pytest.raises(BlogmapError, match=cause):
        read(write(tmp_path / "posts.csv", content))


@pytest.mark.parametrize(
    ("column", "anyone", "members"),
    [
        ("visibility", "public", ["members", "Paid", "tiers"]),
        ("Audience", "everyone", ["only_paid", "only_free", "Members only"]),
        ("audience", "beginners", ["paid"]),
    ],
)
def test_posts_for_members_are_marked(tmp_path, column, anyone, members):
    rows = [f"title,body,{column}", *(f"A,a,{value}" for value in (anyone, "", *members))]
    with open_documents(write(tmp_path / "posts.csv", "\n".join(rows))) as documents:
        posts = find_export(documents, "posts.csv", ExportedBlog(BLOG)).posts
        assert [post.members_only for post in posts] == [False, False] + [True] * len(members)


@pytest.mark.parametrize(("column", "is_wordpress"), [("post_content", True), ("body", False)])
def test_wordpress_s_own_table_has_its_embeds_and_its_paywalls(tmp_path, column, is_wordpress):
    rows = f'post_title,{column}\nA,"Look:\n{LINK}\n[vimeo 123]"\nB,<!-- wp:jetpack/paywall /-->Secret\n'
    with open_documents(write(tmp_path / "posts.csv", rows)) as documents:
        embedding, paid = find_export(documents, "posts.csv", ExportedBlog(BLOG)).posts
    assert [link.url for link in embedding.links] == [LINK, "https://vimeo.com/123"] * is_wordpress
    assert (embedding.members_only, paid.members_only) == (False, is_wordpress)

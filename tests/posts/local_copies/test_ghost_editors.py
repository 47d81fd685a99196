import json

import pytest

from blogmap.errors import BlogmapError
from tests.posts.local_copies.samples import BODY, CITED, LEXICAL, MOBILEDOC, ghost, read_posts, write

IN_CARDS = [
    f"https://{name}.example/" for name in ("markdown", "html", "bookmark", "embed", "caption", "button")
]


def post_of(tmp_path, **fields):
    [post], _ = read_posts(write(tmp_path / "ghost.json", ghost(html=None, **fields)))
    return post


@pytest.mark.parametrize(
    "fields", [{"lexical": LEXICAL}, {"mobiledoc": MOBILEDOC}], ids=["lexical", "mobiledoc"]
)
def test_a_post_without_html(tmp_path, fields):
    post = post_of(tmp_path, **fields)
    assert [link.url for link in post.links] == [CITED, *IN_CARDS]
    assert (post.links[0].text, post.members_only) == ("two words", False)


def test_a_card_for_members_makes_the_post_theirs(tmp_path):
    card = {
        "type": "html",
        "html": BODY,
        "visibility": {"web": {"nonMember": False, "memberSegment": "status:-free"}},
    }
    assert post_of(tmp_path, lexical=json.dumps({"root": {"children": [card]}})).members_only


def test_a_damaged_post_is_named(tmp_path):
    with pytest.raises(BlogmapError, match='has no readable text for "Café"'):
        post_of(tmp_path, lexical=LEXICAL[:-9])

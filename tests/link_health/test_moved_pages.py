import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.moved_pages import judge_move, new_address
from blogmap.link_health.verdict import OK, alive
from blogmap.replies.page_names import is_front_page
from tests.link_health.pages import article, landing


@pytest.mark.parametrize(
    ("old", "new", "title", "fate"),
    [
        ("a.example/grafting-pears", "a.example/notes/grafting-pears", "Untitled", "same"),
        ("a.example/2020-01-02-grafting-pears", "a.example/grafting-pears", "Untitled", "same"),
        ("a.example/grafting-pears", "a.example/p/7", "Grafting pears", "same"),
        ("a.example/grafting-pears", "a.example/p/7", "Cheap loans", "unproven"),
        ("a.example/grafting-pears", "b.example/grafting-pears", "Grafting pears", "same"),
        ("a.example/grafting-pears", "b.example/grafting-pears", "Cheap loans", "unproven"),
        ("a.example/go/grafting-knife", "shop.example/item/7", "Grafting knife", "unproven"),
        ("a.example/", "b.example/", "Cheap loans", "unproven"),
        ("a.example/", "a.example/slots/", "Cheap loans", "unproven"),
        ("a.example/grafting-knife", "shop.example/grafting-knife?tag=me", "Grafting knife", "stays"),
        ("a.example/x7Kq", "b.example/grafting-pears", "Grafting pears", "stays"),
        ("a.example/grafting-pears", "a.example/pt-BR/grafting-pears", "Grafting pears", "stays"),
        ("a.example/grafting-pears", "de.a.example/grafting-pears", "Grafting pears", "stays"),
        ("a.example/grafting-pears", "a.example/n/grafting-pears?hl=de", "Grafting pears", "stays"),
        ("a.example/de/grafting-pears", "b.example/de/grafting-pears", "Grafting pears", "same"),
    ],
)
def test_what_a_permanent_redirect_amounts_to(old, new, title, fate):
    old, new = f"http://{old}", f"http://{new}"
    judged = judge_move(
        CitedPage(old, is_front=is_front_page(old)), alive(landing(old, article(title), to=new))
    )
    assert ("stays" if judged.state == OK else "same" if judged.is_same_page else "unproven") == fate


QUERIES = st.lists(st.sampled_from(["id=1", "utm_source=a", "ref=me.example", "phpsessid=9"]), unique=True)


@given(QUERIES, QUERIES)
def test_a_new_address_keeps_the_authors_parameters_and_no_other_tracking(written, landed):
    new = new_address(f"http://a.example/?{'&'.join(written)}", f"http://b.example/?{'&'.join(landed)}#top")
    kept = new.removesuffix("#top").partition("?")[2].split("&")
    assert new.endswith("#top")
    assert set(kept) - {""} == set(landed) & {"id=1", *written}

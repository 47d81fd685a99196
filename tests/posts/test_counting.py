from hypothesis import given
from hypothesis import strategies as st

from blogmap.config import Correction, Url
from blogmap.posts.counting import PostChoices
from tests.posts.themes import HOME

PATHS = ["", "?p=1", "?p=2", "a/", "a/b.html", "a/c/", "a/c/d", "a/c/d?x=1", "ab/", "e/f/g", "e/f/h", "e/i"]
URLS = st.sampled_from([HOME + path for path in PATHS])


def choices(lines):
    return PostChoices({Url(url): Correction(post=counts) for url, counts in lines.items()})


def test_the_nearest_line_wins_and_a_name_is_whole():
    said = choices({f"{HOME}book/": True, "http://www.own.example/book/index.html?draft": False})
    paths = ["book", "Book/one.html", "book/?draft", "bookshop", ""]
    assert [said.said_of(HOME + path) for path in paths] == [True, True, False, None, None]


def test_a_folder_of_its_own_takes_one_line():
    book = [f"{HOME}book/{name}.html" for name in "abc"]
    pages = dict.fromkeys(book, False) | {f"{HOME}posts/a": True}
    assert choices({book[0]: False}).changes_for(book, True, pages) == {book[0]: None, f"{HOME}book/": True}


def test_a_folder_with_few_other_pages_takes_one_line_and_their_exceptions():
    book = [f"{HOME}book/{name}.html" for name in "abc"]
    pages = dict.fromkeys([*book, f"{HOME}book/list"], False)
    assert choices({}).changes_for(book, True, pages) == {f"{HOME}book/": True, f"{HOME}book/list": False}
    assert choices({}).changes_for(book[:2], True, pages) == dict.fromkeys(book[:2], True)


@given(
    st.dictionaries(URLS, st.booleans(), min_size=1),
    st.dictionaries(URLS, st.booleans()),
    st.sets(URLS),
    st.booleans(),
)
def test_a_decision_changes_the_chosen_pages_and_no_other(judged, lines, chosen, counts):
    def counted(lines):
        return {url: choices(lines).counts(url, by_itself=is_post) for url, is_post in judged.items()}

    before, chosen = counted(lines), chosen & judged.keys()
    changes = choices(lines).changes_for(chosen, counts, before)
    assert counted(lines | changes) == before | dict.fromkeys(chosen, counts)

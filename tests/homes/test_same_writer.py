import pytest

from blogmap.homes.same_writer import Writer, is_the_same_blog, writer_of
from blogmap.items.parsed_feeds import Entry, Feed


def feed(author="", title="", site="https://one.example", posts=("",)):
    return Feed(title, site, [Entry(title=post, author=author) for post in posts])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (feed("Kit Marlow"), feed("kit"), Writer.SAME),
        (feed("Kit Marlow"), feed("kitmarlow@mail.example"), Writer.SAME),
        (feed("Kit Marlow"), feed("Ann Marlow"), Writer.ANOTHER),
        (feed("Kit Marlow"), feed(), Writer.UNKNOWN),
        (feed("admin"), feed("Admin"), Writer.UNKNOWN),
        (feed("The team"), feed("The team"), Writer.UNKNOWN),
        (feed("Kit Marlow"), feed("quince", site="https://kit-marlow.example"), Writer.SAME),
        (feed("Ann"), feed(title="Planning"), Writer.UNKNOWN),
        (feed("Kit", posts=["Figs", "Pears"]), feed("Quince", posts=["Figs", "Pears"]), Writer.SAME),
        (feed(posts=["Hello world"]), feed(posts=["Hello world"]), Writer.UNKNOWN),
        (feed(title="Slow Pears"), feed(title="The slow pears blog"), Writer.SAME),
        (feed(title="Blog"), feed(title="Blog"), Writer.UNKNOWN),
        (
            feed(site="https://slow-pears.host.example"),
            feed(site="https://blog.slowpears.example"),
            Writer.SAME,
        ),
        (
            feed(site="https://platform.example/@kit"),
            feed(site="https://platform.example/@ina"),
            Writer.UNKNOWN,
        ),
    ],
)
def test_whose_a_feed_is(old, new, expected):
    assert writer_of(new, old) is expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (feed(title="Kit's notes"), feed(title="Kit"), True),
        (feed(), feed(title="Kit"), True),
        (feed("Kit", "Pears"), feed("Kit", "Figs"), True),
        (feed(title="Pears", posts=["On rain"]), feed(title="Figs", posts=["On rain"]), True),
        (feed(title="Pears"), feed(title="Casino bonus"), False),
        (feed("Kit", "Pears"), feed("Ina", "Pears"), False),
    ],
)
def test_a_new_feed_on_the_old_site(old, new, expected):
    assert is_the_same_blog(new, old) is expected

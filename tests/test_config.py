import re
from contextlib import suppress

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from blogmap.config import Blogroll, Config, MergedFeed, read_config
from blogmap.errors import BlogmapError
from blogmap.files import shipped


def read(folder, text, encoding="utf-8"):
    (folder / "blogmap.toml").write_text(text, encoding=encoding)
    return read_config(folder / "blogmap.toml")


def test_the_starter_files_comments_are_valid_once_uncommented(tmp_path):
    text = re.sub(r"(?m)^# (\w+ = |\[\[)", r"\1", shipped("blogmap.toml").read_text())
    config = read(tmp_path, text)
    assert (config.since, config.blogroll, config.feed) == (
        "2015",
        Blogroll(),
        [MergedFeed("often-cited", min_posts=5)],
    )


def test_a_file_as_people_type_it(tmp_path):
    text = 'Min-Posts = 2\r\nsince = 2020-06-01\r\nuntil = "2021/1"\r\n'
    text += '[[feed]]\r\nname = "a"\r\nfolders = "Friends"\r\nsort = "Title"'
    feed = MergedFeed("a", folders=["Friends"], sort="title")
    assert read(tmp_path, text, "utf-8-sig") == Config(
        min_posts=2, since="2020-06-01", until="2021-01", feed=[feed]
    )


@pytest.mark.parametrize("day", ["2020-6-30", "2020/06/30", "30.06.2020", "6/30/2020", "June 30, 2020"])
def test_a_day_in_any_spelling_that_is_not_ambiguous(tmp_path, day):
    assert read(tmp_path, f'since = "{day}"').since == "2020-06-30"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_post = 2", "min_post is not a known key; did you mean min_posts?"),
        ('min_posts = "two"', "min_posts must be a whole number"),
        ('title = "("', "title is not a regular expression"),
        ('title = ["a", "b"]', "title must be text in quotes"),
        ('since = "2020-13"', "since must be a date"),
        ('[[feed]]\ntitle = "a"', "feed[1].name is missing"),
        ('[feed]\nname = "a"', "feed must be written [[feed]]"),
        (
            '[[feed]]\nname = "a"\ndigest = "weakly"',
            "feed[1].digest cannot be 'weakly'; did you mean weekly?",
        ),
        ('[corrections]\n"a.example" = { ignor = true }', 'corrections."a.example".ignor is not a known key'),
        (
            '[corrections]\n"a.example" = { feed = "javascript:a.b" }',
            'corrections."a.example".feed must be a web address',
        ),
        ("[corrections]\nMin-Posts = 2", "Move min_posts to the top of the file"),
        ("[corrections]\nblogroll = true", "Move blogroll to the top of the file"),
        ('[corrections."a.example"]\nfollow = true\nsince = 2020', "Move since to the top of the file"),
        ("[corrections]\nsync = true", 'corrections."sync" is out of place. It belongs under [reader].'),
        ('[corrections]\npublish = "site"', "It belongs under [blogroll], or under [[feed]]."),
        ("[corrections]\nfollow = true", "It belongs beside an address under [corrections]"),
        ('[blogroll]\n"a.example" = { follow = true }', "It belongs under [corrections]."),
        ("[corrections]\nann = { follow = true }", 'corrections."ann" must be a web address'),
        ("kinds = []", "kinds is empty"),
        ('kinds = ["persn"]', "kinds[1] cannot be 'persn'; did you mean person?"),
        ('[[feed]]\nname = "a"\nformats = "html"', "feed[1] has formats, which only a digest takes"),
        (
            '[corrections]\n"a.example" = { follow = true, drop = true }',
            '"a.example" has both follow and drop',
        ),
        (
            '[corrections]\n"a.example" = { same_as = "http://www.A.example/" }',
            "same_as names that address itself",
        ),
        (
            '[corrections]\n"z.example".same_as = "a.example"\n"a.example".same_as = "b.example/post"\n'
            '"b.example".same_as = "a.example"',
            "makes a loop: https://a.example → https://b.example → https://a.example.",
        ),
        ("opml = feeds.opml", "is not valid TOML: Invalid value (at line 1, column 8)"),
    ],
)
def test_a_mistake_is_named_by_its_key(tmp_path, text, message):
    with pytest.raises(BlogmapError, match=re.escape(message)):
        read(tmp_path, text)


def test_a_site_may_be_the_same_as_one_of_its_folders(tmp_path):
    assert read(tmp_path, '[corrections]\n"a.example".same_as = "a.example/blog"').corrections


keys = st.sampled_from([*Config.__dataclass_fields__, "start", "name", "digest", "a.example", "same_as"])
values = st.recursive(
    st.booleans() | st.integers(-9, 10**9) | st.text("a1-({/.", max_size=8) | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2),
)


@given(st.dictionaries(keys, values, max_size=3))
def test_any_file_is_read_or_refused(tmp_path_factory, document):
    with suppress(BlogmapError):
        assert isinstance(read(tmp_path_factory.getbasetemp(), tomlkit.dumps(document)), Config)

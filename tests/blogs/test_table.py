from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.blogs.rules import check_rule
from blogmap.blogs.table import check_examples, load_table, shipped_rules
from blogmap.errors import BlogmapError
from blogmap.items.posts import Root
from blogmap.urls import web_address

TABLE = load_table()
POST = "https://notes.example/?p=5&q=a%20b"


@pytest.mark.parametrize("rule", shipped_rules(), ids=lambda rule: rule.name)
def test_each_shipped_rule_gives_its_examples(rule):
    assert rule.examples
    check_rule(rule)
    check_examples(rule, TABLE)
    if rule.kind not in ("wrapper", "channel"):
        for example in rule.examples:
            root = TABLE.root(web_address(example.partition("->")[0]))
            assert (root.kind, root.rule, TABLE.root(root.url).url) == (rule.kind, rule.name, root.url)
            assert bool(TABLE.feed(web_address(example.partition("->")[0]))) == bool(rule.feed)


@pytest.mark.parametrize(
    ("link", "feed"),
    [
        ("https://medium.com/@ann/a-post-1f2e", "https://medium.com/feed/@ann"),
        ("https://ann.blogspot.de/2020/01/a.html", "https://ann.blogspot.com/feeds/posts/default"),
        ("https://www.tumblr.com/ann/123", "https://ann.tumblr.com/rss"),
        ("https://medium.com/tag/bees", ""),
        ("https://ann.example/a-post", ""),
    ],
)
def test_a_platform_keeps_its_feeds_in_one_place(link, feed):
    assert TABLE.feed(link) == feed


@pytest.mark.parametrize(
    ("host", "kind"),
    [
        ("es.stackoverflow.com", "not-a-blog"),
        ("de-de.facebook.com", "not-a-blog"),
        ("np.reddit.com", "not-a-blog"),
        ("fr.m.wikihow.com", "not-a-blog"),
        ("engineering.linkedin.com", "general"),
        ("ai.facebook.com", "general"),
        ("de.wordpress.com", "platform"),
        ("de.notes.example", "general"),
    ],
)
def test_an_edition_of_a_site_that_is_no_blog_is_none_either(host, kind):
    assert TABLE.root(f"https://{host}/a-page").kind == kind


@pytest.mark.parametrize(
    ("link", "root", "stable_root"),
    [
        ("/melons", "", "/melons"),
        ("/melons#seeds", "", "/melons"),
        ("/two-words/2020/01/a", "/two-words", ""),
    ],
)
def test_a_links_root_need_not_be_its_own_root(link, root, stable_root):
    roots = (TABLE.root(f"http://a.example{link}", stable=stable).url for stable in (False, True))
    assert [url.removeprefix("http://a.example") for url in roots] == [root, stable_root]


def test_wrappers_come_off_ten_deep():
    assert TABLE.clean("https://href.li/?" * 11 + POST) == f"https://href.li/?{POST}"


@pytest.mark.parametrize(
    ("link", "cleaned"),
    [
        ("https://notes.example/?utm_source=x&p=5&fbclid=y&q=a%20b", POST),
        ("https://notes.example/a?UTM_Medium=x&amp;utm_term=y#part", "https://notes.example/a#part"),
        ("https://notes.example/a?ref=other.example#utm_source=x", "https://notes.example/a"),
        ("https://notes.example/a?source=rss-1a2b---4", "https://notes.example/a"),
        (f"http://web.archive.org/web/2019im_/{POST}&utm_source=x#part", f"{POST}#part"),
        ("http://web.archive.org/web/2019/https:/notes.example/a", "https://notes.example/a"),
        (f"https://l.facebook.com/l.php?u={quote(f'https://href.li/?{POST}', safe='')}&h=1", POST),
    ],
)
def test_cleaning(link, cleaned):
    assert TABLE.clean(link) == cleaned


@pytest.mark.parametrize(
    "link",
    [
        "https://notes.example/?z&a=1;b=%7e&a=2&&ref=main&source=book#Top",
        "https://notes.example/?url=https://other.example/",
        "https://www.google.com/search?q=https://notes.example/",
        "https://www.google.com/url?q=javascript:alert(1)",
        "https://web.archive.org/web/2019/javascript:alert(1)",
        "not a link",
    ],
)
def test_what_has_meaning_stays_as_written(link):
    assert TABLE.clean(link) == link


@pytest.mark.parametrize(
    "link",
    ["medium.com", "medium.com/tag/web", "dev.to/t/web", "weblogs.asp.net/MainFeed.aspx", "xanga.com/"],
)
def test_nobody_owns_a_shared_host(link):
    assert (TABLE.root(f"http://{link}").kind, TABLE.is_shared(f"http://{link}")) == ("not-a-blog", True)


@pytest.mark.parametrize(
    "link", ["http://a.blogspot.com/", "http://a.typepad.com/b/", "http://a.example/", ""]
)
def test_other_hosts_are_not_shared(link):
    assert not TABLE.is_shared(link)


def test_own_rules_add_to_and_override_the_shipped_ones():
    table = load_table(
        [
            {"domain": "club.example", "pattern": "/diaries/{name}", "name": "The club"},
            {"Domain": ["https://www.GitHub.com/"], "kind": "Platform"},
            {"domain": "medium.com", "pattern": "/tag/{name}"},
            {"domain": "*.out.example", "kind": "wrapper", "pattern": r"/\?to=([^&]+)"},
        ]
    )
    links = [
        "club.example/diaries/a/1",
        "club.example/",
        "github.com/a",
        "medium.com/tag/a",
        "medium.com/@a/b",
    ]
    assert [table.root(f"http://{link}") for link in links] == [
        Root("http://club.example/diaries/a", "platform", "The club"),
        Root("http://club.example", "not-a-blog", "The club: not in any one blog"),
        Root("http://github.com", "platform", "blogmap.toml, rule 2"),
        Root("http://medium.com/tag/a", "platform", "blogmap.toml, rule 3"),
        Root("http://medium.com/@a", "platform", "Medium"),
    ]
    assert table.clean(f"http://a.out.example/?to={quote(POST)}") == POST
    assert table.fingerprint != TABLE.fingerprint == load_table().fingerprint


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        ({"domain": ""}, "domain is missing"),
        ({"domain": "a.example/b"}, "domain cannot be 'a.example/b'"),
        ({"patern": "/a"}, "did you mean pattern?"),
        ({"pattern": 5}, "pattern must be text"),
        ({"pattern": "/(a"}, "pattern is not a regular expression"),
        ({"pattern": "https://a.example/b"}, "must start with /"),
        ({"kind": "shortner"}, "did you mean shortener?"),
        ({"kind": "wrapper", "pattern": "/a"}, "needs a group"),
        ({"root": "{host}/{1}"}, "root may use only {host}, {sub}, {0}."),
        ({"feed": "{root}/{name}"}, "feed may use only {host}, {sub}, {0}, {root}."),
        ({"feed": "/rss"}, "feed must start with {root} or https://."),
        ({"lookup": "{root}"}, "lookup is only for a rule of kind channel."),
        ({"examples": "a.example/b"}, 'as "link -> root"'),
        ({"examples": "a.example/b/c -> a.example/b"}, "gives http://a.example, not http://a.example/b."),
    ],
)
def test_a_bad_rule_is_named(rule, problem):
    with pytest.raises(BlogmapError, match=r"^blogmap\.toml, rule 2 \(Mine\): ") as raised:
        load_table([{"domain": "b.example"}, {"name": "Mine", "domain": "a.example", **rule}])
    assert problem in str(raised.value)


VALUES = st.lists(
    st.sampled_from(
        [*"/(){}[]?*\\1a", "{name}", "{host}", "{1}", "{root}", "channel", "wrapper", "a.example", "->"]
    )
)


@given(st.dictionaries(st.sampled_from(["kind", "pattern", "root", "feed", "examples"]), VALUES.map("".join)))
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_any_rule_works_or_is_refused(rule):
    with suppress(BlogmapError):
        table = load_table([{"domain": "a.example", **rule}])
        link = table.clean("http://a.example/a/1")
        assert table.root(link)
        assert all(
            map(web_address, filter(None, [table.feed(link), *(url for url, _ in table.channels(link))]))
        )

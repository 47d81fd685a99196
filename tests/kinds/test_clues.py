import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.feeds.activity import Activity
from blogmap.html.markup import parse_html
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.kinds.clues import weigh
from blogmap.kinds.from_feed import feed_clues, posts_folder
from blogmap.kinds.from_site import marks_of, site_clues
from blogmap.kinds.voice import voice_of

FACTS = "The council voted on the plan for the old bridge, and work is to start with the spring. "
DIARY = "I mended my fence, and the rain came for the rest of that day. "
WE = "We moved to the new office, and our desks are by the window. "
LESSON = "Now we can sort the list. Then we need to print it, and we'll see that the order is right. "


def kind_of(text=FACTS * 2, *, count=10, rate=0.1, authors=("",), heading="Part {n}", path="{n}", **about):
    site, marks, cited = (
        about.pop("site", "https://acme.example"),
        about.pop("marks", ()),
        about.pop("cited", ()),
    )
    entries = [
        Entry(
            link=f"{site}/{_in_turn(path, n)}",
            title=_in_turn(heading, n),
            content=_in_turn(text, n),
            author=authors[n % len(authors)],
        )
        for n in range(count)
    ]
    feed = Feed(entries=entries, **about)
    clues = feed_clues(feed, Activity(posts_a_day=rate))
    return weigh([*clues, *site_clues(site, marks, cited, posts_folder(feed))])


def _in_turn(patterns, n):
    return (patterns[n] if isinstance(patterns, list) else patterns).format(n=n)


PEOPLE = {
    "nothing is known": {"count": 0},
    "an essayist never says I": {"text": FACTS * 20},
    "a busy link blog": {"text": DIARY, "rate": 12},
    "a few posts in one evening": {"count": 5, "rate": 40},
    "a daily photograph": {"rate": 1, "authors": ["Ash"]},
    "guest posts": {"authors": [*["Ash"] * 7, "Birch", "Cedar", "Dogwood"]},
    "only the guests sign": {"authors": [*[""] * 7, "Birch", "Cedar", "Dogwood"]},
    "three spellings of one name": {"text": DIARY, "authors": ["Ash", "ash tree", "admin"]},
    "a tutorial's we": {"text": LESSON * 5},
    "a programmer's our": {"text": f"<pre>x</pre>{FACTS * 3}Our function is short.", "authors": ["Ash"]},
    "a family's we": {"text": WE + DIARY},
    "a we in a few short posts": {"text": WE, "count": 3},
    "a quoted we": {"text": f"<blockquote>{WE * 5}</blockquote>“{WE * 3}”"},
    "news of oneself": {"text": DIARY, "title": "News from the shed"},
    "a programmer's releases": {"text": DIARY, "heading": "Sorter 1.{n} is out"},
    "the site's name in every title": {"text": FACTS * 20, "heading": "Part {n} | Acme"},
    "a language that is not known": {
        "text": "Kaixo lagunak gaur mendira joan gara berriro. " * 30,
        "rate": 2,
    },
    "a platform that marks posts as news": {"marks": ["news"]},
    "a consultant": {"text": DIARY, "marks": ["business"]},
    "a civil servant's folder": {"site": "https://lab.example.gov/~ash"},
    "a personal description": {"rate": 4, "description": "This is the site of my notes"},
    "a profile": {"rate": 4, "marks": ["profile"]},
    "someone's blog": {"rate": 4, "title": "Ash's blog"},
}
PUBLICATIONS = {
    "it has 12 posts a day": {"text": "", "rate": 12, "authors": ["Wire"]},
    "it has 3 posts a day": {"text": "", "rate": 3},
    "it has 1 post a day; it hardly ever says “I”": {"rate": 1},
    "its last 10 posts have 3 authors": {"authors": ["Ash", "Birch", "Cedar"]},
    "its last 10 posts have 5 authors": {"text": DIARY, "authors": list("ABCDE"), "rate": 1},
    "its title or description says “nachrichten”": {"description": "Lokalnachrichten"},
    "its posts are filed as news": {"path": "noticias/{n}"},
    "its posts are signed by a team": {"authors": ["Redaktion"]},
    "it has a masthead": {"marks": ["masthead"]},
    "it hardly ever says “I”; its pages are marked up as news": {"text": FACTS * 20, "marks": ["news"]},
}
ORGANISATIONS = {
    "it says “we” rather than “I”": {"text": WE, "authors": ["Ash"]},
    "its last 10 posts have 2 authors": {"text": WE * 2 + DIARY, "authors": ["Ash", "Birch"]},
    "it addresses its customers": {"text": FACTS * 9 + "This is for our customers."},
    "its posts are about itself": {"heading": "Acme gains part {n}"},
    "its posts announce releases": {"heading": "Version 2.{n}"},
    "its posts are filed as a business files them": {"path": "changelog/{n}"},
    "its title or description says “official”": {"title": "The official blog"},
    "it is on a government's domain": {"site": "https://roads.example.gov"},
    "its pages are those of a business": {"marks": ["business"]},
    "the pages that you cite are not among its posts": {
        **{"text": "", "marks": ["business"], "path": "blog/part-{n}"},
        "cited": ["https://acme.example/docs/start"],
    },
}


@pytest.mark.parametrize("case", PEOPLE)
def test_a_person_is_kept(case):
    assert kind_of(**PEOPLE[case])[0] == "person"


@pytest.mark.parametrize(
    ("feed", "is_known"),
    [
        ({"text": "", "heading": "v2.{n}.0", "authors": ["build-bot"]}, False),
        ({"text": "Flood warning for the lower valley until noon."}, False),
        ({"count": 0}, False),
        ({"text": DIARY}, True),
        ({"text": "", "title": "Ash's blog"}, True),
    ],
)
def test_a_person_is_known_only_by_a_clue(feed, is_known):
    judged = kind_of(**feed)
    assert (judged.kind, judged.is_known) == ("person", is_known)


@pytest.mark.parametrize(
    ("kind", "reason", "feed"),
    [
        *(("publication", *case) for case in PUBLICATIONS.items()),
        *(("organisation", *case) for case in ORGANISATIONS.items()),
    ],
)
def test_the_rest_are_told_with_a_reason(kind, reason, feed):
    found, why, _ = kind_of(**feed)
    assert (found, reason in why) == (kind, True), why


@pytest.mark.parametrize(
    ("text", "says_i", "says_we"),
    [
        ("I think that my code is the best, i.e. for I/O.", True, False),
        ("The plan, i.e. the I/O of the US, is done.", False, False),
        ("Ich habe mit meinem Rad die Stadt gesehen.", True, False),
        ("Wir haben für unsere Kunden ein Fest.", False, True),
        ("J'ai vu le film et les acteurs.", True, False),
        ("Det är kallt i Stockholm och i Lund.", False, False),  # "i" is "in"
        ("My jsme se na to dívali.", False, True),  # "my" is "we"
        ("Я думаю, что это не так.", True, False),
        ("昨日は私の自転車で海に行きました。", True, False),
        ("弊社の新しい製品を発表しました。", False, True),
        ("我国的经济在今年有了增长。", False, False),  # "our country"
        ("मैं आज बाजार में था और मेरा दोस्त भी।", True, False),
    ],
)
def test_the_first_person_in_many_languages(text, says_i, says_we):
    voice = voice_of(text)
    assert (voice.words > 0, voice.singular > 0, voice.plural > 0) == (True, says_i, says_we)


@pytest.mark.parametrize(
    ("html", "marks"),
    [
        ('<p class="h-card"><a rel="me" href="/">Ash</a></p>', ["profile"]),
        ('<script type="application/ld+json">{"@type": ["Person", "Organization"]}</script>', ["profile"]),
        ('<script type="application/ld+json">{"publisher": {"@type": "Organization"}}</script>', []),
        (
            '<div itemtype="https://schema.org/NewsArticle"></div><a href="/masthead/">Us</a>',
            ["news", "masthead"],
        ),
        ('<a href="https://www.acme.example/pricing">Prices</a>', ["business"]),
        ('<a href="/tags/pricing">A tag</a> <a href="/on-pricing">A post</a>', []),
        ('<a href="https://b.example/pricing">Another site</a>', []),
    ],
)
def test_marks(html, marks):
    assert marks_of(parse_html(html), "https://acme.example/a-post") == marks


texts = st.text('Iwe our<>/"“.|:1 私の\n', max_size=40) | st.sampled_from([DIARY, WE, FACTS * 30, "<pre"])


@given(st.lists(st.builds(Entry, link=texts, title=texts, content=texts, author=texts), max_size=8), texts)
def test_any_feed_gets_a_kind_and_a_reason_whatever_its_order(entries, description):
    kind, reason, _ = weigh(feed_clues(Feed(entries=entries, description=description), Activity()))
    assert reason
    assert weigh(feed_clues(Feed(entries=entries[::-1], description=description), Activity()))[0] == kind

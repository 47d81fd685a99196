"""For each tuned number, a feed that is misjudged if it is halved and one that is if it is doubled."""

from itertools import cycle, islice

import pytest

from blogmap.html.markup import parse_html
from blogmap.kinds.from_site import marks_of
from blogmap.kinds.voice import voice_of
from tests.kinds.test_clues import DIARY, FACTS, WE, kind_of

PITCH, CODE = "Join us in the hall. ", "<pre>x = 1</pre>"
MARKUP = '<img src="https://pictures.example/a-picture.jpg">'  # fifty characters


def prose(words, i=0, we=0, posts=10):
    """The texts of a feed that has so many words in all, and so many uses of each pronoun."""
    plain = islice(cycle(["the", "bridge", "stands"]), words - i - we)
    every = [*["my"] * i, *["our"] * we, *plain]
    return [" ".join(every[n::posts]) for n in range(posts)]


def japanese(sentences, i):
    return ["私の自転車。" * (n < i) + "昨日は海に行きました。" * sentences for n in range(10)]


def some(count, these, rest, of=10):
    return [these] * count + [rest] * (of - count)


def with_code(texts, count):
    return [CODE * (n < count) + text for n, text in enumerate(texts)]


def untitled(text="", **feed):
    return {"text": text, "heading": "", **feed}


A_PAPER = {"rate": 12, "marks": ["masthead"]}

# By number: a person's feed and another's, one on each side of it.
FEEDS = {
    "DECISIVE": (untitled(rate=12, title="Ash's blog"), untitled(rate=12, authors=["Wire"])),
    "HTML_READ": (
        untitled(MARKUP * 80 + DIARY, rate=4),  # a photographer's words come after the pictures
        untitled(MARKUP * 140 + "I agree to the terms.", rate=4),  # a form at the foot of a gallery
    ),
    "TEXT_READ": (
        untitled(FACTS * 14 + DIARY * 3, rate=4),  # opinion follows the facts
        untitled(FACTS * 26 + DIARY * 6, rate=4),  # readers' letters follow the report
    ),
    "FEWEST_ENTRIES": (untitled(count=5, rate=4), untitled(count=8, rate=4)),
    "DAILY": (untitled(prose(400), rate=0.7), untitled(prose(400), rate=1.5)),
    "BUSY": (untitled(rate=2), untitled(rate=4)),
    "NEWSROOM": (untitled(rate=6, authors=["Ash"]), untitled(rate=12, authors=["Wire"])),
    "SEVERAL_AUTHORS": (untitled(authors=list("AB")), untitled(authors=list("ABC"))),
    "MANY_AUTHORS": (untitled(DIARY, authors=list("ABCD")), untitled(DIARY, authors=list("ABCDE"))),
    "OWNERS_SHARE": (untitled(authors=list("AAAAAAAABC")), untitled(authors=list("AAAAABBBCC"))),
    "PITCHING_SHARE": (
        untitled(some(2, PITCH, FACTS, of=25), count=25),
        untitled(some(4, PITCH, FACTS, of=25), count=25),
    ),
    "FEWEST_PITCHES": (
        untitled(some(1, PITCH, FACTS * 3, of=5), count=5),
        untitled(some(2, PITCH, FACTS * 3, of=5), count=5),
    ),
    "TECHNICAL_SHARE": (
        untitled(with_code(prose(400), 4), rate=1.5),
        untitled(with_code(prose(400), 2), rate=1.5),
    ),
    "SELF_NAMING_SHARE": (
        {"count": 20, "heading": some(4, "Acme gains part {n}", "Part {n}", of=20)},
        {"count": 20, "heading": some(8, "Acme gains part {n}", "Part {n}", of=20)},
    ),
    "USUAL_SHARE": (
        {"heading": some(4, "Sorter 1.{n}", "Part {n}")},
        {"heading": some(8, "Sorter 1.{n}", "Part {n}")},
    ),
    "FEWEST_FOR_A_HABIT": (
        {"count": 2, "text": FACTS * 4, "heading": "Sorter 1.{n}"},
        {"count": 4, "text": FACTS * 4, "heading": "Sorter 1.{n}"},
    ),
    "SHORTEST_NAME": (
        {"site": "https://on.acme.example", "heading": "On part {n}"},
        {"site": "https://blog.acme.example", "heading": "Acme gains part {n}"},
    ),
    "OFTEN": (untitled(prose(2000, i=20), **A_PAPER), untitled(prose(2000, i=10), **A_PAPER)),
    "SOMETIMES": (untitled(prose(2000, i=8), rate=4), untitled(prose(2000, i=5), rate=4)),
    "HARDLY": (untitled(prose(2000, i=5), rate=1.5), untitled(prose(2000, i=3), rate=1.5)),
    "FEWEST_USES": (untitled(prose(80, i=4), rate=4), untitled(prose(80, i=2), rate=4)),
    "MANY_USES": (untitled(prose(90, we=6)), untitled(prose(90, we=10))),
    "SOME_TEXT": (untitled(prose(70), rate=1.5), untitled(prose(150), rate=1.5)),
    "MUCH_TEXT": (untitled(prose(1000), authors=list("AB")), untitled(prose(2000), authors=list("AB"))),
    "TECHNICAL_WE": (
        untitled(with_code(prose(1000, we=12), 10)),
        untitled(with_code(prose(1000, we=20), 10)),
    ),
    "MOSTLY": (
        untitled(prose(1000, i=20, we=20), authors=list("AB")),
        untitled(prose(1000, i=10, we=20), authors=list("AB")),
    ),
    "FAR_MORE": (untitled(prose(1000, i=10, we=20)), untitled(prose(1000, i=10, we=30))),
    "NEARLY_ONLY": (
        untitled(prose(1000, i=10, we=30), authors=["Ash"]),
        untitled(prose(1000, i=10, we=60), authors=["Ash"]),
    ),
    "UNSAID": (untitled(japanese(40, i=4), rate=4), untitled(japanese(40, i=2), rate=4)),
    "LONGEST_QUOTATION": (
        untitled(f'A 5" nail. {DIARY * 9} A 3" screw.', rate=4),
        untitled(f'{FACTS}"{DIARY * 5}"', rate=4),
    ),
}


@pytest.mark.parametrize("number", FEEDS)
def test_a_person_on_one_side_and_none_on_the_other(number):
    persons, others = FEEDS[number]
    assert kind_of(**persons).kind == "person"
    assert kind_of(**others).kind != "person"


def test_a_language_is_known_by_its_common_words_though_it_has_few():
    """LEAST_COMMON_SHARE. In Polish "i" is "and", and in a language that is not known it may be anything."""
    assert voice_of("I like the " + "long plain words " * 3).singular
    assert not voice_of("I like the " + "kaixo lagunak gaur " * 7).words


def test_a_text_is_in_a_joined_script_though_english_words_outnumber_it():
    """JOINED_SHARE."""
    sentence = "私は海に行きました。"
    assert voice_of(sentence * 5 + " git rebase" * 15).singular
    assert voice_of(sentence * 5 + f" {WE * 5}").plural


def test_a_reason_names_the_heaviest_clues():
    """CLUES_NAMED."""
    reason = kind_of(authors=list("ABC"), title="News", **A_PAPER).reason
    assert reason.startswith("it has 12 posts a day; its last 10 posts have 3 authors; ")
    assert reason.count(";") == 2


@pytest.mark.parametrize(("around", "marks"), [(400, ["business"]), (700, [])])
def test_a_menu_may_be_long_but_a_link_amid_an_index_is_a_post(around, marks):
    """MOST_LINKS."""
    others = '<a href="/2020/a-post">A post</a>' * around
    page = parse_html(f'{others}<a href="/pricing">Pricing</a>{others}')
    assert marks_of(page, "https://acme.example/") == marks

"""What search words match. Each case is put to the real index and to the pattern, which must agree."""

import sqlite3
from contextlib import closing
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import WrongUsage
from blogmap.items.parsed_feeds import Entry
from blogmap.search.excerpts import EXCERPT_LENGTH, best_excerpt
from blogmap.search.query import LONGEST_QUERY, keyword_test, parse_query, pattern_for_any
from blogmap.search.words import composed, folded, folded_characters, indexed
from blogmap.store import post_texts
from blogmap.store.caches import search_index

PIECES = [*"ab cC1 +#*.,'\"“”():-^é\u0301ßİ梨树剪がｶﾞ한국ก่🌱\xa0\xad", "AND", "NEAR(", "c++", " "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def finds(typed, text):
    if not (phrases := parse_query(typed)):
        return False
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"create table entries (number); {search_index.FORMAT_2}{post_texts.FORMAT_3}")
        search_index.IndexWriter(db).put(1, Entry(content=escape(text, quote=False)))
        by_index = [number for _, number in search_index.matching(db, phrases, search_index.Scope())] == [1]
    assert by_index == all(pattern_for_any([phrase]).search(folded(text)) for phrase in phrases)
    return by_index


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("CAFE grafting", "Grafting in the café"),
        ("café", "CAFE"),
        ("cafe\u0301", "Café"),
        ("strasse lodz soren oeuvre istanbul", "Straße, Łódź, Søren’s œuvre, İstanbul"),
        ("tieng viet duong", "Tiếng Việt đường"),
        ("οδος", "ΟΔΌΣ"),
        ("елка", "Ёлка"),
        ("שלום كتب", "שָׁלוֹם كَتَبَ"),
        ("हिन्दी", "मैं हिन्दी।"),
        ("fig tree", "ﬁg ＴＲＥＥ™"),
        ("grafting", "graft\xading²"),
        ("don't", "I don’t"),
        ('"grafting quinces"', "Grafting, quinces"),
        ("“grafting quinces” pears", "pears; grafting quinces"),
        ("„grafting quinces", "grafting quinces"),
        ("quinces,grafting", "grafting quinces"),
        ("prun*", "Pruning"),
        ('"cold fra*"', "cold frames"),
        ("node.js", "Node.js"),
        ("c++ c#", "C++17 and C#."),
        ("🌱", "up🌱!"),
        ("梨树", "今天修剪梨树了"),
        ("梨 了 今", "今天修剪梨树了"),
        ("修剪，今天", "今天修剪梨树了"),
        ("python", "我用Python写"),
        ("用python写", "我用 Python 写代码"),
        ("ガーデン", "私のｶﾞｰﾃﾞﾝです"),
        ("서울", "서울에서"),
        ("ต้นไม้", "ฉันปลูกต้นไม้ทุกวัน"),
        *((f"{mark}quinces{mark}", "quinces") for mark in "?!*^:()-+{}[]'\"\\%_.#$/\0\udcff"),
        ("this AND NOT NEAR(that)", "this, and not near that"),
    ],
    ids=ascii,
)
def test_found(typed, text):
    assert finds(typed, text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("quinces walnuts", "quinces"),
        ("quinces OR walnuts", "quinces"),
        ("quince", "quinces"),
        ('"quinces grafting"', "grafting quinces"),
        ("«quinces grafting»", "grafting quinces"),
        ("c++", "vitamin C"),
        ("c#", "C++"),
        ("树梨", "修剪梨树了"),
        ("梨树", "梨。树"),
        ("かき", "がき"),
        ("ไม้", "ไม่"),
        ("मन", "मीन"),
        ("мой", "мои"),
        ('?! "" *', "?! *"),
    ],
)
def test_not_found(typed, text):
    assert not finds(typed, text)


@given(TEXTS, TEXTS, TEXTS)
def test_a_text_is_found_by_any_part_that_stands_between_spaces(before, part, after):
    assert finds(part, f"{before} {part} {after}") == bool(parse_query(part))


@given(TEXTS | st.text(), TEXTS | st.text())
def test_nothing_is_a_syntax_error_and_the_index_agrees_with_the_pattern(typed, text):
    finds(typed, " ".join(text.split()))


@given(TEXTS | st.text())
def test_folding_by_character_keeps_step_with_folding_the_whole(text):
    assert len("".join(folded_characters(composed(text)))) == len(folded(text))


def test_the_limit():
    longest = " ".join(map(str, range(999)))[:LONGEST_QUERY]
    assert finds(longest, longest)
    with pytest.raises(WrongUsage, match="501 characters, and the limit is 500"):
        parse_query(longest + "x")


def test_what_the_index_is_given():
    """If this changes within one version, stores of that version can no longer remove an edited entry."""
    assert indexed("Ça, c'est C++ 梨树了!") == "ca, c'est c⁺+  梨树 树了 了 !"


@pytest.mark.parametrize(
    ("keyword", "found_in", "not_in"),
    [
        ("query planner", "The Query\xa0Planner.", "planner query"),
        ("cafe", "Café", "cafeteria"),
        ("c++", "C++ tips", "plan C"),
        (".NET", "on .NET 8", "a fishing net"),
        ("#rust", "(#Rust)", "rust on leaves"),
        ("->", "a -> b", "a b"),
        ("日本", "私は日本に", "本日"),
    ],
)
def test_keywords(keyword, found_in, not_in):
    holds = keyword_test(keyword)
    assert (holds(folded(found_in)), holds(folded(not_in))) == (True, False)


def marked(typed, *texts):
    excerpt = best_excerpt(texts, pattern_for_any(parse_query(typed)))
    return excerpt.text, [excerpt.text[start:end] for start, end in excerpt.matches]


def test_an_excerpt_marks_the_words_as_they_were_written():
    text = "Große ﬁgs… Straße, café; C++ and 今天修剪梨树了 pruning"
    assert marked("strasse cafe c++ 梨树 prun*", text) == (text, ["Straße", "café", "C++", "梨树", "pruning"])


def test_an_excerpt_is_where_most_of_the_words_are_and_cuts_none():
    filler = "filler " * 100
    text, words = marked("pears quinces", "Only pears", f"pears {filler}pears and quinces {filler}")
    assert words == ["pears", "quinces"]
    assert text.startswith("…filler ") and text.endswith(" filler…") and len(text) <= EXCERPT_LENGTH + 2


def test_an_excerpt_with_no_match_is_the_opening():
    assert marked("pears", "", "Plums.", "Figs.") == ("Plums.", [])

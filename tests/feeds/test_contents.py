from html import escape

from hypothesis import given
from hypothesis import strategies as st

from blogmap.feeds.contents import links_in, text_of
from blogmap.feeds.sanitise import sanitised
from blogmap.items.parsed_feeds import Entry
from blogmap.text import printable


def safe(html):
    return sanitised(Entry(content=html, base="http://a.example/")).content


def test_links_however_they_were_written():
    html = safe(
        """<A TITLE='x href="http://no.example/" >' HREF=HTTP://b.example/?a=1&copy=2>One <b>&amp;</b> two</A>
        <a name=top></a><a href="/own">Own</a> <a href="mailto:a@b.example">Mail</a>
        <a href="big.png?w=1"><img src="small.png"></a> <code>&lt;a href="http://no.example/"&gt;</code>"""
    )
    assert links_in(html) == [("HTTP://b.example/?a=1&copy=2", "One & two"), ("http://a.example/own", "Own")]


def test_words_go_on_through_emphasis_and_readings_but_not_through_blocks():
    html = "<p>quin<em>ces</em></p><pre>x</pre>y<br><ruby>梨<rp>(</rp><rt>なし</rt><rp>)</rp></ruby>園"
    assert text_of(safe(html)).split() == ["quinces", "x", "y", "梨園"]


@given(st.text("a <>&;\"'\xa0#lt") | st.text())
def test_text_comes_back_as_it_was_written(text):
    text = printable(text).replace("\ufeff", "")
    assert text_of(safe(f"<p>{escape(text)}</p>")).split() == text.split()

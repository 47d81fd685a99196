import pytest

from blogmap.feeds.sanitise import sanitised
from tests.feeds.samples import post


@pytest.mark.parametrize(
    ("html", "safe"),
    [
        ('<p onclick="x()" style="top:0">Hi<script>x()</script></p><form><input></form>', "<p>Hi</p>"),
        ('<a href="javascript:x()">a</a><q cite="javascript:x()">b</q>', "<a>a</a><q>b</q>"),
        ('<a href="../two">a</a>', '<a href="http://a.example/two">a</a>'),
        ('<video poster="//b.example/p.png"></video>', '<video poster="http://b.example/p.png"></video>'),
        ('<img src="https://me:secret@a.example/1.png">', '<img src="https://a.example/1.png">'),
        ("<pre>\n\n\ncode</pre>", "<pre>code</pre>"),
        ("one&#12;&#1;", "one"),
        ("<div>" * 5000 + "a &lt; b", "a &lt; b"),
        ("<li><dd>" * 5000 + "deep", "deep"),
        ("<a " + " ".join(f"a{n}=1" for n in range(20_000)) + ">wide</a>", "wide"),
        ("<p>a<br>b" * 5000, "<p>a<br>b</p>" * 5000),
    ],
    ids=lambda html: html[:20],
)
def test_html(html, safe):
    assert sanitised(post(1, content=html, base="http://a.example/one/")).content == safe


def test_the_key_in_a_feeds_address_stays_out_of_its_links():
    entry = post(1, link="", content='<a href="#note">1</a>', base="http://a.example/feed?key=secret")
    assert sanitised(entry).content == '<a href="http://a.example/feed#note">1</a>'

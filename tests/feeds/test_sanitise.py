import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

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


PEAR = '<img src="http://a.example/pear.jpg">'
FILM = "https://video.example/embed/1"
HALF = '<math display="block"><mfrac><mn>1</mn><mn>2</mn></mfrac></math>'


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ('<img src="data:image/gif;base64,R0" data-src="/pear.jpg">', PEAR),
        ('<img src="/blank.gif" data-lazy-src="/pear.jpg">', PEAR),
        ('<img srcset="/s.jpg 300w, /pear.jpg 1200w,/m.jpg 600w">', PEAR),
        ('<IMG SRC="" DATA-SRCSET="/s.jpg, /pear.jpg 2x">', PEAR),
        ('<img srcset="/w_9,h_9/a.jpg 2x">', '<img src="http://a.example/w_9,h_9/a.jpg">'),
        ('<img src="/pear.jpg" srcset="/large.jpg 2x">', PEAR),
        ('<picture><source srcset="/pear.jpg"><img></picture>', f"<picture><source>{PEAR}</picture>"),
        ('<img data-src="/pear.jpg"><noscript><img src="/pear.jpg"></noscript>', PEAR),
        ('<noscript><img src="/pear.jpg"></noscript>', PEAR),
        ('<img data-src="javascript:x()">', "<img>"),
        (f'<p><iframe src="{FILM}"></iframe></p>', f'<p><a href="{FILM}">{FILM}</a></p>'),
        (f'<iframe src="{FILM}" title="a &lt;b"/><p>On</p>', f'<a href="{FILM}">a &lt;b</a><p>On</p>'),
        (f'<object data="{FILM}"><embed src="{FILM}"></object>', f'<a href="{FILM}">{FILM}</a>'),
        (f'<iframe src="{FILM}" width="0"></iframe><iframe src="javascript:x()"></iframe>', ""),
        (
            "<p><svg><title>Yield</title><g><text>3 &lt; <tspan>4</tspan></text></g></svg>",
            "<p>Yield 3 &lt; 4</p>",
        ),
        ('<svg aria-label="A pear"><script>x()</script></svg>', "A pear"),
        ('<svg aria-hidden="true"><title>Icon</title></svg>', ""),
        (HALF, HALF),
        ('<math href="javascript:x()"><mi onclick="x()">x</mi></math>', "<math><mi>x</mi></math>"),
        (
            f'<span class="katex-mathml">{HALF}</span><span class="katex-html">21</span>',
            f"<span>{HALF}</span>",
        ),
        ('<script type="math/tex">a<b</script>', "\\(a&lt;b\\)"),
        ('<a href="www.b.example/a">a</a>', '<a href="http://www.b.example/a">a</a>'),
    ],
)
def test_what_the_author_embedded_is_kept(html, kept):
    assert sanitised(post(1, content=html, base="http://a.example/one/")).content == kept


TAGS = "math mtext mi mglyph annotation-xml svg foreignObject title style noscript iframe table p form img"
SOUP = [
    *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
    "<img src=x onerror=x()>", "&lt;script&gt;", '<p title="</noscript><script>">', "<!--", "-->",
    "<![CDATA[",
    '<iframe src="&quot; onload=x()">', '<annotation-xml encoding="text/html">',
]  # fmt: skip


@given(st.lists(st.sampled_from(SOUP), max_size=10).map("".join))
def test_no_markup_gets_a_script_through(html):
    safe = sanitised(post(1, content=html, base="http://a.example/")).content
    for node in LexborHTMLParser(f"<body>{safe}").css("body *"):
        assert node.tag not in ("script", "style", "iframe", "svg", "form")
        assert not any(name.startswith("on") for name in node.attributes)

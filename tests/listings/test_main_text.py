import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from blogmap.listings.main_text import main_text

URL = "https://ann.example/pears/"
ONE = "The pears came early this year, and we picked them in the rain. " * 3
TWO = "Half of them went into jars, and the rest to the neighbours. " * 3
TALK = "What a fine harvest, and how I wish that mine had done as well as yours. " * 12
POST = f"<p>{ONE}</p><p>{TWO}</p>"
PAGES = {
    "a usual name": f"<div>{TALK}</div><div class=entry-content>{POST}</div>",
    "no names": f"<div><div>Ann’s garden</div><div><h1>On pears</h1>{POST}</div><div>By Ann</div></div>",
    "sections": f"<main><section>{ONE * 3}</section><section>{TWO}</section></main><div>By Ann</div>",
    "no box": f"<nav><a href=/>Home</a></nav>{POST}<footer>By Ann</footer>",
    "a table": f"<table><tr><td>{'<a href=/a>An older post</a> ' * 40}<td>{POST}</table>",
    "long comments": f"<article>{POST}<div id=comments><div>{TALK}</div></div></article>",
    "a long sidebar": f"<div class=sidebar>{TALK}</div><div>{POST}</div>",
    "additions": f"<article>{POST}<div class=share>Share this</div><form>Subscribe</form></article>",
    "a header and a menu": f"<div><header>Ann’s garden</header><div class=toc>Contents</div>{POST}</div>",
    "the author's own heading and class": f"<div><h2>{ONE[:63]}</h2><p class=lead>{TWO[:61]}</p></div>",
    "added lines": f"<div><p class=byline>By <span class=tags>Ann</span></p>{POST}</div>",
    "a misnamed line": f"<div><p class=related>{ONE}</p><pre><span class=comment>{TWO[:61]}</span></pre>",
    "a misnamed wrapper": f"<div id=menu-wrap><h1>On pears</h1><div>{POST}</div></div><div>By Ann</div>",
    "a misnamed body": f"<div class=post-meta>{POST}</div><div>By Ann</div>",
    "a misnamed part": f"<div class=entry-content><div class=social>{POST}</div></div>",
    "teasers of the same name": f"<div>{POST}</div>" + "<div class=post-body>Leeks</div>" * 2,
    "scripts": f"<div><script>'{TALK}'</script></div><div>{POST}<button><div>Like</div></button></div>",
}


def page(body, head=""):
    return f"<title>On pears | Ann</title>{head}<body>{body}"


def sentences(html):
    return {text.strip() for text in LexborHTMLParser(html).text(separator=".").split(".")} - {""}


@pytest.mark.parametrize("body", PAGES.values(), ids=PAGES)
def test_the_main_text(body):
    assert sentences(main_text(page(body), URL).html) == sentences(POST)


def test_a_short_post_is_told_from_its_furniture():
    body = f"<div><p>Pears!</p></div><div id=comments>{TALK}</div><aside>{TALK}</aside>"
    assert main_text(page(body), URL).html == "<p>Pears!</p>"


@pytest.mark.parametrize(
    ("head", "byline", "url"),
    [
        ('<meta property="article:published_time" content="2024-09-03">', "", URL),
        ("", "<div>Posted on 3 September 2024</div>", URL),
        ("", "", "https://ann.example/2024/09/03/pears/"),
    ],
)
def test_its_title_and_date(head, byline, url):
    text = main_text(page(f"<article><h1>On pears</h1>{byline}<div>{POST}</div></article>", head), url)
    assert (text.title, text.published) == ("On pears", "2024-09-03")


PARTS = "<div> </div> <nav> <button> </button> <svg> <td> <form> <template> <h1> <iframe> <frameset> <select>"


@given(
    st.lists(
        st.sampled_from(
            [*PARTS.split(), "<div class=share>", "<span class=tags>", "<p class=e-content>", ONE, "Hi"]
        )
    )
)
def test_any_markup_gives_only_its_own_words(parts):
    html = "".join(parts)
    assert set(main_text(html, URL).html) <= set(html + '</>&;="ltgp')


def test_a_frameset_has_no_text():
    assert main_text("<frameset></frameset>", URL).html == ""

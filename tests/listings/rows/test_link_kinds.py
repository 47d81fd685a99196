"""What each link is taken for, which decides the one that is a row's own."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from blogmap.listings.rows.blocks import LinkKind
from blogmap.listings.rows.link_kinds import measure

SENTENCE = "which is by far the best thing that I have read on the subject in all my years with bees"
BYLINE = "posted by Ann in the garden on a wet Tuesday afternoon"
SHARED = "<a href=/y>Read it all</a><a href=/z>Read it all</a>"
CARD = "<b>Bees in winter</b><i>A guide for the novice</i>"
LINKS = {
    LinkKind.HEADING: ["<h2><a href=/x>Bees</a></h2>", "<a href=/x><h3>Bees</h3></a>"],
    LinkKind.TITLE: [
        "<h5><a href=/x>Bees</a></h5>",
        "<a class=title href=/x>Bees</a>",
        f"<p class=name><a href=/x>Bees</a> {BYLINE}",
    ],
    LinkKind.PERMALINK: [
        "<a rel=bookmark href=/x>#</a>",
        "<a href=/x title='Permanent link'>#</a>",
        "<a class=overlay href=/x></a>",
    ],
    LinkKind.PHRASE: [
        "<a href=/x>Bees in winter</a>",
        "<a href=/x><b>Beekeeping</b><i>wintertime-handbook</i></a>",
        "<p>Tuesday, 5 March 2024, 10:30 <a href=/x>Bees in winter</a>",
        f"<p><a href=/x>Bees in winter</a> {SENTENCE}",
        f"<p>1. <a href=/x>Bees in winter</a> {BYLINE}",
        "<a href=/x>Read it all</a><a href=/y>Read it all</a>",
        "<a href=/members/2019>Hive number 2019</a>",
        "<a href=/2019/05/>Bees in winter</a>",
    ],
    LinkKind.WORD: [
        "<a href=/x>Ann Smith</a>",
        "<a href=/x><b>Downloads</b><i>12,345</i></a>",
        "<a href=/x>Bienenstockbeobachtungsprotokoll</a>",
        "<h2><a href=/tag/bees/>Bees</a></h2>",
        f"<p class=title><a href=/x>Bees</a> {SENTENCE}",
        "<a class=overlay href=/x>Bees</a>",
    ],
    LinkKind.PICTURE: [
        "<a href=/x><img></a>",
        "<h2><a href=/x><img></a></h2>",
        "<a class=overlay href=/x><img></a>",
        "<a href=/x></a>",
    ],
    LinkKind.GENERIC: [
        f"<a class=title href=/x>Read it all</a>{SHARED}",
        f"<a href=/x>{CARD}</a>" * 3,
        "<a href=/x>¶</a>",
        "<a href=/x>12</a>",
        "<a href=/x>5 March 2024</a>",
        "<a href=/x>More</a>" * 3,
    ],
    LinkKind.IN_PROSE: [
        f"<p>{BYLINE} <a href=/x>Bees in winter</a>",
        f"<p>See <a href=/x>Bees</a> {SENTENCE}",
    ],
    LinkKind.ASIDE: [
        "<a rel=tag href=/x>Bees</a>",
        "<a href=/category/bees/>Bees</a>",
        "<a href=/x#comments>Three remarks so far</a>",
        "<a href=/2019/>2019</a>",
        "<a href=/2019/05/>May of 2019</a>",
        "<a href=/x>Older posts</a>",
    ],
    LinkKind.NONE: ["<a href=#top>Bees</a>", "<a href=mailto:a@b.example>Bees</a>", "<a name=top>Bees</a>"],
}


@pytest.mark.parametrize(("html", "kind"), [(html, kind) for kind, its in LINKS.items() for html in its])
def test_the_first_link(html, kind):
    blocks = measure(LexborHTMLParser(html).body).blocks
    assert next(block for block in blocks if block.tag == "a").link_kind == kind

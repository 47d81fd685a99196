"""Readers' comments that were pasted into a post, as happens when a blog leaves an engine that kept them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from selectolax.lexbor import LexborNode

from blogmap.html.furniture import DISCUSSION
from blogmap.html.markup import parse_html
from blogmap.html.written_dates import find_date
from blogmap.text import one_line

FIRST_BYLINE_LENGTH = 200  # characters after the heading, within which the first comment says whose it is

_NAME = re.compile(rf"(?<!with-)(?<!has-)(?<!no-)(?<![a-z])(?:{DISCUSSION})(?![a-z]|-open|-closed)", re.I)
_NAMED = ":is(div, section, aside, article, ol, ul, dl, table, blockquote):is([class], [id])"
_HEADINGS = "h1, h2, h3, h4, h5, h6, p:has(> b, > strong)"
_COMMENTS = "comments?|responses?|replies|kommentare|commentaires|coment[aá]rios"
_KEPT = r"archived?|imported|migrated|old(?:er)?|original|legacy|historic(?:al)?|previous"
_HEADING = re.compile(
    rf"\W*(?P<kept>(?:{_KEPT}) (?:\w+ )?(?=comments)|readers?\W?s? |\d+ )?(?:{_COMMENTS})"
    rf"(?P<whence> (?:\(?(?:from (?:the |my )?)?(?:{_KEPT}|WordPress|Blogger|Disqus)\b|\(\d+\)|to “).*)?\W*",
    re.I,
)
_SAYS = re.compile(r"\b(?:said|says|wrote)\s*(?::|\.\.\.|…)|\bcomment by\b", re.I)


def names_comments(name: str) -> bool:
    """Of a class, an id or a template."""
    return bool(_NAME.search(name))


@lru_cache(maxsize=256)  # a template's headings are on every page
def heads_comments(heading: str) -> bool:
    return bool(_HEADING.fullmatch(heading))


def without_comments(html: str) -> str:
    """A post's body, less the elements that are named as comments and the section that is headed so."""
    body = parse_html(html)
    named = [node for node in body.css(_NAMED) if names_comments(f"{node.id} {node.attrs.get('class')}")]
    comments = [*named, *comment_section(body.css(_HEADINGS))]
    for node in comments:
        node.decompose(recursive=False)
    return (body.html or "") if comments else html


def comment_section(headings: Iterable[LexborNode]) -> list[LexborNode]:
    """A heading such as "Archived comments", and all that follows it.

    A plain "Comments" may head the author's own remarks, so a date or a name must come next.
    """
    for heading in headings:
        if found := _HEADING.fullmatch(one_line(heading.text())):
            section = [heading]
            while (following := section[-1].next) is not None:
                section.append(following)
            if found["kept"] or found["whence"] or _opens_with_a_byline(section[1:]):
                return section
    return []


def _opens_with_a_byline(section: list[LexborNode]) -> bool:
    opening = one_line("".join(node.text() for node in section))[:FIRST_BYLINE_LENGTH]
    names = (
        one_line(name.text())
        for node in section[:2]
        if node.is_element_node
        for name in node.css("a, b, strong")
    )
    is_signed = any(re.match(rf"{re.escape(name.rstrip(':'))} ?:", opening) for name in names)
    is_last = not any(node.tag in ("h1", "h2") for node in section)
    return bool(_SAYS.search(opening) or ((is_signed or find_date(opening)) and is_last))

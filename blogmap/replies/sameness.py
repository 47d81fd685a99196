"""Telling a page from one that stands in its place, in any language, by what it says and where it leads."""

import re
from collections.abc import Set
from typing import NamedTuple
from urllib.parse import unquote

from blogmap.html.markup import parse_html
from blogmap.replies.wording import Wording
from blogmap.urls import absolute, address, host_of, split

MADE_UP_NAME = "987654321"  # of a page that no site has
OWN_LINKS_OF_A_SITE = 3  # a notice has fewer links to other pages of its host
STRAY_TERMS = 3  # by which two servings of one page may differ: a weekday, a server's name
SHARE_CHANGING = 0.25  # of a page's terms; a quotation of the day or a few teasers change fewer
SHARE_KEPT = 0.5  # of a page's phrases, which outlast edits and a new theme
MOST_HEADINGS = 20  # read of one page; its own come first

_WORD = re.compile(r"\w+")


class Gist(NamedTuple):
    """A page without what changes from one request to the next: times, request ids, its own address."""

    headings: str
    words: frozenset[str]
    links: frozenset[str]  # addresses


def gist_of(html: str, url: str) -> Gist:
    page = parse_html(html)
    page.strip_tags(["script", "style"])
    links = (absolute(url, anchor.attrs.sget("href")) for anchor in page.css("a[href]"))
    headings = " ".join(node.text() for node in page.css("title, h1, h2")[:MOST_HEADINGS])
    return gist_from(url, headings, page.text(separator=" "), [link for link in links if link])


def gist_from(url: str, headings: str, text: str, links: list[str]) -> Gist:
    parts = split(url)
    path = unquote(parts.rest).strip("/").casefold() if parts else ""

    def without_echo(said: str) -> list[str]:
        said = said.casefold()
        return words_in(said.replace(f"/{path}", "") if path else said)

    return Gist(
        " ".join(without_echo(headings)),
        frozenset(filter(str.isalpha, without_echo(text))),
        frozenset(_without_request_id(address(link)) for link in links) - {address(url)},
    )


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def leads_nowhere(gist: Gist, url: str) -> bool:
    """Whether the page lacks the links within its site that any template has."""
    host = host_of(url)
    return sum(link.startswith(f"{host}/") for link in gist.links) < OWN_LINKS_OF_A_SITE


def bears_title(text: str, title: str) -> bool:
    """Whether `text` has most of the words of `title`. Lists shorten titles, and themes add to them."""
    words, text = words_in(title), text.casefold()
    return 2 * sum(word in text for word in words) > len(words)


def made_up_url(folder: str) -> str:
    """A site that answers this as it does a real address answers everything alike."""
    return f"{folder.rstrip('/')}/{MADE_UP_NAME}/"


def is_one_of(page: Wording, first: Wording, second: Wording, echo: Set[str] = frozenset()) -> bool:
    """Whether `page` differs from the replies to two made-up addresses no more than they do from each other.

    So it sees through random adverts and generated text. `echo` holds the terms of the three addresses.
    """
    heading, *headings = (wording.heading_terms - echo for wording in (page, first, second))
    if heading not in headings and not (headings[0] != headings[1] and could_be_one_of(page, first, echo)):
        return False
    terms, firsts, seconds = (wording.terms - echo for wording in (page, first, second))
    usually_lacking = max(len(terms & firsts - seconds), len(terms & seconds - firsts))
    return (
        len(firsts & seconds - terms) <= 2 * usually_lacking + min(len(firsts ^ seconds), STRAY_TERMS)
        and _adds_little(terms, firsts, seconds)
        and _adds_little(page.link_terms - echo, first.link_terms - echo, second.link_terms - echo)
        and page.length <= 2 * max(first.length, second.length) + len(echo)  # a table of numbers has no terms
    )


def could_be_one_of(page: Wording, other: Wording, echo: Set[str] = frozenset()) -> bool:
    """Whether a second made-up address is worth asking for, after the first gave `other`."""
    if page.heading_terms - echo == other.heading_terms - echo:
        return True
    differs_in_heading_alone = page.terms - echo <= page.heading_terms | other.terms
    return differs_in_heading_alone or not (page.is_short or other.is_short)


def are_different_texts(first: Wording, second: Wording, echo: Set[str] = frozenset()) -> bool:
    """Whether these are two articles, and not one page with something that changes on it."""
    firsts, seconds = first.terms - echo, second.terms - echo
    return not (first.is_short or second.is_short) and len(firsts ^ seconds) > SHARE_CHANGING * len(firsts)


def resembles(page: Wording, earlier: Wording) -> bool:
    """Whether `page` could be `earlier` some years on: with most of its phrases, or rewritten in place."""
    if (
        page.heading_terms
        and page.heading_terms == earlier.heading_terms
        and 2 * page.length >= earlier.length
    ):
        return True
    phrases = _phrases(earlier)
    return len(phrases & _phrases(page)) > SHARE_KEPT * len(phrases) or page.terms == earlier.terms


def _adds_little(terms: Set[str], firsts: Set[str], seconds: Set[str]) -> bool:
    return len(terms - firsts - seconds) <= 2 * len(firsts ^ seconds) + STRAY_TERMS


def _phrases(wording: Wording) -> set[tuple[str, ...]]:
    """Any two texts in a language share many words, but few runs of three."""
    return set(zip(wording.prose, wording.prose[1:], wording.prose[2:], strict=False))


def _without_request_id(link: str) -> str:
    """A short query names a page, as ?p=5 does. A long one carries a request id or the address asked for."""
    page, _, query = link.partition("?")
    return link if re.fullmatch(r"\w{1,10}=\d{1,8}", query) else page

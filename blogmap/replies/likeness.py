"""Telling a page from one that stands in its place, in any language, by what it says and where it leads."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from blogmap.html.markup import parse_html
from blogmap.urls import absolute, address, host_of, split

MADE_UP_NAME = "987654321"  # of a page that no site has
OWN_LINKS_OF_A_SITE = 3  # a notice has fewer links to other pages of its host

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
    headings = " ".join(node.text() for node in page.css("title, h1, h2")[:20])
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


def _without_request_id(link: str) -> str:
    """A short query names a page, as ?p=5 does. A long one carries a request id or the address asked for."""
    page, _, query = link.partition("?")
    return link if re.fullmatch(r"\w{1,10}=\d{1,8}", query) else page

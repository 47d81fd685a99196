"""The link that leads on from a page which is known to be a listing.

That knowledge, and the pages before this one, settle what a link alone leaves open: pages that count down,
and labels that point the wrong way or are in an unknown language.
"""

import re
from collections.abc import Collection, Container

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.pagers.page_numbers import Position, Step, position_of, step
from blogmap.html.pagers.pager_links import PagerLink, link_at, names_of, pager_links
from blogmap.html.pagers.pager_words import Says, asks_for_more, read_label, says_load
from blogmap.html.pagers.pagination import (
    NextCandidate,
    best_of,
    candidates_in,
    has_pager,
    is_in_another_widget,
)
from blogmap.text import one_line
from blogmap.urls import address

_FORWARD = (Says.OLDER, Says.NEXT, Says.ARROW, Says.MORE)
_PAGERS = ", ".join(
    f"[{attribute}*={name} i]"
    for attribute in ("class", "id", "aria-label")
    for name in ("pagin", "pager", "page-nav", "page_nav", "pagenav", "nav-links")
)
_MOST_PAGERS, _MOST_IN_A_PAGER = 20, 50  # that are looked at, which bounds the time
_LONGEST_PAGER = 300  # characters; what has more is a wrapper of the rows
_MANY_ROWS = 500  # whose own links are not weighed
_NUMBERED_INDEX = re.compile(r"/index[_-]?\d+$")


class OnwardLinks:
    """Follows the pages of one listing in turn."""

    def __init__(self) -> None:
        self._followed: PagerLink | None = None  # on the page before
        self._is_first = True
        self.saw_pager = False  # on the last page

    def find(
        self, page: LexborHTMLParser, url: str, read: Container[str] = (), rows: Collection[str] = ()
    ) -> str:
        """`read` has the addresses of the pages so far, and `rows` the main link of each row, as written."""
        # Among a few rows, one may be the pager. Among many, weighing their links takes long.
        candidates = candidates_in(page, url, pager_links(page, rows if len(rows) > _MANY_ROWS else ()))
        best, followed = best_of(candidates, url), self._followed
        if self._is_first and not best:
            best = _only_link(_live([*candidates, *_in_pagers(page, url)], url, rows), position_of(url))
        elif followed and not (best and best.link.look == followed.look):
            unread = [
                candidate
                for candidate in _live([*candidates, *_in_pagers(page, url)], url, rows)
                if address(candidate.url) not in read
            ]
            best = _like(followed, best, unread, position_of(url))
        best = best or _link_for_more(_live(candidates, url, rows), position_of(url))
        # Where pages count down, the way back looks like a next page.
        if best and address(best.url) in read and not (followed and _is_same_label(best.link, followed)):
            best = None
        self._followed, self._is_first = best.link if best else None, False
        self.saw_pager = bool(best) or has_pager(candidates, url)
        return best.url if best else ""


def _is_same_label(link: PagerLink, other: PagerLink) -> bool:
    return link.number is None and (link.look == other.look or (bool(link.text) and link.text == other.text))


def _like(
    followed: PagerLink, best: NextCandidate | None, unread: list[NextCandidate], here: Position
) -> NextCandidate | None:
    """The link that looks like the one followed before. A numbered link beats it, unless pages count down."""
    worded = [candidate for candidate in unread if candidate.link.number is None]
    alike = _the_one([candidate for candidate in worded if candidate.link.look == followed.look])
    if not best:
        return alike or _the_one(
            [candidate for candidate in worded if _is_same_label(candidate.link, followed)]
        )
    if alike and best.link.number is not None and step(here, alike.position) is not Step.BACK:
        return best
    return alike or best


def _only_link(candidates: list[NextCandidate], here: Position) -> NextCandidate | None:
    """On a first page, the only link in a pager leads on, whatever its label or class."""
    in_pager = [candidate for candidate in candidates if _is_in_pager(candidate, here)]
    numbers = {candidate.link.number for candidate in candidates if candidate.link.is_in_pager} - {None}
    is_numbered = (here.number or 0) > 1 or _NUMBERED_INDEX.search(here.path)
    if len(numbers) > 1 or 1 in numbers:  # its numbers have been weighed, and this is not the first page
        return None
    if is_numbered or any(step(here, candidate.position) is Step.BACK for candidate in in_pager):
        # It may as well be the last page, whose one link leads back.
        return _the_one(
            [
                candidate
                for candidate in in_pager
                if "next" in candidate.link.rel and _says_forward(candidate.link)
            ]
        )
    return _the_one(in_pager) or _the_one(
        [candidate for candidate in in_pager if _says_forward(candidate.link)]
    )


def _link_for_more(candidates: list[NextCandidate], here: Position) -> NextCandidate | None:
    """One that says "load more", or says "show more" and changes one parameter of this very page."""

    def loads_more(candidate: NextCandidate) -> bool:
        link, there = candidate.link, candidate.position
        is_this_page = there.path == here.path and len(there.query.items() - here.query.items()) == 1
        return asks_for_more(link.text) and (
            is_this_page or says_load(link.text) or "load" in names_of(link.node)
        )

    return _the_one(list(filter(loads_more, candidates)))


def link_to_another_site(page: LexborHTMLParser, url: str) -> str:
    """The label of a link that offers older pages there, which is not followed unasked."""
    for node in page.css("a[href*='//']")[-_MOST_IN_A_PAGER:]:
        label = read_label(text := node.text().strip())
        is_onward = label.says in (Says.OLDER, Says.NEXT) and label.plain and label.of_pages
        if is_onward and not candidates_in(page, url, [link_at(node, node.attrs.sget("href"), text)]):
            return one_line(text)
    return ""


def _the_one(candidates: list[NextCandidate]) -> NextCandidate | None:
    """A pager is often shown twice."""
    return candidates[0] if len({candidate.url for candidate in candidates}) == 1 else None


def _in_pagers(page: LexborHTMLParser, url: str) -> list[NextCandidate]:
    """Every link in an element that is named as a pager, whatever it says."""
    links = [
        link_at(node, href, node.text(separator=" ").strip())
        for pager in page.css(_PAGERS)[-_MOST_PAGERS:]
        if len(pager.text(strip=True)) <= _LONGEST_PAGER
        for node in pager.css("a[href]")[:_MOST_IN_A_PAGER]
        if not (href := node.attrs.sget("href", "#")).startswith("#")
    ]
    return candidates_in(page, url, links)


def _live(candidates: list[NextCandidate], url: str, rows: Container[str]) -> list[NextCandidate]:
    here = position_of(url)

    def is_live(candidate: NextCandidate) -> bool:
        link, there = candidate.link, candidate.position
        if link.href in rows or link.is_disabled or step(here, there) is Step.SAME:
            return False
        # Themes name the pager of an index as they do that of a post.
        return not is_in_another_widget(link) or (link.label.plain and bool(link.text and there.number))

    return list(filter(is_live, candidates))


def _is_in_pager(candidate: NextCandidate, here: Position) -> bool:
    link, there = candidate.link, candidate.position
    leads_up = f"{here.path}/".startswith(f"{there.path}/") and there.number is None and not there.query
    if link.number == 1 or leads_up:  # to this very page, or home
        return False
    # "Previous posts" is a pager by itself, unless this address may hold a page's number.
    is_for_earlier = link.label.says is Says.PREVIOUS and link.label.plain and link.label.of_pages
    if is_for_earlier and not re.search(r"\d", here.path):
        return True
    return link.is_in_pager or (link.number is None and _is_in_series(candidate, here))


def _is_in_series(candidate: NextCandidate, here: Position) -> bool:
    there = candidate.position
    if (there.path == here.path and there.number is not None) or _NUMBERED_INDEX.search(there.path):
        return there.query.items() <= here.query.items()
    return step(here, there) is Step.ONWARD and candidate.link.label.plain and bool(candidate.link.text)


def _says_forward(link: PagerLink) -> bool:
    if link.label.says in (Says.WRONG_WAY, Says.PREVIOUS):
        return False
    return (link.label.says in _FORWARD and link.label.plain) or "next" in link.rel or link.is_named_next

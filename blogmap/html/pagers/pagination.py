"""The next page of a listing: the older one, and never the next post.

Each link is weighed by what its label says, how its address lies from this page's, and its markup.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.hyperlinks import base_of
from blogmap.html.pagers.kept_filters import drops_search
from blogmap.html.pagers.page_numbers import Position, Step, position_of, step
from blogmap.html.pagers.pager_links import PAGER_LEVELS, PagerLink, pager_links
from blogmap.html.pagers.pager_words import Label, Says
from blogmap.urls import absolute, without_place

# The weight at which a link is followed, and what each sign adds to it.
_ENOUGH = 4
_BY_STEP = {Step.NEXT: 4, Step.ONWARD: 2, Step.CURSOR: 1}
_BY_LABEL = {Says.OLDER: 6, Says.NEXT: 4, Says.ARROW: 2, Says.MORE: 3, Says.PREVIOUS: 2}
_FOLLOWS_CURRENT, _REL_NEXT, _NAMED_NEXT, _IN_PAGER = 5, 4, 2, 1
_DOUBLE_ARROW = -0.5  # beside a single arrow, a double one is the last page

_OTHER_WIDGET = re.compile(r"calendar|carousel|slider|slideshow|webring")
_OLDER_NAME = re.compile(r"\bolder\b")
_END_NAME = re.compile(r"(?<![a-z])(?:last|first|end)(?:page)?(?![a-z])")
_POST_NAVIGATION = re.compile(r"(?:post|article|entry)[_-]?(?:nav|next)|next[_-]?(?:post|article|entry)\b")
_PERMALINK = re.compile(r"/(?:19|20)\d\d/\d\d?/|/[^/]*(?<!\d)$(?<=[^/]{3})|/[^/-]*-[^/-]*-[^/]*$")


class NextCandidate(NamedTuple):
    link: PagerLink
    url: str
    position: Position


def next_page_in(page: LexborHTMLParser, url: str) -> str | None:
    """The link that is plainly to the next page, on a page of any kind. The page is left as it is."""
    best = best_of(candidates_in(page, url), url)
    return best.url if best else None


def candidates_in(
    page: LexborHTMLParser, url: str, links: Iterable[PagerLink] | None = None
) -> list[NextCandidate]:
    """The links that may belong to a pager, and that stay on this site."""
    base, host, found = base_of(page, url), f".{position_of(url).host}", []
    for link in pager_links(page) if links is None else links:
        if target := absolute(base, without_place(link.href)):
            there = position_of(target)
            if host.endswith(f".{there.host}") or f".{there.host}".endswith(host):
                found.append(NextCandidate(link, target, there))
    return found


def best_of(candidates: list[NextCandidate], url: str) -> NextCandidate | None:
    """Of those that weigh enough, one that keeps this page's search beats one that does not."""
    here = position_of(url)
    weights = [(_weigh(candidate.link, here, candidate.position), candidate) for candidate in candidates]
    enough = [(weight, candidate) for weight, candidate in weights if weight >= _ENOUGH]
    best = max(enough, key=lambda pair: (not drops_search(url, pair[1].url), pair[0]), default=None)
    return best[1] if best else None


def has_pager(candidates: list[NextCandidate], url: str) -> bool:
    """Whether a page links to any other of its series, so that having no next link makes it the last."""
    here = position_of(url)
    return any(
        there.path == here.path
        and step(here, there) in (Step.BACK, Step.FARTHER)
        and (there.number is not None or link.number is not None or link.label.plain)
        for link, _, there in candidates
    )


def shows_pages_beyond_the_next(page: LexborHTMLParser, url: str) -> bool:
    here = position_of(url)
    return any(
        link.number is not None and there.path == here.path and step(here, there) is Step.FARTHER
        for link, _, there in candidates_in(page, url)
    )


def is_in_another_widget(link: PagerLink) -> bool:
    around = link.names(PAGER_LEVELS)
    return bool(_OTHER_WIDGET.search(around) or _POST_NAVIGATION.search(around))


def _weigh(link: PagerLink, here: Position, there: Position) -> float:
    way, around = step(here, there), link.names(PAGER_LEVELS)
    if way is Step.SAME or link.is_disabled or (way is not Step.NEXT and _OTHER_WIDGET.search(around)):
        return 0
    in_pager = link.is_in_pager
    if link.number is not None:
        said = _by_number(link, way, here, there, in_pager=in_pager)
    else:
        said = _by_label(link, way, there)
    if said is None:
        return 0
    if not said and way is Step.NEXT and not there.query.items() <= here.query.items():
        said = -1  # it may be the second page of another order or filter
    return _BY_STEP.get(way, 0) + said + _IN_PAGER * in_pager + _REL_NEXT * ("next" in link.rel)


def _by_number(
    link: PagerLink, way: Step, here: Position, there: Position, *, in_pager: bool
) -> float | None:
    """What a label that is a number adds. None rules the link out."""
    if way is Step.BACK and here.number:  # unless the pager counts down
        return (
            _FOLLOWS_CURRENT
            if link.number == here.number - 1 == there.number and link.follows_current()
            else None
        )
    if way is Step.ELSEWHERE and here.number and not here.is_offset and link.number != here.number + 1:
        return None  # in the small pager of a forum's thread
    follows = link.follows_current()
    bears_its_number = str(link.number) in re.findall(r"\d+", link.href)[-1:]
    if follows and (way is not Step.ELSEWHERE or there.number or in_pager or bears_its_number):
        return _FOLLOWS_CURRENT
    if way is Step.NEXT:
        return 0
    if follows is not None or way is not Step.ONWARD or here.number:
        return None
    # No page is marked as the current one, so the address must speak: an offset, or an unnamed number.
    return 1 if there.number is None else 2 if link.number == 2 else None


def _by_label(link: PagerLink, way: Step, there: Position) -> float | None:
    """What a label of words or signs adds. None rules the link out."""
    label = link.label
    if (
        there.has_number_or_cursor
        and label.says in (Says.OTHER, Says.PREVIOUS)
        and _OLDER_NAME.search(link.names(2))
    ):
        label = Label(Says.OLDER, plain=True)  # in a language that only its classes give away
    if way is not Step.NEXT and (_goes_astray(link, label, way, there) or _leads_to_a_post(link, way, there)):
        return None
    weight = _BY_LABEL.get(label.says, 0) / (1 if label.plain else 2)
    if label.says is Says.ARROW and way is not Step.ONWARD and re.search(">>|»", link.text):
        weight += _DOUBLE_ARROW
    return weight + _NAMED_NEXT * link.is_named_next


def _goes_astray(link: PagerLink, label: Label, way: Step, there: Position) -> bool:
    """Whether a link that its address does not vouch for leads back, to an end, or out of the series."""
    if label.says is Says.OLDER and label.plain:
        return False  # pages may count down
    if way is Step.BACK or label.says is Says.WRONG_WAY:
        return True
    if label.says is Says.PREVIOUS or "prev" in link.rel:
        return way is not Step.ONWARD
    if label.says is Says.MORE:
        return not (there.has_number_or_cursor or way is Step.ONWARD or "next" in link.rel)
    return label.says is Says.ARROW and bool(_END_NAME.search(link.names(1))) and not link.is_named_next


def _leads_to_a_post(link: PagerLink, way: Step, there: Position) -> bool:
    """Posts are linked in a chain too, and often by the same markup."""
    label = link.label
    if label.of_pages and label.plain:
        return False
    if there.has_number_or_cursor or (way is Step.CURSOR and not there.query.keys() & {"p", "id", "post"}):
        return (label.of_one and label.says is not Says.OLDER) or there.path.endswith("/comment")
    if label.of_one or not label.plain or _POST_NAVIGATION.search(link.names(PAGER_LEVELS)):
        return True
    return way is Step.ELSEWHERE and bool(_PERMALINK.search(there.path[-300:]))

"""The next page of a listing: the older one, and never the next post.

Each link is weighed by what its label says, how its address lies from this page's, and its markup.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from blogmap.html.hyperlinks import base_of
from blogmap.html.pagers.kept_filters import drops_search
from blogmap.html.pagers.page_numbers import SECOND, Position, Step, position_of, step
from blogmap.html.pagers.pager_links import PAGER_LEVELS, PagerLink, names_of, pager_links
from blogmap.html.pagers.pager_words import Label, Says
from blogmap.urls import absolute, without_place

# A link is followed if its signs add up to ENOUGH, and of two such the heavier.
ENOUGH = 4
SURE = 4  # enough alone: a page's number that goes up by one, "Next", or rel=next
LIKELY = 2  # needs a second sign: an offset that grows, an arrow, "Previous", or a class named next
SLIGHT = 1  # tips the scale: another query, or a place in a pager
MORE = 3  # "More" needs only a slight sign
AFTER_THE_CURRENT = 5  # the number after the marked one beats "Next", which may be the next ten
OLDER = 6  # beats "Next", which on many blogs is the newer page
AMONG_OTHER_WORDS = 0.5  # a factor for a label such as "Next steps", which may be a title
DOUBLE_ARROW = 0.5  # is taken off, since beside a single arrow a double one is the last page

_BY_STEP = {Step.NEXT: SURE, Step.ONWARD: LIKELY, Step.CURSOR: SLIGHT}
_BY_LABEL = {Says.OLDER: OLDER, Says.NEXT: SURE, Says.MORE: MORE, Says.ARROW: LIKELY, Says.PREVIOUS: LIKELY}

_PATH_END = 300  # characters that are searched; a whole long path would take quadratic time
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
    enough = [(weight, candidate) for weight, candidate in weights if weight >= ENOUGH]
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
    way = step(here, there)
    if way is Step.SAME or link.is_disabled:
        return 0
    if way is not Step.NEXT and _OTHER_WIDGET.search(link.names(PAGER_LEVELS)):
        return 0
    said = _by_label(link, way, there) if link.number is None else _by_number(link, way, here, there)
    if said is None:
        return 0
    if not said and not there.query.items() <= here.query.items():
        said = -SLIGHT * (way is Step.NEXT)  # it may be the second page of another order or filter
    return _BY_STEP.get(way, 0) + said + SLIGHT * link.is_in_pager + SURE * ("next" in link.rel)


def _by_number(link: PagerLink, way: Step, here: Position, there: Position) -> float | None:
    """What a label that is a number adds. None rules the link out."""
    follows = link.follows_current()
    if way is Step.BACK and here.number:
        counts_down = follows and link.number == here.number - 1 == there.number
        return AFTER_THE_CURRENT if counts_down else None
    if way is Step.ELSEWHERE:
        return AFTER_THE_CURRENT if follows and _may_page_elsewhere(link, here, there) else None
    if follows:
        return AFTER_THE_CURRENT
    if way is Step.NEXT:
        return 0
    if follows is not None or way is not Step.ONWARD or here.number:
        return None
    # No page is marked as the current one, so the address must speak: an unnamed number, or an offset.
    return SLIGHT if there.number is None else LIKELY if link.number == SECOND else None


def _may_page_elsewhere(link: PagerLink, here: Position, there: Position) -> bool:
    """Whether a number leads to the next page though its address is of another form."""
    if here.number and not here.is_offset and link.number != here.number + 1:
        return False  # in the small pager of a forum's thread
    bears_its_number = str(link.number) in re.findall(r"\d+", link.href)[-1:]
    return bool(there.number or link.is_in_pager or bears_its_number)


def _by_label(link: PagerLink, way: Step, there: Position) -> float | None:
    """What a label of words or signs adds. None rules the link out."""
    label = link.label
    is_unknown = label.says in (Says.OTHER, Says.PREVIOUS)
    if is_unknown and there.has_number_or_cursor and _OLDER_NAME.search(link.own_names):
        label = Label(Says.OLDER, plain=True)  # in a language that only its classes give away
    if way is not Step.NEXT and (_goes_astray(link, label, way, there) or _leads_to_a_post(link, way, there)):
        return None
    weight = _BY_LABEL.get(label.says, 0) * (1 if label.plain else AMONG_OTHER_WORDS)
    if label.says is Says.ARROW and way is not Step.ONWARD and re.search(">>|»", link.text):
        weight -= DOUBLE_ARROW
    return weight + LIKELY * link.is_named_next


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
    return label.says is Says.ARROW and bool(_END_NAME.search(names_of(link.node))) and not link.is_named_next


def _leads_to_a_post(link: PagerLink, way: Step, there: Position) -> bool:
    """Posts are linked in a chain too, and often by the same markup."""
    label = link.label
    if label.of_pages and label.plain:
        return False
    if there.has_number_or_cursor or (way is Step.CURSOR and not there.query.keys() & {"p", "id", "post"}):
        return (label.of_one and label.says is not Says.OLDER) or there.path.endswith("/comment")
    if label.of_one or not label.plain or _POST_NAVIGATION.search(link.names(PAGER_LEVELS)):
        return True
    return way is Step.ELSEWHERE and bool(_PERMALINK.search(there.path[-_PATH_END:]))

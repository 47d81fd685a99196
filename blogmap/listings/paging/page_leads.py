"""The addresses at which the next page may be."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from urllib.parse import parse_qsl

from blogmap.html.pagers.page_numbers import counted_on, position_of, with_parameters


class Basis(Enum):
    LINK = auto()  # the site gave the address
    CONTROL = auto()  # it is what a button or a form would ask for
    GUESS = auto()  # it was counted on or put together, so the page may well not exist


@dataclass(frozen=True)
class PageLead:
    url: str
    basis: Basis = Basis.GUESS
    headers: dict[str, str] = field(default_factory=dict)  # that the page's script would send


@dataclass(frozen=True)
class Onward:
    """What a page shows of the next. With neither leads nor an offer, it is the last."""

    leads: list[PageLead] = field(default_factory=list)  # to try in turn
    offer: str = ""  # what says that there is more, apart from a link
    is_promise: bool = False  # it is said of this very page, unlike a button that every page has


def addresses_with(url: str, ways: list[dict[str, str]]) -> list[str]:
    """`url` with each set of parameters. A set that the address has already is the right one."""
    in_use = dict(parse_qsl(url.partition("?")[2], keep_blank_values=True))
    ways = [way for way in ways if way.keys() <= in_use.keys()][:1] or ways
    return [with_parameters(url, way) for way in ways]


def allowing_for_page_0(lead: PageLead, url: str) -> list[PageLead]:
    """For a lead that was counted on from `url`. A page with no number may be page 0, so 1 comes before 2."""
    there = position_of(lead.url)
    is_second = position_of(url).number is None and there.number == 2 and not there.is_offset
    first = counted_on(lead.url, rows=0, pages=-1) if is_second else None
    return [replace(lead, url=first, basis=Basis.GUESS), lead] if first else [lead]

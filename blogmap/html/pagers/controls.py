"""Pagers that are not plain links: buttons, elements that carry an address, htmx, forms and selects."""

import re
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.links import base_of
from blogmap.html.pagers.control_addresses import CARRIERS, address_of, selected_next, typed_next
from blogmap.html.pagers.control_candidates import LastRow, candidates_for_controls, waits_to_be_seen
from blogmap.html.pagers.page_numbers import Position, Step, position_of, step
from blogmap.html.pagers.pager_links import PagerLink, is_plain_link, upwards
from blogmap.html.pagers.pager_words import Says, asks_for_more

_LONGEST_PAGER = 200  # characters
_ENDLESS = re.compile(r"(?:infinite|endless)[_-]?(?:scroll|load|handle|trigger|more|pag)")
_LOADS_MORE = re.compile(
    rf"load[_-]?(?:more|next)|more[_-]?(?:posts|results|items)|next[_-]?page|{_ENDLESS.pattern}"
)


class Control(NamedTuple):
    label: str
    url: str  # empty if only a script knows where it leads
    headers: dict[str, str]  # that the page's script would send


def control_in(page: LexborHTMLParser, url: str, number: int, last_row: LastRow) -> Control | None:
    """What offers the page after this one, which is page `number`. One with an address is preferred."""
    base, here, controls = base_of(page, url), position_of(url), []
    for link in candidates_for_controls(page, last_row):
        if link.node.tag == "select" or _is_text_box(link.node):
            next_by = selected_next if link.node.tag == "select" else typed_next
            if (target := next_by(link.node, base, url, number)) is not None:
                controls.append(Control(f"page {number + 1}", target, {}))
            continue
        target = address_of(link.node, base, url, number)
        there = position_of(target) if target and position_of(target) != here else None
        if _leads_on(link, here, there, number):
            controls.append(
                Control(link.text[:60] or "more rows", target if there else "", _headers(link.node))
            )
    return max(controls, key=lambda control: bool(control.url), default=None)


def _is_text_box(node: LexborNode) -> bool:
    return node.tag == "input" and node.attrs.sget("type", "text").lower() in ("text", "number")


def _leads_on(link: PagerLink, here: Position, there: Position | None, number: int) -> bool:
    """`there` is where it leads, if its markup shows that."""
    node = link.node
    is_weighed = there and is_plain_link(node) and node.attributes.keys().isdisjoint(CARRIERS)  # as a link
    is_idle = not there and is_plain_link(node) and "onclick" not in node.attributes  # it leads to this page
    if is_weighed or is_idle or link.label.says in (Says.PREVIOUS, Says.WRONG_WAY):
        return False
    if link.number is not None:
        is_next = link.number == number + 1 and not link.is_marked_current
        return is_next and (link.is_in_pager or bool(there) or _asks_for_page(node, number))
    if (
        node.tag in ("button", "input", "a")
        or "onclick" in node.attributes
        or node.attrs.get("role") == "button"
    ):
        return _button_leads_on(link, here, there)
    return _element_leads_on(link, here, there)


def _button_leads_on(link: PagerLink, here: Position, there: Position | None) -> bool:
    label = link.label
    if label.says is Says.MORE:  # the one word alone opens a menu as often
        is_phrase = " " in link.text or not link.text.isascii()
        return asks_for_more(link.text) and (is_phrase or _is_named(link) or bool(there))
    if label.says in (Says.NEXT, Says.OLDER):
        return label.plain and not label.of_one
    if _is_named(link) or (link.is_in_pager and (label.says is Says.ARROW or link.is_named_next)):
        return True
    # With no telling label or name, its address must speak: a later page, in the same order.
    if not there or not there.number or not there.query.items() <= here.query.items():
        return False
    return step(here, there) in (Step.NEXT, Step.ONWARD) or (there.path != here.path and not link.is_in_pager)


def _element_leads_on(link: PagerLink, here: Position, there: Position | None) -> bool:
    """One that nobody presses: a mark for endless scrolling, or what holds the rows or the button."""
    is_labelled = link.label.says in (Says.MORE, Says.NEXT, Says.OLDER) and link.label.plain
    if not there:
        is_mark = _is_named(link) and (is_labelled or bool(_ENDLESS.search(link.names(1))))
        return is_mark and not link.node.css_first("a[href], button, input")
    if _is_named(link) or step(here, there) is Step.NEXT:
        return True
    if waits_to_be_seen(link.node):
        return is_labelled or there.has_number_or_cursor or "more" in there.path
    is_named_next = link.is_named_next or any("next" in name for name in link.node.attributes)
    return there.has_number_or_cursor and (is_labelled or is_named_next)


def _is_named(link: PagerLink) -> bool:
    return bool(_LOADS_MORE.search(" ".join([link.names(1), *link.node.attributes])))


def _asks_for_page(node: LexborNode, number: int) -> bool:
    """Whether it hands the next number to a script or a form, and this page's own number stands near it."""
    handed = " ".join(map(node.attrs.sget, ("href", "onclick", "value")))
    texts = (above.text(separator=" ") for above in islice(upwards(node), 1, 3))
    is_near = any(len(text) < _LONGEST_PAGER and str(number) in text.split() for text in texts)
    return is_near and str(number + 1) in re.findall(r"\d+", handed)


def _headers(node: LexborNode) -> dict[str, str]:
    """Servers answer a script with a fragment, and some refuse it to anyone else."""
    if not node.attributes.keys().isdisjoint(("hx-get", "data-hx-get")):
        return {"HX-Request": "true"}
    return {} if node.attributes.keys().isdisjoint(CARRIERS) else {"X-Requested-With": "XMLHttpRequest"}

"""Pagers that are not plain links: buttons, elements that carry an address, htmx, forms and selects."""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.furniture import DISCUSSION, LAYOUT
from blogmap.html.hyperlinks import base_of
from blogmap.html.pagers.page_numbers import Position, Step, position_of, step
from blogmap.html.pagers.pager_links import PagerLink, is_plain_link, link_at, names_of, upwards
from blogmap.html.pagers.pager_words import Says, asks_for_more
from blogmap.items.listing_rows import Row
from blogmap.listings.paging.control_addresses import CARRIERS, address_of, selected_next, typed_next
from blogmap.text import one_line

MOST_CONTROLS = 400  # the last of a page, which is where pagers are
_MOST_ALIKE = 2  # a pager above the rows and one below; more with one label belong to the rows
_HIDING_LEVELS = 3  # a control, and the wrappers by which a script hides it
_WIDGET_LEVELS = 8  # from a control up to the menu or the carousel that it belongs to

_MAY_BE_A_CONTROL = ":is({})".format(
    ", ".join(
        [
            "button, input[type=submit i], input[type=button i], input[type=image i]",
            "select, input[name*=p i]:not([type=hidden i]), turbo-frame[src]",
            "[role=button], [onclick], a:not([href]), a[href=''], a[href^='#'], a[href^=javascript i]",
            *(f"[{name}]" for name in CARRIERS),
            *(f"[{name}*={word} i]" for name in ("class", "id") for word in ("more", "infinite", "next")),
        ]
    )
)
_OTHER_WIDGET = re.compile(
    rf"(?<![a-z])(?:{LAYOUT}|{DISCUSSION}|slide\w*|swiper|slick|gallery|lightbox|filters?|player)(?![a-z])"
)
_ALSO_OF_PAGERS = re.compile(r"(?<![a-z])(?:nav(?:igation)?|footer)(?![a-z])")
_HIDDEN = re.compile(r"(?:^| )(?:is-)?(?:hidden|hide|invisible|d-none|disabled)(?: |$)")

_LONGEST_TEXT = 1000  # characters that are read of an element; it may hold all the rows
_LONGEST_PAGER = 200  # characters; in a longer text this page's number may stand by chance
_LEVELS_TO_NUMBERS = 2  # from a control up to the element that holds its pager's other numbers
LONGEST_QUOTED_LABEL = 60  # characters, in a message
_ENDLESS = re.compile(r"(?:infinite|endless)[_-]?(?:scroll|load|handle|trigger|more|pag)")
_LOADS_MORE = re.compile(
    rf"load[_-]?(?:more|next)|more[_-]?(?:posts|results|items)|next[_-]?page|{_ENDLESS.pattern}"
)


class LastRow(NamedTuple):
    """Tells a control that follows the rows from one that is part of a row."""

    href: str = ""  # of its first link, as written
    html: str = ""

    @classmethod
    def of(cls, rows: list[Row]) -> "LastRow":
        return cls(rows[-1].links[0].url if rows[-1].links else "", rows[-1].html) if rows else cls()


def candidates_for_controls(page: LexborHTMLParser, last_row: LastRow) -> list[PagerLink]:
    if not (nodes := page.css(_MAY_BE_A_CONTROL)[-MOST_CONTROLS:]):
        return []
    anchors = reversed(page.css("a[href]"))
    row = next((anchor for anchor in anchors if anchor.attrs.get("href") == last_row.href), None)
    around_rows = {node.mem_id for node in upwards(row)}
    links = [
        link_at(node, "", _label_of(node))
        for node in nodes
        if not (_is_off(node) or _is_inert(node, page) or _is_in_another_widget(node, around_rows))
    ]
    alike = Counter((link.text, link.node.tag) for link in links)
    says_more = any(link.label.says is Says.MORE for link in links)
    before_row = _before(page, row) if row and says_more else set()

    def is_in_a_row(link: PagerLink) -> bool:
        if (
            not link.text
            or waits_to_be_seen(link.node)
            or link.node.mem_id in around_rows
            or link.is_in_pager
        ):
            return False
        return (
            alike[link.text, link.node.tag] > _MOST_ALIKE
            or (link.label.says is Says.MORE and link.node.mem_id in before_row)
            or bool(re.search(rf">\s*{re.escape(link.text)}\s*<", last_row.html))
        )

    return [link for link in links if not is_in_a_row(link)]


def waits_to_be_seen(node: LexborNode) -> bool:
    """Whether it loads its address once it is scrolled to."""
    trigger = node.attrs.sget("hx-trigger") or node.attrs.sget("data-hx-trigger")
    return node.tag == "turbo-frame" or "revealed" in trigger or "intersect" in trigger


def _before(page: LexborHTMLParser, last: LexborNode) -> set[int]:
    return set(takewhile(last.mem_id.__ne__, (node.mem_id for node in page.css("*"))))


def _label_of(node: LexborNode) -> str:
    if node.tag == "input":
        return one_line(node.attrs.sget("value") or node.attrs.sget("alt"))
    return "" if node.tag == "select" else one_line(node.text(separator=" ")[:_LONGEST_TEXT])


def _is_off(node: LexborNode) -> bool:
    """Disabled or hidden. An empty element that waits to be scrolled to may well be hidden."""
    if "disabled" in node.attributes or node.attrs.get("aria-disabled") == "true":
        return True
    is_for_people = node.tag in ("button", "input", "a") or bool(node.text(strip=True))
    return is_for_people and any(map(_is_hidden, islice(upwards(node), _HIDING_LEVELS)))


def _is_inert(node: LexborNode, page: LexborHTMLParser) -> bool:
    """An anchor with no sign of a script: a link that has been switched off, or one within the page."""
    attributes = node.attributes
    if node.tag != "a" or any(name in CARRIERS or "click" in name for name in attributes):
        return False
    if "href" not in attributes:
        return "more" not in names_of(node) and attributes.get("role") != "button"
    target = re.fullmatch(r"#([\w:.-]+)", attributes["href"] or "")
    return bool(target and page.css_first(f'[id="{target[1]}"], a[name="{target[1]}"]'))


def _is_hidden(node: LexborNode) -> bool:
    style, classes = node.attrs.sget("style").replace(" ", ""), node.attrs.sget("class")
    return "hidden" in node.attributes or "display:none" in style or bool(_HIDDEN.search(classes))


def _is_in_another_widget(node: LexborNode, around_rows: set[int]) -> bool:
    """A menu, a carousel or the like that does not also hold the rows."""
    if node.attrs.sget("aria-haspopup", "false") != "false" or "aria-expanded" in node.attributes:
        return True
    return any(
        above.tag in ("aside", "header", "dialog")
        or _OTHER_WIDGET.search(_ALSO_OF_PAGERS.sub("", names_of(above)))
        for above in takewhile(
            lambda above: above.mem_id not in around_rows, islice(upwards(node), _WIDGET_LEVELS)
        )
    )


class Control(NamedTuple):
    label: str
    url: str  # empty if only a script knows where it leads
    headers: dict[str, str]  # that the page's script would send
    names_page_1: bool = False  # which is this page or, where they count from 0, the next
    button: LexborNode | None = None  # what to press in a browser; None for a select or a text box


def control_in(page: LexborHTMLParser, url: str, number: int, last_row: LastRow) -> Control | None:
    """What offers the page after this one, which is page `number`. One with an address is preferred."""
    base, here, controls = base_of(page, url), position_of(url), []
    own_number = number if here.is_offset or here.number is None else here.number  # it may count from 0
    for link in candidates_for_controls(page, last_row):
        if link.node.tag == "select" or _is_text_box(link.node):
            next_by = selected_next if link.node.tag == "select" else typed_next
            if (target := next_by(link.node, base, url, number)) is not None:
                controls.append(Control(f"page {number + 1}", target, {}))
            continue
        target = address_of(link.node, base, url, own_number)
        there = position_of(target) if target and position_of(target) != here else None
        if _leads_on(link, here, there, number):
            label, names_page_1 = (
                link.text[:LONGEST_QUOTED_LABEL] or "more rows",
                link.node.attrs.get("data-page") == "1",
            )
            controls.append(
                Control(label, target if there else "", _headers(link.node), names_page_1, link.node)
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
        is_mark = _is_named(link) and (is_labelled or bool(_ENDLESS.search(names_of(link.node))))
        return is_mark and not link.node.css_first("a[href], button, input")
    if _is_named(link) or step(here, there) is Step.NEXT:
        return True
    if waits_to_be_seen(link.node):
        return is_labelled or there.has_number_or_cursor or "more" in there.path
    is_named_next = link.is_named_next or any("next" in name for name in link.node.attributes)
    return there.has_number_or_cursor and (is_labelled or is_named_next)


def _is_named(link: PagerLink) -> bool:
    return bool(_LOADS_MORE.search(" ".join([names_of(link.node), *link.node.attributes])))


def _asks_for_page(node: LexborNode, number: int) -> bool:
    """Whether it hands the next number to a script or a form, and this page's own number stands near it."""
    handed = " ".join(map(node.attrs.sget, ("href", "onclick", "value")))
    texts = (above.text(separator=" ") for above in islice(upwards(node.parent), _LEVELS_TO_NUMBERS))
    is_near = any(len(text) < _LONGEST_PAGER and str(number) in text.split() for text in texts)
    return is_near and str(number + 1) in re.findall(r"\d+", handed)


def _headers(node: LexborNode) -> dict[str, str]:
    """Servers answer a script with a fragment, and some refuse it to anyone else."""
    if not node.attributes.keys().isdisjoint(("hx-get", "data-hx-get")):
        return {"HX-Request": "true"}
    return {} if node.attributes.keys().isdisjoint(CARRIERS) else {"X-Requested-With": "XMLHttpRequest"}

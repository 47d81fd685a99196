"""The elements that may be a pager's controls: live, and neither in a row nor in another widget."""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.furniture import DISCUSSION, LAYOUT
from blogmap.html.pagers.control_addresses import CARRIERS
from blogmap.html.pagers.pager_links import PagerLink, link_at, names_of, upwards
from blogmap.html.pagers.pager_words import Says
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


class LastRow(NamedTuple):
    """Tells a control that follows the rows from one that is part of a row."""

    href: str = ""  # of its first link, as written
    html: str = ""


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
    return "" if node.tag == "select" else one_line(node.text(separator=" ")[:1000])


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

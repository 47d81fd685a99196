"""The links that may belong to a pager, and what their markup says of them."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.pagers.page_numbers import MAY_BE_NUMBERED
from blogmap.html.pagers.pager_words import Label, Says, read_label

MOST_AT_AN_END = 1000  # links that are weighed from each end of the page, which is where pagers are
PAGER_LEVELS = 5  # elements from a link up to its pager, as in nav > div > ul > li > a
_WITH_ITS_ITEM = 2  # a link and the element around it, which often bears its class
_LARGEST_PAGER = 400  # nodes; what has more is the page, whose other numbers are no pages
_MOST_CURRENT = 3  # numbers that are marked or are no links; with more they are a calendar's days
_PAGER = re.compile(r"pagin|pager|paging|page[_-]?(?:nav|num|link|list|bar)|nav-links|\bpages\b")
_NEXT_NAME = re.compile(r"next|(?<![a-z])older")
_NEXT_PICTURE = re.compile(r"next|(?:arrow|chevron|angle|caret)[_-]?right")
_CURRENT = re.compile(r"current|(?<!in)active|selected|\b(?:on|cur|curr|now|this)\b")
_NUMBER = re.compile(
    r"\W{0,3}(?:(?:page|seite|p[aá]gina|第)\s*)?(\d{1,6})(?: ?[-–] ?(\d{1,6}))?\s?[页頁]?\W{0,3}",
    re.IGNORECASE,
)


@dataclass(slots=True)
class PagerLink:
    node: LexborNode
    href: str
    text: str
    label: Label
    number: int | None  # that it is labelled with

    @property
    def rel(self) -> list[str]:
        return self.node.attrs.sget("rel").lower().split()

    @property
    def is_disabled(self) -> bool:
        return "disabled" in self.own_names.split() or self.node.attrs.get("aria-disabled") == "true"

    @property
    def is_named_next(self) -> bool:
        names = self.own_names
        return bool(_NEXT_NAME.search(names_of(self.node) if "prev" in names else names))

    @property
    def is_marked_current(self) -> bool:
        return any(map(_is_marked_current, islice(upwards(self.node), _WITH_ITS_ITEM)))

    @property
    def is_in_pager(self) -> bool:
        return bool(_PAGER.search(self.names(PAGER_LEVELS)))

    @property
    def look(self) -> str:
        """What it has in common with the same link on the next page."""
        inside = self.text or self.node.inner_html or ""
        return re.sub(r"\d+", "", f"{inside} {self.rel} {self.own_names}")

    @property
    def own_names(self) -> str:
        return self.names(_WITH_ITS_ITEM)

    def names(self, levels: int) -> str:
        """The classes and ids of the link, and of so many elements around it less one."""
        return " ".join(map(names_of, islice(upwards(self.node), levels)))

    def follows_current(self) -> bool | None:
        """Whether its pager shows the one before it as the current page. None if it shows none."""
        for pager in islice(upwards(self.node), 1, PAGER_LEVELS):
            numbers = [
                (int(found[2] or found[1]), node)
                for node in islice(pager.traverse(include_text=True), _LARGEST_PAGER)
                if node.is_text_node and (found := _NUMBER.fullmatch((node.text_content or "").strip()))
            ]
            if len(numbers) > 1:
                counts_down = all(left[0] > right[0] for left, right in pairwise(numbers))
                onward = -1 if counts_down else 1
                current = [number + onward for number, node in numbers if _is_current(node, pager)]
                return self.number in current if 0 < len(current) <= _MOST_CURRENT else None
        return None


def link_at(node: LexborNode, href: str, text: str) -> PagerLink:
    label, number = read_label(text), _NUMBER.fullmatch(text)
    if not any(map(str.isalnum, text)):
        label = _hidden_label(node) or label
    return PagerLink(node, href, text, label, int(number[1]) if number else None)


def pager_links(page: LexborHTMLParser, leave_out: Container[str] = ()) -> list[PagerLink]:
    """A quick sieve: most links show no sign of belonging to a pager."""
    links = []
    for node in page.css("a[href], link[href][rel~=next i]"):
        attributes = node.attributes
        if (href := attributes["href"] or "#").startswith("#") or href in leave_out:
            continue
        link = link_at(node, href, node.text(separator=" ").strip())
        if (
            link.number is not None
            or link.label.says not in (Says.OTHER, Says.NOTHING)
            or MAY_BE_NUMBERED.search(href)
            or _NEXT_NAME.search(f"{attributes.get('rel')} {attributes.get('class')}".lower())
            or (link.label.says is Says.NOTHING and link.is_named_next)
        ):
            links.append(link)
    del links[MOST_AT_AN_END:-MOST_AT_AN_END]
    return links


def _hidden_label(link: LexborNode) -> Label | None:
    """What an icon says to a screen reader, or else by the name of its picture."""
    for node in (link, *link.css("img, i, svg, span")):
        for name in ("aria-label", "title", "alt"):
            says = (label := read_label(node.attrs.sget(name))).says
            if says is not Says.NOTHING and (says is not Says.OTHER or link.tag == "link"):
                return label
        picture = f"{node.attrs.sget('src').rpartition('/')[2]} {node.attrs.sget('class')}".lower()
        if node is not link and _NEXT_PICTURE.search(picture):
            return Label(Says.NEXT if "next" in picture else Says.ARROW, plain=True)
    return None


def _is_current(text: LexborNode, pager: LexborNode) -> bool:
    linked = False
    for node in takewhile(lambda node: node.mem_id != pager.mem_id, upwards(text.parent)):
        if _is_marked_current(node):
            return True
        linked |= is_plain_link(node)
    return not linked


def _is_marked_current(node: LexborNode) -> bool:
    return node.attrs.sget("aria-current", "false") != "false" or bool(_CURRENT.search(names_of(node)))


def is_plain_link(node: LexborNode) -> bool:
    """Whether it leads somewhere without a script."""
    return node.tag == "a" and not (node.attrs.sget("href") or "#").lower().startswith(("#", "javascript:"))


def upwards(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None and node.tag not in ("html", "head", "-document"):
        yield node
        node = node.parent


def names_of(node: LexborNode) -> str:
    names = () if node.tag == "body" else ("class", "id", "aria-label")
    return " ".join(map(node.attrs.sget, names)).lower()

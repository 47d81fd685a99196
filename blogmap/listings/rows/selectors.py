"""The user's selectors: CSS with Scrapy's ::text and ::attr(), or XPath."""

import re
from typing import Any

from cssselect import SelectorError
from lxml import etree, html
from parsel import css2xpath
from selectolax.lexbor import LexborHTMLParser

from blogmap.errors import WrongUsage
from blogmap.listings.rows.fields import INLINE
from blogmap.text import one_line, printable
from blogmap.urls import absolute

_PLAINLY_XPATH = re.compile(r"[/(@]|\.\.?(?:/|$)")
_ADDRESSES = ("href", "src")
_NEAREST_LINK = etree.XPath("(descendant-or-self::*/@href)[1] | ancestor::a/@href")


def tree_of(markup: str) -> etree._Element:
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(printable(markup).encode() or b" ", parser)
    return etree.Element("html") if root is None else root


def browser_tree(page: LexborHTMLParser) -> etree._Element:
    """The page as a browser has it, which is where users find their selectors."""
    return tree_of(page.html or "")


def markup_of(element: etree._Element) -> str:
    return etree.tostring(element, method="html", encoding="unicode", with_tail=False)


class Selector:
    def __init__(self, name: str, written: str, *, in_row: bool = False) -> None:
        self.name, self.written = name, written
        path = written.strip()
        if not _PLAINLY_XPATH.match(path):
            try:
                path = css2xpath(re.sub(r"(?<=\S)\s+\*?::text$", "", path))
            except SelectorError:
                if not re.search(r"[/(\[]|-\w+::", path):  # XPath would take div..a for a name
                    raise self._refusal() from None
        elif in_row:  # //a would give every row the page's first link
            path = re.sub(r"^(\(*)//", r"\1.//", path)
        try:
            self._path = etree.XPath(path, namespaces={"re": "http://exslt.org/regular-expressions"})
        except (etree.XPathError, ValueError):
            raise self._refusal() from None
        self._select(etree.Element("html"))

    def elements(self, root: etree._Element) -> list[etree._Element]:
        found = self._select(root)
        if not all(map(_is_element, found)):
            raise WrongUsage(
                f"{self.name} must choose elements, but {self.written} gives text or attributes."
            )
        return found

    def value(self, root: etree._Element, base: str, *, is_address: bool = False) -> str:
        """The first match that says anything. Addresses are made absolute."""
        found = self._select(root)
        for one in found:
            if _is_element(one):
                one = next(iter(_NEAREST_LINK(one)), _text(one)) if is_address else _text(one)  # type: ignore[arg-type]
            elif etree.iselement(one):  # a comment
                one = one.text or ""
            elif (owner := _owner(one)) is not None and one.strip():
                one = " ".join(other for other in found if _owner(other) is owner)
            if text := one_line(f"{one:.15g}" if isinstance(one, float) else str(one)):
                if is_address:
                    return absolute(base, text) or ""
                return (getattr(one, "attrname", "") in _ADDRESSES and absolute(base, text)) or text
        return ""

    def _select(self, root: etree._Element) -> list[Any]:
        try:
            found = self._path(root)
        except (etree.XPathError, re.error):
            raise self._refusal() from None
        return found if isinstance(found, list) else [found]

    def _refusal(self) -> WrongUsage:
        return WrongUsage(
            f"{self.name} is neither CSS nor XPath: {self.written}. "
            "Write one such as h3 a::text, a::attr(href) or .//td[2]."
        )


def _is_element(found: object) -> bool:
    return isinstance(getattr(found, "tag", None), str)


def _owner(text: Any) -> Any:
    """The element whose own text this is."""
    if getattr(text, "is_tail", False):
        return text.getparent().getparent()
    return text.getparent() if getattr(text, "is_text", False) else None


def _text(element: etree._Element) -> str:
    parts = []
    for event, node in etree.iterwalk(element, ("start", "end", "comment")):
        gap = "" if node.tag in INLINE or event == "comment" else " "
        if event == "start":
            parts += [
                gap,
                (node.text or "") if node is element or node.tag not in ("script", "style") else "",
            ]
        elif node is not element:
            parts += [gap, node.tail or ""]
    return "".join(parts)

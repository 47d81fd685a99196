"""The user's selectors: on HTML, CSS with Scrapy's ::text and ::attr(), or XPath; on JSON, JMESPath."""

import json
import re
from typing import Any

import parsel
from cssselect import SelectorError
from lxml import etree, html

from blogmap.errors import WrongUsage
from blogmap.listings.rows.blocks import INLINE
from blogmap.text import one_line, printable
from blogmap.urls import absolute

_PLAINLY_XPATH = re.compile(r"[/(@]|\.\.?(?:/|$)")
_ADDRESSES = ("href", "src")
_NEAREST_LINK = etree.XPath("(descendant-or-self::*/@href)[1] | ancestor::a/@href")


def tree_of(markup: str) -> etree._Element:
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(printable(markup).encode() or b" ", parser)
    return etree.Element("html") if root is None else root


def markup_of(element: etree._Element) -> str:
    return etree.tostring(element, method="html", encoding="unicode", with_tail=False)


class Selector:
    """Many, such as `title`, are both CSS and JMESPath, so what it is applied to decides."""

    def __init__(self, name: str, written: str, *, in_row: bool = False) -> None:
        self.name, self.written = name, written.replace("\xa0", " ").strip()  # as pasted from a web page
        self._xpath, self.suits_json = _as_xpath(self.written, in_row=in_row), _is_jmespath(self.written)
        if not (self._xpath or self.suits_json):
            raise self._not_for_html()

    @property
    def suits_html(self) -> bool:
        return self._xpath is not None

    def elements(self, root: etree._Element) -> list[etree._Element]:
        found = self._select(root)
        if not all(map(_is_element, found)):
            raise WrongUsage(
                f"{self.name} must choose elements, but {self.written} gives text or attributes."
            )
        return found

    def markup(self, root: etree._Element) -> str:
        """That of every element that it chooses, unless that is inside another of them."""
        chosen = dict.fromkeys(filter(_is_element, self._select(root)))
        outermost = (element for element in chosen if chosen.keys().isdisjoint(element.iterancestors()))
        return "".join(map(markup_of, outermost))

    def value(self, root: etree._Element, base: str, *, is_address: bool = False) -> str:
        """The first match that says anything. Addresses are made absolute."""
        found = self._select(root)
        for match in found:
            if _is_element(match):
                links: Any = _NEAREST_LINK(match) if is_address else ()
                match = links[0] if links else text_in(match)
            elif etree.iselement(match):  # a comment
                match = match.text or ""
            elif (owner := _owner(match)) is not None and match.strip():
                match = " ".join(other for other in found if _owner(other) is owner)
            if text := one_line(f"{match:.15g}" if isinstance(match, float) else str(match)):
                if is_address:
                    return absolute(base, text) or ""
                return (getattr(match, "attrname", "") in _ADDRESSES and absolute(base, text)) or text
        return ""

    def json_matches(self, document: Any) -> list[Any]:
        if not self.suits_json:
            raise WrongUsage(
                f"{self.name} is applied to JSON, so it must be JMESPath, and {self.written} is not. "
                "Write one such as results, author.name or tags[0]."
            )
        try:
            matches = parsel.Selector(root=document).jmespath(self.written)
        except (ValueError, TypeError, ArithmeticError):  # a function met a value that it cannot take
            return []
        return [match.root for match in matches if match.root is not None]

    def json_value(self, document: Any, base: str, *, is_address: bool = False) -> Any:
        """A number or a truth value stays one. Several matches are joined, and an object is its JSON."""
        matches = self.json_matches(document)
        if is_address:
            first = matches[0] if matches else ""
            return (isinstance(first, str) and first and absolute(base, printable(first))) or ""
        if len(matches) == 1 and isinstance(matches[0], int | float):
            return matches[0]
        texts = (
            match if isinstance(match, str) else json.dumps(match, ensure_ascii=False) for match in matches
        )
        return one_line(", ".join(texts))

    def _select(self, root: etree._Element) -> list[Any]:
        if not self._xpath:
            raise self._not_for_html()
        try:
            found = self._xpath(root)
        except (etree.XPathError, re.error):
            raise self._not_for_html() from None
        return found if isinstance(found, list) else [found]

    def _not_for_html(self) -> WrongUsage:
        languages = "CSS nor XPath" if self.suits_json else "CSS nor XPath nor JMESPath"
        return WrongUsage(
            f"{self.name} is neither {languages}: {self.written}. "
            "Write one such as h3 a::text, a::attr(href) or .//td[2]."
        )


def _as_xpath(path: str, *, in_row: bool) -> etree.XPath | None:
    if not _PLAINLY_XPATH.match(path):
        try:
            path = parsel.css2xpath(re.sub(r"(?<=\S)\s+\*?::text$", "", path))
        except SelectorError:
            if not re.search(r"[/(\[]|-\w+::", path):  # XPath would take div..a for a name
                return None
    elif in_row:  # //a would give every row the page's first link
        path = re.sub(r"^(\(*)//", r"\1.//", path)
    try:
        xpath = etree.XPath(path, namespaces={"re": "http://exslt.org/regular-expressions"})
        xpath(etree.Element("html"))  # an unknown function shows only now
    except (etree.XPathError, ValueError, re.error):
        return None
    return xpath


def _is_jmespath(path: str) -> bool:
    try:
        parsel.Selector(root={}).jmespath(f"`false` && ({path})")  # parsed, and never evaluated
    except (ValueError, RecursionError):
        return False
    return True


def _is_element(found: object) -> bool:
    return isinstance(getattr(found, "tag", None), str)


def _owner(text: Any) -> Any:
    """The element whose own text this is."""
    if getattr(text, "is_tail", False):
        return text.getparent().getparent()
    return text.getparent() if getattr(text, "is_text", False) else None


def text_in(element: etree._Element) -> str:
    if not len(element):
        return element.text or ""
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

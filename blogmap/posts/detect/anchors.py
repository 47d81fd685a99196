"""The links of a parsed page. Those of a sidebar, which may be hundreds, are read once for the whole blog."""

import re
from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

from blogmap.html.hyperlinks import LINK_TEXT_LENGTH, link_of
from blogmap.items.crawled_pages import Anchor
from blogmap.posts.detect.box_tree import BoxTree
from blogmap.posts.detect.labels import is_layout
from blogmap.text import one_line
from blogmap.urls import absolute, address, host_of

MOST_SIDEBARS = 256  # that are remembered

_LINKS = "a[href], area[href], option[value*='/']"  # months may be a drop-down list
_FROM_THE_ROOT = ("/", "http:", "https:")
_RELATIVE_LINK = re.compile(r"""href="(?![/#]|https?:|mailto:|javascript:)""")
_RELATIVE_OPTION = re.compile(r"""<option [^>]*value="(?!/|https?:)[^"/]*/""")

# By a sidebar's markup, and by the number of its box. None stands for a link that is not kept.
_sidebars: dict[object, dict[int, list[Anchor | None]]] = {}


class AnchorReader:
    def __init__(self, tree: BoxTree, base: str, host: str) -> None:
        self.tree, self.base, self.host = tree, base, host
        self.root = absolute(base, "/") or base  # all that most links need, and the same for every page

    def anchors(self) -> list[Anchor]:
        """In document order."""
        sidebars, nodes = self._sidebars_by_first_link(), iter(self.tree.nodes[0].css(_LINKS))
        anchors = list[Anchor | None]()
        for node in nodes:
            if number := sidebars.get(node.mem_id):
                anchors += (in_sidebar := self._read_sidebar(number))
                list(islice(nodes, len(in_sidebar) - 1))
            else:
                anchors.append(self._read(node))
        return list(filter(None, anchors))

    def _read(self, node: LexborNode) -> Anchor | None:
        href = (node.attrs.get("href") or node.attrs.sget("value")).strip()
        url, to = _resolve(self.root if href.startswith(_FROM_THE_ROOT) else self.base, href, self.host)
        if not (to or (url and node.tag != "option")):
            return None
        return _anchor(*self.tree.locate(node), url, to, _link_text(node.text()) or link_of(node).text)

    def _sidebars_by_first_link(self) -> dict[int, int]:
        """The numbers of the outermost sidebars, menus and footers, unless a selector makes boxes in them."""
        tree, sidebars, within = self.tree, dict[int, int](), set[int]()
        for number, label in enumerate([] if tree.selector else tree.labels):
            if tree.parents[number] in within:
                within.add(number)
            elif is_layout(label):
                within.add(number)
                if first := tree.nodes[number].css_first(_LINKS):
                    sidebars[first.mem_id] = number
        return sidebars

    def _read_sidebar(self, number: int) -> list[Anchor | None]:
        html = self.tree.nodes[number].html or ""
        is_relative = _RELATIVE_LINK.search(html) or _RELATIVE_OPTION.search(html)
        if len(_sidebars) >= MOST_SIDEBARS:
            _sidebars.clear()
        by_number = _sidebars.setdefault((hash(html), self.base if is_relative else self.root, self.host), {})
        if not by_number:
            by_number[number] = list(map(self._read, self.tree.nodes[number].css(_LINKS)))
        elif number not in by_number:
            first, anchors = next(iter(by_number.items()))
            by_number[number] = [link and _anchor(link.box + number - first, *link[1:]) for link in anchors]
        return by_number[number]


@lru_cache(maxsize=8192)
def _resolve(base: str, href: str, host: str) -> tuple[str, str]:
    url = "" if href.startswith("#") else absolute(base, href) or ""
    return url, address(url) if host_of(url) == host else ""


# Pages repeat each other's links. Remembering them saves the time, and shares the memory.
_anchor = lru_cache(maxsize=8192)(Anchor)
_link_text = lru_cache(maxsize=2048)(lambda text: one_line(text)[:LINK_TEXT_LENGTH])

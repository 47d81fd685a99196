"""The boxes of a parsed page, and where among them any other element stands."""

import re
from functools import lru_cache
from sys import intern

from selectolax.lexbor import LexborNode

MOST_DEPTH = 100  # boxes; deeper ones are part of the box around them
TAG_PATH_LENGTH = 300

_BOXES = (
    "div, section, article, main, aside, nav, header, td, form, center, :not(blockquote, figure) > footer, "
    ":is(ul, ol, dl, table):is([class], [id]), [itemprop=articleBody], .e-content, .entry-content"
)
# These name a post's topics or state, so they are no part of the template.
_PASSING_NAME = re.compile(
    r"(?:tag|category|author|format|status|has|no|with|is)-(?!bio|box|info|links|list)"
)


class BoxTree:
    """Whatever `selector` matches is a box too."""

    def __init__(self, body: LexborNode, selector: str) -> None:
        self.nodes, self.parents, self.labels = [body], [-1], ["body"]
        self.selector = selector
        self._located = {body.mem_id: (0, "")}
        depths = [0]
        for node in body.css(f"{_BOXES}, {selector}" if selector else _BOXES):
            if (
                node.mem_id not in self._located
                and depths[parent := self.locate(node.parent)[0]] < MOST_DEPTH
            ):
                self._located[node.mem_id] = (len(self.nodes), "")
                self.nodes.append(node)
                self.parents.append(parent)
                self.labels.append(_label(node, is_box=True))
                depths.append(depths[parent] + 1)

    def locate(self, node: LexborNode | None) -> tuple[int, str]:
        """The box that holds `node`, and the tag path down from there."""
        between = []
        while node is not None and not (found := self._located.get(node.mem_id)):
            between.append(node)
            node = node.parent
        box, tag_path = found if node is not None and found else (0, "")
        for element in reversed(between):
            tag_path = f"{tag_path}/{_label(element, is_box=False)}"[-TAG_PATH_LENGTH:]
            self._located[element.mem_id] = (box, tag_path)
        return box, tag_path


def _label(node: LexborNode, *, is_box: bool) -> str:
    """Within a box, ids are the author's, and a style does the work of a class."""
    if not (attributes := node.attributes):
        return node.tag or ""
    get = attributes.get
    classes = get("class") or (None if is_box else (get("style") or "").replace(" ", ""))
    roles = get("rel") or get("itemprop") or get("role")
    return _label_from(node.tag, get("id") if is_box else None, classes, roles)


@lru_cache(maxsize=4096)
def _label_from(tag: str, identifier: str | None, classes: str | None, roles: str | None) -> str:
    names = [
        mark + re.sub(r"[\d/]+", "", name)
        for mark, value in (("#", identifier), (".", classes), ("@", roles))
        for name in (value or "").lower().split()
        if not _PASSING_NAME.match(name)
    ]
    return intern(" ".join([tag, *dict.fromkeys(names)]))

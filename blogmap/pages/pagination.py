"""The next page of a listing: the older one, and never the next post.

Each link is weighed by what its label says, how its address lies from this page's, and its markup.
"""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import urldefrag

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.pages.links import base_of
from blogmap.pages.page_numbers import MAY_BE_NUMBERED, Place, Step, place_of, step
from blogmap.pages.pager_words import Label, Says, read_label
from blogmap.urls import absolute, host_of

_BY_LABEL = {Says.OLDER: 6, Says.NEXT: 4, Says.MORE: 1, Says.ARROW: 2}
_BY_STEP = {Step.NEXT: 4, Step.ONWARD: 2, Step.CURSOR: 1}
_REL_NEXT, _FOLLOWING_NUMBER, _NAMED_NEXT, _IN_PAGER, _ENOUGH = 4, 5, 2, 1, 4

_PAGER = re.compile(r"pagin|pager|paging|page[_-]?(?:nav|num|link|list|bar)|nav-links|\bpages\b")
_NEXT_NAME = re.compile(r"next|older")
_LAST_NAME = re.compile(r"(?<![a-z])(?:last|first|end)(?![a-z])|lastpage")
_POST_NAVIGATION = re.compile(r"(?:post|article|entry)[_-]?(?:nav|next)|next[_-]?(?:post|article|entry)\b")
_OTHER_WIDGET = re.compile(r"calendar|carousel|slider|slideshow|webring")
_CURRENT = re.compile(r"current|active|selected|\b(?:on|cur|curr|now|this)\b")
_PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:(?:page|seite|p[aá]gina|第) ?)?(\d{1,6})(?: ?[-–] ?(\d{1,6}))?[页頁]?\W{0,3}", re.I
)
_PERMALINK = re.compile(r"/(?:19|20)\d\d/\d\d?/|/[^/]*[^\W\d_]{3}[^/]*(?<!\d)$|/[^/]*-[^/]*-[^/]*$")
_LARGEST_PAGER = 400  # nodes


def next_page(html: str, url: str) -> str | None:
    """The address of the page that follows `html`, which was served at `url`. None if it is the last."""
    return next_page_in(LexborHTMLParser(html), url)


def next_page_in(page: LexborHTMLParser, url: str) -> str | None:
    """`next_page` for a page that is already parsed. It is left as it is."""
    base, here, host = base_of(page, url), place_of(url), host_of(url)
    best, most = None, _ENOUGH - 1.0
    for link, text, label in _candidates(page):
        target = absolute(base, link.attrs.sget("href"))
        if target and _same_site(host, host_of(target)):
            weight = _weigh(link, text, label, here, place_of(target))
            if weight > most:
                best, most = urldefrag(target).url, weight
    return best


def has_pager(page: LexborHTMLParser, url: str) -> bool:
    """Whether a page links to any other of its series, so that having no next link makes it the last."""
    base, here = base_of(page, url), place_of(url)
    places = (place_of(absolute(base, link.attrs.sget("href")) or "") for link, _, _ in _candidates(page))
    return any(there.path == here.path and step(here, there) in (Step.BACK, Step.FARTHER) for there in places)


def _candidates(page: LexborHTMLParser) -> Iterator[tuple[LexborNode, str, Label]]:
    """A quick sieve: most links show no sign of belonging to a pager."""
    for link in page.css("a[href], link[href][rel~=next i]"):
        attributes = link.attributes
        if (href := attributes["href"] or "#").startswith("#"):
            continue
        text = link.text(separator=" ").strip()
        label = read_label(text)
        if label.says in (Says.NOTHING, Says.ARROW):
            label = _hidden_label(link) or label
        if (
            label.says not in (Says.OTHER, Says.NOTHING)
            or MAY_BE_NUMBERED.search(href)
            or _PAGE_NUMBER.fullmatch(text)
            or _NEXT_NAME.search(f"{attributes.get('rel')} {attributes.get('class')}".lower())
            or (label.says is Says.NOTHING and _NEXT_NAME.search(_names(link, 2)))
        ):
            yield link, text, label


def _hidden_label(link: LexborNode) -> Label | None:
    """What an icon says to a screen reader, or else by the name of its picture."""
    for node in (link, *islice(link.css("img, i, svg, span"), 3)):
        for name in ("aria-label", "title", "alt"):
            if (label := read_label(node.attrs.sget(name))).says is not Says.NOTHING:
                return label if label.says is not Says.OTHER or link.tag == "link" else None
        picture = f"{node.attrs.sget('src').rpartition('/')[2]} {node.attrs.sget('class')}".lower()
        if node is not link and re.search(r"next|(?:arrow|chevron|angle|caret)[_-]?right", picture):
            return Label(Says.ARROW, plain=True)
    return None


def _weigh(link: LexborNode, text: str, label: Label, here: Place, there: Place) -> float:
    way, own_names, names = step(here, there), _names(link, 2), _names(link, 5)
    is_rel_next = "next" in link.attrs.sget("rel").lower().split()
    if way is Step.SAME or (label.says is Says.WRONG_WAY and way is not Step.NEXT):
        return 0
    if way is not Step.NEXT and _OTHER_WIDGET.search(names):
        return 0
    weight: float = _BY_STEP.get(way, 0) + _IN_PAGER * bool(_PAGER.search(names))
    if number := _PAGE_NUMBER.fullmatch(text):
        follows = _follows_current(link, int(number[1]))
        if follows and (way is not Step.ELSEWHERE or there.number or _PAGER.search(names)):
            return (
                weight + _FOLLOWING_NUMBER + _REL_NEXT * is_rel_next
                if way is not Step.BACK or not here.number
                else 0
            )
        if follows is None and way is Step.ONWARD and _PAGER.search(names):
            return weight + (number[1] == "2" or there.number is None)
        return weight if way is Step.NEXT else 0
    if way is Step.BACK and not (label.says is Says.OLDER and label.plain):
        return 0
    if way is not Step.NEXT and there.number is None and _leads_to_a_post(label, way, there, names):
        return 0
    if label.says in (Says.PREVIOUS, Says.MORE):
        onward = (way is Step.ONWARD and there.number) or (label.of_pages and label.says is Says.MORE)
        weight += 2 * bool(label.plain and (onward or (label.says is Says.MORE and way is Step.CURSOR)))
        if label.says is Says.PREVIOUS:
            return weight
        if way is Step.ELSEWHERE:
            weight -= 1
    if label.says is Says.ARROW and (text.count(">") > 1 or "»" in text):
        weight -= 0.5  # beside a single arrow, a double one is the last page
    if way is Step.NEXT and not here.query.items() >= there.query.items() and not label.plain:
        weight -= 1  # the second page of another order or filter
    if _LAST_NAME.search(own_names) and not _NEXT_NAME.search(own_names) and label.says is Says.ARROW:
        return weight if way is Step.NEXT else 0
    said = _BY_LABEL.get(label.says, 0) / (1 if label.plain else 2)
    return weight + said + _REL_NEXT * is_rel_next + _NAMED_NEXT * bool(_NEXT_NAME.search(own_names))


def _leads_to_a_post(label: Label, way: Step, there: Place, names: str) -> bool:
    """For an address without a page number. Posts are linked in a chain too, and often by the same markup."""
    if label.of_pages and label.plain:
        return False
    if way is Step.CURSOR and not there.query.keys() & {"p", "id", "post"}:
        return label.of_one and label.says is not Says.OLDER
    if label.of_one or not label.plain or _POST_NAVIGATION.search(names):
        return True
    return way is Step.ELSEWHERE and bool(_PERMALINK.search(there.path))


def _follows_current(link: LexborNode, number: int) -> bool | None:
    """Whether the number before this one in its pager is the page being shown. None if it shows no page."""
    for pager in islice(_ancestors(link), 1, 5):
        nodes = list(islice(pager.traverse(include_text=True), _LARGEST_PAGER))
        numbers = [
            (int(found[2] or found[1]), _is_current(node, pager))
            for node in nodes
            if node.is_text_node
            and (found := _PAGE_NUMBER.fullmatch(" ".join((node.text_content or "").split())))
        ]
        if len(numbers) > 1:
            current = [one for one, is_current in numbers if is_current]
            return number - 1 in current if 0 < len(current) < 4 else None
    return None


def _is_current(text: LexborNode, pager: LexborNode) -> bool:
    linked = False
    for node in islice(_ancestors(text), 1, None):
        if node.mem_id == pager.mem_id:
            break
        if node.attrs.sget("aria-current", "false") != "false" or _CURRENT.search(_names(node, 1)):
            return True
        linked |= node.tag == "a" and not node.attrs.sget("href", "#").startswith(("#", "javascript:"))
    return not linked


def _ancestors(node: LexborNode | None) -> Iterator[LexborNode]:
    """The node itself, then those around it."""
    while node is not None and node.tag not in ("html", "head", "-document"):
        yield node
        node = node.parent


def _names(node: LexborNode, levels: int) -> str:
    return " ".join(
        one.attrs.sget(name)
        for one in islice(_ancestors(node), levels)
        if one.tag != "body"
        for name in ("class", "id", "aria-label")
    ).lower()


def _same_site(host: str, other: str) -> bool:
    return f".{host}".endswith(f".{other}") or f".{other}".endswith(f".{host}")

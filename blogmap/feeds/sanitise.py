"""Other people's HTML, made safe to publish and independent of where it was found."""

import re
from collections import Counter
from dataclasses import replace

import nh3

from blogmap.feeds.values import as_html, as_text
from blogmap.items.feeds import Entry
from blogmap.text import printable
from blogmap.urls import without_password

MAX_MEAN_DEPTH = 64  # an HTML parser's work is the number of tags times their depth

_TAGS = nh3.ALLOWED_TAGS | {"audio", "video", "source", "picture", "tfoot"}
_ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | {
    "*": {"title", "lang", "dir"},
    "audio": {"src", "controls"},
    "video": {"src", "controls", "poster", "width", "height"},
    "source": {"src", "type"},
}
_SCHEMES = {"http", "https", "mailto"}
_NEVER_NESTED = {
    "area",
    "br",
    "col",
    "dd",
    "dt",
    "hr",
    "img",
    "input",
    "li",
    "p",
    "source",
    "td",
    "th",
    "tr",
    "wbr",
}
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*)")
_PASSWORD = re.compile(r'(="https?://)[^/?#"\s]*@', re.IGNORECASE)


def sanitised(entry: Entry) -> Entry:
    """A copy that is safe in any output. It loses `base`, which may be the feed's private address."""
    base = entry.base if entry.base == entry.link else entry.base.partition("?")[0]
    content, summary = (_safe_html(html, base) for html in (entry.content, entry.summary))
    if not (content or entry.link):  # Atom requires one or the other
        content, summary = summary, ""
    return replace(entry, id=without_password(entry.id), content=content, summary=summary, base="")


def _safe_html(html: str, base: str) -> str:
    if not html:
        return ""
    if _too_deep(html):
        return printable(as_html(as_text(html)))
    options = {"tags": _TAGS, "attributes": _ATTRIBUTES, "url_schemes": _SCHEMES, "link_rel": None}
    try:
        html = nh3.clean(html, url_relative=("rewrite_with_base", base), **options)  # type: ignore[arg-type]
    except ValueError:  # there is no base, or none that a browser would accept
        html = nh3.clean(html, url_relative="deny", **options)  # type: ignore[arg-type]
    return printable(_PASSWORD.sub(r"\1", html) if "@" in html else html).strip()


def _too_deep(html: str) -> bool:
    if (tags := html.count("<")) < 4 * MAX_MEAN_DEPTH:
        return False
    unclosed, depth, work = Counter[str](), 0, 0
    for closing, name in _TAG.findall(html.lower()):
        if name not in _NEVER_NESTED and (unclosed[name] or not closing):
            step = -1 if closing else 1
            unclosed[name] += step
            depth += step
        work += depth
    return work > MAX_MEAN_DEPTH * tags

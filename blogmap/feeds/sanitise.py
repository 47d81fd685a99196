"""Other people's HTML, made safe to publish and independent of where it was found."""

import re
from dataclasses import replace
from functools import lru_cache

import nh3

from blogmap.feeds.values import as_html, as_text, web_link
from blogmap.html.markup import is_tangled
from blogmap.items.feeds import Entry
from blogmap.text import printable
from blogmap.urls import without_password, without_passwords

MAX_MEAN_DEPTH = 64  # far less than for a page, since one feed holds thousands of entries

_TAGS = nh3.ALLOWED_TAGS | {"audio", "video", "source", "picture", "tfoot"}
# nh3 does not check the address in `cite`.
_ATTRIBUTES = {tag: names - {"cite"} for tag, names in nh3.ALLOWED_ATTRIBUTES.items()} | {
    "*": {"title", "lang", "dir"},
    "audio": {"src", "controls"},
    "video": {"src", "controls", "poster", "width", "height"},
    "source": {"src", "type"},
}
_RELATIVE = re.compile(r' (?:href|src|poster)="(?!https?://|mailto:)')
_ADDRESS = re.compile(r' (?:href|src|poster)="[^"]*')
_PRE = re.compile(r"(<pre[^<>]*>)\n+")


def sanitised(entry: Entry) -> Entry:
    """A copy that is safe in any output. It loses `base`, which may be the feed's private address."""
    base = entry.base if entry.base == entry.link else entry.base.partition("?")[0]
    content, summary = (_safe_html(html, base) for html in (entry.content, entry.summary))
    if summary == content or not (content or entry.link):  # Atom requires content or a link
        content, summary = summary, ""
    return replace(entry, id=without_password(entry.id), content=content, summary=summary, base="")


def _safe_html(html: str, base: str) -> str:
    if not html:
        return ""
    if is_tangled(html, MAX_MEAN_DEPTH):
        return printable(as_html(as_text(html)))
    html = _cleaner("").clean(html)
    if _RELATIVE.search(html):  # rare, and a cleaner takes longer to make than to use
        html = _cleaner(base or "about:blank").clean(html)
    html = _PRE.sub(r"\1", html)  # or each cleaning would drop one more line, which would look like an edit
    return printable(
        _ADDRESS.sub(lambda found: without_passwords(found[0]), html) if "@" in html else html
    ).strip()


@lru_cache(maxsize=16)
def _cleaner(base: str) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
        url_relative=(lambda href: web_link(base, href) or None) if base else "pass_through",
        link_rel=None,
    )

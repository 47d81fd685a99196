"""Other people's HTML, made safe to publish and independent of where it was found."""

import re
from contextvars import ContextVar
from dataclasses import replace

import nh3

from blogmap.feeds.embeds import with_embeds_rewritten
from blogmap.feeds.values import as_html, as_text, web_link
from blogmap.html.markup import is_tangled
from blogmap.items.feeds import Entry
from blogmap.text import printable
from blogmap.urls import without_password, without_passwords, without_query

MAX_MEAN_DEPTH = 64  # far less than for a page, since one feed holds thousands of entries

# Not annotation-xml, mglyph or malignmark, by which markup can be made to parse in two ways.
_MATH_TAGS = {
    "math", "semantics", "annotation", "maction", "menclose", "merror", "mfenced", "mfrac", "mi",
    "mlabeledtr", "mmultiscripts", "mn", "mo", "mover", "mpadded", "mphantom", "mprescripts", "mroot", "mrow",
    "ms", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr", "munder",
    "munderover", "none",
}  # fmt: skip
_MATH_ATTRIBUTES = {
    "accent", "accentunder", "close", "columnalign", "columnspan", "display", "displaystyle", "encoding",
    "fence", "form", "largeop", "linethickness", "mathvariant", "movablelimits", "notation", "open",
    "rowspan", "scriptlevel", "separator", "separators", "stretchy",
}  # fmt: skip
# nh3 does not check the address in `cite`.
_ATTRIBUTES = {tag: names - {"cite"} for tag, names in nh3.ALLOWED_ATTRIBUTES.items()} | {
    "*": {"title", "lang", "dir"},
    "audio": {"src", "controls"},
    "video": {"src", "controls", "poster", "width", "height"},
    "source": {"src", "type"},
}
_base: ContextVar[str] = ContextVar("base")  # a cleaner takes longer to make than to use, so there is one
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | _MATH_TAGS | {"audio", "video", "source", "picture", "tfoot"},
    clean_content_tags={"script", "style", "annotation-xml"},
    attributes=_ATTRIBUTES | dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES),
    url_schemes={"http", "https", "mailto"},
    url_relative=lambda href: web_link(_base.get(), href) or None,
    link_rel=None,
)
_ADDRESS = re.compile(r' (?:href|src|poster)="[^"]*')
_PRE = re.compile(r"(<pre[^<>]*>)\n+")


def sanitised(entry: Entry) -> Entry:
    """A copy that is safe in any output. It loses `base`, which may be the feed's private address."""
    _base.set(entry.base if entry.base == entry.link else without_query(entry.base))
    content, summary = _safe_html(entry.content), _safe_html(entry.summary)
    if summary == content or not (content or entry.link):  # Atom requires content or a link
        content, summary = summary, ""
    return replace(entry, id=without_password(entry.id), content=content, summary=summary, base="")


def without_embeds(html: str) -> str:
    """What is left when frames, drawings and formulas are dropped, as they are in older archives."""
    return "" if is_tangled(html, MAX_MEAN_DEPTH) else printable(nh3.clean(html)).strip()


def _safe_html(html: str) -> str:
    if not html:
        return ""
    if is_tangled(html, MAX_MEAN_DEPTH):
        return printable(as_html(as_text(html)))
    html = _CLEANER.clean(with_embeds_rewritten(html))
    html = _PRE.sub(r"\1", html)  # or each cleaning would drop one more line, which would look like an edit
    return printable(
        _ADDRESS.sub(lambda found: without_passwords(found[0]), html) if "@" in html else html
    ).strip()

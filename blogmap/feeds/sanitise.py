"""Other people's HTML, made safe to publish and independent of where it was found."""

import re
from contextvars import ContextVar
from dataclasses import replace
from itertools import islice

import nh3
from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.feeds.field_values import as_html, as_text, web_link
from blogmap.html.embeds import is_visitor_counter
from blogmap.html.markup import is_tangled
from blogmap.items.parsed_feeds import Entry
from blogmap.text import one_line, printable
from blogmap.urls import without_password, without_passwords, without_query

# Where scripts that load pictures late keep the real address.
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-orig-src")
_SOURCE_SETS = ("data-srcset", "data-lazy-srcset", "srcset")
_MOST_SOURCES = 20  # that are tried in a <picture>
_EMBED = re.compile(
    r"<(?:iframe|embed|object|svg|noscript|script type=.math/|span class=.katex"
    r"""|img(?![^<>]*\ssrc=["']?(?!data:)[\w/.])|img[^<>]*\sdata-(?:src|lazy|orig(?:inal|-src)))""",
    re.IGNORECASE,
)
_SELF_CLOSED_FRAME = re.compile(r"(<iframe\b[^<>]*)/>", re.IGNORECASE)  # HTML would take the rest as its text
_CANDIDATE = re.compile(r"([^\s,]\S*(?<!,))(?:\s+(\d{1,6}(?:\.\d+)?)[wx])?")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")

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


def with_embeds_rewritten(html: str) -> str:
    """The result is not safe until it has been sanitised."""
    if not _EMBED.search(html):
        return html
    tree = LexborHTMLParser("<body>" + _SELF_CLOSED_FRAME.sub(r"\1></iframe>", html))
    _load_pictures(tree)
    for frame in tree.css("iframe, embed, object"):
        _link_to_frame(tree, frame)
    for script in tree.css('script[type^="math/tex"]'):
        script.insert_before(f"\\({script.text()}\\)")
    for rendering in tree.css(".katex-mathml + .katex-html"):  # the same formula again, laid out by CSS
        rendering.remove()
    for drawing in tree.css('svg:not(svg svg, [aria-hidden="true"])'):
        drawing.insert_before(_words_in(drawing))
    return (tree.body and tree.body.inner_html) or ""


def _load_pictures(tree: LexborHTMLParser) -> None:
    for picture in tree.css("img"):
        if source := _source(picture):
            picture.attrs["src"] = source
    shown = {picture.attrs.get("src") for picture in tree.css("img:not(noscript img)")}
    for fallback in tree.css("noscript img"):
        if fallback.attrs.get("src") in shown:
            fallback.remove()
    tree.unwrap_tags(["noscript"], delete_empty=True)


def _source(picture: LexborNode) -> str:
    for source in map(picture.attrs.sget, (*_LAZY_SOURCES, "src")):
        if source.strip() and not source.startswith("data:"):
            return source
    sizes = [picture]
    if picture.parent and picture.parent.tag == "picture":
        sizes += islice(picture.parent.iter(), _MOST_SOURCES)
    for source_set in (size.attrs.sget(name) for size in sizes for name in _SOURCE_SETS):
        if candidates := [pair for pair in _CANDIDATE.findall(source_set) if not pair[0].startswith("data:")]:
            return str(max(candidates, key=lambda pair: float(pair[1] or 1))[0])
    return ""


def _link_to_frame(tree: LexborHTMLParser, frame: LexborNode) -> None:
    value = frame.attrs.sget
    url = next(filter(None, map(value, (*_LAZY_SOURCES, "src", "data"))), "").strip()
    is_counter = is_visitor_counter(frame) or _HIDDEN.search(value("style"))
    is_fallback = frame.parent and frame.parent.tag == "object" and frame.parent.attrs.get("data")
    if url and not (is_counter or is_fallback or url.lower().startswith(("about:", "data:", "javascript:"))):
        link = tree.create_node("a")
        link.attrs["href"] = url
        link.insert_child(one_line(value("title")) or url.removeprefix("//"))
        frame.insert_before(link)


def _words_in(drawing: LexborNode) -> str:
    parts = drawing.css(":is(title, desc, text, foreignObject):not(:is(title, desc, text, foreignObject) *)")
    words = one_line(" ".join(part.text(separator=" ") for part in parts))
    return words or one_line(drawing.attrs.sget("aria-label"))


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

"""RSS and Atom of any version and in any state, as feedparser reads them."""

import io
import re
import warnings
from collections.abc import Callable
from html import unescape
from typing import Any

from blogmap.feeds.field_values import (
    as_html,
    as_text,
    language_tag,
    rss_title,
    timestamp,
    unscrambled,
    web_link,
    whole_number,
)
from blogmap.feeds.formats.extensions import CREDITS, DESCRIPTIONS, Extension, authors_of, extend
from blogmap.feeds.formats.repair import CDATA, code_point
from blogmap.items.parsed_feeds import Enclosure, Entry, Feed

_REFERENCE = re.compile(rb"&#(?:[xX]([0-9a-fA-F]+)|(\d+))")
# feedparser looks for an e-mail address in each name, in time that grows with the square of its length.
_LONG_NAME = re.compile(
    rb"(<(?:\w+:)?(?:author|creator|publisher|managingEditor|webMaster)>(?:<!\[CDATA\[)?[^<\]]{300})[^<\]]++",
    re.IGNORECASE,
)
# feedparser folds these into the title, text, authors and categories, where the last in the feed wins.
_FOLDED = (
    *CREDITS, *DESCRIPTIONS, "itunes:subtitle", "itunes:keywords", "itunes:category", "itunes:name",
    "itunes:email", "media:title", "media:keywords", "media:category", "media:group", "media:content",
)  # fmt: skip
_FOLDED_TAG = re.compile(CDATA + rb"|<(/?)(%b)(?=[\s/>])" % "|".join(_FOLDED).encode())
# It also cuts the address out of an RSS author, wrongly if that has a long ending such as .online.
_RSS_AUTHOR = re.compile(
    CDATA + rb"|<(author|managingEditor)>(\s*+(?:<!\[CDATA\[[^\]]{0,1000}\]\]>)?[^<]*+)</\1>", re.IGNORECASE
)
_AUTHOR_CREDIT = rb'<media_credit was="author">\2</media_credit>'
_XML_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos);")


def read_leniently(xml: bytes) -> Feed | None:
    from xml.sax import SAXException

    import feedparser

    xml = _LONG_NAME.sub(rb"\1", xml)
    # feedparser gives up on a whole feed for one reference to a character that does not exist.
    xml = _REFERENCE.sub(lambda found: found[0] if code_point(*found.groups()) != 0xFFFD else b"&#xFFFD", xml)
    xml = _RSS_AUTHOR.sub(lambda found: found.expand(_AUTHOR_CREDIT) if found[1] else found[0], xml)
    document = io.BytesIO(_FOLDED_TAG.sub(_as_credit, xml))
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = feedparser.parse(document, sanitize_html=False, resolve_relative_uris=False)
    except Exception:  # it fails in many ways on markup that is beyond repair
        return None
    if not parsed.get("version"):
        return None
    ill_formed = isinstance(parsed.get("bozo_exception"), SAXException)
    reading = _Reading(parsed.feed, parsed.version.startswith("atom"), _unescaped if ill_formed else str)
    return reading.feed(parsed.entries)


def _as_credit(tag: re.Match[bytes]) -> bytes:
    """media:credit is the one element that feedparser keeps as it is: in order, with attributes and text."""
    closing, name = tag.groups()
    if not name:
        return tag[0]
    if closing and name == b"media:group":
        return b'</media_credit><media_credit was="end of group"></media_credit'
    return b"</media_credit" if closing else b'<media_credit was="%b"' % name


def _unescaped(text: str) -> str:
    """In an ill-formed feed, feedparser leaves entities in all but titles, texts and links."""
    return _XML_ENTITY.sub(lambda entity: unescape(entity[0]), text)


class _Reading:
    """Turns what feedparser made of one document into a Feed."""

    def __init__(self, head: Any, is_atom: bool, decoded: Callable[[str], str]) -> None:
        self.head, self.is_atom, self.decoded = head, is_atom, decoded
        self.language = language_tag(_text(head, "language"))

    def feed(self, items: list[Any]) -> Feed:
        head = self.head
        return Feed(
            title=self._title(head),
            site=re.sub(r"&amp(?=\w+=)", "&", _link(head)),  # what it makes of &amp; in an ill-formed feed
            entries=list(map(self._entry, items)),
            ttl=60 * (whole_number(_text(head, "ttl")) or 0),
            older=_related(head, "prev-archive") or _related(head, "next"),
            generator=self.decoded(_text(head, "generator")),
            authors=self._authors(head),
            description=as_text(_html(dict.get(head, "subtitle_detail"))),
            language=self.language,
            blogroll=web_link("", _text(head, "source_blogroll")),
        )

    def _entry(self, item: Any) -> Entry:
        content = max(_list(item, "content") or [{}], key=lambda detail: len(_text(detail, "value")))
        summary, source = item.get("summary_detail") or {}, item.get("source") or {}
        author, *coauthors = self._authors(item) or [""]
        entry = Entry(
            id=self.decoded(_text(item, "id")),
            link=self.decoded(_text(item, "feedburner_origlink")),
            proxy_link=self.decoded(_link(item)),
            title=self._title(item),
            content=_html(content),
            summary=_html(summary),
            author=author,
            coauthors=coauthors,
            published=timestamp(_text(item, "published"), self.language),
            updated=timestamp(_text(item, "updated"), self.language),
            categories=[self.decoded(_text(tag, "term")) for tag in _list(item, "tags")],
            enclosures=[_enclosure(link) for link in _list(item, "links") if link.get("rel") == "enclosure"],
            source_site=_link(source) or _text(source, "href"),
            source_title=self.decoded(_text(source, "title")),
            external_url=_related(item, "related"),
            base=_text(content, "base") or _text(summary, "base"),
        )
        extend(entry, self._extensions(item))
        return entry

    def _extensions(self, owner: Any) -> list[Extension]:
        extensions, group = [], 0
        for number, credit in enumerate(_list(owner, "media_credit"), 1):
            name = _text(credit, "was")
            group = {"media:group": number, "end of group": 0}.get(name, group)
            extensions.append(Extension(name, credit, self.decoded(_text(credit, "content").strip()), group))
        return extensions

    def _authors(self, owner: Any) -> list[str]:
        names = [
            self.decoded(_text(author, "name") or _text(author, "email"))
            for author in _list(owner, "authors")
        ]
        extensions = self._extensions(owner)
        rss_names = (extension.text for extension in extensions if extension.name == "author")
        return authors_of(names, extensions, rss_names)

    def _title(self, owner: Any) -> str:
        title = _text(owner, "title")
        if not self.is_atom:
            return rss_title(title)
        return as_text(title) if "html" in _text(owner.get("title_detail"), "type") else title


def _enclosure(link: Any) -> Enclosure:
    kind = _text(link, "type").replace("text/html", "")  # feedparser's default for any link
    return Enclosure(_text(link, "href"), kind, whole_number(_text(link, "length")))


def _link(owner: Any) -> str:
    """feedparser falls back on the id, which is a link only if it is a whole address."""
    link = _text(owner, "link")
    if link != owner.get("id") or web_link("", link):
        return link
    return _related(owner, "alternate")


def _related(owner: Any, relation: str) -> str:
    return next((_text(link, "href") for link in _list(owner, "links") if link.get("rel") == relation), "")


def _html(detail: Any) -> str:
    kind, text = _text(detail, "type"), _text(detail, "value")
    if kind == "text/plain":
        return as_html(text)
    return text.replace("</br>", "") if "xhtml" in kind else text  # which HTML takes for a second break


# feedparser files an unknown element under its name, so any key can hold a value of any type.
def _text(owner: Any, name: str) -> str:
    value = dict.get(owner, name) if isinstance(owner, dict) else None
    return unscrambled(value) if isinstance(value, str) else ""


def _list(owner: Any, name: str) -> list[Any]:
    value = dict.get(owner, name) if isinstance(owner, dict) else None
    return value if isinstance(value, list) else []

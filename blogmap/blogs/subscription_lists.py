"""Subscription lists. listparser finds the feeds; the document gives their sites and the user's tree."""

import html
import re
import sys
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Any
from unicodedata import normalize

from lxml import etree
from w3lib.encoding import html_to_unicode

from blogmap.blogs.opml_tree import read_outlines
from blogmap.errors import BlogmapError
from blogmap.html.markup import unescape_whole_references
from blogmap.text import one_line, printable
from blogmap.urls import web_address

MAX_LIST_BYTES = 32 * 1024 * 1024
_REMEDY = "Export your subscriptions from your feed reader as OPML."
_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"


@dataclass(slots=True, eq=False)
class Subscription:
    feed_url: str  # as written, but feed:// and the like become http://
    title: str = ""
    site: str = ""  # its htmlUrl, if that is a web address
    folders: list[tuple[str, ...]] = field(default_factory=list)  # every folder in which it is listed
    # If it replaces other feeds: the subscriptions that the list has for it, and all the addresses.
    listed_as: list["Subscription"] = field(default_factory=list)
    former_feeds: list[str] = field(default_factory=list)
    description: str = ""  # only ever written

    @property
    def as_listed(self) -> list["Subscription"]:
        return self.listed_as or [self]

    @property
    def replaces(self) -> list[str]:
        """The feeds that the list still has in its place."""
        return [listed.feed_url for listed in self.listed_as if listed.feed_url != self.feed_url]


@dataclass(slots=True)
class SubscriptionList:
    subscriptions: list[Subscription] = field(default_factory=list)  # in order, each feed once
    warnings: list[str] = field(default_factory=list)
    tree: etree._Element | None = None  # the body of an OPML file
    is_cut_short: bool = False


def is_commented(outline: etree._Element) -> bool:
    return outline.get("isComment", "").strip().lower() == "true"


def read_subscriptions(data: bytes, name: str, *, may_be_empty: bool = False) -> SubscriptionList:
    """The feeds of an OPML or FOAF file. `name` stands for the file in messages."""
    if len(data) > MAX_LIST_BYTES:
        raise BlogmapError(f"{name} is over {MAX_LIST_BYTES >> 20} MB, too large for a list. {_REMEDY}")
    text = re.sub(r"\r\n?", "\n", html_to_unicode(None, data)[1])
    if "<!ENTITY" in text:
        raise BlogmapError(f"{name} declares XML entities, which blogmap does not read. {_REMEDY}")
    if re.search(r"(?i)<outline\b", text):
        listed = _from_opml(text, name)
    else:
        document, _ = _parse(re.sub(r"&(#?\w++;)?", _as_xml_reference, text))
        listed = SubscriptionList(_subscriptions(document, _foaf_sites(document)))
    if not (listed.subscriptions or may_be_empty):
        raise BlogmapError(f"{name} is not a subscription list: it names no feeds. {_REMEDY}")
    listed.is_cut_short = bool(re.search("(?i)<opml", text)) and not re.search("(?i)</(opml|body)", text)
    listed.warnings[:0] = [f"{name}, {fault}" for fault in _faults(text, is_cut_short=listed.is_cut_short)]
    return listed


def _parse(text: str) -> tuple[etree._Element, list[int]]:
    """As much of the document as is XML, and the lines on which it is not."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, encoding="utf-8")
    bare = re.sub(r"^(\s*+)<\?xml\b[^>\n]*>", r"\1", text)
    document = etree.fromstring(printable(bare).encode() or b" ", parser)
    lines = sorted({error.line for error in parser.error_log.filter_from_errors()})
    return etree.Element("nothing") if document is None else document, lines


def _as_xml_reference(reference: re.Match[str]) -> str:
    """XML knows neither a bare ampersand nor HTML's entities."""
    return html.escape(unescape_whole_references(reference[0]))


def _faults(text: str, *, is_cut_short: bool) -> Iterator[str]:
    if lines := _parse(text)[1]:
        others = f" (also near {', '.join(map(str, lines[1:6]))})" if lines[1:] else ""
        yield f"line {lines[0]}: the XML is ill-formed{others}, and was mended."
    if is_cut_short:
        yield f"line {len(text.splitlines())}: the file is cut short, so feeds may be missing."


def _from_opml(text: str, name: str) -> SubscriptionList:
    tree, lines = read_outlines(text, name)
    sites: dict[str, str] = {}
    warnings = []
    for outline in _live(tree):
        if outline.get("type", "").lower() in ("rss", "atom") and (url := outline.get("url")):
            outline.set("xmlUrl", outline.get("xmlUrl") or url)
        if problem := _problem(outline):
            warnings.append(f"{name}, line {lines[outline]}: {problem}")
        elif feed := web_address(outline.get("xmlUrl", "")):
            sites[feed] = sites.get(feed) or web_address(outline.get("htmlUrl", ""))
    live = deepcopy(tree)
    for commented in list(filter(is_commented, live.iter())):
        commented.clear()
    return SubscriptionList(_subscriptions(live, sites), warnings, tree)


def _live(parent: etree._Element) -> Iterator[etree._Element]:
    for outline in parent:
        if not is_commented(outline):
            yield outline
            yield from _live(outline)


def _problem(outline: etree._Element) -> str:
    """Why an outline that looks like a subscription gives none. Addresses may be secret: none is shown."""
    kind, feed = outline.get("type", "").strip().lower(), outline.get("xmlUrl", "").strip()
    title = one_line(outline.get("text") or outline.get("title", ""))
    label = f'"{title[:60]}"' if title and "/" not in title else "an outline"
    if kind == "source" or (not feed and kind in ("include", "link")):
        return f"{label} refers to another list or page, which is not read."
    if feed:
        return "" if web_address(feed) else f"the feed of {label} is not a web address, and is left out."
    if not len(outline) and (kind in ("rss", "atom") or outline.get("htmlUrl") or not outline.attrib):
        return f"{label} has no readable feed address (xmlUrl), and is left out."
    return ""


def _foaf_sites(document: etree._Element) -> dict[str, str]:
    """Each channel's site: the weblog Document around it."""
    return {
        web_address(channel.get(f"{_RDF}about", "")): web_address(weblog.get(f"{_RDF}about", ""))
        for weblog in document.iter("{*}Document")
        for channel in weblog.iterfind("*/{*}channel")
    }


def _subscriptions(document: etree._Element, sites: dict[str, str]) -> list[Subscription]:
    found: dict[str, Subscription] = {}
    feeds: list[dict[str, Any]] = _listparser().parse(etree.tostring(document))["feeds"]
    for feed in feeds:
        if url := web_address(printable(feed["url"])):
            subscription = found.setdefault(
                url, Subscription(url, one_line(feed["title"]), sites.get(url, ""))
            )
            folders = (tuple(filter(None, map(one_line, path))) for path in feed.get("categories", []))
            subscription.folders = list(dict.fromkeys([*subscription.folders, *filter(None, folders)]))
    return list(found.values())


def _listparser() -> ModuleType:
    """Without its optional HTTP client, whose import would be a twentieth of a quiet poll."""
    sys.modules.setdefault("requests", None)  # type: ignore[arg-type]
    try:
        return import_module("listparser")
    finally:
        if not sys.modules["requests"]:
            del sys.modules["requests"]


def folders_named(names: Iterable[str], folders: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The folders that are named, by name or by path, or that are inside one that is."""
    wanted = [_path(name) for name in names]
    return [folder for folder in folders if any(path in _path("/".join(folder)) for path in wanted)]


def _path(name: str) -> str:
    parts = normalize("NFKC", name).strip("/").casefold().split("/")
    return f"/{'/'.join(part.strip() for part in parts)}/"

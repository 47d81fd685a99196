"""The fast way to read the usual feed: well-formed RSS 2, RSS 1 or Atom 1, straight from lxml's tree.

It must agree with feedparser, which is the reference. Whatever it is unsure of, it leaves to feedparser.
"""

import re
from collections import defaultdict
from copy import deepcopy
from functools import lru_cache
from html import escape

from lxml import etree

from blogmap.feeds.values import as_html, as_text, rss_title, timestamp, web_link, whole_number
from blogmap.items.feeds import Enclosure, Entry, Feed

Element = etree._Element
PREFIXES = {
    "": "",
    "http://purl.org/rss/1.0/": "",
    "http://www.w3.org/2005/Atom": "atom:",
    "http://purl.org/dc/elements/1.1/": "dc:",
    "http://purl.org/dc/terms/": "dcterms:",
    "http://purl.org/rss/1.0/modules/content/": "content:",
    "http://rssnamespace.org/feedburner/ext/1.0": "feedburner:",
    "http://search.yahoo.com/mrss/": "media:",
    "http://www.itunes.com/dtds/podcast-1.0.dtd": "itunes:",
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf:",
    "http://www.w3.org/1999/xhtml": "xhtml:",
}
_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
_RARE = {"xhtml:body", "body", "fullitem", "content", "summary", "id", "published", "updated"}
_MISENCODED = re.compile("[\x80-\x9f]|[\xc2\xc3][\xa0-\xbf]")


class Unusual(Exception):
    """The feed is well-formed, but does something that only feedparser is trusted with."""


class Fields:
    """An element's children, by their names in lower case with the customary prefixes."""

    def __init__(self, element: Element) -> None:
        self.named: dict[str, list[Element]] = defaultdict(list)
        for child in element:
            self.named[_name(str(child.tag))].append(child)

    def all(self, *names: str) -> list[Element]:
        return [one for name in names for one in self.named.get(name, ())]

    def text(self, *names: str) -> str:
        return next(filter(None, map(_text, self.all(*names))), "")

    def html(self, *names: str) -> str:
        return next(filter(None, map(_html, self.all(*names))), "")

    def title(self) -> str:
        return rss_title(self.text("title", "dc:title")) or as_text(self.html("atom:title"))

    def author(self) -> str:
        names = (Fields(one).text("atom:name", "atom:email") for one in self.all("atom:author"))
        return next(filter(None, names), "") or self.text("dc:creator", "itunes:author", "author")

    def moment(self, *names: str) -> float | None:
        moment = timestamp(text := self.text(*names))
        if text and not moment:
            raise Unusual
        return moment

    def links(self, relation: str) -> list[Element]:
        return [one for one in self.all("atom:link") if one.get("rel", "alternate").lower() == relation]

    def link(self) -> str:
        alternates = self.links("alternate")
        pages = [one for one in alternates if "html" in one.get("type", "html")]
        return self.text("link") or next(map(_href, pages[::-1] or alternates), "")


def read_strictly(xml: bytes) -> Feed:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(xml, parser)
    top = Fields(root)
    if _name(str(root.tag)) == "atom:feed":
        head = top
    elif len(channels := top.all("channel")) == 1:
        head = Fields(channels[0])
    else:
        raise Unusual
    items = head.all("atom:entry", "item") or top.all("item")
    if len(items) != sum(1 for _ in root.iter("{*}item", "{*}entry")):
        raise Unusual
    return Feed(
        title=head.title(),
        site=head.link() or web_link("", head.text("atom:id")),
        entries=[_entry(item) for item in items],
        ttl=60 * (whole_number(head.text("ttl")) or 0),
        older=next(map(_href, head.links("prev-archive") + head.links("next")), ""),
        generator=head.text("generator", "atom:generator"),
        author=head.author() or head.text("managingeditor"),
    )


def _entry(item: Element) -> Entry:
    fields = Fields(item)
    if not _RARE.isdisjoint(fields.named) or any(one.attrib for one in fields.all("link")):
        raise Unusual
    guid = fields.text("guid", "atom:id")
    no_permalink = any(one.get("isPermaLink", "true") != "true" for one in fields.all("guid"))
    bodies = fields.all("content:encoded", "atom:content", "description", "atom:summary")
    media = [text for group in fields.all("media:group") for text in Fields(group).all("media:description")]
    source_site, source_title = next(map(_source, fields.all("source", "atom:source")), ("", ""))
    return Entry(
        id=guid or item.get(_ABOUT, ""),
        link=fields.text("feedburner:origlink"),
        proxy_link=fields.link() or ("" if no_permalink else web_link("", guid)),
        title=fields.title(),
        content=fields.html("content:encoded", "atom:content"),
        summary=fields.html(
            "description", "atom:summary", "dc:description", "itunes:summary", "media:description"
        )
        or next(map(_html, media), ""),
        author=fields.author(),
        published=fields.moment("pubdate", "atom:published", "dcterms:issued"),
        updated=fields.moment("atom:updated", "dc:date", "dcterms:modified"),
        categories=[
            one.get("term") or _text(one) for one in fields.all("category", "atom:category", "dc:subject")
        ],
        enclosures=[
            Enclosure(one.get("url") or _href(one), one.get("type", ""), whole_number(one.get("length", "")))
            for one in fields.all("enclosure") + fields.links("enclosure")
        ],
        source_site=source_site,
        source_title=source_title,
        external_url=next(map(_href, fields.links("related")), ""),
        base=[*bodies, item][0].base or "",
    )


def _source(source: Element) -> tuple[str, str]:
    fields = Fields(source)
    return (fields.link(), fields.title()) if len(source) else (source.get("url", ""), _text(source))


@lru_cache(maxsize=1024)
def _name(tag: str) -> str:
    namespace, _, name = tag.removeprefix("{").rpartition("}")
    return PREFIXES.get(namespace, "other:") + name.lower()


def _href(link: Element) -> str:
    href = link.get("href", "")
    return web_link(link.base or "", href) or href


def _text(element: Element) -> str:
    text = (element.text or "").strip()
    if len(element) or (not text.isascii() and _MISENCODED.search(text)):
        raise Unusual
    return text


def _html(element: Element) -> str:
    atom = _name(str(element.tag)).startswith("atom:")
    match element.get("type", "text" if atom else "html"):
        case "html" | "text/html":
            return _text(element)
        case "text" | "plain":
            return as_html(_text(element))
        case "xhtml" if len(element) == 1 and _name(str(element[0].tag)) == "xhtml:div":
            return _inner_html(deepcopy(element[0]))  # apart from the feed and its namespaces
    raise Unusual


def _inner_html(div: Element) -> str:
    for element in div.iter():
        element.tag = str(element.tag).rpartition("}")[2]
    etree.cleanup_namespaces(div)
    children = (etree.tostring(child, encoding="unicode", method="html") for child in div)
    return escape(div.text or "", quote=False) + "".join(children)

"""The fast way to read the usual feed: well-formed RSS or Atom, straight from lxml's tree.

It must agree with feedparser, which is the reference. Whatever it is unsure of, it leaves to feedparser.
"""

from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from html import escape

from lxml import etree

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
from blogmap.items.parsed_feeds import Enclosure, Entry, Feed

Element = etree._Element
PREFIXES = {  # by namespace, in lower case, on http, and without a final slash
    "": "",
    "http://purl.org/rss/1.0": "",
    "http://my.netscape.com/rdf/simple/0.9": "",
    "http://backend.userland.com/rss": "",
    "http://backend.userland.com/rss2": "",
    "http://blogs.law.harvard.edu/tech/rss": "",
    "http://www.w3.org/2005/atom": "atom:",
    "http://purl.org/atom/ns#": "atom:",
    "http://purl.org/dc/elements/1.1": "dc:",
    "http://purl.org/dc/terms": "dcterms:",
    "http://purl.org/rss/1.0/modules/content": "content:",
    "http://rssnamespace.org/feedburner/ext/1.0": "feedburner:",
    "http://search.yahoo.com/mrss": "media:",
    "http://www.itunes.com/dtds/podcast-1.0.dtd": "itunes:",
    "http://source.scripting.com": "source:",
    "http://www.w3.org/1999/xhtml": "xhtml:",
}
_ATOM_1 = "{http://www.w3.org/2005/Atom}"
_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_RARE = {"xhtml:body", "body", "fullitem", "content", "summary", "id"}
_CONTAINERS = {"media:group", "media:content"}
_EXTENSIONS = {*CREDITS, *DESCRIPTIONS, *_CONTAINERS}


class Unusual(Exception):
    """The feed is well-formed, but does something that only feedparser is trusted with."""


class _Children:
    """An element's children, by their names in lower case with the customary prefixes."""

    def __init__(self, element: Element) -> None:
        self.named: dict[str, list[Element]] = {}
        for child in element:
            self.named.setdefault(_name(child.tag), []).append(child)

    def all(self, *names: str) -> list[Element]:
        children: list[Element] = []
        for name in names:
            children += self.named.get(name, ())
        return children

    def text(self, *names: str) -> str:
        return next(filter(None, map(_text, self.all(*names))), "")

    def html(self, *names: str) -> str:
        return next(filter(None, map(_html, self.all(*names))), "")

    def title(self) -> str:
        return rss_title(self.text("title", "dc:title")) or as_text(self.html("atom:title"))

    def extensions(self) -> list[Extension]:
        return list(_extensions(self.all(*filter(_EXTENSIONS.__contains__, self.named))))

    def authors(self, extensions: list[Extension]) -> list[str]:
        atom_names = (
            _Children(author).text("atom:name", "atom:email") or author.text or ""
            for author in self.all("atom:author")
        )
        return authors_of(atom_names, extensions, map(_text, self.all("author", "managingeditor")))

    def links(self, relation: str) -> list[Element]:
        links = self.named.get("atom:link", ())
        return [link for link in links if link.get("rel", "alternate").lower() == relation]

    def link(self) -> str:
        if link := self.text("link", "atom:link"):
            return link
        alternates = self.links("alternate")
        pages = [link for link in alternates if "html" in link.get("type", "html")]
        return next(map(_href, pages[::-1] or alternates), "")


def read_strictly(xml: bytes) -> Feed:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(xml, parser)
    top = _Children(root)
    if _name(root.tag) == "atom:feed":
        head = top
    elif len(channels := top.all("channel")) == 1:
        head = _Children(channels[0])
    else:
        raise Unusual
    items = head.all("atom:entry", "item") or top.all("item")
    if len(items) != sum(1 for _ in root.iter("{*}item", "{*}entry")):
        raise Unusual
    language = language_tag(head.text("language", "dc:language") or root.get(_LANG, ""))
    return Feed(
        title=head.title(),
        site=head.link() or web_link("", head.text("atom:id")),
        entries=[_entry(item, language) for item in items],
        ttl=60 * (whole_number(head.text("ttl")) or 0),
        older=next(map(_href, head.links("prev-archive") + head.links("next")), ""),
        generator=head.text("generator", "atom:generator"),
        authors=head.authors(head.extensions()),
        description=as_text(head.html("description", "atom:subtitle", "atom:tagline")),
        language=language,
        blogroll=web_link("", head.text("source:blogroll")),
    )


def _entry(item: Element, language: str) -> Entry:
    fields = _Children(item)
    if not _RARE.isdisjoint(fields.named) or any(link.attrib for link in fields.all("link")):
        raise Unusual
    guid = fields.text("guid", "atom:id")
    no_permalink = any(element.get("isPermaLink", "true") != "true" for element in fields.all("guid"))
    bodies = fields.all("content:encoded", "atom:content", "description", "atom:summary")
    source_site, source_title = next(map(_source, fields.all("source", "atom:source")), ("", ""))
    published = fields.text("pubdate", "atom:published", "dcterms:issued", "atom:issued", "published")
    updated = fields.text("atom:updated", "dc:date", "dcterms:modified", "atom:modified", "updated")
    extensions = fields.extensions()
    author, *coauthors = fields.authors(extensions) or [""]
    entry = Entry(
        id=guid or item.get(_ABOUT, ""),
        link=fields.text("feedburner:origlink"),
        proxy_link=fields.link() or ("" if no_permalink else web_link("", guid)),
        title=fields.title(),
        content=fields.html("content:encoded", "atom:content"),
        summary=fields.html("description", "atom:summary"),
        author=author,
        coauthors=coauthors,
        published=timestamp(published, language),
        updated=timestamp(updated, language),
        categories=[
            category.get("term") or _text(category)
            for category in fields.all("category", "atom:category", "dc:subject")
        ],
        enclosures=list(map(_enclosure, fields.all("enclosure") + fields.links("enclosure"))),
        source_site=source_site,
        source_title=source_title,
        external_url=next(map(_href, fields.links("related")), ""),
        base=[*bodies, item][0].base or "",
    )
    if extensions:
        extend(entry, extensions)
    item.clear()  # so that a large feed is not in memory twice
    return entry


def _extensions(children: list[Element]) -> Iterator[Extension]:
    for number, child in enumerate(children, 1):
        group = number if _name(child.tag) == "media:group" else 0
        for element in child.iter():
            if (name := _name(element.tag)) in _EXTENSIONS:
                attributes = {str(key).lower(): str(value) for key, value in element.items()}
                yield Extension(name, attributes, "" if name in _CONTAINERS else _text(element), group)


def _enclosure(element: Element) -> Enclosure:
    url = element.get("url") or _href(element)
    return Enclosure(url, element.get("type", ""), whole_number(element.get("length", "")))


def _source(source: Element) -> tuple[str, str]:
    fields = _Children(source)
    return (fields.link(), fields.title()) if len(source) else (source.get("url", ""), _text(source))


@lru_cache(maxsize=1024)
def _name(tag: str) -> str:
    namespace, _, name = tag.lower().removeprefix("{").rpartition("}")
    return PREFIXES.get(namespace.replace("https:", "http:").rstrip("/"), "other:") + name


def _href(link: Element) -> str:
    href = link.get("href", "")
    return web_link(link.base or "", href) or href


def _text(element: Element) -> str:
    if len(element):
        raise Unusual
    return unscrambled((element.text or "").strip())


def _html(element: Element) -> str:
    kind = element.get("type", "text" if _name(element.tag).startswith("atom:") else "html")
    if len(element):
        return unscrambled(_inline_html(element, is_xhtml="xhtml" in kind))
    if not (text := _text(element)):
        return ""
    if element.get("mode") == "base64" or kind not in ("html", "text/html", "text", "plain", "text/plain"):
        raise Unusual
    return text if "html" in kind else as_html(text)


def _inline_html(element: Element, is_xhtml: bool) -> str:
    """Markup that is written as XML, whether or not the element says so."""
    opening, first = (element.text or "").strip(), element[0]
    in_div = etree.QName(first).localname == "div"
    if not is_xhtml and (in_div or "<" in opening or "&" in opening):
        raise Unusual  # it may be partly escaped
    only_div = in_div and len(element) == 1 and not opening and not (first.tail or "").strip()
    # A copy stands apart from the feed and its namespaces.
    wrapper = deepcopy(first if only_div and element.tag.startswith(_ATOM_1) else element)
    for descendant in wrapper.iter():
        descendant.tag = descendant.tag.rpartition("}")[2]
    etree.cleanup_namespaces(wrapper)
    children = (etree.tostring(child, encoding="unicode", method="html") for child in wrapper)
    return escape(wrapper.text or "", quote=False) + "".join(children)

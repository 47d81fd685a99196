"""The outlines of an OPML file as a sound tree, however ill-formed the file is.

An XML parser in recovery drops `&b=2` from an address, and an HTML parser loses the case of attribute names.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from lxml import etree

from blogmap.errors import BlogmapError
from blogmap.html.markup import unescape_whole_references
from blogmap.text import printable

MAX_OUTLINES = 250_000
MAX_DEPTH = 100
MAX_ATTRIBUTES = 200

_TAG = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | (?P<end></outline\b)
    | <outline\b(?P<start>
        (?:\s++[^\s=<>]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'))*+\s*+/?>
        | .*?(?=</?outline\b|</body|<!--|\Z)  # a broken tag runs to the next one
    )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# A quote ends a value only if another attribute or the end of the tag follows.
_ATTRIBUTE = re.compile(
    r"""(?<![\w:.-])([\w:.-]++)\s*+=\s*+(?:
        (?:(")|(')|[“”])(?P<quoted>.*?)(?:
            (?(2)"|(?(3)'|[“”"]))(?=\s*+(?:[\w:.-]++\s*+=|/?>|\Z))
            | (?(2)(?=\ (?:xmlUrl|htmlUrl|type|text|title)="\w)|(?!))  # its quote was forgotten
            | (?P<cut>\Z)
        )
        | (?P<bare>[^\s>]+?)(?=\s|/?>|\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)
_NAMESPACE = re.compile(r"""\sxmlns:([\w.-]++)\s*+=\s*+["']([^"'<\s]++)""")
_KNOWN = ("text", "title", "type", "url", "xmlUrl", "htmlUrl", "isComment", "category", "description")
_SPELLING = {name.lower(): name for name in _KNOWN}


def read_outlines(text: str, name: str) -> tuple[etree._Element, dict[etree._Element, int]]:
    """An OPML `body`, and the line on which each of its outlines starts."""
    namespaces = _namespaces(text)
    body, lines = etree.Element("body", nsmap=namespaces), {}
    tags = list(islice(_tags(text), 2 * MAX_OUTLINES + 1))
    if len(tags) > 2 * MAX_OUTLINES or sum(tag is not None for _, tag in tags) > MAX_OUTLINES:
        raise BlogmapError(f"{name} has over {MAX_OUTLINES:,} outlines. Export the feeds alone.")
    unclosed = sum(-1 if tag is None else not tag.endswith("/>") for _, tag in tags) > 0
    open_outlines = [body]
    for line, tag in tags:
        if tag is None:
            if len(open_outlines) > 1:
                open_outlines.pop()
            continue
        if unclosed and open_outlines[-1].get("xmlUrl"):  # its "/" was forgotten
            open_outlines.pop()
        if len(open_outlines) > MAX_DEPTH:
            raise BlogmapError(f"{name}, line {line}: folders nest over {MAX_DEPTH} deep. Flatten them.")
        if len(attributes := _attributes(tag)) > MAX_ATTRIBUTES:
            raise BlogmapError(f"{name}, line {line}: an outline has over {MAX_ATTRIBUTES} attributes.")
        outline = etree.SubElement(open_outlines[-1], "outline")
        for key, value in attributes.items():
            prefix, _, local = key.rpartition(":")
            if "xmlns" not in (key, prefix):
                with suppress(ValueError):  # not a name in XML
                    uri = (
                        "http://www.w3.org/XML/1998/namespace" if prefix == "xml" else namespaces.get(prefix)
                    )
                    outline.set(etree.QName(uri, local) if uri else key.replace(":", "-"), value)
        lines[outline] = line
        if not tag.endswith("/>"):
            open_outlines.append(outline)
    return body, lines


def _tags(text: str) -> Iterator[tuple[int, str | None]]:
    """Each outline tag with its line: what follows a start tag's name, or None for an end tag."""
    line, position = 1, 0
    for match in _TAG.finditer(text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        if match["end"]:
            yield line, None
        elif match["start"] is not None:
            yield line, match["start"].rstrip()


def _attributes(tag: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for match in _ATTRIBUTE.finditer(re.sub("[\t\n]", " ", tag)):
        if match["cut"] is None:
            value = printable(unescape_whole_references(match["quoted"] or match["bare"] or ""))
            attributes.setdefault(_SPELLING.get(match[1].lower(), match[1]), value)
    return attributes


def _namespaces(text: str) -> dict[str, str]:
    namespaces: dict[str, str] = {}
    for prefix, uri in list(dict(_NAMESPACE.findall(text)).items())[:MAX_ATTRIBUTES]:
        with suppress(ValueError, etree.XMLSyntaxError):
            declared = etree.fromstring(f'<a xmlns:{prefix}="{uri}"/>').nsmap
            namespaces |= {prefix: declared[prefix]} if prefix in declared else {}
    return namespaces

"""The records of an XML export, one at a time, even where a blog engine wrote it badly."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import cast

from lxml import etree

from blogmap.posts.local_copies.documents import MAX_NESTING, Document

Element = etree._Element

# Stands in for an ampersand that XML would refuse. It is put back alike inside and outside CDATA.
_STRAY_AMPERSAND = "\ufdd0"
_SURELY_VALID = "amp|lt|gt|quot|apos|#0?(?:3[2-9]|[4-9][0-9]|[1-9][0-9]{2,3})"
_AMPERSAND = re.compile(rf"&(?!(?:{_SURELY_VALID});)(?:#([0-9]{{1,7}});|#x([0-9a-fA-F]{{1,6}});)?")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE_LENGTH = 10


def records(document: Document, root: str, *names: str) -> Iterator[Element]:
    """Each record of these names. The first comes with all that precedes it; after that, memory is freed."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in (root, *names)], huge_tree=True, remove_comments=True
    )
    unfinished = 0
    for chunk in _mended(document, root):
        fault = None
        try:
            parser.feed(chunk)
        except etree.XMLSyntaxError as error:
            fault = error  # harmless after the root's end, where caches and PHP leave notes
        for _, element in cast("Iterator[tuple[str, Element]]", parser.read_events()):
            if (parent := element.getparent()) is None:
                return
            if name_of(parent) in (root, "channel"):
                unfinished = 0
                yield element
                element.clear()
                del parent[: parent.index(element)]
        if fault:
            _refuse(document, fault)
        document.check_size(unfinished := unfinished + len(chunk))
    document.cut_short()


def fields(element: Element) -> dict[str, Element]:
    """Children by their names, without prefixes, which exports often leave undeclared. The first one wins."""
    return {name_of(child): child for child in reversed(element)}


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def text_of(element: Element | None) -> str:
    """An element's content, whether its HTML is escaped or not."""
    if element is None:
        return ""
    markup = (etree.tostring(child, encoding="unicode") for child in element)
    return restored("".join([element.text or "", *markup])).strip()


def restored(text: str) -> str:
    return text.replace(_STRAY_AMPERSAND, "&")


def _mended(document: Document, root: str) -> Iterator[str]:
    chunks = document.chunks()
    prolog, opening, rest = next(chunks).partition(f"<{root}")
    if "<!ENTITY" in prolog:
        document.refuse("declares XML entities, which no blog export does. It is not read.")
    held = ""
    for chunk in chain(["\n" * prolog.count("\n") + opening + rest], chunks):
        text = held + chunk
        cut = text.find("&", max(0, len(text) - _REFERENCE_LENGTH))  # a reference may go on in the next chunk
        text, held = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield _mend(text)
    yield _mend(held)


def _mend(text: str) -> str:
    return _AMPERSAND.sub(_mend_reference, _FORBIDDEN.sub("", text))


def _mend_reference(found: re.Match[str]) -> str:
    code = int(found[1]) if found[1] else int(found[2] or "0", 16)
    return (
        found[0] if code <= 0x10FFFF and not _FORBIDDEN.match(chr(code)) else _STRAY_AMPERSAND + found[0][1:]
    )


def _refuse(document: Document, fault: etree.XMLSyntaxError) -> None:
    # The parser's other limits are on sizes, which are checked before it reaches them.
    if fault.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:  # type: ignore[attr-defined]
        document.check_nesting(MAX_NESTING + 1)
    document.refuse(f"is not well-formed XML: {fault.msg}. Mend that line, or export the blog again.")

"""Merging any XML files by record."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from io import BytesIO
from pathlib import Path

from lxml import etree

from blogmap.errors import BlogmapError, suggestion

Element = etree._Element


def merge_records(
    files: Iterable[tuple[Path, bytes]], tag: str, output: int | None
) -> tuple[bytes | None, int]:
    """The last file with the records that only earlier ones have, and how many records that makes.

    The document is None if the file at the index `output` has them all already.
    """
    roots = [_parse(path, content) for path, content in files]
    found = [[(_fingerprint(record), record) for record in _records(root, tag)] for root in roots]
    if not any(found):
        names = {_local_name(element) for root in roots for element in root.iter("*")}
        close = suggestion(tag, sorted(names)[:30] if tag.lower() not in names else [tag.lower()])
        raise BlogmapError(f"No file has a <{tag}> element; {close}")
    count = len({fingerprint for records in found for fingerprint, _ in records})
    if output is not None and len(dict(found[output])) == count:
        return None, count

    newest, *earlier = (records for records in reversed(found) if records)
    document = newest[0][1].getroottree()
    if any(record.getparent() is None for records in found for _, record in records):
        raise BlogmapError(f"<{tag}> is a whole file. Name the element that is repeated inside it.")
    seen, sections = set[bytes](), _Sections()
    for fingerprint, record in newest:
        if fingerprint in seen:
            _remove(record)
        else:
            seen.add(fingerprint)
            sections.note(record)
    for fingerprint, record in (pair for records in earlier for pair in records):
        if fingerprint not in seen:
            seen.add(fingerprint)
            sections.append(record)
    merged = BytesIO()
    merged.write(b"<?xml version='1.0' encoding='utf-8'?>\n")
    document.write(merged, encoding="utf-8", xml_declaration=False)
    merged.write(b"\n")
    return merged.getvalue(), count


class _Sections:
    """Where records go: after the last one whose parent is like theirs, or else after the last of all."""

    def __init__(self) -> None:
        self.last: dict[str, Element] = {}

    def note(self, record: Element) -> None:
        self.final = _opening(record.getparent())
        self.last[self.final] = record

    def append(self, record: Element) -> None:
        section = _opening(record.getparent())
        section = section if section in self.last else self.final
        last, self.last[section] = self.last[section], record
        before = last.getprevious()
        indent = (before.tail if before is not None else last.getparent().text) or ""  # type: ignore[union-attr]
        record.tail, last.tail = last.tail, indent if indent.isspace() else None
        last.addnext(record)


def _parse(path: Path, content: bytes) -> Element:
    try:
        root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, strip_cdata=False))
    except etree.XMLSyntaxError as error:
        raise BlogmapError(f"{path} is not well-formed XML: {' '.join(str(error.msg).split())}.") from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():  # type: ignore[union-attr]
        raise BlogmapError(f"{path} declares XML entities, which blogmap does not expand.")
    return root


def _records(root: Element, tag: str) -> Iterator[Element]:
    """The outermost elements with this name, which may be written with or without its prefix."""
    waiting = [root]
    while waiting:
        element = waiting.pop()
        if tag in (name := _local_name(element), f"{element.prefix}:{name}"):
            yield element
        else:
            waiting += element.iterchildren("*", reversed=True)


def _fingerprint(record: Element) -> bytes:
    return blake2b(_meaning(record).encode(), digest_size=16).digest()


def _meaning(element: Element) -> str:
    """The same for two records that differ only in white space, attribute order, prefixes or comments."""
    parts, text = [_opening(element)], [element.text or ""]
    for child in element:
        if isinstance(child, etree._Entity):
            text.append(child.text or "")
        elif isinstance(child.tag, str):
            parts += [" ".join("".join(text).split()), _meaning(child)]
            text = []
        text.append(child.tail or "")
    return "\1" + "\0".join([*parts, " ".join("".join(text).split())]) + "\2"  # XML cannot hold these three


def _opening(element: Element | None) -> str:
    assert element is not None
    return repr((element.tag, sorted((name, value.split()) for name, value in element.items())))


def _local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _remove(record: Element) -> None:
    """Take a record out, leaving any text that follows it."""
    parent, before, tail = record.getparent(), record.getprevious(), record.tail or ""
    assert parent is not None
    if before is None:
        parent.text = (parent.text or "").rstrip() + tail
    else:
        before.tail = (before.tail or "").rstrip() + tail
    parent.remove(record)

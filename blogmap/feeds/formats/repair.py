"""The slips that make a feed ill-formed, and that can be put right in only one way."""

import re
from html.entities import html5

CDATA = rb"<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)"  # for patterns that must pass over it

_CONTROLS = bytes(byte for byte in range(32) if byte not in b"\t\n\r\v\f")
_BREAKS = bytes.maketrans(b"\v\f", b"  ")
_AMPERSAND = re.compile(CDATA + rb"|&(?!(?:amp|lt|gt|quot|apos);)(?:#[xX]([\da-fA-F]++);|#(\d++);|(\w++;))?")
_ROOT_END = re.compile(rb"(?s:.*)</(?:\w+:)?(?:rss|feed|RDF)\s*>")


def repaired(xml: bytes) -> bytes:
    """Without control characters, bare ampersands, HTML's entities, or anything after the feed's end."""
    xml = whole[0] if (whole := _ROOT_END.match(xml)) else xml
    return _AMPERSAND.sub(_reference, xml.translate(_BREAKS, _CONTROLS))


def code_point(hexadecimal: bytes | None, decimal: bytes | None) -> int:
    """The character that a reference names, or the replacement character if there is none."""
    code = int((hexadecimal or decimal or b"").lstrip(b"0")[:8] or b"0", 16 if hexadecimal else 10)
    return code if code < 0xD800 or 0xDFFF < code < 0xFFFE or 0xFFFF < code <= 0x10FFFF else 0xFFFD


def _reference(found: re.Match[bytes]) -> bytes:
    hexadecimal, decimal, name = found.groups()
    if hexadecimal or decimal:
        code = code_point(hexadecimal, decimal)
        return b"&#%d;" % code if code >= 32 else bytes([code]).translate(_BREAKS, _CONTROLS)
    if name and (characters := html5.get(name.decode())):
        return b"".join(b"&#%d;" % ord(character) for character in characters)
    return b"&amp;" + found[0][1:] if found[0].startswith(b"&") else found[0]

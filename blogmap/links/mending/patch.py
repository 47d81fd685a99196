"""Git's patch format, for files whose lines change but are neither added nor removed."""

import os
import re
from collections.abc import Iterator
from io import BytesIO

CONTEXT = 3  # lines


def patch_of(path: str, old: bytes, new: bytes) -> bytes:
    """`path` is from the top of the repository, with forward slashes."""
    old_name, new_name = _quoted(f"a/{path}"), _quoted(f"b/{path}")
    lines = [b"diff --git %s %s\n--- %s\n+++ %s\n" % (old_name, new_name, old_name, new_name)]
    pairs = list(zip(BytesIO(old), BytesIO(new), strict=True))  # to git, only \n ends a line
    for hunk in _hunks([number for number, (was, now) in enumerate(pairs) if was != now], len(pairs)):
        lines.append(b"@@ -%d,%d +%d,%d @@\n" % (2 * (hunk.start + 1, len(hunk))))
        for was, now in pairs[hunk.start : hunk.stop]:
            lines += [_line(b" ", was)] if was == now else [_line(b"-", was), _line(b"+", now)]
    return b"".join(lines)


def _hunks(changed: list[int], length: int) -> Iterator[range]:
    first = changed[0]
    for number, following in zip(changed, [*changed[1:], None], strict=True):
        if following is None or following - number > 2 * CONTEXT + 1:
            yield range(max(0, first - CONTEXT), min(length, number + CONTEXT + 1))
            first = following or 0


def _line(sign: bytes, line: bytes) -> bytes:
    return sign + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")


def _quoted(path: str) -> bytes:
    name = os.fsencode(path)
    escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\%03o" % ord(byte[0]), name)
    return name if escaped == name and b" " not in name else b'"%s"' % escaped

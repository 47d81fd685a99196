"""The source files of a folder that have links to replace, and their changes as a patch for git."""

import os
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from blogmap.errors import BlogmapError
from blogmap.link_health.mending.replacing import Replacements
from blogmap.posts.local_copies.documents import Document, documents_in_folder, ending_in
from blogmap.posts.local_copies.generators.common.markups import OTHER_MARKUPS
from blogmap.posts.local_copies.generators.common.site_folders import MARKDOWN, without_machinery

CONTEXT = 3  # lines

TEXTS = (*MARKDOWN, ".rst")
SOURCES = (*TEXTS, *OTHER_MARKUPS, ".html", ".htm", ".xhtml")
LAYOUTS = ("layout", "layouts", "templates", "partials", "includes", "components", "theme")
BUILT = ("public", "output", "dist", "build", "_build")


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


class MendedFile(NamedTuple):
    patch: bytes = b""
    pages: tuple[str, ...] = ()  # one for each link replaced
    problem: str = ""  # why the file was left out


def top_of(folder: Path) -> Path:
    """Where a patch's paths start. Within a repository, git passes over any that start lower, in silence."""
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), folder)


def mend_folder(folder: Path, replacements: Replacements, without: Path) -> Iterator[MendedFile]:
    """`folder` is resolved. The folder `without` is passed over."""
    top, sources = top_of(folder), without_machinery(documents_in_folder(folder, without), LAYOUTS)
    unbuilt = without_machinery(sources, BUILT)
    is_generated = any("/" in name for name in ending_in(unbuilt, *TEXTS))  # if not, pages are sources
    sources = ending_in(unbuilt if is_generated else sources, *SOURCES)
    if not sources:
        raise BlogmapError(f"There is no Markdown, reStructuredText or HTML file in {folder}.")
    for name, document in sources.items():
        if not (path := folder / name).is_symlink():  # git would patch the link, not its file
            try:
                yield _mend_file(path.relative_to(top), document, replacements)
            except BlogmapError as problem:
                yield MendedFile(problem=str(problem))


def _mend_file(path: Path, document: Document, replacements: Replacements) -> MendedFile:
    if b"\0" in (content := document.content()):
        document.refuse("is in UTF-16 or is no text, so git cannot patch it. Save it as UTF-8.")
    if (suffix := path.suffix.lower()) in OTHER_MARKUPS and suffix not in TEXTS:
        if replacements.may_apply_to(document.read()):
            document.refuse("may have links to replace, but is in a markup that must be mended by hand.")
        return MendedFile()
    mended = replacements.mend(content, suffix)
    if mended.content == content:
        return MendedFile()
    return MendedFile(patch_of(path.as_posix(), content, mended.content), tuple(mended.pages))

"""The source files of a folder that have links to replace."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from blogmap.errors import BlogmapError
from blogmap.links.mending.patch import patch_of
from blogmap.links.mending.replacing import Replacements
from blogmap.posts.exports.documents import Document, documents_in_folder, ending_in
from blogmap.posts.exports.generators.common.folders import MARKDOWN, without_machinery

SOURCES = (*MARKDOWN, ".html", ".htm", ".xhtml")


class MendedFile(NamedTuple):
    patch: bytes = b""
    pages: tuple[str, ...] = ()  # one for each link replaced
    problem: str = ""  # why the file was left out


def top_of(folder: Path) -> Path:
    """Where a patch's paths start. Within a repository, git passes over any that start lower, in silence."""
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), folder)


def mend_folder(folder: Path, replacements: Replacements, without: Path) -> Iterator[MendedFile]:
    """`folder` is resolved. The folder `without` is passed over."""
    top, sources = (
        top_of(folder),
        ending_in(without_machinery(documents_in_folder(folder, without)), *SOURCES),
    )
    if not sources:
        raise BlogmapError(f"There is no Markdown or HTML file in {folder}.")
    for name, document in sources.items():
        if not (path := folder / name).is_symlink():  # git would patch the link, not its file
            try:
                yield _mend_file(path.relative_to(top), document, replacements)
            except BlogmapError as problem:
                yield MendedFile(problem=str(problem))


def _mend_file(path: Path, document: Document, replacements: Replacements) -> MendedFile:
    if b"\0" in (content := document.content()):
        document.refuse("is in UTF-16 or is no text, so git cannot patch it. Save it as UTF-8.")
    mended = replacements.mend(content, path.suffix.lower())
    if mended.content == content:
        return MendedFile()
    return MendedFile(patch_of(path.as_posix(), content, mended.content), tuple(mended.pages))

"""The files of a local copy, whether they lie in a folder or in a zip, read as streams of text."""

import io
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from lzma import LZMAError
from pathlib import Path
from typing import IO, NoReturn
from zipfile import BadZipFile, ZipFile

from w3lib.encoding import html_encoding

from blogmap.errors import BlogmapError
from blogmap.text import one_line

MEGABYTE = 1024 * 1024
MAX_POST_SIZE = 32 * MEGABYTE  # with its comments and inline images
MAX_FILES = 500_000
MAX_ZIP_GROWTH = 4096 * MEGABYTE  # unpacked size less packed size, so that photographs do not count
MAX_NESTING = 2048  # libxml2 has the same limit
CHUNK_SIZE = MEGABYTE
_HIDDEN_SETTINGS = (".eleventy.js", ".eleventyignore", ".gitignore")  # they say what a site publishes
_META_TAG = re.compile(rb"(?i)<meta")  # in a post it is an example, and says nothing of the file
_READ_ERRORS = (OSError, EOFError, ValueError, BadZipFile, zlib.error, LZMAError, RuntimeError)


@dataclass
class Document:
    """One file. Whatever goes wrong in reading it is a `BlogmapError` that names it."""

    name: str  # for messages
    opener: Callable[[], IO[bytes]]
    stamp: str = ""  # changes when the file does
    size: int = 0  # bytes

    @cached_property
    def head(self) -> str:
        """Enough of the beginning to tell the format by."""
        with self._text() as text:
            return text.read(16_384).lstrip("\ufeff")

    def chunks(self) -> Iterator[str]:
        with self._text() as text:
            yield text.read(CHUNK_SIZE).lstrip("\ufeff")
            yield from iter(partial(text.read, CHUNK_SIZE), "")

    def lines(self) -> Iterator[str]:
        with self._text() as text:
            for line in iter(partial(text.readline, MAX_POST_SIZE + 1), ""):
                self.check_size(len(line))
                yield line.removeprefix("\ufeff")

    def content(self) -> bytes:
        with self._bytes() as file:
            content = file.read(MAX_POST_SIZE + 1)
        self.check_size(len(content))
        return content

    def read(self) -> str:
        with self._text() as text:
            whole = text.read(MAX_POST_SIZE + 1)
        self.check_size(len(whole))
        return whole.lstrip("\ufeff")

    def check_size(self, size: int) -> None:
        if size > MAX_POST_SIZE:
            self.refuse(f"has more than {MAX_POST_SIZE // MEGABYTE} MB in one piece, which is the limit.")

    def check_nesting(self, depth: int) -> None:
        if depth > MAX_NESTING:
            self.refuse(f"is nested more than {MAX_NESTING} deep, which is the limit.")

    def cut_short(self) -> NoReturn:
        self.refuse("is cut short. Export the blog again.")

    def refuse(self, problem: str) -> NoReturn:
        raise BlogmapError(one_line(f"{self.name} {problem}")) from None

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        with _reading(self.name), self.opener() as file:
            yield file

    @contextmanager
    def _text(self) -> Iterator[IO[str]]:
        with self._bytes() as file:
            encoding = html_encoding(None, _META_TAG.sub(b"", file.read(CHUNK_SIZE)))
            file.seek(0)
            yield io.TextIOWrapper(file, encoding, "replace")


Documents = dict[str, Document]  # by their paths within the copy, with forward slashes


@contextmanager
def open_documents(path: Path, without: Path | None = None) -> Iterator[Documents]:
    """The files in a folder or a zip, or else the one file at `path`. The folder `without` is passed over."""
    with _reading(str(path)):
        documents = documents_in_folder(path, without) if path.is_dir() else {path.name: _file(path)}
        zipped = not path.is_dir() and documents[path.name].head.startswith("PK\x03\x04")
        archive = ZipFile(path) if zipped else None
    if archive:
        with archive:
            yield _in_zip(path, archive)
    else:
        yield documents


def documents_in_folder(folder: Path, without: Path | None = None) -> Documents:
    """The files at any depth, apart from hidden ones, installed packages and the folder `without`."""

    def fail(error: OSError) -> None:
        raise error  # a folder passed over in silence would withdraw its posts

    documents: Documents = {}
    with _reading(str(folder)):
        for parent, folders, names in os.walk(folder, onerror=fail):
            folders[:] = sorted(
                name for name in folders if _is_wanted(name) and Path(parent, name) != without
            )
            for path in (Path(parent, name) for name in sorted(filter(_is_wanted, names))):
                if path.is_file():
                    documents[path.relative_to(folder).as_posix()] = _file(path)
            _check_count(folder, len(documents))
    return documents


def ending_in(documents: Documents, *suffixes: str) -> Documents:
    return {name: document for name, document in documents.items() if name.lower().endswith(suffixes)}


def below(documents: Documents, folder: str) -> Documents:
    """The files in `folder`, by their paths from there."""
    prefix = "".join(f"{part}/" for part in folder.split("/") if part not in ("", "."))
    return {name.removeprefix(prefix): file for name, file in documents.items() if name.startswith(prefix)}


def files_that_begin(documents: Documents, is_of_format: Callable[[str], bool]) -> Documents:
    """The files whose heads pass the test. A lone file may have any name."""
    files = ending_in(documents, ".xml", ".wxr", ".atom", ".json", ".txt") or dict(
        islice(documents.items(), 1)
    )
    return {name: file for name, file in files.items() if is_of_format(file.head)}


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _READ_ERRORS as error:
        reason = getattr(error, "strerror", "") or "it is damaged, cut short or encrypted"
        raise BlogmapError(one_line(f"Cannot read {name}: {reason}.")) from None


def _file(path: Path) -> Document:
    stat = path.stat()
    return Document(str(path), lambda: path.open("rb"), f"{stat.st_size} {stat.st_mtime_ns}", stat.st_size)


def _in_zip(path: Path, archive: ZipFile) -> Documents:
    members = archive.infolist()
    _check_count(path, len(members))
    if sum(member.file_size for member in members) - path.stat().st_size > MAX_ZIP_GROWTH:
        raise BlogmapError(
            f"{path} grows by more than {MAX_ZIP_GROWTH // MEGABYTE:,} MB when unpacked, which is the limit."
        )
    return {
        name: Document(f"{name} in {path}", partial(archive.open, member), f"{member.CRC}", member.file_size)
        for member in members
        if all(map(_is_wanted, (name := member.filename.replace("\\", "/").removeprefix("./")).split("/")))
    }


def _is_wanted(name: str) -> bool:
    is_hidden = name.startswith(".") and name not in _HIDDEN_SETTINGS
    return not is_hidden and name not in ("", "__MACOSX", "node_modules")


def _check_count(path: Path, count: int) -> None:
    if count > MAX_FILES:
        raise BlogmapError(f"{path} holds more than {MAX_FILES:,} files, which is the limit.")

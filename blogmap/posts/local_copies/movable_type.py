"""Movable Type's export format, which TypePad, Hatena and others write too."""

import re
from collections.abc import Iterator
from itertools import chain

from blogmap.dates import iso_date
from blogmap.html.hyperlinks import plain_text
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog, slug_of
from blogmap.posts.local_copies.documents import Document, Documents, files_that_begin
from blogmap.posts.local_copies.markdown import markdown_as_html

_FIRST_FIELD = re.compile(r"[\s-]*[A-Z][A-Z ]+:")


def find(documents: Documents) -> Documents:
    return files_that_begin(documents, _is_export)


def _is_export(head: str) -> bool:
    return bool(_FIRST_FIELD.match(head)) and "\n-----\n" in head and "\nBODY:" in head


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    for heading, *sections in chain.from_iterable(map(_entries, documents.values())):
        pairs = (line.partition(":") for line in heading.splitlines())
        fields = {name.strip().upper(): value.strip() for name, _, value in pairs}
        if fields.get("STATUS", "publish").lower() != "publish":
            continue
        parts = (section.lstrip().partition(":") for section in sections)
        body = "\n".join(text for name, _, text in parts if name in ("BODY", "EXTENDED BODY"))
        title, published = plain_text(fields.get("TITLE", "")), iso_date(fields.get("DATE", ""))
        link = fields.get("UNIQUE URL") or _usual_address(fields.get("BASENAME") or slug_of(title), published)
        is_markdown = "markdown" in fields.get("CONVERT BREAKS", "")
        yield blog.post(link, title, published, markdown_as_html(body) if is_markdown else body)


def _usual_address(name: str, published: str) -> str:
    if "/" in name:  # Hatena
        return f"entry/{name}"
    return f"{published[:7].replace('-', '/')}/{name or 'post'}.html".lstrip("/")


def _entries(document: Document) -> Iterator[list[str]]:
    """The sections of each entry. Five hyphens end a section, and eight an entry."""
    sections: list[list[str]] = [[]]
    size = 0
    for line in document.lines():
        if not sections[-1] and not line.strip():
            continue
        if line.rstrip() == "--------" and not sections[-1]:  # inside a section, it is the author's rule
            if size:
                yield ["".join(section) for section in sections]
            sections, size = [[]], 0
            continue
        document.check_size(size := size + len(line))
        if line.rstrip() == "-----":
            sections.append([])
        else:
            sections[-1].append(line)
    if size:
        document.cut_short()

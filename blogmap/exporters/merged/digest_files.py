"""A digest as a file of its own, for a static site."""

import json
from collections.abc import Callable
from html import escape

from blogmap.config import DigestFormat
from blogmap.dates import iso_moment
from blogmap.exporters.merged.digests import Digest, Line, digest_html
from blogmap.exporters.static_site import inert_html, markdown_link, markdown_text
from blogmap.text import one_line, printable


def markdown_file(digest: Digest) -> bytes:
    title = json.dumps(one_line(digest.title), ensure_ascii=False)  # which is also YAML
    parts = [f"---\ntitle: {title}\ndate: {iso_moment(digest.end)}\n---\n"]
    for heading, lines in digest.sections:
        parts += [f"\n## {markdown_link(*heading)}\n\n", *map(_markdown_item, lines)]
    return "".join(parts).encode()


def _markdown_item(line: Line) -> str:
    credit = f" ({markdown_text(line.blog)})" if line.blog else ""
    excerpt = f"  \n  {markdown_text(line.excerpt)}" if line.excerpt else ""
    return f"- {markdown_link(line.title, line.url)}{credit}{excerpt}\n"


def html_file(digest: Digest) -> bytes:
    title = escape(digest.title)
    head = '<!doctype html>\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n'
    return inert_html(printable(f"{head}<title>{title}</title>\n<h1>{title}</h1>\n{digest_html(digest)}"))


FORMATS: dict[DigestFormat, tuple[str, Callable[[Digest], bytes]]] = {
    "markdown": (".md", markdown_file),
    "html": (".html", html_file),
}

"""A Markdown file: its front matter, and its text as HTML."""

import re
import tomllib
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from blogmap.html.markup import parse_html
from blogmap.posts.exports.documents import Document

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_BARE_ADDRESS = re.compile(r"""\bhttps?://(?:[^\s<>"()]|\([^\s<>"()]*\))+""")
# What site generators add to Markdown, as the nearest thing that Markdown itself has.
_EXTENSIONS = [
    (re.compile(r"\{(?:%-?|\{<) *(?:end|/)?(?:highlight|codeblock)\b[^{}\n]*\}\}?"), "\n````\n"),
    (re.compile(r"\{%-? *comment *-?%\}"), "\n<template>\n"),
    (re.compile(r"\{%-? *endcomment *-?%\}"), "\n</template>\n"),
    (re.compile(r"\{\{ *site\.(?:url|baseurl) *\}\}"), ""),
    (re.compile(r"^\[\^[^\]\n]{1,100}\]:", re.MULTILINE), ""),  # a footnote, not a reference link
]


def split_front_matter(document: Document) -> tuple[dict[str, Any] | None, str]:
    text = document.read()
    if not (found := _FRONT_MATTER.match(text)):
        return None, text
    return read_settings(document, "\n" + found[2], is_toml=found[1] == "+++"), text[found.end() :]


def read_settings(document: Document, text: str, *, is_toml: bool) -> dict[str, Any]:
    """YAML or TOML, with its keys in lower case."""
    import yaml

    try:
        settings = tomllib.loads(text) if is_toml else yaml.load(text, yaml.BaseLoader)  # every value is text
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{getattr(error, 'problem', '')} on line {mark.line + 1}" if mark else str(error)[:200]
        document.refuse(f"is not valid {'TOML' if is_toml else 'YAML'}: {where}. Mend it, or move it away.")
    return {str(key).lower(): value for key, value in settings.items()} if isinstance(settings, dict) else {}


def as_html(text: str, *, link_bare_addresses: bool = False) -> str:
    for pattern, replacement in _EXTENSIONS:
        text = pattern.sub(replacement, text)
    html: str = _renderer().render(text)
    if link_bare_addresses:
        page = parse_html(html)
        page.strip_tags(["a", "code", "pre", "script", "style"])
        prose = re.sub(r"\{\{[^{}]*\}\}", "", page.text(separator=" "))  # shortcodes embed; they do not link
        for url in (escape(found.rstrip(".,:;!?'’”]")) for found in _BARE_ADDRESS.findall(prose)):
            html += f'<a href="{url}">{url}</a>'
    return html


@cache
def _renderer() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class AsWritten(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            return url

    return AsWritten("commonmark")

"""Shortcodes, template tags and components: calls that a generator replaces with HTML.

Their templates are not run. An unknown one cites the addresses that it is given, unless they are pictures.
"""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from blogmap.html.comments import names_comments
from blogmap.html.embeds import address_by_id
from blogmap.html.hyperlinks import anchor_to, link_of
from blogmap.html.markup import parse_html
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Document
from blogmap.posts.local_copies.markdown import GITHUB, markdown_as_html
from blogmap.urls import split
from blogmap.urls.vocabulary import is_picture

# Each syntax has the groups `closes`, `name` and `arguments`.
HUGO_SHORTCODE = re.compile(
    r"(?:^[ \t]++)?\{\{[<%]-?\s*+(?P<closes>/(?!\*))?\s*+(?P<name>[\w/.*-]++)"
    r"(?P<arguments>(?:(?!\{\{[<%]).)*?)[>%]\}\}",
    re.DOTALL | re.MULTILINE,
)
TEMPLATE_TAG = re.compile(
    r"\{%-?\s*+(?P<closes>end_?)?(?P<name>\w*+)(?P<arguments>(?:(?!\{%).)*?)-?%\}", re.DOTALL
)
ZOLA_SHORTCODE = re.compile(
    r"\{[{%]-?\s*+(?P<closes>end\b)?(?P<name>\w*+)(?P<arguments>(?:\((?:(?!\{[{%]).)*?\))?)\s*+-?[%}]\}",
    re.DOTALL,
)
COMPONENT = re.compile(r"""<(?P<closes>/)?(?P<name>[A-Z][\w.]*+)(?P<arguments>(?:"[^"<]*"|[^<>])*+)>""")

_ARGUMENT = re.compile(
    r"""(?:([\w-]++)\s*=\s*)?\{?(?:"((?:\\"(?=[^"]*")|[^"])*+)"|'([^']*+)'|`([^`]*+)`|([^\s"'`]\S*+))\}?""",
)
# Shortcodes inside these are not run. What they hold is code or is hidden, apart from raw, which is kept.
_VERBATIM = {"raw", "highlight", "codeblock", "code", "comment", "private", "hugo-encrypt", "hugo-encryptor"}
_HAS_A_LINK = re.compile(r"\]\(|<a\s|\s<?https?://")
_PICTURE = re.compile(r"im(?:a)?ge?|figure|picture|photo|gallery|poster|cover|thumb|icon|avatar|logo")


class Shortcode(NamedTuple):
    name: str
    arguments: list[tuple[str, str]]  # each with its name, if it has one
    written: re.Match[str]

    @property
    def unnamed(self) -> list[str]:
        return [value for name, value in self.arguments if not name]

    def value(self, name: str) -> str:
        """The argument of this name, or else the first that has none."""
        return dict(self.arguments).get(name) or self.first

    @property
    def first(self) -> str:
        return next(iter(self.unnamed), "")


def expanded(
    text: str, syntax: re.Pattern[str], expand: Callable[[Shortcode], str | None] = lambda shortcode: None
) -> str:
    """`text` with each shortcode replaced by what `expand` returns for it, or else by its links."""
    calls = list(syntax.finditer(text))
    last_closing = {call["name"]: call.start() for call in calls if call["closes"]}
    pieces, done, skipping = [], 0, ""
    for call in calls:
        name = call["name"]
        if skipping and not (call["closes"] and name == skipping):
            continue
        if skipping in ("", "raw"):
            pieces.append(text[done : call.start()])
        done = call.end()
        was_raw, is_closed_later = skipping == "raw", last_closing.get(name, 0) > call.start()
        skipping = name if name in _VERBATIM and is_closed_later and not (skipping or call["closes"]) else ""
        if name not in _VERBATIM or was_raw or skipping == "raw":
            arguments = [(key.lower(), "".join(value)) for key, *value in _ARGUMENT.findall(_inside(call))]
            shortcode = Shortcode(name, arguments, call)
            replacement = expand(shortcode)
            pieces.append(links_of(shortcode) if replacement is None else replacement)
    return "".join(pieces) + text[done:]


def links_of(shortcode: Shortcode) -> str:
    """Links to the addresses among its arguments, or to the video or post whose id it gives."""
    name, named = shortcode.name.lower(), dict(shortcode.arguments)
    if name.startswith("/*"):  # Hugo's way to show a shortcode in place of running it
        return ""
    if names_comments(PurePosixPath(name).stem):
        return ""
    urls = [
        url
        for key, value in shortcode.arguments
        if split(url := value.rstrip(",")) and " " not in url and not _is_picture(name, key, url)
    ]
    if not urls:
        service = named.get("provider") or PurePosixPath(name).stem
        is_users_gist = service == "gist" and re.fullmatch(r"[0-9a-f]+", "".join(shortcode.unnamed[1:2]))
        identifier = "/".join(shortcode.unnamed[:2]) if is_users_gist else shortcode.value("id")
        urls = [address_by_id(service, identifier)]
    title = named.get("title") or named.get("text") or ""
    captions = [value for key, value in shortcode.arguments if key != "alt" and _HAS_A_LINK.search(value)]
    return "".join([*(anchor_to(url, title) for url in urls if url), *map(_links_in_caption, captions)])


def _links_in_caption(markdown: str) -> str:
    caption = parse_html(markdown_as_html(markdown.replace(r"\"", '"'), GITHUB))
    return "".join(anchor_to(link.url, link.text) for link in map(link_of, caption.css("a[href]")))


def makes_links(template: Document) -> bool:
    """Whether the site's own code for a shortcode has a link or a frame to another site in it."""
    return bool(re.search(r"(?:<a\s[^<>]*href|<iframe\s[^<>]*src)=\S{0,2}(?:https?:)?//", template.read()))


def warn_unless_linked(shortcode: Shortcode, blog: ExportedBlog) -> None:
    if not (shortcode.written["closes"] or links_of(shortcode)):
        blog.warn_of_build(f"The links that the site's own {shortcode.name} tag makes are missing.")


def _inside(call: re.Match[str]) -> str:
    arguments = call["arguments"].strip()
    return arguments[1:-1] if arguments.startswith("(") else arguments


def _is_picture(shortcode_name: str, key: str, url: str) -> bool:
    if key in ("link", "href", "attrlink"):
        return False
    return is_picture(url) or bool(_PICTURE.search(shortcode_name if key in ("", "src") else key))

"""What WordPress reads in a post besides HTML: addresses on a line of their own, blocks and shortcodes."""

import json
import re

from blogmap.html.embeds import SERVICES, address_by_id
from blogmap.html.hyperlinks import anchor_to
from blogmap.html.markup import unescape_whole_references
from blogmap.urls import web_address

# Shortcodes that take an address without naming it. Any other must say url=, so that prose is left alone.
_EMBEDDING = SERVICES | {
    "embed", "audio", "video", "iframe", "soundcloud", "spotify", "mixcloud", "flickr", "googlevideo",
    "googlemaps", "googleapps", "facebook", "twitch", "kickstarter", "medium", "scribd", "vine",
}  # fmt: skip
_URL = r"""https?://(?:[^\s<>"&]++|&(?!nbsp;))++"""
_SPACE = r"(?:[^\S\n]|&nbsp;)*+"
_PIECE = re.compile(
    rf"""
    # A block that embeds, with all that it holds, or one that is nothing but its settings.
    <!--\s+wp:(?:core-)?embed\S*+\s+(?P<embed>\{{[^\n<>]*\}})\s+-->(?P<inside>(?:[^<]++|<(?!!--))*+)
    | <!--\s+wp:\S++\s+(?P<block>\{{[^\n<>]*\}})\s+/-->
    # What is shown as it is.
    | <!--.*?(?:-->|\Z) | <(?P<tag>a|pre|code|script|style|textarea)[\s>].*?(?:</(?P=tag)\s*>|\Z)
    | \[(?P<code>code|sourcecode)[\s\]](?:[^\[]++|\[(?!/?(?P=code)[\s\]]))*+\[/(?P=code)\]
    | \[\[[^\[\]]*+\](?:[^\[\]]*+\[/\w+\])?\]
    # A shortcode, and an address that is alone in its line or its paragraph.
    | \[(?P<name>[a-z][\w-]*+)(?P<arguments>[\s=:][^\[\]<>]*+)?\](?:(?P<content>[^\[\]<>]*+)\[/(?P=name)\])?
    | (?P<before>\n|<(?:p|div)(?:\s[^<>]*+)?>){_SPACE}(?P<url>{_URL})(?={_SPACE}(?:\n|</(?:p|div)>|\Z))
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# A quick test that spares most posts the search: an address outside any attribute, or a shortcode or a block.
_SIGNS_OF_AN_EMBED = [re.compile(sign) for sign in (r"""http(?<!["'=]http)s?://""", r"\[[A-Za-z]", '"url"')]
_NAMED_ADDRESS = re.compile(r"""\b(?:url|src|href|link|mp[34])\s*=\s*["'“”″]?((?:https?:)?//[^\s"'“”″]+)""")
_IDENTIFIER = re.compile(r"""\b(?:id|tweet)=["']?([\w-]+)|^[\s=:]*["']?([\w/-]+)["']?(?:$|\s+\w+=)""")
_PAYWALL_BLOCK = re.compile(
    "wp:(?:jetpack/paywall|premium-content/|pmpro/membership|memberpress/protected|restrict-content)"
)
_PAYWALL_SHORTCODE = re.compile(
    r"\[/(?i:membership|restrict|is_paid|private|mepr-(?:active|show)|wcm_restrict|s2if|swpm_protected"
    r"|members_(?:access|logged_in)|memberful\w*|wpmem_logged_in|passster)\]"
)


def with_embeds_as_links(body: str) -> str:
    """The HTML of a post, with a link in place of each embed that WordPress would have drawn."""
    may_embed = any(sign.search(body) for sign in _SIGNS_OF_AN_EMBED)
    return _PIECE.sub(_as_link, f"\n{body}") if may_embed else body


def has_paywall(body: str) -> bool:
    """Whether a block or a shortcode keeps part of the post for members."""
    return bool(_PAYWALL_BLOCK.search(body) or _PAYWALL_SHORTCODE.search(body))


def _as_link(piece: re.Match[str]) -> str:
    if piece["url"]:
        return piece["before"] + anchor_to(unescape_whole_references(piece["url"]))
    if piece["name"]:
        url = _shortcode_address(piece["name"].lower(), piece["arguments"] or "", piece["content"] or "")
        return anchor_to(url) if url else piece[0]
    if (settings := piece["embed"] or piece["block"]) and (url := _block_address(settings)):
        return anchor_to(url) + "".join((piece["inside"] or "").partition("<figcaption")[1:])
    return piece[0]


def _block_address(settings: str) -> str:
    try:
        url = json.loads(settings)["url"]
    except (ValueError, KeyError, RecursionError):
        return ""
    return web_address(unescape_whole_references(url)) if isinstance(url, str) else ""


def _shortcode_address(name: str, arguments: str, content: str) -> str:
    arguments, content = unescape_whole_references(arguments), unescape_whole_references(content).strip()
    if named := _NAMED_ADDRESS.search(arguments):
        return web_address(named[1], "https")
    if name not in _EMBEDDING:
        return ""
    if unnamed := re.search(_URL, f"{content} {arguments}"):
        return unnamed[0].rstrip("'")
    found = _IDENTIFIER.search(content or arguments.strip())
    identifier = (found[1] or found[2]) if found else ""
    return "" if identifier.isalpha() and identifier.islower() else address_by_id(name, identifier)  # a word

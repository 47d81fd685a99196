"""Where someone publishes their blogroll, and the sites that it names."""

import json

from blogmap.blogs.feed_choice import folder_of
from blogmap.blogs.subscription_lists import read_subscriptions
from blogmap.errors import BlogmapError
from blogmap.html.hyperlinks import base_of
from blogmap.html.markup import parse_html
from blogmap.urls import absolute, web_address

LARGEST_BLOGROLL = 1024 * 1024  # bytes
MOST_SITES = 1000  # a longer list is a directory, and nobody's choice
# Micro.blog's and Ghost's.
WELL_KNOWN = ("/.well-known/recommendations.opml", "/.well-known/recommendations.json")


def linked_blogroll(html: str, url: str) -> str:
    """The address of the page's first list for programs, or else empty."""
    page = parse_html(html)
    links = (
        link for link in page.css("link[rel~=blogroll i][href]") if "html" not in link.attrs.sget("type")
    )
    return next((absolute(base_of(page, url), link.attrs.sget("href")) or "" for link in links), "")


def sites_in_blogroll(body: bytes) -> list[str]:
    """Of an OPML file, or of Ghost's JSON. Raises BlogmapError, with the cause, for anything else."""
    if len(body) > LARGEST_BLOGROLL:
        raise BlogmapError(f"it is over {LARGEST_BLOGROLL >> 20} MB, the limit")
    if body.lstrip().startswith(b"["):
        sites = _sites_in_json(body)
    else:
        listed = read_subscriptions(body, "it").subscriptions
        sites = [subscription.site or folder_of(subscription.feed_url) for subscription in listed]
    if len(sites) > MOST_SITES:
        raise BlogmapError(f"it names more than {MOST_SITES:,} sites, the limit")
    return list(filter(None, map(web_address, sites)))


def _sites_in_json(body: bytes) -> list[str]:
    try:
        rows = json.loads(body)
    except (ValueError, RecursionError):
        raise BlogmapError("it is not JSON") from None
    return [row["url"] for row in rows if isinstance(row, dict) and isinstance(row.get("url"), str)]

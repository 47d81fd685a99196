"""A reply, as the rules of link health read it."""

import re
from itertools import takewhile

from blogmap.links.landing import Landing
from blogmap.replies.wording import Wording, wording_of, wording_of_text
from blogmap.stages.links.skimming import LARGEST_PAGE
from blogmap.stages.reply import Reply
from blogmap.urls import absolute

BY_BROWSER = "script or Refresh header"  # a cause of redirects that Scrapy does not follow
_FOR_GOOD = (301, 308, "meta refresh", BY_BROWSER)  # a static host has only the last two to say so
_REFRESH = re.compile(r"""\d\d?\s*[;,]\s*url\s*=\s*["']?([^"']+)""", re.IGNORECASE)


def landing_of(asked: str, reply: Reply, url: str = "") -> Landing:
    """`url` is the address that the page had, if `reply` is a capture of it."""
    url = url or reply.url
    hops = len(list(takewhile(lambda hop: hop[1] in _FOR_GOOD, reply.redirects)))
    moved_to = [*(left for left, _ in reply.redirects), url][hops] if hops else ""
    return Landing(asked, url, reply.finding, _wording(reply, url), moved_to, reply.wait)


def onward_url(reply: Reply, landing: Landing) -> str:
    """Where a browser would go next from this answer, if anywhere."""
    if not reply.answered:
        return ""
    if refresh := _REFRESH.match(reply.header("refresh")):
        return absolute(reply.url, refresh[1]) or ""
    return landing.wording.script_redirect if landing.wording else ""


def _wording(reply: Reply, url: str) -> Wording | None:
    """None for a file, and for a page so large that none of it was downloaded."""
    if not reply.response or ("download_stopped" in reply.response.flags and not reply.body):
        return None
    if reply.is_html:
        return wording_of(reply.text[:LARGEST_PAGE], url)
    is_text = reply.header("content-type").startswith(("text/plain", "application/json"))
    return wording_of_text(reply.text[:LARGEST_PAGE]) if is_text else None

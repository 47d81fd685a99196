"""The addresses on a blog that are not worth a request."""

import re
from collections import Counter
from functools import lru_cache

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.urls import split, without_fragment, without_tracking

LONGEST_ADDRESS = 1000

_FILE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|heic|psd|pdf|ps|eps|epub|mobi|docx?|xlsx?|pptx?|pps|od[tsp]|rtf"
    r"|zip|t?gz|bz2|xz|7z|rar|tar|jar|exe|msi|dmg|iso|deb|rpm|apk|bin|xpi|mp[34]|m4[av]|og[gva]|wav|flac|mov|avi|wm[av]"
    r"|webm|mkv|flv|swf|mpe?g|css|json|xml|rss|atom|rdf|opml|kml|kmz|gpx|ics|csv|tsv|txt|bib|asc|sig|patch|diff"
    r"|ipynb|woff2?|ttf)$",
    re.I,
)
# Other views of a page or its source, and things to do rather than to read.
_VIEW = re.compile(
    r"/(?:wp-(?:admin|content|includes|json)|cdn-cgi|feeds?|trackback|attachment|photoset_iframe)(?:/|$)"
    r"|/(?:rss2?|atom|amp|embed|print|edit|delete|reply|comments?|search|random|cart|xmlrpc"
    r"|(?:wp-)?(?:log|sign)-?(?:in|out|up)|mt-(?:comments|search|tb))(?:\.\w+)?$"
    r"|/comment/(?:reply/|\d)|/image/\d+$|\.(?:md|rst|qmd|rmd|org|tex|py|sh|js)$",
    re.I,
)
_VIEW_PAIR = re.compile(
    r"(?:s|search|query|keywords?|edit|delete|feed|format|print|share|attachment_id|rest_route|preview|token"
    r"|sort\w*|order\w*|filter\w*|replyto\w*|cpage|thread|mode|redirect\w*|return\w*|_wpnonce"
    r"|reverse-?paginate)="
    r"|(?:action|do)=(?!view|show|read|article|post)|q=(?!node|blog)",
    re.I,
)
# These unfold a part of the same page, such as its comments.
_UNFOLDING_PAIR = re.compile(r"(?:more|c|tb|pb)=|$")
_NAMING_PAIR = re.compile(r"(?:p|q|\w*id|post|entry|article|slug|name|story|cat|tag|year|month|lang)=", re.I)
_TRAP = "pot-of-honey"  # Bear hides a link with this in it, and bans whoever follows that
_SCRIPT = re.compile(r"\.(?:php\d?|aspx?|jsp|cfm|cgi|pl)$", re.I)


@lru_cache(maxsize=8192)
def worth_reading(url: str, is_listed: bool = False) -> str:
    """`url` without what only tracks or decorates; empty if it is a file, a search or an action.

    What the blog lists as a post is one, even under the name "search".
    """
    if len(url) > LONGEST_ADDRESS or (_TRAP in url and not is_listed):
        return ""
    location, _, query = without_tracking(without_fragment(url)).partition("?")
    location = re.sub(r"(?<=/)comment-page-\d+.*", "", location)
    path = (parts.rest.removesuffix("index.html") if (parts := split(location)) else "") or "/"
    pairs = [pair for pair in query.split("&") if not _UNFOLDING_PAIR.match(pair)]
    whole = f"{location}?{'&'.join(pairs)}" if pairs else location
    names = Counter(name for name in path.split("/") if name and not name.isdigit())
    goes_round = max(names.values(), default=0) > 2  # a relative link on a page that every path serves
    if goes_round or _FILE.search(path) or any(map(_VIEW_PAIR.match, pairs)):
        return ""
    if pairs and is_paged(whole):
        return whole
    if _VIEW.search(path.rstrip("/")) and not is_listed:
        return ""
    return whole if path == "/" or _SCRIPT.search(path) or any(map(_NAMING_PAIR.match, pairs)) else location

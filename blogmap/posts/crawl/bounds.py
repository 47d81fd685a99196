"""Which addresses belong to the blog, and which of those are not worth a request."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from blogmap import urls
from blogmap.html.pagers.page_numbers import is_paged
from blogmap.items.crawled_pages import Anchor, Page
from blogmap.posts.detect.box_tree import depths_in
from blogmap.posts.detect.labels import is_furniture, is_headline
from blogmap.posts.detect.paths import EXTENSION, above_listing, date_in, is_index, shape
from blogmap.urls import split, without_place, without_tracking
from blogmap.urls.vocabulary import is_file

LONGEST_ADDRESS = 1000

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

INWARD_SHARE = 0.8  # of the links in a list of posts; the rest may be those of link posts


@lru_cache(maxsize=8192)
def worth_reading(url: str, is_listed: bool = False) -> str:
    """`url` without what only tracks or decorates; empty if it is a file, a search or an action.

    What the blog lists as a post is one, even under the name "search".
    """
    if len(url) > LONGEST_ADDRESS or (_TRAP in url and not is_listed):
        return ""
    location, _, query = without_tracking(without_place(url)).partition("?")
    location = re.sub(r"(?<=/)comment-page-\d+.*", "", location)
    path = (parts.rest.removesuffix("index.html") if (parts := split(location)) else "") or "/"
    pairs = [pair for pair in query.split("&") if not _UNFOLDING_PAIR.match(pair)]
    whole = f"{location}?{'&'.join(pairs)}" if pairs else location
    names = Counter(name for name in path.split("/") if name and not name.isdigit())
    goes_round = max(names.values(), default=0) > 2  # a relative link on a page that every path serves
    if goes_round or is_file(path) or any(map(_VIEW_PAIR.match, pairs)):
        return ""
    if pairs and is_paged(whole):
        return whole
    if _VIEW.search(path.rstrip("/")) and not is_listed:
        return ""
    return whole if path == "/" or _SCRIPT.search(path) or any(map(_NAMING_PAIR.match, pairs)) else location


def teasers(page: Page) -> set[str]:
    """The addresses that a listing presents as posts: by a headline, or else in its longest list of links."""
    depths, lists = depths_in(page, is_furniture), defaultdict[tuple[int, str, str], list[Anchor]](list)
    for anchor in page.anchors:
        lists[depths[anchor.box], page.boxes[anchor.box].label, anchor.tag_path].append(anchor)

    def rank(slot: tuple[int, str, str]) -> tuple[bool, int, int]:
        links = lists[slot]
        headlined = is_headline(links[0]) or all(date_in(anchor.to) for anchor in links)
        return (headlined and len(links) > 1, -slot[0], len({anchor.to for anchor in links}))

    def is_inward(depth: int, links: list[Anchor]) -> bool:
        fitting = [
            anchor
            for anchor in links
            if anchor.to and (is_headline(anchor) or not (depth or is_index(anchor.to)))
        ]
        return len(fitting) > INWARD_SHARE * len(links)

    inward = [slot for slot, links in lists.items() if is_inward(slot[0], links)]
    return {anchor.to for anchor in lists[max(inward, key=rank)] if anchor.to} if inward else set()


class Bounds:
    """The start page's folder and, if its posts lie elsewhere on the host, addresses like theirs."""

    def __init__(self, home: str, *, shared_root: str = "") -> None:
        self.origin = urls.origin_of(home)
        self.host = urls.address(self.origin)
        folder = re.sub(rf"(?<!/)/[^/]*{EXTENSION}$", "", re.split("[?#]", home)[0])
        self.is_shared = bool(shared_root)
        self.root = urls.address(shared_root) if shared_root else above_listing(urls.address(folder))
        self.shapes: set[str] = set()

    @property
    def folder(self) -> str:
        return self.origin + urls.without_query(self.root.removeprefix(self.host)) + "/"

    @property
    def home(self) -> str:
        """Links below this address do not leave the blog."""
        return f"{self.origin}/" if self.shapes else self.folder

    def widen(self, home: Page, feeds: list[Page]) -> None:
        """Take in the posts that the feed, or else the start page, lists outside the folder."""
        fed = {urls.address(entry.url) for feed in feeds for entry in feed.mentions}
        shown = set() if any(map(self.is_below, fed)) else teasers(home)
        above = set(urls.prefixes(urls.address(home.url)))
        pages = {
            anchor.to for anchor in home.anchors if worth_reading(anchor.url) and not is_index(anchor.to)
        } - above
        if any(map(self.is_below, pages)):  # then a plain list that leads outside is one of neighbours
            shown &= {anchor.to for anchor in home.anchors if is_headline(anchor)}
        for listed in (fed, shown):
            outside = {
                address
                for address in listed - above
                if self._is_on_host(address) and not self.is_below(address)
            }
            if len(outside) > len(listed) / 2 and not self.is_shared:
                self.shapes |= set(map(shape, outside))

    def _is_on_host(self, address: str) -> bool:
        return address.startswith((f"{self.host}/", f"{self.host}?"))

    def may_list(self, address: str) -> bool:
        """Whether an index page can name this as a post: it is in no folder that may be a neighbour's."""
        in_no_folder = date_in(address) and above_listing(address) == self.host
        return not self.is_shared and self._is_on_host(address) and bool(self.shapes or in_no_folder)

    def is_below(self, address: str) -> bool:
        address, root = address.lower(), self.root.lower()
        return address == root or address.startswith((f"{root}/", f"{root}?", f"{root}&"))

    def holds(self, address: str) -> bool:
        if self.is_below(address):
            return True
        is_own_index = is_index(address) and above_listing(address) == self.host
        return (
            bool(self.shapes)
            and self._is_on_host(address)
            and (shape(address) in self.shapes or is_own_index)
        )

    def holds_list(self, address: str) -> bool:
        """A feed or a sitemap may also lie above the blog, though not in a neighbour's folder."""
        folder = re.sub(r"/[^/]*$", "", urls.without_query(address))
        return self.holds(address) or (not self.is_shared and folder in urls.prefixes(self.root))

    def at_home(self, url: str) -> str:
        """The same path on the blog's own origin."""
        return urls.with_origin_of(self.origin, url)

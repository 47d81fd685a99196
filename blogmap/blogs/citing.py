"""Which links in someone's entries cite another blog, and which are their own or their template's."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from blogmap.blogs.general import is_personal, is_sites_own_blog
from blogmap.items.posts import Link, Root
from blogmap.urls import address, address_key, host_of, is_under, without_query
from blogmap.urls.sites import site_of

# A link is a template's if it is in all of a feed's entries, in half of them, or in so many in a row.
FEWEST_FOR_HALF = 3  # entries; two may be a post and its sequel
LONGEST_SERIES = 4  # of posts about one article; a footer that is new soon outlasts it

# The names that a site gives to its parts that are no blog.
_SERVICE = re.compile(
    r"\w+://(?:account|api|app|developers?|docs?|downloads?|forums?|git|help|lists|mail|shop|store|support|wiki)"
    r"\.[^./]+\.[^./]"
)
_WARES = re.compile(r"/(?:products?|collections|shop|store|packages?|downloads?|wp-content)/")
_LIKE_A_POST = re.compile(
    r"blog|[/-](?:19|20)\d\d[/-]|/(?:posts?|articles?|entry|archives?|notes?|p)/.|\?p=|/\w+-\w+-\w"
)
_PASSES_AN_ADDRESS = re.compile(r"=https?(?::|%3a)", re.IGNORECASE)


def given_root(link: Link) -> Root:
    """The root that the pipelines gave a link. One that overrules the table's is someone's blog."""
    if link.by_table and link.root == link.by_table.url:
        return link.by_table
    if link.root:
        return Root(link.root.rstrip("/"), "platform", "by your pipelines")
    return Root(link.target, "not-a-blog", "by your pipelines")


@lru_cache(maxsize=4096)
def blog_key(root: str) -> str:
    """The same for a site and for its own /blog, since people link to either."""
    return address_key(root).partition("/")[0] if is_sites_own_blog(root) else address_key(root)


def site_key(target: str, root: Root) -> str:
    """What the links to one site have in common. It is never a host that many people share."""
    if root.only_redirects:
        return address(target)
    return blog_key(root.url) if root.kind == "platform" else host_of(root.url)


def cites_another_blog(target: str, root: Root, site: str, entry_url: str) -> bool:
    """Of a link in the entry at `entry_url`, in the feed of `site`."""
    if not _may_be_cited_as_a_blog(root) or _is_own(root, site):
        return False
    is_at_home = host_of(entry_url) == host_of(root.url) and is_under(entry_url, root.url)
    return not (is_at_home or _WARES.match(target, len(root.url)) or _is_share_button(target, site))


def is_like_a_post(target: str, root: str) -> bool:
    """People also link to manuals and front pages, which may belong to no blog."""
    return len(target.rstrip("/")) > len(root) and bool(_LIKE_A_POST.search(target.lower()))


def _may_be_cited_as_a_blog(root: Root) -> bool:
    if root.kind == "general" and _SERVICE.match(root.url):
        return is_personal(root) or "blog" in root.url
    return root.may_be_a_blog


@lru_cache(maxsize=4096)
def _is_own(root: Root, site: str) -> bool:
    """The rest of one's domain is one's own too, but for the corners that are other people's."""
    if site_of(root.url) != site_of(site):
        return False
    if is_under(site, root.url):
        return True
    return root.rule.startswith("general rule") and not is_personal(root)


def _is_share_button(target: str, site: str) -> bool:
    """It hands an address to another site, such as that of the entry."""
    if "=" not in target:
        return False
    host, lowered = host_of(site), target.lower()
    hands_over_own = host and (f"={host}/" in lowered or f"={host}%2f" in lowered)
    return bool(hands_over_own or _PASSES_AN_ADDRESS.search(target))


def page_key(target: str) -> str:
    """A template may add a query that differs from entry to entry. At a bare host it names a post."""
    page = address_key(target)
    return page if re.match(r"[^?]*\?(?:p|page_id)=", page) else without_query(page)


def template_pages(entries: Sequence[Collection[str]]) -> set[str]:
    """Given the pages that each of a feed's entries links to, in order, those that the feed repeats."""
    counts = Counter(page for pages in entries for page in pages)
    enough = min(len(entries), max(FEWEST_FOR_HALF, len(entries) / 2))
    repeated = {page for page, count in counts.items() if count >= max(2, enough)}
    series: dict[str, int] = {}
    for pages in entries:
        series = {page: series.get(page, 0) + 1 for page in pages}
        repeated.update(page for page, length in series.items() if length > LONGEST_SERIES)
    return repeated

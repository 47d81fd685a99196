"""An account of every page: why it is a post or not and, if not, its group and what it would cite."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import chain

from blogmap import urls
from blogmap.items.posts import JudgedPage, OtherReason, Post, PostReason
from blogmap.posts.detect.content import Content, learn_contents, selected_contents
from blogmap.posts.detect.judge import as_posts
from blogmap.posts.detect.paths import is_index, is_period
from blogmap.posts.detect.post_pages import find_post_pages
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL, common
from blogmap.posts.detect.site import CrawledSite
from blogmap.posts.detect.themes import PostTemplate, by_theme

_REPEAT_POSTS = ("start", "list", "copy")  # so their words are not their own


def account_for_pages(
    site: CrawledSite, posts: dict[str, Post], selector: str = "", unread: Collection[str] = ()
) -> list[JudgedPage]:
    """`unread` are the addresses of which the crawl read only a sample."""
    reasons = _why_left_out(site, posts, selector)
    selected = selected_contents(site, set(reasons))
    groups = list(_groups(site, reasons, unread))
    contents = dict[str, Content]()
    for _, addresses, _ in groups:
        contents |= learn_contents(site, set(addresses) - selected.keys())
    # A group may be too small to show what is the template's.
    outward = {at: {link.url for link in page.anchors if not link.to} for at, page in site.pages.items()}
    stock = common(outward.values(), MOST, least=FEWEST_TO_COMPARE)
    for address, content in contents.items():
        contents[address] = content._replace(links=[link for link in content.links if link.url not in stock])
    would_be = as_posts(site, contents | selected, selected)
    on_posts = set[str]().union(*map(outward.__getitem__, posts))

    pages = [JudgedPage(post.url, _why_a_post(site, address)) for address, post in posts.items()]
    for name, addresses, more in groups:
        writing, known = PostTemplate(site, addresses).writing, set[str]()
        for address in addresses:
            post, reason = would_be[address], reasons[address]
            links = {link.url for link in post.links} & outward[address]
            if reason in _REPEAT_POSTS:
                post.text = ""
            own_links, prose = len(links - on_posts - known), writing[address][0]
            known |= links
            pages.append(
                JudgedPage(post.url, reason, post.title, name, len(links), own_links, prose, more, post)
            )
    return pages


def _why_a_post(site: CrawledSite, address: str) -> PostReason:
    if is_period(address) and address in site.indexes:
        return "journal"
    return "listed" if address in find_post_pages(site).listed else "fed" if address in site.fed else "alike"


def _why_left_out(site: CrawledSite, posts: dict[str, Post], selector: str) -> dict[str, OtherReason]:
    found = find_post_pages(site)
    are_dated = len(posts.keys() & site.days.keys()) >= NEARLY_ALL * len(posts)

    def reason(address: str) -> OtherReason:
        page = site.pages[address]
        was_a_post = address in found.posts or address in found.copies
        signs: dict[OtherReason, object] = {
            "start": address == site.home,
            "unselected": selector and was_a_post and not page.selected,
            "copy": was_a_post or urls.address(page.canonical) in posts,
            "list": address in site.indexes,
            "part": address.rpartition("/")[0] in posts or urls.without_query(address) in posts,
            "menu": address in found.menu,
            "says_other": page.says == "other",
            "undated": are_dated and address not in site.days,
        }
        return next((name for name, holds in signs.items() if holds), "unlike")

    return {address: reason(address) for address in site.pages if address not in posts}


def _groups(
    site: CrawledSite, reasons: dict[str, OtherReason], unread: Collection[str]
) -> Iterator[tuple[str, list[str], int]]:
    """Each with a name, its pages, and the number of unread ones that are likely to belong to it."""
    unread = [address for address in unread if not is_index(address)]
    folders = {address: _top_folder(address, site.home) for address in chain(reasons, unread)}
    sizes = Counter(folders.values())
    folders = {address: folder if sizes[folder] > 1 else "" for address, folder in folders.items()}
    waiting, alike = Counter(map(folders.get, unread)), defaultdict[tuple[str, str], list[str]](list)
    for address, reason in reasons.items():
        is_apart = reason in (*_REPEAT_POSTS, "part") or (reason == "menu" and not folders[address])
        alike[reason if is_apart else "", folders[address]].append(address)
    for (sort, folder), addresses in sorted(alike.items()):
        themes = sorted(by_theme(site, addresses), key=len, reverse=True)
        for number, theme in enumerate(themes):
            yield f"{site.home} {sort} {folder} {number}", theme, 0 if sort or number else waiting[folder]


def _top_folder(address: str, home: str) -> str:
    """Or else the page's own name. All years are one folder, and so are ?cat=1 and ?cat=2."""
    root = next((above for above in urls.prefixes(home) if address.startswith(f"{above}/")), "")
    return re.sub(r"\d+|=.*", "", address.removeprefix(root).lstrip("/").partition("/")[0]) or "9"

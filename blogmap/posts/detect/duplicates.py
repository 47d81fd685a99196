"""A post that is served under several addresses counts once."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

from blogmap import urls
from blogmap.items.posts import Post
from blogmap.posts.detect.box_tree import descendants
from blogmap.posts.detect.content import Content
from blogmap.posts.detect.labels import is_button
from blogmap.posts.detect.paths import is_period, shape, without_language
from blogmap.posts.detect.site import CrawledSite


def find_copies(site: CrawledSite, posts: set[str], listed: set[str]) -> set[str]:
    """The pages that only repeat a post with a better claim, such as a comment's permalink or a topic's page.

    Posts that the blog lists side by side may share most of their words, as the parts of a series do.
    """
    kept, candidates = set[str](), posts.copy()
    for address in _best_last(site, posts, listed)[::-1]:
        is_a_collection = site.passages.is_a_collection(address, candidates)
        entries = site.passages.repeated_from(address, candidates if is_a_collection else kept)
        is_beside = not is_a_collection and address in listed and shape(address) in map(shape, entries)
        is_copy = entries and not is_beside and _cited(site, [address]) <= _cited(site, [*entries, site.home])
        if is_copy:
            candidates.remove(address)
        else:
            kept.add(address)
    return posts - kept


def _cited(site: CrawledSite, addresses: list[str]) -> set[str]:
    pages = [site.pages[address] for address in addresses if address in site.pages]
    return {link.url for page in pages for link in page.anchors if not (link.to or is_button(link))}


def _best_last(site: CrawledSite, posts: Collection[str], listed: set[str]) -> list[str]:
    shapes = Counter(map(shape, posts))

    def claim(address: str) -> tuple[bool, bool, bool, bool, int, int, str]:
        is_canonical = urls.address(site.pages[address].canonical) == address
        is_post = address in site.fed or not is_period(address)
        is_listed, is_fed = address in listed, address in site.fed
        return is_post, is_canonical, is_listed, is_fed, shapes[shape(address)], -len(address), address

    return sorted(posts, key=claim)


def originals(
    site: CrawledSite, posts: dict[str, Post], contents: dict[str, Content], listed: set[str]
) -> list[str]:
    """Those of `posts`, with only the best of those that have one body or are one post's versions."""
    by_words = {
        (posts[address].title, posts[address].published, _words(site, address, contents[address])): address
        for address in _best_last(site, posts, listed)
    }
    versions, kept = defaultdict[object, list[str]](list), []
    for address in _best_last(site, by_words.values(), listed)[::-1]:
        better = versions[_name(address, posts[address])]
        # What the blog lists is no stale version, and nor is a translation.
        if not better or address in listed or without_language(address) in map(without_language, better):
            better.append(address)
            kept.append(address)
    return sorted(kept)


def _words(site: CrawledSite, address: str, content: Content) -> object:
    """Equal for two addresses of one post. Two photographs are not copies for having no words."""
    page, (body, links, depths, _) = site.pages[address], content
    within = [
        page.boxes[number] for number in (body, *descendants(page, body)) if depths[number] == depths[body]
    ]
    digests = tuple(box.digest for box in within if box.prose)
    return (digests, *(link.url for link in links if not link.to)) if digests else address


def _name(address: str, post: Post) -> object:
    """Equal for a post and a stale version of it in another folder."""
    slug = address.rpartition("/")[2], *re.findall(r"\d+", address)
    return (post.title, post.published, slug) if post.title and post.published else address

"""A post that is served under several addresses counts once."""

import re
from collections import Counter, defaultdict

from blogmap import urls
from blogmap.items.posts import Post
from blogmap.posts.detect.box_tree import descendants
from blogmap.posts.detect.content import Content
from blogmap.posts.detect.paths import shape, without_language
from blogmap.posts.detect.site import CrawledSite


def originals(
    site: CrawledSite, posts: dict[str, Post], contents: dict[str, Content], listed: set[str]
) -> list[str]:
    """The addresses of `posts`, with only the best of those that are copies or versions of each other."""
    shapes = Counter(map(shape, posts))

    def claim(address: str) -> tuple[bool, bool, bool, int, int, str]:
        is_canonical = urls.address(site.pages[address].canonical) == address
        return (
            is_canonical,
            address in listed,
            address in site.fed,
            shapes[shape(address)],
            -len(address),
            address,
        )

    by_words = {
        (posts[address].title, posts[address].published, _words(site, address, contents[address])): address
        for address in sorted(posts, key=claim)
    }
    versions, kept = defaultdict[object, list[str]](list), []
    for address in sorted(by_words.values(), key=claim, reverse=True):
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

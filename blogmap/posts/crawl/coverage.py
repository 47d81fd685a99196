"""How the posts were found, and whether there may be more."""

import re
from collections import Counter
from functools import cached_property

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.posts.detect.paths import EXTENSION, is_archive, is_index, is_period, shape
from blogmap.posts.detect.shares import NEARLY_ALL
from blogmap.posts.detect.site import CrawledSite
from blogmap.text import counted

# In posts. A front page with fewer is that of a young blog, and no platform cuts its list at more.
SHORTEST_CUT_LIST, LONGEST_CUT_LIST = 10, 100
MOST_FRONTS = 4
_ALL_POSTS = re.compile(rf"/(?:archives?|all|all-posts){EXTENSION}?$")
# A few dead links between posts are ordinary: this many, or this share of the posts.
USUAL_DEAD_LINKS, USUAL_DEAD_SHARE = 2, 0.05


class Coverage:
    def __init__(self, site: CrawledSite, posts: set[str]) -> None:
        self.site, self.posts = site, posts
        self.listings = {
            address: listed
            for address, links in site.links.items()
            if address not in posts and (listed := posts & links)
        }
        self.indexed = set[str]().union(
            *(self.listings[address] for address in self.listings if not is_archive(address))
        )
        self.mapped = posts & site.mapped.keys()
        self.absent = {address for address, page in site.seen.items() if page.kind == "absent"}
        self.index_breaks_off = any(is_paged(address) and not is_archive(address) for address in self.absent)

    @cached_property
    def links_on_posts(self) -> set[str]:
        """Outward, and anywhere on their pages."""
        return {link.url for post in self.posts for link in self.site.pages[post].anchors if not link.to}

    def _is_nearly_all(self, listed: set[str]) -> bool:
        """Not all, since most blogs have a post or two that only a link leads to."""
        return len(listed) >= NEARLY_ALL * len(self.posts) > 0

    @property
    def index_lists_nearly_all(self) -> bool:
        """And whether that is surely the index of posts, not a list of projects or of months."""
        is_of_posts = self.index_goes_on or not self.indexed.isdisjoint(self.site.fed)
        return is_of_posts and self._is_nearly_all({post for post in self.indexed if not is_period(post)})

    @property
    def index_goes_on(self) -> bool:
        """Whether it has older pages, is too long to be a first page, or has a page for all posts."""
        at_home = self.listings.get(self.site.home, set())
        return any(
            is_paged(address)
            or _ALL_POSTS.search(address)
            or len(listed) > LONGEST_CUT_LIST
            or len(listed) > len(at_home) > 0
            for address, listed in self.listings.items()
            if not is_archive(address)
        )

    @property
    def index_or_sitemap_is_whole(self) -> bool:
        by_index = self._is_nearly_all(self.indexed) and self.index_goes_on and not self.index_breaks_off
        return by_index or self._is_nearly_all(self.mapped)

    @property
    def is_whole(self) -> bool:
        """Whether the index, the sitemap or the months list the posts that were found in any way."""
        months = [listed for address, listed in self.listings.items() if is_period(address)]
        return self.index_or_sitemap_is_whole or set[str]().union(*months) == self.posts

    @property
    def rests_on_the_front_page(self) -> bool:
        """Whether nothing was found that would lead to posts which the front page leaves out."""
        is_fed_past_it = any(
            page.kind == "feed" and (len(page.mentions) > LONGEST_CUT_LIST or "/archive/" in address)
            for address, page in self.site.seen.items()
        )
        return not (self.mapped or self.index_goes_on or is_fed_past_it or any(map(is_period, self.listings)))

    def needs(self, pages: set[str]) -> bool:
        """Whether there is a post that no way leads to but through these pages."""
        site = self.site
        reached = {site.home, *site.fed, *site.mapped}
        unfollowed = reached.copy()
        while unfollowed and not self.posts <= reached:
            links = (site.links.get(address, ()) for address in unfollowed - pages)
            unfollowed = set[str]().union(*links) - reached
            reached |= unfollowed
        return any(self.listings.get(address, set()) - reached for address in pages)

    def can_spare(self, address: str) -> bool:
        """Whether a page that could not be read would only have listed posts that are known."""
        return is_index(address) and self.is_whole

    @property
    def how(self) -> str:
        archived = set[str]().union(*self.listings.values())
        ways, left = [], set(self.posts)
        for way, found in [
            ("index pages", self.indexed),
            ("sitemap", self.mapped),
            ("archive pages", archived),
            ("feed", set(self.site.fed)),
            ("links between posts", self.posts),
        ]:
            if left & found:
                ways.append(way)
                left -= found
        return "its " + " and ".join(filter(None, [", ".join(ways[:-1]), *(ways[-1:] or ["pages"])]))

    @property
    def warnings(self) -> list[str]:
        shapes = set(map(shape, self.posts))
        # A broken relative link has its name in many folders.
        names = Counter(map(_name, self.site.seen))
        missing = sorted(
            address
            for address in self.absent
            if shape(address) in shapes and names[_name(address)] == 1 and not is_index(address)
        )
        warnings = []
        if len(missing) > max(USUAL_DEAD_LINKS, USUAL_DEAD_SHARE * len(self.posts)):
            warnings.append(
                f"The blog links to {counted(len(missing), 'post')} that it does not serve, "
                f"such as {missing[0]}."
            )
        if self.index_breaks_off and not self.is_whole:
            warnings.append("The blog's index ends at a missing page, so older posts may be missing.")
        elif len(self.posts) >= SHORTEST_CUT_LIST and self.rests_on_the_front_page and not self._is_chained:
            warnings.append(
                "The blog's front page may not list every post, and no sitemap, archive or older page was "
                "found. If there are older posts, start from an export."
            )
        return warnings

    @property
    def _is_chained(self) -> bool:
        """Whether each post links to its neighbours and they link back, so that the oldest was reached."""
        links = {address: (self.site.links[address] & self.posts) - {address} for address in self.posts}
        return self._is_nearly_all(
            {post for post in links if any(post in links[other] for other in links[post])}
        )

    @property
    def fronts(self) -> list[str]:
        """The pages, besides the start page, where a new post will show."""
        at_home = self.listings.get(self.site.home, set())
        fronts = [
            address
            for address in self.site.links.get(self.site.home, set()) & self.listings.keys()
            if not (is_archive(address) or is_paged(address))
            and (self.listings[address] - at_home or not at_home)
        ]
        return sorted(fronts, key=lambda address: (-len(self.listings[address]), address))[:MOST_FRONTS]


def _name(address: str) -> str:
    return address.rpartition("/")[2]

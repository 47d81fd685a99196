"""How the posts were found, and whether there may be more."""

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.posts.detect.paths import is_archive, is_index, shape
from blogmap.posts.detect.site import Site
from blogmap.text import counted

LONGEST_FRONT_PAGE = 30  # posts; a page that lists more is taken to list all
MOST_FRONTS = 4


class Coverage:
    def __init__(self, site: Site, posts: set[str]) -> None:
        self.site, self.posts = site, posts
        self.listings = {
            place: listed
            for place, page in site.pages.items()
            if place not in posts and (listed := posts & {site.landing(one.to) for one in page.anchors})
        }
        main = [listed for place, listed in self.listings.items() if not is_archive(place)]
        self.indexed = set[str]().union(*main)
        self.mapped = posts & site.mentions("sitemap").keys()
        self.absent = {place for place, page in site.seen.items() if page.kind == "absent"}
        self.index_breaks_off = any(is_paged(place) and not is_archive(place) for place in self.absent)
        self.index_is_long = len(self.indexed) > LONGEST_FRONT_PAGE or any(map(is_paged, self.listings))

    @property
    def is_whole(self) -> bool:
        """Whether the index or the sitemap lists every post that was found in any way."""
        by_index = self.indexed == self.posts and self.index_is_long and not self.index_breaks_off
        return bool(self.posts) and (by_index or self.mapped == self.posts)

    @property
    def how(self) -> str:
        archived = set[str]().union(*self.listings.values())
        ways, left = [], set(self.posts)
        fed = self.site.fed.keys()
        for way, found in [
            ("index pages", self.indexed),
            ("sitemap", self.mapped),
            ("archive pages", archived),
            ("feed", fed),
            ("links between posts", self.posts),
        ]:
            if left & set(found):
                ways.append(way)
                left -= set(found)
        return "its " + " and ".join(filter(None, [", ".join(ways[:-1]), *(ways[-1:] or ["pages"])]))

    @property
    def warnings(self) -> list[str]:
        shapes = set(map(shape, self.posts))
        missing = sorted(place for place in self.absent if shape(place) in shapes and not is_index(place))
        warnings = []
        if len(missing) > max(2, 0.05 * len(self.posts)):
            warnings.append(
                f"The blog links to {counted(len(missing), 'post')} that it does not serve, "
                f"such as {missing[0]}."
            )
        if self.index_breaks_off and not self.is_whole:
            warnings.append("The blog's index ends at a missing page, so older posts may be missing.")
        if len(self.posts) >= 10 and not (
            self.mapped or self.index_is_long or any(map(is_archive, self.listings))
        ):
            warnings.append(
                "No sitemap, archive or older page was found. If there are older posts, start from an export."
            )
        return warnings

    @property
    def fronts(self) -> list[str]:
        """The pages, besides the start page, where a new post will show."""
        linked = {
            self.site.landing(one.to) for one in getattr(self.site.pages.get(self.site.home), "anchors", [])
        }
        at_home = self.listings.get(self.site.home, set())
        fronts = [
            place
            for place in linked & self.listings.keys()
            if not (is_archive(place) or is_paged(place)) and (self.listings[place] - at_home or not at_home)
        ]
        return sorted(fronts, key=lambda place: (-len(self.listings[place]), place))[:MOST_FRONTS]

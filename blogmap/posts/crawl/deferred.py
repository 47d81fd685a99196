"""The addresses that are read kind by kind: those that no index lists as posts, and those that go missing."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from zlib import crc32

from blogmap.posts.counting import PostChoices
from blogmap.posts.crawl.coverage import Coverage
from blogmap.posts.detect.paths import LATER_PART, is_archive, is_day, is_period, period_of, shape
from blogmap.posts.detect.post_pages import find_post_pages
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST

SAMPLE = 8  # pages of a kind that are read to test an index that seems whole
FEW_PAGES = 100  # that are worth reading in case the user counts them in, however few the posts are
# Where no index is whole, the sample of tag pages grows with the blog, to one page for this many posts.
POSTS_FOR_A_TAG_PAGE = 5

MONTHS, DAYS, TOPICS = "months and years", "days", "topics"
HEADLINED = "archives by their address, and posts by their headline"
PARTS = "attachments and other pages below a post"
UNEXPLAINED = "days of which no post is known, and which may hold the entries themselves"
STRAYS = "what only comments link to, or a relative link of the template from each folder"
_IN_COMMENTS = ("", "")
_SELDOM_POSTS = (DAYS, TOPICS, HEADLINED, PARTS, UNEXPLAINED, STRAYS)

# After so many in a row, as many are tried at random. If those are missing too, the rest wait for the next
# run. A blog that still serves one post in fifty is read whole.
MOST_MISSING_IN_A_ROW = 200


class Deferred:
    def __init__(self, root: str, choices: PostChoices) -> None:
        self.root, self.choices = root, choices
        self.urls: dict[str, str] = {}  # by address, whether read by now or not
        self.headlined: set[str] = set()
        self._posts, self._post_shapes, self._wanted_kinds = set[str](), set[str](), set[str]()
        self._periods = set[str]()  # the days of the posts that have a page of their own
        # A link downwards is known by its words and the rest of its address.
        self._folders_with = defaultdict[tuple[str, str], set[str]](set)
        self._only_by: dict[str, tuple[str, str] | None] = {}  # None if different links lead to the address

    def note_link(self, address: str, page: str = "", text: str = "") -> None:
        """Say that a link on a `page` leads to `address`, or else that a list names it."""
        folder = page if address.startswith(f"{page}/") else page.rpartition("/")[0]
        # A template's relative link was written for the start page, so it works in that folder.
        may_stray = len(folder) > len(self.root) and address.startswith(f"{folder}/")
        link = (text, address.removeprefix(folder)) if may_stray else None
        if link:
            self._folders_with[link].add(folder)
        if self._only_by.setdefault(address, link) != link:
            self._only_by[address] = None

    def note_link_in_comments(self, address: str) -> None:
        if self._only_by.setdefault(address, _IN_COMMENTS) != _IN_COMMENTS:
            self._only_by[address] = None

    def is_stray(self, address: str) -> bool:
        link = self._only_by.get(address)
        return (
            link is not None
            and (link == _IN_COMMENTS or len(self._folders_with[link]) >= FEWEST_TO_COMPARE)
            and not LATER_PART.fullmatch(address)
        )

    def kind_of(self, address: str) -> str:
        """A sort of archive, or else the top folder and the depth."""
        if self.is_stray(address):
            return STRAYS
        if is_archive(address):
            if address in self.headlined:
                return HEADLINED
            if is_day(address) and period_of(address) not in self._periods:
                return UNEXPLAINED
            return DAYS if is_day(address) else MONTHS if is_period(address) else TOPICS
        if address.rpartition("/")[0] in self._posts:
            return PARTS
        path, _, query = shape(address).partition("?")
        _, *names = path.split("/")
        return f"{names[0] if names[1:] else ''} {len(names)} {query}"

    def is_wanted(self, address: str) -> bool:
        """Whether it is of a kind that is being read whole."""
        has_post_shape = shape(address) in self._post_shapes and not is_archive(address)
        return (kind := self.kind_of(address)) in self._wanted_kinds or (has_post_shape and kind != STRAYS)

    def next_batch(self, coverage: Coverage, all_unread: set[str]) -> list[str]:
        """The addresses to read next. They follow from the pages seen, so a later run asks for no more."""
        self._posts, self._post_shapes = coverage.posts, set(map(shape, coverage.posts))
        days = coverage.site.days
        self._periods = {days.get(post, "") for post in coverage.posts if not is_period(post)}
        kinds = defaultdict[str, list[str]](list)
        for address in in_random_order(self.urls):
            kinds[self.kind_of(address)].append(address)
        batch, last_resort = list[str](), list[str]()
        for kind, addresses in kinds.items():
            if not (unread := [address for address in addresses if address in all_unread]):
                continue
            read = set(addresses).difference(unread)
            is_counted_in = any(map(self.choices.said_of, addresses))
            if (
                is_counted_in
                or _is_needed_whole(kind, read, coverage)
                or _may_be_counted_in(kind, read, len(unread), coverage)
            ):
                self._wanted_kinds.add(kind)
            batch += [address for address in unread if self.is_wanted(address)]
            batch += unread[: max(0, SAMPLE - len(read))]
            if kind == TOPICS and not coverage.is_whole:
                last_resort = unread[: max(0, len(coverage.posts) // POSTS_FOR_A_TAG_PAGE - len(read))]
        return batch or last_resort


def _is_needed_whole(kind: str, read: set[str], coverage: Coverage) -> bool:
    if read & coverage.posts or (read and coverage.needs(read)):
        return True
    if kind == MONTHS:  # every post is on one of them
        return not coverage.index_or_sitemap_is_whole
    are_copies = len(read) >= SAMPLE and read <= find_post_pages(coverage.site).copies | coverage.absent
    return not (kind in _SELDOM_POSTS or are_copies or coverage.index_lists_nearly_all or not read)


def _may_be_counted_in(kind: str, read: set[str], unread: int, coverage: Coverage) -> bool:
    """Whether the sitemap lists them, most have prose and links, and the rest at most double the crawl."""
    site = coverage.site
    if kind in _SELDOM_POSTS or kind == MONTHS or unread > max(FEW_PAGES, len(coverage.posts)):
        return False
    writings = [
        address
        for address in (read & site.pages.keys() & site.mapped.keys()) - site.indexes
        if site.passages.count[address]
        and any(
            not link.to and link.url not in coverage.links_on_posts for link in site.pages[address].anchors
        )
    ]
    return len(writings) > MOST * len(read)


def in_random_order(addresses: Iterable[str]) -> list[str]:
    """The same on every run."""
    return sorted(addresses, key=lambda address: crc32(address.encode(errors="replace")))


class MissingPages:
    def __init__(self) -> None:
        self.in_a_row = Counter[str]()  # by kind
        self.paused: dict[str, dict[str, str]] = {}  # URLs, by kind and address

    def note_missing(self, kind: str) -> bool:
        """Says whether that pauses the kind."""
        self.in_a_row[kind] += 1
        if self.in_a_row[kind] == MOST_MISSING_IN_A_ROW:
            self.paused[kind] = {}
        return self.in_a_row[kind] == MOST_MISSING_IN_A_ROW

    def note_served(self, kind: str) -> list[str]:
        """Gives the URLs that no longer have to wait."""
        self.in_a_row[kind] = 0
        return list(self.paused.pop(kind, {}).values())

    def take_sample(self) -> list[str]:
        return [
            paused.pop(address)
            for kind, paused in self.paused.items()
            for address in in_random_order(paused)[: max(0, 2 * MOST_MISSING_IN_A_ROW - self.in_a_row[kind])]
        ]

    @property
    def warnings(self) -> list[str]:
        return [
            f"{self.in_a_row[kind]:,} linked pages in a row were not served, so later runs will ask for "
            f"{len(paused):,} more of their kind, such as {min(paused.values())}."
            for kind, paused in self.paused.items()
            if paused
        ]

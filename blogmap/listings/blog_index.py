"""The index of a blog that has no feed: which of its rows are posts, and each post as an entry."""

from dataclasses import replace

from blogmap.feeds.field_values import as_html
from blogmap.html.advertised import links_to_blog
from blogmap.items.listing_rows import Row
from blogmap.items.parsed_feeds import Entry
from blogmap.listings.listing_page import ListingPage
from blogmap.listings.main_text import MainText
from blogmap.listings.page_rows import Extractor
from blogmap.listings.paging.onward_links import OnwardLinks
from blogmap.listings.recipe import Recipe
from blogmap.listings.rows.row_dates import date_of, moment_of
from blogmap.posts.detect.paths import is_archive, is_index
from blogmap.posts.detect.shares import MOST
from blogmap.urls import address, host_of, is_under, without_fragment, without_tracking
from blogmap.urls.sites import site_of
from blogmap.urls.vocabulary import is_file

LEAST_OWN_SHARE = 0.25  # of the rows. With fewer, they are paragraphs that link to the site now and then


class BlogIndex:
    """Begins at one page. `turn_to` each older one."""

    def __init__(self, root: str, page: ListingPage) -> None:
        self._root, self._extractor, self._links = root, Extractor(Recipe(root)), OnwardLinks()
        self._read = {address(root)}
        self.turn_to(page)

    def turn_to(self, page: ListingPage) -> None:
        self.page, rows = page, self._extractor.rows(page)
        self._read.add(address(page.url))
        own = [row for row in rows if row["title"] and self._may_be_a_post(row.url)]
        own = own if len(own) >= LEAST_OWN_SHARE * len(rows) else []
        # Where several blogs share a host, the rows outside this one's folder are its neighbours'.
        own = [row for row in own if is_under(row.url, self._root)] or own
        by_address: dict[str, Row] = {}
        for row in own:  # a pinned post is listed twice
            by_address.setdefault(address(without_tracking(row.url)), row)
        self.posts = sorted(by_address.values(), key=date_of, reverse=True)
        self.last_post = own[-1] if own else None  # on the page, where a pinned one never is
        # Some blogs are one page, on which the posts stand in full.
        dated = [] if own else list(filter(date_of, rows))
        self.posts_in_full = dated if len(dated) > MOST * len(rows) else []

    def _may_be_a_post(self, url: str) -> bool:
        is_here = host_of(url) == host_of(self.page.url) and address(url) not in self._read
        return is_here and not (is_file(url) or is_index(address(url)))

    @property
    def has_posts(self) -> bool:
        return bool(self.posts or self.posts_in_full)

    @property
    def blog_link(self) -> str:
        """Where a home page says that its blog is. One that lists dated posts is the blog itself."""
        if self.posts_in_full or any(map(date_of, self.posts)):
            return ""
        links = links_to_blog(self.page.html, self.page.url)
        listed = {row.url for row in self.posts}
        own = (link for link in links if site_of(link) == site_of(self._root) and link not in listed)
        return next((link for link in own if not is_archive(address(link))), "")

    @property
    def older_link(self) -> str:
        return self._links.find(self.page.html, self.page.url, self._read)


def entry_of_post(row: Row, text: MainText | None, base: str = "") -> Entry:
    """Without the `text` of its own page, it has what the index says of it."""
    link, summary = without_tracking(without_fragment(row.url)), as_html(row["summary"])
    entry = Entry(link, link, title=row["title"], summary=summary, published=moment_of(date_of(row)))
    if not text:
        return entry
    is_cut = entry.title.endswith(("…", "...")) and text.title.startswith(entry.title.rstrip(".… "))
    return replace(
        entry,
        title=text.title if is_cut else entry.title,
        content=text.html,
        base=base,
        published=entry.published or moment_of(text.published),
    )


def entry_in_full(row: Row, index_url: str) -> Entry:
    return Entry(
        link=index_url, title=row["title"], content=row.html, published=moment_of(date_of(row)), base=row.base
    )

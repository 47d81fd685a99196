"""Where a blog's feed may be, the surest and cheapest lead first. A page is fetched only when needed."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from blogmap.blogs.feed_choice import is_of_a_tag
from blogmap.blogs.general import folders_with_a_name, is_sites_own_blog, named_folder_of
from blogmap.html.advertised import advertised_feeds, linked_feeds, links_to_blog, pages_of_feeds
from blogmap.html.markup import parse_html
from blogmap.items.posts import Root
from blogmap.kinds.from_site import marks_of
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle
from blogmap.stages.run import Run
from blogmap.text import one_line
from blogmap.urls import address_key, host_of, is_under, origin_of, prefixes, without_fragment, without_query
from blogmap.urls.sites import site_of

USUAL_NAMES = ("feed/", "index.xml", "feed.xml", "atom.xml", "rss.xml", "rss")
MOST_OF_A_KIND = 3  # leads from one page's link tags, and from its anchors; a sidebar may list hundreds
MOST_PAGES_OF_FEEDS = 2  # "RSS" and "Subscribe"
MOST_FOLDERS = 2  # between a post and its root, since each costs a request for every usual name
MOST_ADVERTISED = 20  # addresses kept from one page, which may have one for every tag
LONGEST_TITLE = 200  # characters
_VALUE_THAT_MAY_BE_A_KEY = re.compile(r"=([^&#]{4,})")


class Source(Enum):
    LINK_TAG = auto()  # or the Link header
    ANCHOR = auto()
    TABLE = auto()
    GUESS = auto()


class Lead(NamedTuple):
    url: str
    source: Source
    blog: str  # the address whose feed it is meant to be
    post: str = ""  # the post that named it, if one did


class Leads:
    def __init__(
        self, run: Run, root: Root, fetch: Callable[[str], Awaitable[Reply]], home: Reply | None
    ) -> None:
        """`fetch` stays within the blog. `home` is its front page, if that has been asked for."""
        self._run, self._root, self._fetch, self._home = run, root, fetch, home
        self._pages: dict[str, LexborHTMLParser] = {}  # by address
        self.title = ""
        self.marks: set[str] = set()
        self.advertised: list[str] = []
        self.keyed: set[str] = set()  # feeds that are named with the key by which their page was reached
        self.was_refused = False
        self.is_silenced = False  # the host has stopped answering, or wants a pause

    async def of_the_blog(self, post: Reply | None) -> AsyncIterator[Lead]:
        """What the blog's own pages name, then what the table says, then guesses."""
        root = self._root.url
        for lead in self.named_by(post, root):
            yield lead._replace(post=post.url) if post else lead
        for lead in self.named_by(home := await self.home(), root):
            yield lead
        for lead in self.by_the_table(root):
            yield lead
        listed = (url for page in (post, home) if page for url in pages_of_feeds(self._parse(page), page.url))
        for url in list(dict.fromkeys(listed))[:MOST_PAGES_OF_FEEDS]:
            for lead in self.named_by(await self._page(url), root):
                yield lead
        for lead in self.guesses(*self._folders_above(post.url if post else root)):
            yield lead

    async def of_its_linked_blog(self) -> AsyncIterator[Lead]:
        """A front page may be only a visiting card, with the blog in a folder or on another host."""
        home, table = await self.home(), self._run.workspace.table
        for url in links_to_blog(self._parse(home), home.url) if home else ():
            root = table.root(url := table.clean(url))
            is_a_neighbour = host_of(url) == host_of(self._root.url) and not is_under(url, self._root.url)
            if is_a_neighbour or not root or root.kind not in ("general", "platform"):
                continue
            page = await self._page(url, may_leave=True)
            blog = _folder_of_page(page.url if page else url)
            is_near = page and site_of(blog) == site_of(self._root.url)
            for lead in (
                *self.named_by(page, blog),
                *self.by_the_table(blog),
                *self.guesses(blog) * bool(is_near),
            ):
                yield lead
            return

    async def of_the_host(self, *names: str) -> AsyncIterator[Lead]:
        """For a folder that may be only a section of its host's blog."""
        origin = origin_of(self._root.url)
        is_fetched = address_key(origin) == address_key(self._root.url)
        front = await (self.home() if is_fetched else self._page(f"{origin}/"))
        for lead in self.named_by(front, origin):
            yield lead
        for name in names:
            yield Lead(f"{origin}/{name}", Source.GUESS, origin)

    def by_the_table(self, blog: str) -> list[Lead]:
        url = self._run.workspace.table.feed(blog)
        return [Lead(url, Source.TABLE, blog)] if url else []

    def guesses(self, *folders: str) -> list[Lead]:
        usable = (folder for folder in folders if "?" not in folder)
        return [Lead(f"{folder}/{name}", Source.GUESS, folder) for folder in usable for name in USUAL_NAMES]

    async def home(self) -> Reply | None:
        """The blog's front page, if it has one."""
        self._home = self._home or await self._ask(home_page(self._root))
        return self._home if self._home and self._home.answered and self._is_inside(self._home.url) else None

    def named_by(self, reply: Reply | None, blog: str) -> list[Lead]:
        if not (reply and reply.is_html):
            return []
        page = self._parse(reply)
        if is_under(blog, self._root.url):
            self.marks.update(marks_of(page, reply.url))
        if address_key(reply.url) == address_key(self._root.url) and (title := page.css_first("title")):
            self.title = one_line(title.text())[:LONGEST_TITLE]
        tagged = advertised_feeds(page, reply.url, reply.header("Link"))
        linked = sorted(linked_feeds(page, reply.url), key=lambda url: host_of(url) != host_of(reply.url))
        keys = _VALUE_THAT_MAY_BE_A_KEY.findall(reply.url)
        self.keyed |= {url for url in tagged + linked if any(key in url for key in keys)}
        if is_under(blog, self._root.url):
            for url in tagged[:MOST_ADVERTISED]:
                self.note_advertised(url)
        return [
            Lead(url, source, blog)
            for source, urls in ((Source.LINK_TAG, tagged), (Source.ANCHOR, linked))
            for url in _nearest_first(urls, reply.url, blog)[:MOST_OF_A_KIND]
        ]

    def note_advertised(self, url: str) -> None:
        if url not in self.advertised and url not in self.keyed:
            self.advertised.append(url)

    def _folders_above(self, post: str) -> Iterator[str]:
        """A named folder may be one of several people's, so it comes before the root. Others follow it."""
        root, depth = self._root.url, address_key(self._root.url).count("/")
        segments = without_fragment(without_query(post)).rstrip("/").split("/")
        above = ("/".join(segments[:end]) for end in range(4 + depth, len(segments)))
        names = set(folders_with_a_name(post))
        folders = [
            folder
            for folder in above
            if is_under(folder, root) and (address_key(folder) in names or is_sites_own_blog(folder))
        ][:MOST_FOLDERS]
        named = [folder for folder in folders if address_key(folder) == named_folder_of(post)]
        yield from dict.fromkeys([*named, root, *folders])

    def _is_inside(self, url: str) -> bool:
        """A platform may show a blog at a second address."""
        root = self._run.workspace.table.root(url)
        return is_under(url, self._root.url) or bool(
            root and address_key(root.url) == address_key(self._root.url)
        )

    async def _page(self, url: str, *, may_leave: bool = False) -> Reply | None:
        reply = await self._ask(url, may_leave=may_leave)
        return reply if reply and reply.answered else None

    async def _ask(self, url: str, *, may_leave: bool = False) -> Reply | None:
        if self.is_silenced:
            return None
        reply = await (self._run.fetch(url) if may_leave else self._fetch(url))
        self.was_refused |= is_refusal(reply)
        self.is_silenced = ends_the_visit(reply) and host_of(url) == host_of(self._root.url)
        return reply

    def _parse(self, reply: Reply) -> LexborHTMLParser:
        if reply.url not in self._pages:
            self._pages[reply.url] = parse_html(reply.text if reply.is_html else "")
        return self._pages[reply.url]


def home_page(root: Root) -> str:
    is_a_file = "." in root.url.split("/", 2)[2].partition("/")[2]
    return root.url if "?" in root.url or is_a_file else f"{root.url}/"


def is_refusal(reply: Reply) -> bool:
    """Whether asking again may give more. What blogmap itself will not ask for is no refusal."""
    return not (reply.answered or reply.absent or reply.obstacle == Obstacle.FORBIDDEN)


def ends_the_visit(reply: Reply) -> bool:
    """Whether the reply speaks for the whole host, so that more requests would only cost time or manners."""
    return reply.obstacle in (Obstacle.DOWN, Obstacle.PARKED) or reply.status == 429


def _folder_of_page(url: str) -> str:
    return re.sub(r"(?<!/)/(?:[^/]*\.html?)?$", "", re.split("[?#]", url)[0])


def _nearest_first(feeds: list[str], page: str, blog: str) -> list[str]:
    """On a shared host, the author's own feed is the one that shares most of the page's path."""
    above = set(prefixes(address_key(page)))
    of_the_blog = (url for url in feeds if not is_of_a_tag(url, blog))
    return sorted(of_the_blog, key=lambda url: -max(1, len(above.intersection(prefixes(address_key(url))))))

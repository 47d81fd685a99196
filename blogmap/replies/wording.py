"""What a page says apart from its template, and the signs that it is a notice, a gate or an app's shell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from math import ceil
from sys import intern
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.html.furniture import LAYOUT, UNSEEN_TAGS
from blogmap.html.markup import parse_html
from blogmap.items.crawled_pages import Page
from blogmap.text import UNSPACED_SCRIPTS, UNSPACED_WORD_LENGTH, one_line
from blogmap.urls import absolute, address, host_of, split, without_fragment, without_query
from blogmap.urls.sites import site_of

MOST_TERMS = 2000  # read of one page; two pages that agree so far are the same
MOST_LINKS = 100  # read of one page, which is enough to find its menu
MOST_LINKS_KEPT = 5000  # of one page: more than a front page with a whole archive in its sidebar has
MOST_HEADINGS = 20  # read of one page; its own come first
OWN_LINKS_OF_A_SITE = 3  # a notice has fewer links to other pages of its host
MOST_PATHS = 5  # counted, which is enough to show one
SHELL_WORDS = 12  # "Loading" or "Please enable JavaScript", and no more
NOTICE_WORDS = 70  # an error, a challenge or a maintenance page says less
ARTICLE_WORDS = 150  # and still less than this with a sidebar that nothing marks as one

_WORD = re.compile(r"\w+")
_TERM = re.compile(rf"([{UNSPACED_SCRIPTS}]{{1,200}})|[^\W_{UNSPACED_SCRIPTS}]{{1,200}}")
_UNSPACED_TERM = re.compile(f"[{UNSPACED_SCRIPTS}]")
_LAYOUT_NAME = re.compile(LAYOUT, re.IGNORECASE)
# An error page's search box is none of these.
_ASKS_SOMETHING = (
    'form[method="post" i], input[type="email" i], input[name*="mail" i], input[type="checkbox" i]'
)
_SCRIPT_REDIRECT = re.compile(
    r"""\blocation(?:(?:\.href)?\s*+=|\.(?:replace|assign)\()\s*+["']([^"'\s]{1,2000})["']\s*+(?!\+)"""
)


@dataclass(frozen=True, slots=True)
class Wording:
    prose: tuple[str, ...]  # the terms of its content outside links, in order
    length: int  # of that, in words
    headline: str = ""  # the first <h1> of its content, or else its title
    heading_terms: frozenset[str] = frozenset()  # of its title, its first <h1> and its first <h2>
    link_terms: frozenset[str] = frozenset()
    media: frozenset[str] = frozenset()  # the addresses of its pictures and frames
    own_paths: int = 0  # other pages of its host that it links to
    own_queries: int = 0  # links to its host with a query, as a parked domain's adverts are
    has_own_script: bool = False
    is_gate: bool = False  # it asks for a login, a consent or a proof of being human
    is_shell: bool = False  # a script may yet draw the page, so its text shows nothing
    script_redirect: str = ""  # where a page with nothing to say sends a browser
    # The rest is of the whole page, template and all.
    headings: str = field(default="", compare=False)  # its title and headings, as words in lower case
    url: str = field(default="", compare=False)
    hrefs: tuple[str, ...] = field(default=(), compare=False)

    @property
    def links(self) -> frozenset[str]:
        """The addresses of the other pages that it links to."""
        urls = filter(None, (absolute(self.url, href) for href in self.hrefs))
        return frozenset(_without_request_id(address(url)) for url in urls) - {address(self.url)}

    @property
    def inward_links(self) -> frozenset[str]:
        """Those of its links that stay on its host."""
        host = _host_in(address(self.url))
        return frozenset(link for link in self.links if _host_in(link) == host)

    @property
    def leads_nowhere(self) -> bool:
        """Whether it lacks the links within its site that any template has. A notice may link home."""
        here = without_query(address(self.url))
        return len(set(map(without_query, self.inward_links)) - {here, _host_in(here)}) < OWN_LINKS_OF_A_SITE

    def bears_title(self, title: str) -> bool:
        return bears_title(self.headings, title)

    @property
    def terms(self) -> frozenset[str]:
        return self.heading_terms | _without_numbers(self.prose) | self.media

    @property
    def is_short(self) -> bool:
        return self.length <= NOTICE_WORDS

    @property
    def is_long(self) -> bool:
        return self.length >= ARTICLE_WORDS


def terms_in(text: str) -> Iterator[str]:
    """Its words and numbers. In a script without spaces, each pair of characters is a term."""
    for term in _TERM.finditer(text.casefold()):
        yield from map("".join, pairwise(term[1])) if term[1] else [term[0]]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def bears_title(text: str, title: str) -> bool:
    """Whether `text` has most of the words of `title`. Lists shorten titles, and themes add to them."""
    words, text = words_in(title), text.casefold()
    return 2 * sum(word in text for word in words) > len(words)


def terms_of_url(url: str) -> set[str]:
    return set(terms_in(unquote(url)))


def wording_of_text(text: str) -> Wording:
    prose = _first_terms(text)
    return Wording(prose, _length(prose))


def wording_of_outline(page: Page) -> Wording:
    """Of a crawled page, as far as the store has it: the opening of each text, and no pictures or scripts."""
    prose = _first_terms(" ".join(box.opening for box in page.boxes))
    return Wording(
        prose,
        _length(prose),
        heading_terms=_without_numbers(_first_terms(headings := headings_of_outline(page))),
        headings=headings,
        url=page.url,
        hrefs=tuple(anchor.url for anchor in page.anchors),
    )


def headings_of_outline(page: Page) -> str:
    return _headings([*page.titles, *(heading.text for heading in page.headings[:MOST_HEADINGS])], page.url)


def wording_of(html: str, url: str) -> Wording:
    page = parse_html(html)
    title = _text_of(page.css_first("title"))
    headings = _headings([node.text() for node in page.css("title, h1, h2")[:MOST_HEADINGS]], url)
    hrefs = tuple(anchor.attrs.sget("href") for anchor in page.css("a[href]")[:MOST_LINKS_KEPT])
    own_paths, own_queries = _count_own_links(hrefs, url)
    scripts = page.css('script:not([type*="json"])')
    has_own_script = any(_is_own(script, url) for script in scripts)
    redirects = (_SCRIPT_REDIRECT.search(script.text()) for script in scripts)
    redirect = next((absolute(url, found[1]) or "" for found in redirects if found), "")

    content = _content(page)
    media = frozenset(node.attrs.sget("src")[:200] for node in content.css("[src]:not(script)")[:MOST_LINKS])
    has_mount_point = _has(content, "div[id]:empty")
    content.strip_tags([*UNSEEN_TAGS, "noscript", "title"])
    heading, is_headed = _text_of(content.css_first("h1")), _has(content, "h1, h2")
    link_terms = _first_terms(" ".join(anchor.text() for anchor in content.css("a")[:MOST_TERMS]))
    content.strip_tags(["a"])
    subheading, prose = _text_of(content.css_first("h2")), _first_terms(content.text(separator=" "))

    length = _length(prose)
    says_nothing = length <= SHELL_WORDS and not is_headed
    awaits_script = has_mount_point and has_own_script and length < ARTICLE_WORDS
    asks_something = _has(content, _ASKS_SOMETHING) and (length <= NOTICE_WORDS or not own_paths)
    return Wording(
        prose,
        length,
        headline=heading or title,
        heading_terms=_without_numbers(_first_terms(f"{title} {heading} {subheading}")),
        link_terms=_without_numbers(link_terms),
        media=media,
        own_paths=own_paths,
        own_queries=own_queries,
        has_own_script=has_own_script,
        is_gate=asks_something or (_has(content, 'input[type="password" i]') and length < ARTICLE_WORDS),
        is_shell=bool(scripts) and (says_nothing or awaits_script),
        script_redirect=redirect
        if length <= 2 * SHELL_WORDS and not (has_mount_point or own_paths > 1)
        else "",
        headings=headings,
        url=url,
        hrefs=hrefs,
    )


def _content(page: LexborHTMLParser) -> LexborNode:
    """Takes the furniture out of `page`. A header within an article holds the article's own heading."""
    page.strip_tags(["nav", "aside", "footer"])
    if main := page.css_first("main, [role=main]"):
        return main
    if not page.css_first("article header"):
        page.strip_tags(["header"])
    for box in reversed(page.css("div:is([id], [class])")):  # inner ones first
        if any(_LAYOUT_NAME.fullmatch(box.attrs.sget(name)) for name in ("id", "class")):
            box.decompose()
    assert page.root
    return page.body or page.root


def _count_own_links(hrefs: tuple[str, ...], url: str) -> tuple[int, int]:
    """Its links within its host: the other paths among them, and those with a query."""
    paths, with_query = set[str](), set[str]()
    for href in hrefs[:MOST_LINKS]:
        link = without_fragment(absolute(url, href) or "")
        if host_of(link) == host_of(url):
            path, _, query = link.partition("?")
            paths |= {path} - {without_query(url)}
            with_query |= {link} if query else set()
        if len(paths) == MOST_PATHS:
            break
    return len(paths), len(with_query)


def _headings(texts: list[str], url: str) -> str:
    """An error page may repeat the path that was asked for, which would pass for the title."""
    text, parts = " ".join(texts).casefold(), split(url)
    path = unquote(parts.rest).strip("/").casefold() if parts else ""
    return " ".join(words_in(text.replace(f"/{path}", "") if path else text))


def _host_in(link: str) -> str:
    """Of an `address`, with its port."""
    return without_query(link).partition("/")[0]


def _without_request_id(link: str) -> str:
    """A short query names a page, as ?p=5 does. A long one carries a request id or the address asked for."""
    page, _, query = link.partition("?")
    return link if re.fullmatch(r"\w{1,10}=\d{1,8}", query) else page


def _is_own(script: LexborNode, url: str) -> bool:
    return site_of(absolute(url, script.attrs.sget("src")) or url) == site_of(url)


def _has(node: LexborNode, selector: str) -> bool:
    return node.css_first(selector) is not None


def _text_of(node: LexborNode | None) -> str:
    return one_line(node.text()[:500]) if node else ""


def _first_terms(text: str) -> tuple[str, ...]:
    return tuple(map(intern, islice(terms_in(text), MOST_TERMS)))


def _length(terms: tuple[str, ...]) -> int:
    """In words."""
    unspaced = sum(bool(_UNSPACED_TERM.match(term)) for term in terms if not term.isascii())
    return len(terms) - unspaced + ceil(unspaced / UNSPACED_WORD_LENGTH)


def _without_numbers(terms: tuple[str, ...]) -> frozenset[str]:
    """Times and request ids change from one request to the next."""
    return frozenset(filter(str.isalpha, terms))

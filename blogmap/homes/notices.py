"""Finding, in a post or on a front page, the addresses at which its writer may say that they write now.

Words alone cannot tell a move from a new engine, a new house or a friend's new blog. So a notice only
nominates a place, and says whether the words would do if the place names no author.
"""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from html import escape
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from blogmap.blogs.general import looks_like_a_post
from blogmap.dates import DAY
from blogmap.files import shipped
from blogmap.homes.sentences import GAP, NamedAddress, Sentence, sentences_of
from blogmap.html.hyperlinks import base_of, plain_text
from blogmap.html.markup import parse_html
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.text import JOINED_SCRIPT, shortened
from blogmap.urls import address_key, host_of, is_under, path_segments

LONGEST_HTML = 1_000_000  # characters that are read of a post or a page
POSTSCRIPT_WITHIN = 14 * DAY
LONGEST_QUOTE = 300  # characters
FRAGMENT = 25  # characters of prose; so few, as in "It is now here", only end the sentence before
LONG_SENTENCE = 160  # characters; it says several things, and its link may belong to any of them
BANNER = 6  # sentences before an address that may speak of it, on a page that is about much else

# What is said of an address adds up, and is plain at PLAIN.
HINT = 1  # a word for moving or parting; or the address is spelt out, to be remembered
POINTS_ON = 2  # it says where to look from now on, and not for what
SAID_NEARBY = 2  # another sentence says that the blog moves
SAID_IN_TITLE = 3
PLAIN = 4  # its own sentence says so

PhraseList = Literal["moving", "blog", "new_place", "onward", "parting", "former", "others", "tools"]

_POSTS = "article, .hentry, .h-entry, .post"
_NOT_A_WORD = re.compile(r"[\W_]+")


class Notice(NamedTuple):
    url: str  # of the place
    quote: str
    source: str  # the page on which it stands
    weight: int

    @property
    def is_a_redirect(self) -> bool:
        """The front page says nothing, and only leads there."""
        return not self.quote

    @property
    def is_plain(self) -> bool:
        return self.weight >= PLAIN


def notices_in_last_posts(feed: Feed) -> list[Notice]:
    """The likeliest first. The feed's entries are newest first, and its site is its blog's root.

    A blog that went on after a notice did not leave. One more post, soon after, is a postscript.
    """
    last, dates = feed.entries[:2], [entry.published or entry.updated or 0 for entry in feed.entries[:2]]
    posts = last if dates and dates[0] - dates[-1] <= POSTSCRIPT_WITHIN else last[:1]
    return _best_first(notice for post in posts for notice in notices_in_post(post, feed.site))


def notices_in_post(entry: Entry, root: str) -> list[Notice]:
    """The likeliest first. `root` is that of the post's blog."""
    html, base = (entry.content or entry.summary)[:LONGEST_HTML], entry.base or entry.link or root
    source = entry.link or root

    def notices_in(page: LexborHTMLParser) -> Iterator[Notice]:
        return _notices(sentences_of(page, base), root, source, entry.title)

    found = list(_notices(sentences_of(parse_html(escape(entry.title)), base), root, source, None))
    page = parse_html(html)
    if quotations := page.css("* + blockquote"):  # one at the very top is a note of the writer's own
        found += [each._replace(weight=min(each.weight, PLAIN - 1)) for each in notices_in(parse_html(html))]
        for quoted in reversed(quotations):
            quoted.decompose()
    return _best_first([*found, *notices_in(page)])


def notices_on_page(html: str, url: str, root: str, older_posts: Collection[Entry] = ()) -> list[Notice]:
    """The likeliest first. A front page also shows older posts, and the blog went on after those."""
    page = parse_html(html[:LONGEST_HTML])
    base, posts = base_of(page, url), page.css(_POSTS)
    inside_newest = {node.mem_id for node in posts[0].css(_POSTS)} if posts else set()
    for post in reversed(posts[1:]):
        if post.mem_id not in inside_newest:
            post.decompose()
    sentences = [GAP if _only_leads_within(each, root) else each for each in sentences_of(page, base)]
    if not (found := _best_first(_notices(sentences, root, url, title=None))):
        return []
    older = _letters(
        " ".join(plain_text((post.content or post.summary)[:LONGEST_HTML]) for post in older_posts)
    )
    return [notice for notice in found if _letters(notice.quote)[-FRAGMENT:] not in older]


def speaks_of_moving(text: str) -> bool:
    return _weight_of(text) == PLAIN


def _notices(sentences: list[Sentence], root: str, source: str, title: str | None) -> Iterator[Notice]:
    """All of a post is about one thing. A front page, which has no `title`, is not."""
    weight_at = cache(lambda index: _as_context(sentences[index].text, SAID_NEARBY))
    for index, sentence in enumerate(sentences):
        if not (places := [named for named in sentence.addresses if _may_be_a_new_home(named, root)]):
            continue
        said, lead_in = sentence.text, sentences[index - 1] if index else Sentence(title or "", "", [])
        is_a_fragment = len(sentence.prose.strip()) <= FRAGMENT and not speaks_of_moving(said)
        if is_a_fragment and all(is_under(named.url, root) for named in lead_in.addresses):
            said = f"{lead_in.text} {said}".removeprefix(GAP.text).strip()
        around = range(max(0, index - BANNER), index) if title is None else range(len(sentences))
        nearby = max((weight_at(other) for other in around if other != index), default=0)
        if not (weight := _weight_of(said) + max(nearby, _as_context(title or "", SAID_IN_TITLE))):
            continue
        is_of_another = _holds("others", _words(said))
        for named in places:
            is_pointed_at = named.is_spelt_out or _is_pointed_at(named, said)
            total = weight + HINT * named.is_spelt_out
            quote = shortened(said, LONGEST_QUOTE)
            yield Notice(
                named.url,
                quote,
                source,
                total if is_pointed_at and not is_of_another else min(total, PLAIN - 1),
            )


def _weight_of(text: str) -> int:
    """A few words that say only "moved" leave nothing but the blog to have done so."""
    words = _words(text).replace(" blog post", " post")
    moves, goes_on = _holds("moving", words), _holds("onward", words)
    is_terse = len(re.sub(r"\S+\.\S+", "", text).strip()) <= FRAGMENT
    if _holds("new_place", words) or ((moves or goes_on) and _holds("blog", words)) or (moves and is_terse):
        return PLAIN
    return POINTS_ON if goes_on else HINT * (moves or _holds("parting", words))


def _as_context(text: str, if_plain: int) -> int:
    weight = _weight_of(text)
    return if_plain if weight == PLAIN else min(weight, HINT)


def _may_be_a_new_home(named: NamedAddress, root: str) -> bool:
    if is_under(named.url, root):
        return False
    lead_in = " ".join(named.before.split()[-1:])[-FRAGMENT:]
    is_former = _holds("former", _words(lead_in)) or (
        not named.is_spelt_out and _holds("former", _words(named.label))
    )
    return not (is_former or _holds("tools", _words(host_of(named.url).partition(".")[0])))


def _is_pointed_at(named: NamedAddress, said: str) -> bool:
    """It is a front page or a folder, such as /blog or /@kit, and no later clause has the telling words."""
    is_a_front_page = len(path_segments(address_key(named.url))) <= 1 and not looks_like_a_post(named.url)
    later = said.rpartition(named.label or said)[2].partition(",")[2]
    is_in_its_clause = _weight_of(said.removesuffix(later)) == _weight_of(said)
    return is_a_front_page and len(said) <= LONG_SENTENCE and is_in_its_clause


def _only_leads_within(sentence: Sentence, root: str) -> bool:
    """As a menu does, or the title of a post in a list."""
    is_all_links = bool(sentence.addresses) and not sentence.prose.strip()
    return is_all_links and all(is_under(named.url, root) for named in sentence.addresses)


def _best_first(notices: Iterable[Notice]) -> list[Notice]:
    by_place: dict[str, Notice] = {}
    for notice in sorted(notices, key=lambda notice: -notice.weight):
        by_place.setdefault(address_key(notice.url), notice)
    return list(by_place.values())


def _words(text: str) -> str:
    return f" {_NOT_A_WORD.sub(' ', text.lower())} "


def _letters(text: str) -> str:
    return _NOT_A_WORD.sub("", text.lower())


def _holds(name: PhraseList, words: str) -> bool:
    return any(phrase in words for phrase in _phrases()[name])


@cache
def _phrases() -> dict[str, list[str]]:
    """Each with the spaces that make it whole words."""

    def padded(phrase: str) -> str:
        return phrase if re.search(JOINED_SCRIPT, phrase) else f" {phrase} ".removesuffix("* ")

    lists = tomllib.loads((shipped("homes") / "phrases.toml").read_text(encoding="utf-8"))
    return {name: [padded(phrase.strip()) for phrase in text.split(",")] for name, text in lists.items()}

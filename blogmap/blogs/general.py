"""The rule for hosts that the table does not name: where a blog ends and its post begins, by the path alone.

Its words are those that software puts in addresses. What one writer calls a section, such as /recipes, cannot
be listed: the other links to the host and a visit settle that.
"""

import re
from collections.abc import Iterator
from functools import cache

from blogmap.items.posts import Root
from blogmap.urls import address_key, without_query

DEEPEST_BLOG = 3  # folders, as in /department/staff/name

_END = r"(?![^/?&])"
_YEAR = r"(?:19|20)\d\d"
_FILE = r"[^/?]*\.(?:[psx]?html?|php\d?|as[hp]x?|jsp|cfm|cgi|xml|rss|rdf|atom|json|txt|md|pdf|jpe?g|png|gif)"
_SITE_WORDS = (
    "about|account|admin|api|archives?|assets|atom|authors?|categor(?:y|ies)|comments?|contact|explore|faq"
    "|feeds?|files|help|images?|img|index|legal|log-?in|media|pages?|popular|pricing|privacy|register|rss2?"
    "|search|settings|sign-?(?:in|up)|static|tagged|tags?|terms|topics?|trending|uploads|wp-[a-z]+"
)
# One path segment that could be somebody's name on a shared host.
NAME = rf"(?!(?:{_SITE_WORDS}|{_YEAR}|{_FILE}){_END})[^/?&\s.][^/?&\s]*+{_END}"

_POSTS = "posts?|articles?|entry|entries|items?|story|stories|notes?|essays?|writings?|news|log|p"
_SECTIONS = (
    f"{_POSTS}|node|permalink|view|content|docs?|wiki|projects?|products?|downloads?|events?"
    "|blogs|weblogs|people|users?|members?"
)
# A name that is not one of the sections that any single site has.
FOLDER = rf"(?!(?:{_SECTIONS}|[\d_-]++){_END}|{_YEAR}){NAME}"
_WORD = rf"(?=[a-z][a-z\d]++(?:[._][a-z]++)?{_END}){FOLDER}"
_TWO_WORDS = rf"(?=[^/?_-]++(?:[_-][^/?_-]++)?{_END})"
_BLOG = (
    r"(?!live-?blog)(?:[a-z\d]+[_-]?)?(?:we)?blog(?:[_-]?\d)?|(?:change|dev|link|photo)log"
    "|journal|diary|blogue|carnet|diario|tagebuch"
    # The folders that blog engines are unpacked into.
    "|wordpress|wp|serendipity|s9y|dotclear|nucleus|textpattern|b2evolution|dasblog|tdiary|roller"
)
_LANGUAGE = (
    "(?:ar|bg|ca|cn|cs|da|de|el|en|es|fa|fi|fr|he|hu|it|ja|jp|ko|nl|pl|pt|ro|ru|sv|tr|tw|uk|vi|zh)"
    "(?:[-_](?:[a-z]{2}|han[st]))?"
)
# What follows a blog's own folder. Jekyll's /category/2020/01/31/post.html is no such thing.
_INSIDE_A_BLOG = rf"""
    /{_YEAR}/\d\d?(?:/(?!\d\d/[^/?]+\.html)|$) | /{_YEAR}-\d\d-\d\d[^/?]*\.html
    | /(?:archives?|posts?|entry|entries|articles?)/[^?]
    | /index\.(?:php|cgi)[/?] | /?\?(?:p|page_id|feed)= | /(?:feed|rss|atom)(?:\.\w+|/)?$
"""
_THEIR_BLOG = rf"(?:/(?:{_BLOG}){_END})?"
_SHAPES = {
    "a user's folder": rf"(?:/{_WORD})?/(?:~|%7e|@|%40)[^/?&\s]++{_END}{_THEIR_BLOG}",
    "a person's folder": rf"""(?:/(?!blog/){_WORD})?/(?:people|users?|u|members?|staff|homes|personal)
        /(?!{_YEAR}){NAME}{_THEIR_BLOG}""",
    "one of a site's blogs": rf"""(?:/{_WORD})?/(?:blogs|weblogs|journals|bloggers)
        /(?:{_WORD}|{_TWO_WORDS}{FOLDER}(?=/[^?]|$))""",
    "a folder named as a blog": rf"(?:/index\.php|(?:/{_TWO_WORDS}{FOLDER}){{0,2}}?)/(?:{_BLOG}){_END}",
    "a person's writing": rf"/{_WORD}/(?:log|writings?|notes|essays)(?={_INSIDE_A_BLOG}|$)",
    "a language's edition": rf"/{_LANGUAGE}{_END}",
}
_SHAPE_NAMES = [*_SHAPES, "the folder that holds the posts"]


@cache  # it is slow to compile
def _any_shape(*, stable: bool) -> re.Pattern[str]:
    # To be its own root, a bare /name must count as a blog. So it has to be one word: /two-words is a post.
    folder_of_posts = rf"/{_WORD}(?={_INSIDE_A_BLOG}|$)" if stable else rf"/{FOLDER}(?={_INSIDE_A_BLOG})"
    shapes = (*_SHAPES.values(), folder_of_posts)
    return re.compile("|".join(f"({shape})" for shape in shapes), re.VERBOSE)


_PERSONAL = re.compile(
    r"/(?:[~@]|(?:people|users?|members?|staff|blogs|weblogs|authors?|u)/)[^/]", re.IGNORECASE
)
_SITES_OWN_BLOG = re.compile(rf"[^/]+(?:/{_LANGUAGE})?/(?:(?:we)?blog|journal|{_POSTS})(?:\.\w+)?")
_NAMED_FOLDER = re.compile(rf"[^/]+/(?!(?:(?:we)?blog|journal|{_LANGUAGE})/){FOLDER}(?=/[^?])")
_HOSTS_POST = re.compile(rf"[^/?]+(?:/{_YEAR}[/-].|/(?:archives?|{_POSTS})/.|/[^/?-]+-[^/?]+$|\?p=)")
_ANY_NAME, _ONE_WORD = re.compile(FOLDER), re.compile(_WORD)


def general_root(path: str, *, stable: bool) -> tuple[str, str]:
    """The blog's part of a path and query, and the name of the shape that says so."""
    lowered = path.replace("İ", "i").lower()  # as long as `path`, and far faster than re.IGNORECASE
    if (match := _any_shape(stable=stable).match(lowered)) and match.lastindex:
        return path[: match.end()], _SHAPE_NAMES[match.lastindex - 1]
    return "", "the host"


def is_personal(root: Root) -> bool:
    """Whether this is surely one person's corner of a host, and not a section of one site."""
    return root.kind == "platform" or is_personal_folder(root.url)


def is_personal_folder(url: str) -> bool:
    return bool(_PERSONAL.search(address_key(url)))


def is_sites_own_blog(url: str) -> bool:
    """Whether this is a folder such as /blog or /posts, which belongs to whoever has the host."""
    return bool(_SITES_OWN_BLOG.fullmatch(address_key(url)))


def named_folder_of(url: str) -> str:
    """The key of the first folder above a page, if that may as well be a person's name as a section's."""
    return match[0] if (match := _NAMED_FOLDER.match(address_key(url))) else ""


def looks_like_a_post(url: str) -> bool:
    """Whether this is a post that lies in no folder but its host's own: under a date, /posts or its title."""
    return bool(_HOSTS_POST.match(address_key(url)))


def folders_with_a_name(url: str) -> Iterator[str]:
    """The keys of the folders above a page, and of the page, that could be a blog's. The widest is first."""
    host, *segments = without_query(address_key(url)).split("/")
    for depth, segment in enumerate(segments[:DEEPEST_BLOG], 1):
        if (_ONE_WORD if depth == len(segments) else _ANY_NAME).fullmatch(segment):
            yield "/".join([host, *segments[:depth]])

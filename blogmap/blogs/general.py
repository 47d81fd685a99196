"""The rule for hosts that have no row: where a blog ends and its post begins, by the path's shape alone.

A root's root is itself, so each shape also accepts its own result: a bare /name counts as a blog. That is
why a name that only a date vouches for must be one word: /two-words is far more often a post.
"""

import re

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

_SECTIONS = (
    "posts?|articles?|entry|entries|items?|story|stories|notes?|essays?|writings?|news|log|node|permalink"
    "|view|links?|content|docs?|wiki|projects?|products?|downloads?|talks?|events?|issues?|reviews?|photos?"
    "|videos?|books?|til|now|uses|tech|work|code|drafts?|reading|p|blogs|weblogs|people|users?|members?"
    "|past|updates?|research|resources?|comics?|podcasts?|recently|v\\d"
)
# A name that is not one of the sections that any single site has.
FOLDER = rf"(?!(?:{_SECTIONS}|[\d_-]++){_END}|{_YEAR}){NAME}"
_WORD = rf"(?=[a-z][a-z\d]++(?:[._][a-z]++)?{_END}){FOLDER}"
_TWO_WORDS = rf"(?=[^/?_-]++(?:[_-][^/?_-]++)?{_END})"
_BLOG = (
    r"(?!live-?blog)(?:[a-z\d]+[_-]?)?(?:we)?blog(?:[_-]?\d)?|(?:change|code|dev|link|photo|work)log|blogue|blag|bliki"
    "|journal|diary|diario|tagebuch|carnet|wordpress|wp|serendipity|s9y|dotclear|nucleus|textpattern"
    "|b2evolution|dasblog|tdiary|roller|pelican|ikiwiki|hugo|octopress|newsletter|thoughts|musings"
)
_LANGUAGE = "ar|bg|ca|cn|cs|da|de|el|en|es|fa|fi|fr|he|hu|it|ja|jp|ko|nl|pl|pt|ro|ru|sv|tr|tw|uk|vi|zh"
# What follows a blog's own folder. Jekyll's /category/2020/01/31/post.html is no such thing.
_INSIDE_A_BLOG = rf"""
    /{_YEAR}/\d\d?(?:/(?!\d\d/[^/?]+\.html)|$) | /{_YEAR}-\d\d-\d\d[^/?]*\.html
    | /(?:archives?|posts?|entry|entries|articles?)/[^?]
    | /index\.(?:php|cgi)[/?] | /?\?(?:p|page_id|feed)= | /(?:feed|rss|atom)(?:\.\w+|/)?$
"""
_THEIR_BLOG = rf"(?:/(?:{_BLOG}){_END})?"
POSTS_FOLDER = "the folder that holds the posts"
_SHAPES = {
    "a user's folder": rf"(?:/{_WORD})?/(?:~|%7e|@|%40)[^/?&\s]++{_END}{_THEIR_BLOG}",
    "a person's folder": rf"""(?:/(?!blog/){_WORD})?/(?:people|users?|u|members?|staff|homes|personal)
        /(?!{_YEAR}){NAME}{_THEIR_BLOG}""",
    "one of a site's blogs": rf"""(?:/{_WORD})?/(?:blogs|weblogs|journals|bloggers)
        /(?:{_WORD}|(?:news|media|tech|{_TWO_WORDS}{FOLDER})(?=/[^?]|$))""",
    "a folder named as a blog": rf"(?:/index\.php|(?:/{_TWO_WORDS}{FOLDER}){{0,2}}?)/(?:{_BLOG}){_END}",
    "a person's writing": rf"/{_WORD}/(?:log|writings?|notes|essays)(?={_INSIDE_A_BLOG}|$)",
    "a language's edition": rf"/(?:{_LANGUAGE})(?:[-_](?:[a-z]{{2}}|han[st]))?{_END}",
    POSTS_FOLDER: rf"/{_WORD}(?={_INSIDE_A_BLOG}|$)",
}
_ANY_FOLDER = re.compile(rf"/{FOLDER}(?={_INSIDE_A_BLOG})", re.VERBOSE | re.IGNORECASE)
_NAMES = list(_SHAPES)
_ROOT = re.compile("|".join(f"({shape})" for shape in _SHAPES.values()), re.VERBOSE | re.IGNORECASE)


def general_root(path: str) -> tuple[str, str]:
    """The blog's part of a path and query, and the name of the shape that says so."""
    if (match := _ROOT.match(path)) and match.lastindex:
        return match[0], _NAMES[match.lastindex - 1]
    return "", "the host"


def likely_folder(path: str) -> str:
    """The folder that holds the posts, for a caller that does not need a root's root to be itself."""
    return match[0] if (match := _ANY_FOLDER.match(path)) else ""

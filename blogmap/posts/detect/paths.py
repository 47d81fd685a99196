"""What an address alone tells of a blog's page. Addresses are spelt as by `urls.address`."""

import re
from functools import lru_cache

from blogmap.html.pagers.page_numbers import is_paged, without_paging
from blogmap.urls import without_query
from blogmap.urls.vocabulary import TOPIC_FOLDER, TOPIC_PARAMETER

EARLIEST = "1980"  # before it lie only the dates that engines print for a page without one

_YEAR, _MONTH, _DAY = r"(?:19[89]|20\d)\d", r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH_NAME = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
EXTENSION = r"(?:\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi))"
_END = rf"{EXTENSION}?(?:\?|$)"

_BY_DATE = re.compile(
    rf"(?<!/\d\d)/(?:week_)?(?P<year>{_YEAR})"
    rf"(?:[/_-](?P<month>{_MONTH}|{_MONTH_NAME})(?:[/_-](?P<day>{_DAY}))?|(?P<joined>\d\d))?"
    rf"(?P<named>_archive)?{_END}|[?&](?:m|year|month|date|archive)=|/blog-date-\d+",
    re.I,
)
_BY_TOPIC = re.compile(
    rf"/{TOPIC_FOLDER}(?:/|{_END})|/(?:cat_|blog-category-)[^/]+$|[?&]{TOPIC_PARAMETER}=", re.I
)
_FRONT = re.compile(
    r"/(?:(?:web)?blog|posts?|archives?|all|all-posts|articles|writings?|essays|notes|journal|diary|news)"
    rf"{EXTENSION}?$",
    re.I,
)
_DATED = re.compile(
    rf"/({_YEAR})[/-]({_MONTH}|{_MONTH_NAME})(?:[/-]({_DAY}))?[/_-]+[^/?]|/({_YEAR})(0\d|1[012])([0-3]\d)[/_-]",
    re.I,
)
# The ISO 639-1 codes of the languages that are most used on the web, with any region or script.
_LANGUAGE = (
    r"(?:ar|bg|bn|ca|cs|da|de|el|en|eo|es|et|eu|fa|fi|fr|gl|he|hi|hr|hu|id|it|ja|ko|lt|lv|ms|nb|nl|nn|no|pl|pt"
    r"|ro|ru|sk|sl|sr|sv|ta|th|tr|uk|vi|zh)(?:[_-](?:[a-z]{2}|han[st]))?"
)
_LANGUAGE_MARK = re.compile(
    rf"/{_LANGUAGE}(?=/|$)|(?:/index)?\.{_LANGUAGE}(?={EXTENSION}$)|[?&]lang={_LANGUAGE}$", re.I
)
LATER_PART = re.compile(r"(.+?)(?:/|\?page=)[2-9]")  # of a post that is cut into pages
_NUMERAL = re.compile(rf"[\d_-]+|{_MONTH_NAME}", re.I)
_remembered = lru_cache(maxsize=65536)


@_remembered
def is_index(address: str) -> bool:
    """Any list of posts."""
    return is_archive(address) or is_paged(address) or is_front(address)


def is_front(address: str) -> bool:
    """A usual name for the list of all posts."""
    return bool(_FRONT.search(address)) and not date_in(address)


@_remembered
def is_archive(address: str) -> bool:
    """A list of the posts of a period, a topic or an author."""
    return is_period(address) or bool(_BY_TOPIC.search(address) and not date_in(address))


@_remembered
def is_period(address: str) -> bool:
    return bool(_BY_DATE.search(without_paging(address)))


def is_day(address: str) -> bool:
    """The archive of one day."""
    return period_of(address).count("-") == 2


@_remembered
def period_of(address: str) -> str:
    """The year, month or day of an archive, if its path tells. Blogger's 2007_09_01_archive is a month's."""
    if not ((found := _BY_DATE.search(without_paging(address))) and found["year"]):
        return ""
    return _iso(found["year"], found["month"] or found["joined"], "" if found["named"] else found["day"])


@_remembered
def date_in(address: str) -> str:
    """The month or the day in a permalink, in ISO 8601."""
    return _iso(*filter(None, found.groups())) if (found := _DATED.search(address)) else ""


def _iso(year: str, month: str, day: str = "") -> str:
    if month and not month.isdigit():
        month = str(_MONTH_NAME.index(month.lower()) // 4 + 1)
    return "-".join(part.zfill(2) for part in (year, month, day) if part)


def above_listing(address: str) -> str:
    """The folder above the part that names a page number, an archive or a dated post."""
    address = without_paging(address)
    starts = [found.start() for rule in (_BY_DATE, _BY_TOPIC, _DATED) if (found := rule.search(address))]
    return re.sub(r"/archives?$", "", without_query(address[: min(starts, default=len(address))]))


@_remembered
def without_language(address: str) -> str:
    """The same for /a-post, /fr/a-post and /a-post?lang=fr."""
    return _LANGUAGE_MARK.sub("", address)


@_remembered
def shape(address: str) -> str:
    """What the permalinks of one blog have in common: `a.example/2020/01/a-post.html` gives `/9/9/*`."""
    address = re.sub(r"\?(?=[^=]*$)/?", "/", without_language(address))  # index.php?/a/path
    path, _, query = address.partition("?")
    _, *names = re.sub(rf"{EXTENSION}$", "", path).split("/")
    parts = ["9" if _NUMERAL.fullmatch(name) else name for name in names]
    if names and not query and not names[-1].isdigit():
        parts[-1] = "9-*" if date_in(f"/{names[-1]}") else "*"
    return "/" + "/".join(parts) + re.sub(r"=[^&]*", "", f"?{query}").rstrip("?")

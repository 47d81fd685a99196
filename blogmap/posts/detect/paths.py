"""What an `address` alone, with no scheme and no final slash, tells of a blog's page."""

import re
from functools import lru_cache

_YEAR, _MONTH, _DAY = r"(?:19[89]|20\d)\d", r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH_NAME = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
EXTENSION = r"(?:\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi))"
_END = rf"{EXTENSION}?(?:\?|$)"

_PAGED = re.compile(
    rf"/(?:pages?|pagina|seite)[/_-]?\d+{_END}|/index[_-]?\d+{EXTENSION}"
    r"|[?&](?:paged?|pg|pagenum|page_num|skip|start|offset|limitstart|before|updated-max|query-\d+-page)=\d",
    re.I,
)
_BY_DATE = re.compile(
    rf"(?<!/\d\d)/(?:week_)?{_YEAR}(?:[/_-](?:{_MONTH}|{_MONTH_NAME})(?:[/_-]{_DAY})?|\d\d)?(?:_archive)?(?:/page/?\d+)?{_END}"
    r"|[?&](?:m|year|month|date|archive)=|/blog-date-\d+",
    re.I,
)
_BY_TOPIC = re.compile(
    r"/(?:tags?|tagged|categor(?:y|ies|ias?|ie)|kategorien?|labels?|topics?|series|authors?|taxonomy)"
    rf"(?:/|{_END})|/(?:cat_|blog-category-)[^/]+$|[?&](?:cat|catid|category|tags?|label|author)=",
    re.I,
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
_remembered = lru_cache(maxsize=65536)


def is_paged(place: str) -> bool:
    return bool(_PAGED.search(place))


@_remembered
def is_archive(place: str) -> bool:
    """A list of the posts of a period, a topic or an author."""
    return is_period(place) or bool(_BY_TOPIC.search(place) and not date_in(place))


def is_period(place: str) -> bool:
    return bool(_BY_DATE.search(place))


def is_front(place: str) -> bool:
    """A usual name for the list of all posts."""
    return bool(_FRONT.search(place)) and not date_in(place)


@_remembered
def is_index(place: str) -> bool:
    return is_archive(place) or is_paged(place) or is_front(place)


def date_in(place: str) -> str:
    """The month or the day in a permalink, in ISO 8601."""
    if not (found := _DATED.search(place)):
        return ""
    year, month, *day = filter(None, found.groups())
    number = int(month) if month.isdigit() else _MONTH_NAME.index(month.lower()) // 4 + 1
    return "-".join([year, f"{number:02}", *(one.zfill(2) for one in day)])


def above_listing(place: str) -> str:
    """The folder above the part that names a page number, an archive or a dated post."""
    starts = [
        found.start() for rule in (_PAGED, _BY_DATE, _BY_TOPIC, _DATED) if (found := rule.search(place))
    ]
    return re.sub(r"/archives?$", "", place[: min(starts, default=len(place))].partition("?")[0])


@_remembered
def shape(place: str) -> str:
    """What the permalinks of one blog have in common: `a.example/2020/01/a-post.html` gives `/9/9/*`."""
    path, _, query = re.sub(r"\?(?=[^=]*$)/?", "/", place).partition("?")  # index.php?/a/path
    _, *names = re.sub(rf"{EXTENSION}$", "", path).split("/")
    parts = ["9" if re.fullmatch(rf"[\d_-]+|{_MONTH_NAME}", one, re.I) else one for one in names]
    if names and not query and not names[-1].isdigit():
        parts[-1] = "9-*" if date_in(f"/{names[-1]}") else "*"
    return "/" + "/".join(parts) + re.sub(r"=[^&]*", "", f"?{query}").rstrip("?")

"""What an address alone tells of a blog's page. Each function takes an `address`: no scheme, no final slash."""

import re
from functools import lru_cache

_YEAR, _MONTH, _DAY = r"(?:19[89]|20\d)\d", r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH_NAME = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_EXTENSION = r"(?:\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi))"
_END = rf"{_EXTENSION}?(?:\?|$)"

_PAGED = re.compile(
    rf"/(?:pages?|pagina|seite)[/_-]?\d+{_END}|/index[_-]?\d+{_EXTENSION}"
    r"|[?&](?:paged?|pg|pagenum|page_num|skip|start|offset|limitstart|before|updated-max|query-\d+-page)=",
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
    rf"(?:/\d)?{_EXTENSION}?$",
    re.I,
)
_DATED = re.compile(
    rf"/({_YEAR})[/-]({_MONTH}|{_MONTH_NAME})(?:[/-]({_DAY}))?[/_-]+[^/?]|/({_YEAR})(0\d|1[012])([0-3]\d)[/_-]",
    re.I,
)
_FILE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|heic|psd|pdf|ps|eps|epub|mobi|docx?|xlsx?|pptx?|pps|od[tsp]|rtf"
    r"|zip|t?gz|bz2|xz|7z|rar|tar|jar|exe|msi|dmg|iso|deb|rpm|apk|bin|xpi|mp[34]|m4[av]|og[gva]|wav|flac|mov|avi|wm[av]"
    r"|webm|mkv|flv|swf|mpe?g|css|json|xml|rss|atom|rdf|opml|kml|kmz|gpx|ics|csv|tsv|txt|bib|asc|sig|patch|diff"
    r"|ipynb|woff2?|ttf)$",
    re.I,
)
# Other views of a page, and things to do rather than to read.
_NO_PAGE = re.compile(
    r"/(?:wp-(?:admin|content|includes|json)|cdn-cgi|feeds?|trackback|attachment|photoset_iframe|_next)(?:/|$)"
    r"|/(?:rss2?|atom|amp|embed|print|edit|delete|reply|comments?|search|random|cart"
    rf"|(?:wp-)?(?:log|sign)-?(?:in|out|up)|xmlrpc|mt-(?:comments|search|tb)){_EXTENSION}?$"
    r"|/comment/(?:reply/|\d)|/image/\d+$|(/[^/]+)(?:/.*?)?\1(?:/.*?)?\1(?:/|$)",
    re.I,
)
_NO_PAGE_KEY = re.compile(
    r"s|search|query|keywords?|action|do|edit|delete|feed|format|print|share|attachment_id|rest_route|preview"
    r"|sort\w*|order\w*|filter\w*|replyto\w*|cpage|thread|mode|redirect\w*|return\w*|_wpnonce|token",
    re.I,
)
_IDLE_KEY = re.compile(
    r"utm_\w+|\w*sess\w*|sid|ref|source|from|fbclid|lang|hl|showcomment|more|c|tb|pb", re.I
)
_NAMING_KEY = re.compile(r"p|\w*id|post|entry|article|slug|name|story|cat|tag|year|month", re.I)
_SCRIPT = re.compile(r"\.(?:php\d?|aspx?|jsp|cfm|cgi|pl)$", re.I)
LONGEST_ADDRESS = 1000
_remembered = lru_cache(maxsize=65536)


def is_paged(place: str) -> bool:
    return bool(_PAGED.search(place))


@_remembered
def is_archive(place: str) -> bool:
    """A list of the posts of a period, a topic or an author."""
    return bool(_BY_DATE.search(place) or _BY_TOPIC.search(place))


def is_period(place: str) -> bool:
    return bool(_BY_DATE.search(place))


def is_front(place: str) -> bool:
    """A usual name for the list of all posts."""
    return bool(_FRONT.search(place))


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
    path, _, query = place.partition("?")
    *folders, name = re.sub(rf"{_EXTENSION}$", "", path).split("/")
    parts = ["9" if re.fullmatch(rf"[\d_-]+|{_MONTH_NAME}", one, re.I) else one for one in folders[1:]]
    last = (
        ""
        if not folders
        else name
        if query
        else "9"
        if name.isdigit()
        else "9-*"
        if date_in(f"/{name}")
        else "*"
    )
    return "/".join(["", *parts, last]) + re.sub(r"=[^&]*", "", f"?{query}").rstrip("?")


@_remembered
def worth_reading(url: str) -> str:
    """`url` without what only tracks or decorates; empty if it is a file, a search or an action."""
    location, _, query = url.partition("#")[0].partition("?")
    location = re.sub(r";jsessionid=[^/]*|(?<=/)comment-page-\d+.*", "", location, flags=re.I)
    path = re.sub(r"/?(?:index\.html?)?$", "", "/" + "".join(location.split("/", 3)[3:]), count=1) or "/"
    pairs = [pair for pair in query.split("&") if pair and not _IDLE_KEY.fullmatch(pair.partition("=")[0])]
    keys = [pair.partition("=")[0] for pair in pairs]
    if len(url) > LONGEST_ADDRESS or _FILE.search(path) or any(map(_NO_PAGE_KEY.fullmatch, keys)):
        return ""
    if is_paged(paged := f"{location}?{'&'.join(pairs)}") and pairs:
        return paged
    if _NO_PAGE.search(re.sub(r"/\d+(?=/\d)", "", path)):
        return ""
    if pairs and (path == "/" or _SCRIPT.search(path) or any(map(_NAMING_KEY.fullmatch, keys))):
        return paged
    return location

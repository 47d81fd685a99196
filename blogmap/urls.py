"""Web addresses: telling one from other text, and comparing them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

DEFAULT_PORTS = {"http": 80, "https": 443}
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi)$", re.IGNORECASE)
_HOST = re.compile(r"[\w.~-]+|[0-9a-f:.]+")


def web_parts(url: str) -> SplitResult | None:
    """The parts of an HTTP(S) address, or None for anything else."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in DEFAULT_PORTS and _HOST.fullmatch(parts.hostname or "") and parts.port != 0
    except ValueError:
        return None
    return parts if valid else None


def absolute(base: str, href: str) -> str | None:
    """The web address that `href` means on the page at `base`, otherwise as written."""
    href = href.strip()
    if not href.startswith(("http://", "https://")):
        try:
            href = urljoin(base, href)
        except ValueError:
            return None
    return re.sub(r"[\t\r\n]", "", href) if web_parts(href) else None


@lru_cache(maxsize=8192)
def address(url: str) -> str:
    """One spelling to compare by: no scheme, password, www., index file, final slash or fragment.

    `address("https://www.Example.org/Blog/index.html?p=1#top")` is `example.org/Blog?p=1`.
    Text that is no web address comes back as it is.
    """
    if not (parts := web_parts(url)):
        return url
    host = (parts.hostname or "").rstrip(".").removeprefix("www.")
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    path = _INDEX_FILE.sub("", unquote(parts.path)).rstrip("/")
    return host + port + path + (f"?{parts.query}" if parts.query else "")


def host_of(url: str) -> str:
    """The host of a web address, without www.; empty for other text."""
    parts = web_parts(url)
    return (parts.hostname or "").rstrip(".").removeprefix("www.") if parts else ""


def origin_of(url: str) -> str:
    """Scheme, host and port, as a browser compares them."""
    parts = web_parts(url)
    return f"{parts.scheme}://{parts.hostname}:{parts.port or DEFAULT_PORTS[parts.scheme]}" if parts else ""


def prefixes(place: str) -> Iterator[str]:
    """An `address` and all above it on whole path segments, longest first."""
    if "?" in place:
        yield place
        place = place.partition("?")[0]
    while place:
        yield place
        place = place.rpartition("/")[0]


def is_under(url: str, site: str) -> bool:
    """Whether `url` is `site` or a page below it."""
    return address(site).lower() in prefixes(address(url).lower())


def without_password(url: str) -> str:
    return re.sub(r"^(\s*\w+://)[^/?#]*@", r"\1", url)


def with_password_of(old: str, new: str) -> str:
    """`new` with the user name and password of `old`, if it is the same origin or its HTTPS twin."""
    login = re.match(r"\s*\w+://([^/?#]*@)", old)
    same = origin_of(new) in (origin_of(old), origin_of(old.replace("http://", "https://", 1)))
    return new.replace("://", f"://{login[1]}", 1) if login and same else new

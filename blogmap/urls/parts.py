"""Telling a web address from other text, taking it apart, and comparing it with another."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

DEFAULT_PORTS = {"http": 80, "https": 443}
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi)$", re.IGNORECASE)
_LINE_BREAKS = dict.fromkeys(b"\t\r\n")
_HOST = re.compile(r"[\w.~-]+|[0-9a-f:.]+")
_PLAIN_PATH = re.compile(
    r"(?P<host>//[a-z\d-]++(?:\.[a-z\d-]++)*+)?(?:/[\w%~-][\w%~.-]*+)++/?(?:\?[\w%~.=&-]++)?"
)
_PLAIN_LINK = re.compile(r"(https?)://([a-z\d-]++(?:\.[a-z\d-]++)*+)(/[^\t\r\n]*+|)")


class Parts(NamedTuple):
    scheme: str
    host: str  # in lower case, with www. if it had one, and without the port
    port: str  # with its colon, unless it is the usual one
    rest: str  # path, query and fragment


def web_parts(url: str) -> SplitResult | None:
    """The parts of an HTTP(S) address, or None for anything else."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in DEFAULT_PORTS and _HOST.fullmatch(parts.hostname or "") and parts.port != 0
    except ValueError:
        return None
    return parts if valid else None


@lru_cache(maxsize=256)  # one link is taken apart a dozen times on its way to the store
def split(url: str) -> Parts | None:
    """`web_parts` in one spelling, and several times faster for the usual link."""
    if plain := _PLAIN_LINK.fullmatch(url.strip()):
        return Parts(plain[1], plain[2], "", plain[3])
    if not (parts := web_parts(url)) or not (host := (parts.hostname or "").rstrip(".")):
        return None
    port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    rest = parts._replace(scheme="", netloc="", path="").geturl()
    link = Parts(parts.scheme, f"[{host}]" if ":" in host else host, port, (parts.path or "/") + rest)
    return link if web_parts(f"http://{link.host}") else None


def absolute(base: str, href: str) -> str | None:
    """The web address that `href` means on the page at `base`, otherwise as written."""
    href = href.strip()
    if (plain := _PLAIN_PATH.fullmatch(href)) and (site := _PLAIN_LINK.fullmatch(base)):  # much faster
        return f"{site[1]}:{href}" if plain["host"] else f"{site[1]}://{site[2]}{href}"
    if not href.startswith(("http://", "https://")):
        try:
            href = urljoin(base, href)
        except ValueError:
            return None
    return href.translate(_LINE_BREAKS) if split(href) else None


@lru_cache(maxsize=8192)
def address(url: str) -> str:
    """One spelling to compare by: no scheme, password, www., index file, final slash or fragment.

    `address("https://www.Example.org/Blog/index.html?p=1#top")` is `example.org/Blog?p=1`.
    A route stays, since it names a page. Text that is no web address comes back as it is.
    """
    if not (parts := split(url)):
        return url
    path, _, query = parts.rest.partition("#")[0].partition("?")
    path = unquote(path) if "%" in path else path
    path = (_INDEX_FILE.sub("", path) if "." in path[-6:] else path).rstrip("/")
    page = _in_ascii(parts.host).removeprefix("www.") + parts.port + path + (f"?{query}" if query else "")
    route = unquote(route_of(url)).lstrip("#!").rstrip("/") if "#" in url else ""
    return f"{page}/#{route}" if route else page


@lru_cache(maxsize=8192)
def address_key(url: str) -> str:
    """The `address` by which blogs are told apart. Case does not count: /SomeName and /somename are one."""
    return address(without_fragment(url) if route_of(url) and split(url) else url).lower().replace("//", "/")


@lru_cache(maxsize=8192)
def host_of(url: str) -> str:
    """The host of a web address, without www.; empty for other text."""
    return _in_ascii(parts.host).removeprefix("www.") if (parts := split(url)) else ""


def origin_of(url: str) -> str:
    """Scheme, host and port, as a browser compares them."""
    return f"{parts.scheme}://{_in_ascii(parts.host)}{parts.port}" if (parts := split(url)) else ""


def without_query(url: str) -> str:
    """All before the first question mark, of a url or an `address`."""
    return url.partition("?")[0]


def without_fragment(url: str) -> str:
    return url.partition("#")[0]


def route_of(url: str) -> str:
    """A fragment such as #/pears or #!/pears, by which a script knows which page to draw; or else empty."""
    fragment = url[len(without_fragment(url)) :]
    return fragment if fragment.startswith(("#/", "#!/")) else ""


def without_place(url: str) -> str:
    """Without a fragment that only names a place on the page."""
    return url if route_of(url) else without_fragment(url)


def path_segments(path: str) -> list[str]:
    """The names in an `address` between its host and its query."""
    return without_query(path).split("/")[1:]


def last_segment(path: str) -> str:
    """Empty for the `address` of a host."""
    return "".join(path_segments(path)[-1:])


def prefixes(path: str) -> Iterator[str]:
    """An `address` and all above it on whole path segments, longest first."""
    if "?" in path:
        yield path
        path = path.partition("?")[0]
    while path:
        yield path
        path = path.rpartition("/")[0]


def is_under(url: str, site: str) -> bool:
    """Whether `url` is `site` or a page below it."""
    return address(site).lower() in prefixes(address(url).lower())


def with_origin_of(site: str, url: str) -> str:
    """The path and query of `url`, on the scheme, host and port of `site`."""
    return re.sub(r"^\w+://[^/?#]*", lambda _: origin_of(site), url)


def _in_ascii(host: str) -> str:
    """bücher.example as xn--bcher-kva.example, which is how Scrapy spells it in a request."""
    if host.isascii():
        return host
    from w3lib.url import safe_url_string

    try:
        return urlsplit(safe_url_string(f"http://{host}")).hostname or host
    except ValueError:
        return host

"""The marks of well-known challenge and parking pages. They only name a cause: evidence catches the rest."""

from collections.abc import Mapping

from blogmap.html.markup import parse_html
from blogmap.urls import host_of

LONGEST_NOTICE = 1500  # characters of text; a page with more is an article about such things
_LARGEST_NOTICE_PAGE = 200_000  # bytes, with the scripts, fonts and pictures that one carries inline
_MOST_LINKS_OF_A_NOTICE = 100

_CHALLENGE_HEADERS = ("cf-mitigated", "sg-captcha", "x-amzn-waf-action", "x-vercel-mitigated")
_CHALLENGE_MARKS = (
    b"_cf_chl_opt",
    b"Enable JavaScript and cookies to continue",
    b"/.well-known/sgcaptcha",
    b'id="anubis_challenge"',
    b"sucuri_cloudproxy_js",
    b"captcha-delivery.com",
)
_PARKING_MARKS = (
    b"sedoparking.com",
    b"parkingcrew.net",
    b"window.park =",
    b'location.href="/lander"',
    b"domain is for sale",
    b"domain may be for sale",
)
_DOMAIN_DEALERS = ("afternic.com", "dan.com", "forsale.godaddy.com", "hugedomains.com", "sedo.com")


def is_challenge(headers: Mapping[str, str], page: bytes) -> bool:
    return any(name in headers for name in _CHALLENGE_HEADERS) or _is_notice_with(_CHALLENGE_MARKS, page)


def is_parking_page(url: str, page: bytes) -> bool:
    return is_domain_dealer(url) or _is_notice_with(_PARKING_MARKS, page)


def is_domain_dealer(url: str) -> bool:
    return host_of(url) in _DOMAIN_DEALERS


def _is_notice_with(marks: tuple[bytes, ...], page: bytes) -> bool:
    if len(page) > _LARGEST_NOTICE_PAGE or page.count(b"</a>") > _MOST_LINKS_OF_A_NOTICE:
        return False
    if not any(mark in page for mark in marks):
        return False
    document = parse_html(page.decode(errors="replace"))
    document.strip_tags(["script", "style"])
    return len(" ".join(document.text().split())) <= LONGEST_NOTICE and not document.css_first("article")

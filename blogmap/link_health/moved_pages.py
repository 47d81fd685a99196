"""What a permanent redirect amounts to: a service to the reader, a move of the page, or a new owner."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.verdict import OK, Judgement
from blogmap.replies import page_names
from blogmap.replies.landing import Landing
from blogmap.urls import address, without_password, without_tracking
from blogmap.urls.sites import site_of
from blogmap.urls.tracking import is_tracking

ANOTHER_PAGE = "it redirects to a page that is unlike the one cited"

_LANGUAGE = re.compile(r"[a-z]{2}(?:[-_](?:[a-z]{2}|han[st]|419))?")  # en, pt-br, zh_hans


def judge_move(cited: CitedPage, moved: Judgement) -> Judgement:
    """Whoever buys a lapsed domain can redirect it too, so the archive is asked about a page that leaves."""
    page = moved.page
    if _redirects_by_design(cited, page.moved_to):
        return Judgement(OK, "", page)
    is_same_page = _seems_the_same(cited, page)
    is_settled = not page.wording or (is_same_page and site_of(page.url) == site_of(cited.url))
    return replace(
        moved, is_same_page=is_same_page, doubt=moved.doubt or ("" if is_settled else ANOTHER_PAGE)
    )


def new_address(written: str, moved_to: str) -> str:
    """Without a session or a tracking parameter that the redirect added. Those of the author stay."""
    url, _, fragment = without_password(without_tracking(moved_to)).partition("#")
    own = [each for each in _parameters(moved_to) if is_tracking(each) and each in _parameters(written)]
    return url + ("&" if "?" in url else "?") * bool(own) + "&".join(own) + f"#{fragment}" * bool(fragment)


def _redirects_by_design(cited: CitedPage, new: str) -> bool:
    """As a short link, a wrapper and an affiliate's link do, and a page that picks each reader's language."""
    if cited.is_short or cited.target or _languages(new) - _languages(cited.url):
        return True
    if cited.is_front or site_of(new) == site_of(cited.url):
        return False
    is_a_code = len(page_names.path_of(cited.url)) == 1 and not page_names.title_in(cited.url)
    if page_names.keeps_name(cited.url, new):
        return bool(_parameters(without_tracking(new))) and not _parameters(cited.url)  # an affiliate's tag
    return is_a_code and not _parameters(cited.url)


def _seems_the_same(cited: CitedPage, page: Landing) -> bool:
    """By its address and its headings. Another site can keep a path, so there the page must bear its name."""
    keeps_name = not cited.is_front and page_names.keeps_name(cited.url, page.url)
    stays = site_of(page.url) == site_of(cited.url)
    if keeps_name:
        name = " ".join(page_names.title_words(cited.url))
        return stays or not page.wording or page.bears_title(name) or cited.is_named_on(page)
    return (stays or cited.is_front) and cited.is_named_on(page)


def _languages(url: str) -> set[str]:
    """The parts of an address that may choose a language: a first label, a folder, or a parameter's value."""
    host = address(url).partition("/")[0].split(".")[:-2]
    values = (each.partition("=")[2].lower() for each in _parameters(url))
    return set(filter(_LANGUAGE.fullmatch, (*host[:1], *page_names.path_of(url), *values)))


def _parameters(url: str) -> list[str]:
    return list(filter(None, urlsplit(url).query.split("&")))

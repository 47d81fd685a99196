"""What an address says of its page: whether it names one, and by which words."""

import re
from urllib.parse import unquote, urlsplit

from blogmap.replies.wording import terms_in, terms_of_url
from blogmap.urls import address, host_of, path_segments, without_query

YEAR = re.compile(r"(?:19|20)\d\d")
EXTENSION = re.compile(r"\.[a-z]{2,4}\d?$", re.IGNORECASE)
_ID = re.compile(r"\d{3}")


def front_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/"


def is_front_page(url: str) -> bool:
    """Whether it is a host's front page."""
    return not (path_of(url) or has_id_in_query(url))


def has_id_in_query(url: str) -> bool:
    """As ?p=5 and ?entry_id=5 have. Other numbers are details: Blogger's ?m=1 asks for the mobile theme."""
    return bool(re.search(r"(?i)(?:^|&)(?:p|\w{0,30}id)=\d", urlsplit(url).query))


def path_of(url: str) -> list[str]:
    return path_segments(address(url).casefold())


def is_named_by_query(url: str) -> bool:
    """As /item.php?id=5 is. In /a-long-name?page=2 the query is a detail."""
    return bool(urlsplit(url).query) and not any(map(is_name, path_of(url)[-1:]))


def is_name(segment: str) -> bool:
    """Whether a part of a path names one page, by several words or an id, and so is no mere folder."""
    stem = EXTENSION.sub("", segment)
    return len(list(terms_in(stem))) > 1 or bool(_ID.search(stem) and not YEAR.fullmatch(stem))


def name_terms(url: str) -> set[str]:
    """The terms of the part that names the page."""
    if is_named_by_query(url):
        return set().union(*map(terms_of_url, re.findall(r"=([^&]+)", urlsplit(url).query)))
    path = path_of(url)
    return set(terms_in(EXTENSION.sub("", next(filter(is_name, path[::-1]), "".join(path[-1:])))))


def title_words(url: str) -> set[str]:
    """The words of the name, which the page is likely to have in its title."""
    return set(filter(str.isalpha, name_terms(url))) - terms_of_url(host_of(url))


def title_in(url: str) -> str:
    """Those words, if there are several. A redirect may well replace one word, a number or a code."""
    return " ".join(sorted(words)) if len(words := title_words(url)) > 1 else ""


def keeps_name(url: str, new_url: str) -> bool:
    """Whether the new address names the same page. A login or a search has the name in its query alone."""
    kept = terms_of_url(new_url if is_named_by_query(url) else without_query(new_url))
    names = [name_terms(url), set(title_in(url).split())]  # a new address may drop a date or an id
    return any(2 * len(name & kept) > len(name) for name in names) and not passes_on(url, new_url)


def loses_its_name(url: str, new_url: str) -> bool:
    """Whether a page with a title redirects to some other page, as the posts of a lapsed domain do."""
    return bool(title_in(url)) and not keeps_name(url, new_url)


def passes_on(url: str, new_url: str) -> bool:
    """Whether the new address has the old path in its query, as a login does to send its visitor back."""
    path = "/".join(path_of(url))
    return bool(path) and f"/{path}" in unquote(urlsplit(new_url).query).casefold()


def is_same_page(url: str, new_url: str) -> bool:
    """Whether they differ only in spelling, or by parameters that the site adds, such as a language."""
    (page, _, query), (new_page, _, new_query) = (address(each).partition("?") for each in (url, new_url))
    return page == new_page and set(filter(None, query.split("&"))) <= set(new_query.split("&"))

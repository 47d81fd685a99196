"""Addresses that no site has. A page that they give too is not the one that was asked for."""

import re
from urllib.parse import unquote, urlsplit

from blogmap.replies.landing import Landing, Look
from blogmap.replies.page_names import EXTENSION, YEAR, front_of, is_named_by_query
from blogmap.urls import without_query

# For each of two made-up addresses: a name, a number, a year, and a month or a day.
_MADE_UP = (("xqzvk-jwyfp", "987654321", "1991", "01"), ("vjxqw-kzpfy", "876543219", "1992", "02"))
SECTION_DEPTH = 2  # folders of a made-up address that stay real, so that the same program answers it


async def made_up_alike(page: Landing, url: str, look: Look) -> tuple[Landing, ...]:
    """The replies to addresses made up like `url`, if they give `page` too. It takes one request, or two."""
    first = await look(made_up_like(url))
    if first.was_redirected and not page.was_redirected:
        return ()  # the site tells the two apart
    if first.absent:  # its error page may come with the wrong status
        return (first,) if page.is_notice and page.is_like(first) else ()
    if not (first.answered and page.could_be_like(first)):
        return ()
    second = first if page.is_like(first) else await look(made_up_like(url, 1))
    return (first, second) if second.answered and page.is_like(first, second) else ()


def any_page_in(folder: str) -> str:
    """What to make up addresses like, so that they stay within a blog that has only a folder of its host."""
    return f"{folder.rstrip('/')}/page/"


def made_up_like(url: str, which: int = 0) -> str:
    """An address of the same shape in the same section. Ids go too, since many sites ignore the name."""
    name, number, year, day = _MADE_UP[which]

    def made_up(part: str) -> str:
        if YEAR.fullmatch(part):
            return year
        return (day if len(part) <= 2 else number) if part.isdigit() else name

    if is_named_by_query(url):
        page, _, query = url.partition("?")
        parameters = [parameter.rpartition("=") for parameter in query.split("&")]
        ids = {value for *_, value in parameters if re.search(r"\d", value)}  # the rest choose the program
        return f"{page}?" + "&".join(
            key + sign + (value if ids and value not in ids else number if value[:1].isdigit() else name)
            for key, sign, value in parameters
        )
    section, path = section_of(url), without_query(url)
    *folders, last = path.removeprefix(section).rstrip("/").split("/")
    ending = found[0] if (found := EXTENSION.search(last)) else "/" * path.endswith("/")
    last = number if EXTENSION.sub("", last).isdigit() else name
    return section + "/".join([*map(made_up, folders), last]) + ending


def section_of(url: str) -> str:
    """The page that `url` shares with the addresses made up like it."""
    if is_named_by_query(url):
        return without_query(url)
    section = front_of(url)
    for folder in urlsplit(url).path[1:].rstrip("/").split("/")[:-1][:SECTION_DEPTH]:
        if re.search(r"\d", unquote(folder)):
            break
        section += f"{folder}/"
    return section

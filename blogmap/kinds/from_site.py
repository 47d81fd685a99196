"""The clues outside a feed: the site's address, its pages' markup, and which of its pages are cited."""

import re
from collections.abc import Collection, Iterable, Iterator

from blogmap.kinds.clues import FAIR, STRONG, WEAK, Clue
from blogmap.kinds.markup import Mark
from blogmap.urls import address_key, host_of, prefixes

_GOVERNMENT = re.compile(r"\.(?:gov|mil|int|(?:gov|gouv|gob|go)\.\w\w)$")
_MARKS = {
    Mark.PROFILE: Clue("person", FAIR, "its pages are marked up as one person's"),
    Mark.NEWS: Clue(
        "publication", WEAK, "its pages are marked up as news"
    ),  # some platforms mark all posts so
    Mark.MASTHEAD: Clue("publication", FAIR, "it has a masthead or sells advertising"),
    Mark.BUSINESS: Clue("organisation", FAIR, "its pages are those of a business or an institution"),
}


def site_clues(root: str, marks: Collection[str], cited: Iterable[str], posts_folder: str) -> Iterator[Clue]:
    if "/~" in root:
        yield Clue("person", FAIR, "it is in a user's folder")
    elif _GOVERNMENT.search(host_of(root)):
        yield Clue("organisation", STRONG, "it is on a government's domain")
    yield from (clue for mark, clue in _MARKS.items() if mark in marks)
    if "/" in posts_folder:
        host = posts_folder.partition("/")[0]
        pages = {key for url in cited if (key := address_key(url)).startswith(f"{host}/")} - {
            address_key(root)
        }
        if pages and not any(posts_folder in prefixes(page) for page in pages):
            yield Clue("organisation", WEAK, "the pages that you cite are not among its posts")

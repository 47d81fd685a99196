"""The ways in which a listing ends."""

from blogmap.errors import BlogmapError

LAST_PAGE = "that was the last page"
WAY_ON = (
    "To go on, give -a pages= or -a next=, or start from the address that the page's script loads, which a "
    "browser's network panel shows. To stop there, give -a max_pages="
)


class Stop(Exception):
    """The listing has ended. The message says why."""


class LimitReached(Stop):
    """It may go on, but the user wants no more."""


class DeadEnd(Stop):
    """The way on led to no new rows. Listings often end so, but so does a bad day."""


class EmptyReply(DeadEnd):
    """It led to a reply with next to nothing in it, which does not show whose it is."""


class StandIn(Exception):
    """Another page stands in the place of the one that was asked for. The message gives the evidence."""


class BrokenLink(BlogmapError):
    """A page that the site links to does not exist."""


def cannot_follow(number: int, offer: str, obstacle: str) -> BlogmapError:
    return BlogmapError(f"Page {number:,} offers more ({offer}), but {obstacle}. {WAY_ON}{number}.")

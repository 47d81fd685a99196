"""What a request tells the middlewares, and how they stop it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from blogmap.replies.verdicts import Finding, Obstacle, refusal

TERMS = "blogmap_terms"  # the key in Request.meta


@dataclass(frozen=True, slots=True)
class Terms:
    """The terms on which a request is made. Its redirects and its robots.txt inherit them."""

    own_hosts: Collection[str] = ()  # the user's own, which are read faster
    typed_origins: Collection[str] = ()  # the user named them, so they may be private
    subscribed_origin: str = ""  # likewise, for this request alone
    stay: Callable[[str], bool] | None = None  # whether a redirect to an address is to be followed
    is_secret: bool = False  # its path and query are never logged
    is_example: bool = False  # it is answered from the bundled example
    avoid: Callable[[str], bool] | None = None  # whether an address is never to be asked, even for robots.txt
    is_skimmed: bool = False  # only the start of its response is wanted


def terms_of(request: Request) -> Terms | None:
    """None for a request that is not blogmap's, such as that of `scrapy fetch`."""
    terms: Terms | None = request.meta.get(TERMS)
    return terms


def headers_of(response: Response) -> dict[str, str]:
    """By names in lower case. Latin-1 keeps every byte, so that a validator goes back as it came."""
    return {
        name.decode("latin-1").lower(): b", ".join(values).decode("latin-1")
        for name, values in response.headers.items()
    }


class NoResponse(IgnoreRequest):
    """The request ends here, with this finding. `wait` is the seconds for which the site wants no other."""

    def __init__(self, finding: Finding, wait: float = 0) -> None:
        super().__init__(finding.reason)
        self.finding, self.wait = finding, wait


class LedAway(NoResponse):
    """A redirect left the addresses that the request was to stay within."""

    def __init__(self, request: Request) -> None:
        super().__init__(refusal("it redirects to another site", Obstacle.FORBIDDEN))
        self.request = request

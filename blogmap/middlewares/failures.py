"""Why a request got no response, in words that a user can read."""

from scrapy import exceptions
from twisted.internet.error import DNSLookupError


class Unreachable(exceptions.IgnoreRequest):
    """No response. The message says why, and never holds the address, which may be secret."""


class Refused(Unreachable):
    """blogmap would not go there: robots.txt, a private address, a limit. The network is not at fault."""


class LedAway(Refused):
    """A redirect left the addresses that the request was to stay within."""

    def __init__(self, url: str) -> None:
        super().__init__("it redirects to another site")
        self.url = url


class Postponed(Unreachable):
    """The site has asked, in answer to another request, to be left alone for longer than a run waits."""

    def __init__(self, wait: float) -> None:
        super().__init__("the site asked for a pause")
        self.wait = wait


_WORDS: list[tuple[type[BaseException] | tuple[type[BaseException], ...], str]] = [
    ((exceptions.CannotResolveHostError, DNSLookupError), "its host name does not resolve"),
    (exceptions.DownloadConnectionRefusedError, "the connection was refused"),
    ((exceptions.DownloadTimeoutError, TimeoutError), "it took longer than the time limit"),
    (exceptions.DownloadCancelledError, "the response is larger than the size limit"),
    (exceptions.ResponseDataLossError, "the response was cut short"),
    (exceptions.DecompressionError, "the response cannot be decompressed"),
    (ValueError, "its address is not valid"),
]
_CLUES = {
    "robots.txt": "robots.txt forbids it",
    "max redirections": "it redirects more often than the limit",
    "decompress": "the response is larger than the size limit once decompressed",
    "certificate": "its certificate is not valid",
    "verificationerror": "its certificate is not valid",
    "tunnel": "the proxy could not reach it",
    "ssl": "a secure connection could not be made",
}


def unreachable(error: Exception) -> Unreachable:
    """A download's error as one of the kinds above."""
    said = f"{error!r} {error}".lower()
    words = next((words for kind, words in _WORDS if isinstance(error, kind)), None)
    words = words or next((words for clue, words in _CLUES.items() if clue in said), "the connection failed")
    ours = isinstance(error, exceptions.IgnoreRequest | exceptions.DownloadCancelledError | ValueError)
    return Refused(words) if ours else Unreachable(words)

"""Which network addresses a request may connect to."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from zope.interface import implementer

from blogmap.middlewares.terms import NoResponse, terms_of
from blogmap.replies.verdicts import NO_SUCH_HOST, Obstacle, refusal
from blogmap.urls import origin_of, web_parts
from blogmap.urls.sites import looks_public

_NO_SUCH_NAME = (socket.EAI_NONAME, socket.EAI_NODATA)
_PRIVATE = refusal("it leads to a private address", Obstacle.FORBIDDEN)


@implementer(IHostnameResolver)
class PublicAddresses:
    """Only the user can name a private address: a page, a feed or a redirect cannot.

    It is also Twisted's name resolver, so a connection is made to the very addresses that were judged.
    Twisted tries them all, IPv6 too, until one accepts.
    """

    def __init__(self, crawler: Crawler) -> None:
        self.timeout = crawler.settings.getfloat("DNS_TIMEOUT")
        self.threads = ThreadPoolExecutor(crawler.settings.getint("CONCURRENT_REQUESTS") or None)
        self.addresses: dict[str, list[str]] = {}
        self.fallback: Any = None  # resolves the name of a proxy

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if not (terms := terms_of(request)):
            return
        if not (parts := web_parts(request.url)):
            raise NoResponse(refusal("it is not a web address", Obstacle.FORBIDDEN))
        origin, host = origin_of(request.url), parts.hostname or ""
        may_be_private = origin in terms.typed_origins or origin == terms.subscribed_origin
        if not (may_be_private or looks_public(host)):
            raise NoResponse(_PRIVATE)
        if request.meta.get("proxy"):
            return
        if host not in self.addresses:
            self.addresses.setdefault(host, await self._look_up(host))
        if not may_be_private:
            if not (public := list(filter(looks_public, self.addresses[host]))):
                raise NoResponse(_PRIVATE)
            self.addresses[host] = public

    async def _look_up(self, host: str) -> list[str]:
        from twisted.internet import reactor

        if not self.fallback:
            self.fallback = reactor.installNameResolver(self)
        look_up = self.threads.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
        try:
            found = await asyncio.wait_for(asyncio.wrap_future(look_up), self.timeout)
        except (OSError, UnicodeError) as error:
            if isinstance(error, UnicodeError) or error.errno in _NO_SUCH_NAME:
                raise NoResponse(NO_SUCH_HOST) from None
            raise NoResponse(refusal("its host name could not be looked up", Obstacle.DOWN)) from None
        return list(dict.fromkeys(str(socket_address[0]) for *_, socket_address in found))

    def resolveHostName(
        self, receiver: Any, name: str, portNumber: int = 0, *args: Any, **kwargs: Any
    ) -> Any:
        """Twisted's IHostnameResolver."""
        if name not in self.addresses:
            return self.fallback.resolveHostName(receiver, name, portNumber, *args, **kwargs)
        receiver.resolutionBegan(None)
        for ip in self.addresses[name]:
            receiver.addressResolved((IPv6Address if ":" in ip else IPv4Address)("TCP", ip, portNumber))
        receiver.resolutionComplete()
        return receiver

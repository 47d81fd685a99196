"""Where a request may lead. Redirects come through here as requests of their own."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, cast

from scrapy import Request
from scrapy.utils.defer import maybe_deferred_to_future

from blogmap.components import Component
from blogmap.middlewares.failures import LedAway, Refused
from blogmap.urls import origin_of, web_parts

LOCAL_NAMES = (
    ".localhost",
    ".local",
    ".localdomain",
    ".internal",
    ".intranet",
    ".lan",
    ".home",
    ".home.arpa",
)


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        ip = ip_address(host)
        return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))  # 127.1, 0x7f000001, 2130706433
    return None


def looks_public(host: str) -> bool:
    """All that can be told of a host without resolving it."""
    if ip := _as_ip(host := host.rstrip(".")):
        return ip.is_global and not ip.is_multicast
    return "." in host and not host.endswith(LOCAL_NAMES)


class Stay:
    """Stops a redirect that leaves the request's bounds, before even robots.txt is asked for there."""

    def process_request(self, request: Request) -> None:
        stay = request.meta.get("stay")
        if stay and request.meta.get("redirect_times") and not stay(request.url):
            raise LedAway(request.url)


class PublicAddresses(Component):
    """Only the user can name a private address: a page, a feed or a redirect cannot."""

    async def process_request(self, request: Request) -> None:
        if not (parts := web_parts(request.url)):
            raise Refused("it is not a web address")
        origin, host = origin_of(request.url), parts.hostname or ""
        if origin in self.job.run.typed_origins or origin == request.meta.get("subscribed_origin"):
            return
        if not looks_public(host) or not (request.meta.get("proxy") or looks_public(await _resolve(host))):
            raise Refused("it leads to a private address")


async def _resolve(host: str) -> str:
    """Scrapy's resolver caches, so the connection is made to the very address that was judged."""
    from twisted.internet import reactor

    return host if _as_ip(host) else str(await maybe_deferred_to_future(cast(Any, reactor).resolve(host)))

"""Which hosts are one site, and which are public."""

import socket
from contextlib import suppress
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from blogmap.urls.parts import host_of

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


def site_of(url: str) -> str:
    """The registered domain, so that the subdomains of one platform are one site."""
    return _registered_domain(host_of(url))


def looks_public(host: str) -> bool:
    """All that can be told of a host without resolving it."""
    if ip := _as_ip(host := host.rstrip(".")):
        return ip.is_global and not ip.is_multicast
    return "." in host and not host.endswith(LOCAL_NAMES)


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        ip = ip_address(host)
        return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))  # 127.1, 0x7f000001, 2130706433
    return None


@lru_cache(maxsize=4096)
def _registered_domain(host: str) -> str:
    if host.count(".") < 2 or host.replace(".", "").isdigit():
        return host
    return _suffixes(with_other_scripts="xn--" in host).privatesuffix(host) or host


@cache
def _suffixes(*, with_other_scripts: bool) -> Any:
    """Encoding the suffixes in other scripts is most of the time that the list takes to load."""
    from publicsuffixlist import PublicSuffixList

    # The private section would make each subdomain a site.
    return PublicSuffixList(only_icann=True, accept_encoded_idn=with_other_scripts)

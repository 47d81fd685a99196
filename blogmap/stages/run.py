"""What every stage works with: the web, the pipelines, and a way to report."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from typing import TypeVar
from urllib.parse import unquote

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from blogmap.middlewares.failures import Unreachable, unreachable
from blogmap.middlewares.manners import OTHERS_CONCURRENCY, site_of
from blogmap.stages.connection import Connection
from blogmap.urls import host_of, origin_of, web_parts, without_password
from blogmap.workspace import Workspace

Task = TypeVar("Task")


class Run:
    def __init__(self, crawler: Crawler, workspace: Workspace) -> None:
        self.crawler, self.workspace = crawler, workspace
        self.typed_origins: set[str] = set()
        self.own_hosts: set[str] = set()
        self.expected, self.done = Counter[str](), Counter[str]()  # progress, by the noun being counted
        self.shortfalls: list[str] = []
        self.connection = Connection(crawler)
        self._logins: dict[str, dict[str, str]] = {}

    def typed(self, url: str, *, own: bool = False) -> None:
        """The user typed this address, so its origin may be private. Their own site is read faster."""
        self.typed_origins.add(origin_of(url))
        self._logins[origin_of(url)] = _login(url) or self._logins.get(origin_of(url), {})
        if own:
            self.own_hosts.add(host_of(url))

    async def fetch(
        self,
        url: str,
        *,
        robots: bool = True,
        subscribed: bool = False,
        headers: Mapping[str, str | bytes] | None = None,
        stay: Callable[[str], bool] | None = None,
    ) -> Response:
        """The response that `url` ends in, whatever its status. Raises Unreachable if there is none.

        A `subscribed` address may be private. A redirect is followed only to an address that `stay` accepts.
        """
        origin = origin_of(url)
        meta = {
            "dont_obey_robotstxt": not robots,
            "subscribed_origin": origin if subscribed else None,
            "stay": stay,
            **(_login(url) or self._logins.get(origin, {})),
        }
        try:
            request = Request(without_password(url), headers=headers, meta=meta, dont_filter=True)
            return await self.crawler.engine.download_async(request)
        except Unreachable:
            raise
        except Exception as error:
            raise unreachable(error) from error

    async def record(self, item: object) -> None:
        """Pass an observation through the pipelines. It is in the store when this returns."""
        await self.crawler.engine.scraper.itemproc.process_item_async(item)
        await asyncio.sleep(0)  # a long file must not shut out downloads, the progress bar or Ctrl-C

    def fall_short(self, message: str) -> None:
        """Go on and write the outputs, but end with this message and status 1."""
        self.shortfalls.append(message)

    async def for_each(
        self,
        noun: str,
        tasks: Iterable[Task],
        url_of: Callable[[Task], str],
        do: Callable[[Task], Awaitable[None]],
    ) -> None:
        """Do tasks on many sites at once, so arranged that a platform's long queue holds up no other site."""
        by_site = defaultdict[str, list[Task]](list)
        for task in tasks:
            by_site[site_of(url_of(task))].append(task)
            self.expected[noun] += 1
        settings, lanes = self.crawler.settings, list[Iterator[Task]]()
        for queue in sorted(by_site.values(), key=len, reverse=True):
            lanes += [iter(queue)] * min(len(queue), OTHERS_CONCURRENCY)
        free_lanes = iter(lanes)

        async def work() -> None:
            for lane in free_lanes:
                for task in lane:
                    await do(task)
                    self.done[noun] += 1

        await together(*(work() for _ in range(min(len(lanes), settings.getint("CONCURRENT_REQUESTS")))))


async def together(*jobs: Awaitable[object]) -> None:
    """Run jobs side by side. The first to fail stops the others, and its error is raised as it is."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


def header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1")


def link_header(response: Response) -> str:
    return b", ".join(response.headers.getlist("Link")).decode("latin-1")


def _login(url: str) -> dict[str, str]:
    """A password travels beside its request, where Scrapy sends it to that origin alone and logs nothing."""
    parts = web_parts(url)
    if not parts or parts.username is None:
        return {}
    return {"http_user": unquote(parts.username), "http_pass": unquote(parts.password or "")}

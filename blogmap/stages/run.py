"""What every stage works with: the web, the pipelines, and a way to report."""

import asyncio
import logging
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from math import ceil
from time import monotonic
from typing import TypeVar
from urllib.parse import unquote

from scrapy import Request, signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from blogmap.errors import as_failure, is_fault_in_program
from blogmap.items.posts import DroppedPost, Post
from blogmap.middlewares.terms import TERMS, NoResponse, Terms
from blogmap.replies.landing import Landing
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Obstacle, refusal
from blogmap.scrapy_internals import finding_for, send_through_pipelines
from blogmap.stages.feed_workers import FeedWorkers
from blogmap.stages.ignoring import IgnoredAddresses
from blogmap.stages.lanes import LONG_QUEUE, in_lanes
from blogmap.stages.network_watch import NetworkWatch
from blogmap.stages.responses import reply_of_failure, reply_of_response
from blogmap.text import one_line
from blogmap.urls import Secrets, host_of, origin_of, web_parts, without_password
from blogmap.urls.sites import site_of
from blogmap.workspace import Workspace

BUSY_TASKS = 64  # at once; more would share a home connection so thinly that downloads time out
LIGHT_TASKS = 192  # at once, of those that mostly download nothing, such as conditional polls
SILENCE = 2  # seconds without a first byte
SHARE_OF_ONE_STAGE = 0.9  # of CONCURRENT_REQUESTS, or work beside it would wait for silent sites to time out

Task = TypeVar("Task")

logger = logging.getLogger(__name__)


class Run:
    def __init__(self, crawler: Crawler, workspace: Workspace, *, is_example: bool = False) -> None:
        self.crawler, self.workspace, self.is_example = crawler, workspace, is_example
        self.own_hosts: set[str] = set()
        self.secrets = Secrets()
        self.expected, self.done = Counter[str](), Counter[str]()  # progress, by the noun being counted
        self.failures: list[str] = []  # the run goes on, and ends with these and status 1
        self.network = NetworkWatch(is_trusted=crawler.settings.getbool("BLOGMAP_ONLINE"))
        self.feed_workers = FeedWorkers(crawler.settings.getfloat("BLOGMAP_PARSE_TIMEOUT"))
        self._ignored = IgnoredAddresses(workspace)
        self._typed: set[str] = set()
        self._logins: dict[str, dict[str, str]] = {}  # by typed origin
        self._waiting: dict[Request, float] = {}  # since when
        self._not_passed: dict[int, BaseException | None] = {}  # by the id of an item: its error, if any
        self._queued = Counter[str]()  # tasks that are not done, by site
        self._faults: set[str] = set()
        crawler.signals.connect(self._note_drop, signals.item_dropped)
        crawler.signals.connect(self._note_error, signals.item_error)
        crawler.signals.connect(self.feed_workers.close, signals.spider_closed)

    def typed(self, url: str, *, own: bool = False) -> None:
        """The user typed this address: it may be private, or hold a key. Their own site is read faster."""
        self._typed.add(url)
        self.secrets.add(url)
        self._logins[origin_of(url)] = _login(url) or self._logins.get(origin_of(url), {})
        if own:
            self.own_hosts.add(host_of(url))

    def was_typed(self, origin: str) -> bool:
        return origin in self._logins

    def ignores(self, url: str) -> bool:
        """Whether the user wants this address never contacted. A site that they typed is still read."""
        return origin_of(url) not in self._logins and url in self._ignored

    async def fetch(
        self,
        url: str,
        *,
        robots: bool = True,
        subscribed: bool = False,
        secret: bool = False,
        headers: Mapping[str, str] | None = None,
        stay: Callable[[str], bool] | None = None,
        avoid: Callable[[str], bool] | None = None,
        skim: bool = False,
        post: bytes | None = None,
        method: str = "",
        signed_in: bool = False,
    ) -> Reply:
        """What comes of asking for `url`. Only a fault in a program raises.

        A `subscribed` address may be private, and the path and query of a `secret` one are never logged.
        A redirect is followed only to an address that `stay` accepts. Empty `headers` are left out.
        No address that `avoid` names, or that the user ignores, is asked at all.
        To `skim` is to stop once there is enough to judge by.
        A `signed_in` request holds a password or a token, so it follows no redirect and is never cached.
        """
        origin, secret = origin_of(url), secret or url in self._typed

        def is_avoided(hop: str) -> bool:
            is_only_for_manners = hop == f"{origin}/robots.txt" != url  # a blog may live on an ignored host
            return bool(avoid and avoid(hop)) or (
                not (signed_in or is_only_for_manners) and self.ignores(hop)
            )

        terms = Terms(
            self.own_hosts,
            self._logins,
            origin if subscribed else "",
            stay,
            secret,
            self.is_example,
            is_avoided,
            skim,
        )
        meta = {
            TERMS: terms,
            "dont_obey_robotstxt": not robots,
            "dont_redirect": signed_in,
            "dont_cache": signed_in,
            **(_login(url) or self._logins.get(origin, {})),
        }
        sent = {name: value.encode("latin-1") for name, value in (headers or {}).items() if value}
        try:
            method = method or ("GET" if post is None else "POST")
            request = Request(
                without_password(url), method=method, body=post, headers=sent, meta=meta, dont_filter=True
            )
        except ValueError:
            return Reply(url, refusal("its address is not valid", Obstacle.FORBIDDEN))
        self._waiting[request] = began = monotonic()
        try:
            reply = reply_of_response(await self.crawler.engine.download_async(request))
        except NoResponse as failure:
            reply = reply_of_failure(request.url, failure)
        except Exception as error:
            reply = Reply(request.url, finding_for(error))
        finally:
            del self._waiting[request]
        if not signed_in:  # a server of the user's own may well answer while the internet does not
            self.network.note_reply(url, reply, began)
        return reply

    async def look(self, url: str) -> Landing:
        """The evidence of the page at `url`, to compare another with."""
        return Landing.of(url, await self.fetch(url))

    def sites_waited_for(self, seconds: float) -> list[str]:
        """Those that have kept a request waiting for this long, longest first."""
        return list(dict.fromkeys(site_of(request.url) for request in self._waiting_for(seconds)))

    async def wait_while_answered(self, job: asyncio.Future[None]) -> None:
        """Until `job` ends, or all that is left of it is to wait for sites that say nothing."""
        while not job.done():
            await asyncio.wait([job], timeout=SILENCE)
            if self.network.working_hosts and 0 < len(self._waiting) == self._silent_requests:
                return

    async def record(self, item: object) -> bool:
        """Pass an item through the pipelines, the last of which stores it. False if one dropped it."""
        await send_through_pipelines(self.crawler, item)
        if id(item) not in self._not_passed:
            return True
        if error := self._not_passed.pop(id(item)):
            raise error
        if isinstance(item, Post):
            await self.record(DroppedPost(item))
        return False

    def _note_drop(self, item: object) -> None:
        self._not_passed[id(item)] = None

    def _note_error(self, item: object, failure: Failure) -> None:
        self._not_passed[id(item)] = failure.value

    def warn(self, message: str) -> None:
        logger.warning("Warning: %s", self.secrets.hide(one_line(message)))

    def fail_at_end(self, cause: BaseException | str) -> None:
        """Go on and write the outputs, but end with this cause and status 1."""
        if isinstance(cause, str):
            self.failures.append(cause)
        elif type(cause).__name__ not in self._faults:  # one traceback of a kind is enough
            self._faults.add(type(cause).__name__)
            self.failures.append(str(as_failure(cause)))

    @contextmanager
    def surviving_faults(self) -> Iterator[None]:
        """A fault in a program fails the run at its end, and stops no other work."""
        try:
            yield
        except Exception as error:
            if not is_fault_in_program(error):
                raise
            self.fail_at_end(error)

    async def for_each(
        self,
        noun: str,
        tasks: Iterable[Task],
        url_of: Callable[[Task], str],
        do: Callable[[Task], Awaitable[None]],
        at_once: int = BUSY_TASKS,
    ) -> None:
        """Do tasks on many sites at once, and count them for the progress line."""
        tasks = list(tasks)
        if tasks:
            self.expected[noun] += len(tasks)
        self._queued.update(site_of(url_of(task)) for task in tasks)

        async def do_and_count(task: Task) -> None:
            with self.surviving_faults():
                await do(task)
            self.done[noun] += 1
            self._queued[site_of(url_of(task))] -= 1

        await in_lanes(tasks, url_of, do_and_count, lambda: self._room_for_tasks(at_once))

    def has_long_queue(self, url: str) -> bool:
        """Whether so many tasks wait for its site that another would make the whole run longer."""
        return self._queued[site_of(url)] >= LONG_QUEUE

    def _room_for_tasks(self, at_once: int) -> int:
        """A request that meets only silence takes no bandwidth, so it holds up no other."""
        most = self.crawler.settings.getint("CONCURRENT_REQUESTS") or sys.maxsize
        return min(at_once + self._silent_requests, ceil(most * SHARE_OF_ONE_STAGE))

    @property
    def _silent_requests(self) -> int:
        return sum("download_latency" not in request.meta for request in self._waiting_for(SILENCE))

    def _waiting_for(self, seconds: float) -> Iterator[Request]:
        """The requests that have waited this long, longest first."""
        began = monotonic() - seconds
        return takewhile(lambda request: self._waiting[request] < began, self._waiting)


async def together(*jobs: Awaitable[object]) -> None:
    """Run jobs side by side. The first to fail stops the others, and its error is raised as it is."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


def _login(url: str) -> dict[str, str]:
    """A password travels beside its request, where Scrapy sends it to that origin alone and logs nothing."""
    parts = web_parts(url)
    if not parts or parts.username is None:
        return {}
    return {"http_user": unquote(parts.username), "http_pass": unquote(parts.password or "")}

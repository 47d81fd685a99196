"""One page in the browser: waiting until its scripts have drawn it, scrolling it and pressing its buttons."""

import asyncio
import html
import json
import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any
from urllib.parse import unquote

from playwright.async_api import BrowserContext, Error, Page, Request, Route
from selectolax.lexbor import LexborNode

from blogmap.files import shipped
from blogmap.listings.paging.stops import OUT_OF_RANGE
from blogmap.replies.landing import Landing
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import Finding, Obstacle, refusal
from blogmap.stages.rendering.browser import Browser, on_loop
from blogmap.stages.rendering.browser_requests import CODE, DATA, Asked, BrowserRequests, headers_for_browser
from blogmap.urls import address, host_of, last_segment, origin_of, without_fragment

MOST_REQUESTS = 500  # for drawing a page, and again for each scroll or press
RESTLESS = 5  # seconds after which a page that keeps changing is taken as it is
LOOK_EVERY = 0.05  # seconds
MOST_FAILED_LOOKS = 20  # a few fail whenever it leaves for another page
QUIET_LOOKS = 3  # in a row, with no change, no request and no timer
_WINDOW: Any = {"width": 1280, "height": 1600}

_ROUTE_LINK = re.compile(r'(?P<start><a\s(?:[^<>]*?\s)?href=")(?P<route>#!?/[^"]*)')
_PLACE_IN_ROUTE = re.compile(r"([^#]*#!?/[^?]*)\?id=([^&]+)")
_numbers = count()


class _OverLimit(Exception):
    """Its message is the reason."""


class Tab:
    """Each method gives the page as it then stands, or a refusal. `close` it after use."""

    def __init__(self, browser: Browser, requests: BrowserRequests) -> None:
        self._browser, self._requests, self._number = browser, requests, next(_numbers)
        self._scrapys_loop = asyncio.get_running_loop()
        self._context: BrowserContext | None = None
        self._document = Reply("", refusal(""))  # as the server sent it
        self._is_document_unused = False
        self._waiting: set[asyncio.Future[None]] = set()
        self._sources: set[str] = set()  # the origins that have given it data
        self.asked = 0  # this and the next are of the last method alone
        self._unanswered: list[Reply] = []
        self.has_scrolled = False  # whether the last `scroll` moved anything

    async def open(self, document: Reply, route: str) -> Reply:
        self._document, self._is_document_unused = document, True
        await self._browser.call(self._make_page())
        return await self._do(lambda: self._page.goto(document.url + route, wait_until="commit", timeout=0))

    def judged(self, drawn: Reply) -> Reply:
        """The document's status says nothing of a page that is drawn in it. That of its data does."""
        if not (drawn.answered and self._unanswered and (landing := Landing.of(drawn.url, drawn)).is_short):
            return drawn
        name = _name_of(drawn.url)
        if own := next((reply for reply in self._unanswered if _name_of(reply.url) == name), None):
            return replace(drawn, finding=own.finding, status=own.status)
        if landing.is_shell and (failure := self.any_failure):
            return drawn.found(failure)
        # A widget that is turned away every day must not cost a short post its place.
        passing = (reply for reply in self._needed if reply.status >= 429 or reply.obstacle == Obstacle.DOWN)
        return drawn.found(failure) if (failure := _failure_among(passing)) else drawn

    @property
    def any_failure(self) -> Finding | None:
        """Of a request that its scripts made."""
        return _failure_among(self._unanswered)

    @property
    def failure(self) -> Finding | None:
        return _failure_among(self._needed)

    @property
    def _needed(self) -> list[Reply]:
        """Those in vain to its own site or to one that has given it data, and so not to a dead widget's."""
        return [
            reply
            for reply in self._unanswered
            if self._requests.is_on_site(reply.url) or origin_of(reply.url) in self._sources
        ]

    async def scroll(self) -> Reply:
        """Downwards, until the page changes or ends."""

        async def scroll() -> None:
            self.has_scrolled = await self._page.evaluate("blogmap.scroll()")

        return await self._do(scroll)

    async def press(self, node: LexborNode) -> Reply:
        """`node` is an element of the page as it was last given."""
        likeness = [node.tag, node.attrs.sget("class"), "".join(node.text().split())]
        return await self._do(lambda: self._page.evaluate("like => blogmap.press(...like)", likeness))

    async def close(self) -> None:
        context, self._context = self._context, None
        if context:
            await self._browser.call(self._close(context))

    async def _do(self, action: Callable[[], Awaitable[object]]) -> Reply:
        self.asked, self._unanswered = 0, []
        seconds = self._browser.settings.getfloat("BLOGMAP_RENDER_TIMEOUT")
        try:
            return await self._browser.call(asyncio.wait_for(self._drawn_after(action), seconds))
        except TimeoutError:
            reason = f"a browser took more than {seconds:g} seconds to draw it, the limit"
        except _OverLimit as limit:
            reason = str(limit)
        except Error:
            reason = "the browser could not draw it"
        await self.close()
        return self._document.found(refusal(reason))

    # The rest runs on the browser's thread.

    async def _close(self, context: BrowserContext) -> None:
        """What it has asked for and not yet been given is no longer sent."""
        for request in self._waiting:
            request.cancel()
        with suppress(Error):
            await context.close()

    async def _make_page(self) -> None:
        self._context = await (await self._browser.chromium()).new_context(
            viewport=_WINDOW,
            user_agent=self._browser.settings["USER_AGENT"],
            service_workers="block",
            accept_downloads=False,
        )
        await self._context.add_init_script(shipped("browser/watch.js").read_text(encoding="utf-8"))
        await self._context.route("**", self._route)
        self._page: Page = await self._context.new_page()

    async def _drawn_after(self, action: Callable[[], Awaitable[object]]) -> Reply:
        await action()
        await self._settle()
        largest = self._browser.settings.getint("DOWNLOAD_MAXSIZE") or 2**31
        drawn = await self._page.evaluate("largest => blogmap.drawn(largest)", largest)
        if not drawn:
            raise _OverLimit("as a browser draws it, it is larger than the size limit")
        text = _with_plain_links(drawn["html"], drawn["base"])
        url = _without_place(self._page.url, _ids_in(text))
        # The validators are those of the empty frame, which stays the same whatever is drawn in it.
        headers = {"content-type": "text/html", "link": self._document.header("link")}
        body = text.encode(errors="replace")
        return replace(self._document, url=url, headers=headers, body=body, decode=lambda: text)

    async def _settle(self) -> None:
        last, quiet, idle, failed = None, 0, 0, 0
        while quiet < QUIET_LOOKS and idle < RESTLESS / LOOK_EVERY:
            await asyncio.sleep(LOOK_EVERY)
            if self.asked > MOST_REQUESTS:
                raise _OverLimit(f"its scripts make more than {MOST_REQUESTS} requests, the limit")
            try:
                look = await self._page.evaluate("blogmap.look()")
            except Error:  # it has left, or has crashed
                if (failed := failed + 1) > MOST_FAILED_LOOKS:
                    raise
                continue
            is_idle = look["hasLoaded"] and not self._waiting
            quiet = quiet + 1 if is_idle and look == last and not look["timers"] else 0
            last, idle = look, idle + is_idle

    async def _route(self, route: Route, request: Request) -> None:
        self._waiting.add(serving := asyncio.ensure_future(self._serve(route, request)))
        with suppress(Error, asyncio.CancelledError):  # the tab has been closed
            await serving
        self._waiting.discard(serving)

    async def _serve(self, route: Route, request: Request) -> None:
        kind, url = request.resource_type, request.url
        is_page = (
            kind == "document" and request.frame == self._page.main_frame and self._requests.is_on_site(url)
        )
        self.asked += is_page or kind in CODE + DATA
        if (
            not (is_page or kind in CODE + DATA)
            or request.method not in ("GET", "POST")
            or self.asked > MOST_REQUESTS
        ):
            await route.abort(
                "aborted"
            )  # which leaves the page as it is, where any other error would replace it
            return
        if is_page and self._is_document_unused:
            reply, self._is_document_unused = self._document, False
        else:
            posted = (request.post_data_buffer or b"") if request.method == "POST" else None
            asked = Asked(url, kind, await request.all_headers(), posted)
            reply = await on_loop(self._scrapys_loop, self._requests.answer(asked, self._number))
            if not reply.answered and kind != "stylesheet":
                self._unanswered.append(reply)
            elif kind in DATA:
                self._sources.add(origin_of(url))
        if not reply.status or (is_page and not reply.answered):
            await route.abort("aborted")
        elif is_page and reply.url != url and reply is not self._document:
            self._document, self._is_document_unused = reply, True
            await route.fulfill(content_type="text/html", body=_leading_to(reply.url))
        else:
            await route.fulfill(status=reply.status, headers=headers_for_browser(reply), body=reply.body)


def _failure_among(replies: Iterable[Reply]) -> Finding | None:
    """Many pages ask who is signed in and get a 401, and an API may refuse a number past its end."""
    for reply in replies:
        if not (reply.absent and reply.status) and reply.status not in (401, *OUT_OF_RANGE):
            reason = f"its script needs something of {host_of(reply.url)}, and {reply.reason}"
            return refusal(reason, reply.obstacle, reply.finding.cause)
    return None


def _name_of(url: str) -> str:
    """The same for #/pears, /pears.md and /api/posts/pears.json."""
    return last_segment(address(url)).partition(".")[0] or url


def _with_plain_links(drawn: str, base: str) -> str:
    """Links such as #/pears become whole addresses, which the rest of blogmap follows."""
    page, ids = html.escape(without_fragment(base)), _ids_in(drawn)

    def plain(link: re.Match[str]) -> str:
        return f"{link['start']}{page}{_without_place(link['route'], ids)}"

    return _ROUTE_LINK.sub(plain, drawn)


def _ids_in(drawn: str) -> set[str]:
    return set(re.findall(r' id="([^"]*)"', drawn))


def _without_place(url: str, ids: set[str]) -> str:
    """Where # is taken by the route, a place on the page is written #/pears?id=picking."""
    place = _PLACE_IN_ROUTE.fullmatch(url)
    return place[1] if place and unquote(place[2]) in ids else url


def _leading_to(url: str) -> str:
    """A redirect of HTTP's would make the browser ask the network itself."""
    return "<script>location.replace({})</script>".format(json.dumps(url).replace("<", r"\u003c"))

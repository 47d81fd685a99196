"""Chromium, started through scrapy-playwright, so that its PLAYWRIGHT_ settings apply.

Its download handler is not used: that would let the browser reach the network past blogmap's middlewares.
"""

import asyncio
import shutil
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar, cast

from scrapy import signals
from scrapy.crawler import Crawler

from blogmap.errors import BlogmapError

if TYPE_CHECKING:
    from playwright import async_api as playwright
    from scrapy_playwright.provider import PlaywrightBrowserProvider

_FLAGS = [
    # What is not a request, such as a WebSocket or a preconnect, must reach nothing either.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--js-flags=--max-old-space-size=1024",  # megabytes for a page's scripts
    "--disable-gpu",
]
_INSTALLED_AS = ("chromium", "chromium-browser", "google-chrome")

Result = TypeVar("Result")


class Browser:
    """Starts when it is first needed. It has a thread of its own, since on Windows Scrapy's event loop can
    start no process. So whatever touches Playwright goes through `call`.
    """

    def __init__(self, crawler: Crawler) -> None:
        try:
            from scrapy_playwright.handler import Config
        except ImportError:
            raise BlogmapError(
                "render=yes needs blogmap's browser extra. Run: pipx inject blogmap scrapy-playwright, "
                "or pip install scrapy-playwright."
            ) from None
        self.settings, self._config = crawler.settings, Config.from_settings(crawler.settings)
        self._provider: PlaywrightBrowserProvider | None = None
        self._chromium: playwright.Browser | None = None
        self._starting = asyncio.Lock()
        if sys.platform == "win32":
            self._loop = asyncio.ProactorEventLoop()
        else:
            self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        crawler.signals.connect(self.close, signals.spider_closed)

    async def call(self, work: Coroutine[Any, Any, Result]) -> Result:
        return await on_loop(self._loop, work)

    async def chromium(self) -> "playwright.Browser":
        """On the browser's thread."""
        async with self._starting:
            if not (self._chromium and self._chromium.is_connected()):
                self._chromium = await self._launch()
            return self._chromium

    async def _launch(self) -> "playwright.Browser":
        from playwright.async_api import Error
        from scrapy_playwright.provider import PlaywrightBrowserProvider

        if not self._provider:
            self._provider = PlaywrightBrowserProvider(self._config)
            await self._provider.start()
        own = self._config.launch_options
        installed = None if "channel" in own else next(filter(None, map(shutil.which, _INSTALLED_AS)), None)
        for has_sandbox in (True, False):  # which root, and some containers, cannot have
            options = {"executable_path": installed, "chromium_sandbox": has_sandbox} | own
            options["args"] = [*_FLAGS, *own.get("args", ())]
            self._provider.config = replace(self._config, launch_options=options)
            try:
                return cast("playwright.Browser", await self._provider.launch_browser())
            except Error as error:
                cause = error.message.splitlines()[0]
        raise BlogmapError(
            f"render=yes cannot start Chromium ({cause}). Install it with your system's packages, or run: "
            f"{sys.executable} -m playwright install chromium"
        )

    async def close(self) -> None:
        if self._provider:
            await self.call(self._close())

    async def _close(self) -> None:
        provider, self._provider = self._provider, None
        with suppress(Exception):  # Ctrl-C has ended its processes already
            if self._chromium:
                await self._chromium.close()
        if provider:
            await provider.close()


async def on_loop(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, Result]) -> Result:
    """Await work that another thread's event loop does."""
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))

"""A bar on a terminal, and a plain line now and then anywhere else."""

import asyncio
import logging
import sys

from scrapy import signals
from scrapy.crawler import Crawler

from blogmap.extensions.extension import RunExtension
from blogmap.spiders.base import WorkspaceSpider
from blogmap.text import counted

REDRAW_SECONDS, LOG_SECONDS = 0.2, 15
LONG_WAIT = 5  # seconds, after which a site is named as being waited for
logger = logging.getLogger(__name__)


class Progress(RunExtension):
    def __init__(self, crawler: Crawler, spider: WorkspaceSpider) -> None:
        super().__init__(crawler, spider)
        self.on_terminal = sys.stderr.isatty() and not crawler.settings["LOG_FILE"]
        crawler.signals.connect(self.begin, signals.spider_opened)
        crawler.signals.connect(self.end, signals.spider_closed)

    def begin(self) -> None:
        self.task = asyncio.ensure_future(self.draw() if self.on_terminal else self.log())

    async def end(self) -> None:
        self.task.cancel()
        await asyncio.wait([self.task])

    def words(self) -> str:
        done, expected = self.spider.run.done, self.spider.run.expected
        counts = ", ".join(
            f"{done[noun]:,} of {expected[noun]:,} {noun}" if expected[noun] else f"{done[noun]:,} {noun}"
            for noun in expected | done
        )
        if not (slow := self.spider.run.sites_waited_for(LONG_WAIT)):
            return counts
        others = f" and {counted(len(slow) - 1, 'other site')}" if slow[1:] else ""
        return f"{counts}; waiting for {slow[0]}{others}".removeprefix("; ")

    async def log(self) -> None:
        while True:
            await asyncio.sleep(LOG_SECONDS)
            if words := self.words():
                logger.info("So far: %s.", words)

    async def draw(self) -> None:
        from tqdm import tqdm
        from tqdm.contrib.logging import logging_redirect_tqdm

        run, layout = self.spider.run, "{percentage:3.0f}%|{bar:24}| {elapsed} {desc}"
        while not (self.spider.shows_progress and self.words()):
            await asyncio.sleep(REDRAW_SECONDS)
        with logging_redirect_tqdm(), tqdm(bar_format=layout, leave=False, dynamic_ncols=True) as bar:
            while True:
                bar.n, bar.total = run.done.total(), (run.expected | run.done).total()
                bar.set_description_str(self.words())
                await asyncio.sleep(REDRAW_SECONDS)

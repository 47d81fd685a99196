"""A bar on a terminal, and a plain line now and then anywhere else. `review` reads it from the workspace."""

import asyncio
import logging
import sys
import time

from scrapy import signals
from scrapy.crawler import Crawler

from blogmap.extensions.extension import RunExtension
from blogmap.schedule.run_records import RunProgress, keep_progress
from blogmap.spiders.base import WorkspaceSpider
from blogmap.text import counted

REDRAW_SECONDS, KEEP_SECONDS, LOG_SECONDS = 0.2, 1, 15
LONG_WAIT = 5  # seconds, after which a site is named as being waited for
logger = logging.getLogger(__name__)


class Progress(RunExtension):
    def __init__(self, crawler: Crawler, spider: WorkspaceSpider) -> None:
        super().__init__(crawler, spider)
        self.on_terminal = sys.stderr.isatty() and not crawler.settings["LOG_FILE"]
        crawler.signals.connect(self.begin, signals.spider_opened)
        crawler.signals.connect(self.end, signals.spider_closed)

    def begin(self) -> None:
        shown = self.draw() if self.on_terminal else self.log()
        self.tasks = [asyncio.ensure_future(shown), asyncio.ensure_future(self.keep())]

    async def end(self) -> None:
        for task in self.tasks:
            task.cancel()
        await asyncio.wait(self.tasks)

    def progress(self) -> RunProgress:
        run = self.spider.run
        counts = {noun: (run.done[noun], run.expected[noun]) for noun in run.expected | run.done}
        slow = run.sites_waited_for(LONG_WAIT)
        others = f" and {counted(len(slow) - 1, 'other site')}" if slow[1:] else ""
        return RunProgress(time.time(), counts, f"waiting for {slow[0]}{others}" if slow else "")

    def words(self) -> str:
        progress = self.progress()
        counts = ", ".join(
            f"{done:,} of {expected:,} {noun}" if expected else f"{done:,} {noun}"
            for noun, (done, expected) in progress.counts.items()
        )
        return "; ".join(filter(None, [counts, progress.waiting]))

    async def keep(self) -> None:
        workspace = self.spider.workspace
        try:
            while True:
                await asyncio.sleep(KEEP_SECONDS)
                if workspace.locked:
                    keep_progress(workspace.folder, self.progress())
        finally:
            if workspace.locked:
                keep_progress(workspace.folder, None)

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

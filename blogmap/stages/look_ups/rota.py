"""When the look-ups run: while the visits wait for silent sites, and after them for a short time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

from blogmap.answer.matching.current import current_matcher
from blogmap.answer.model import Answer
from blogmap.stages.look_ups.introductions import read_blogrolls, visit_candidates
from blogmap.stages.look_ups.tracing import trace_blogs
from blogmap.stages.run import Run, together

HEAD_START = 60  # seconds for the visits at most; by then they are down to the seldom cited, or to one queue


class LookUps:
    def __init__(self, run: Run, answer: Callable[[], Answer]) -> None:
        self.run, self.answer = run, answer
        self._early: asyncio.Future[None] | None = None
        self._began = 0.0

    async def start_beside(self, visits: Awaitable[None]) -> None:
        """Returns when the visits have ended. The look-ups start once those have only silence to wait for."""
        visiting = asyncio.ensure_future(visits)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.run.wait_while_answered(visiting), HEAD_START)
            if not visiting.done():
                self._early, self._began = asyncio.ensure_future(self._look()), monotonic()
            await visiting
        except BaseException:
            for task in filter(None, (visiting, self._early)):
                task.cancel()
            raise

    async def finish(self, *, is_awaited: bool) -> None:
        """If someone waits, they get a short time in all, and what is cut short is left for a later run."""
        spent = monotonic() - self._began if self._early else 0
        left = self.run.crawler.settings.getfloat("BLOGMAP_LOOK_UP_TIME") - spent
        with suppress(TimeoutError):
            async with asyncio.timeout(left if is_awaited else None):
                await (self._early or asyncio.sleep(0))
                await asyncio.sleep(0)  # where time that has run out takes effect
                await self._look()

    async def _look(self) -> None:
        run, answer = self.run, self.answer()
        matcher = current_matcher(run.workspace, answer.posts)

        async def find_recommendations() -> None:
            _, has_more = await asyncio.gather(
                visit_candidates(run, answer, matcher), read_blogrolls(run, answer, matcher)
            )
            if has_more:
                await visit_candidates(run, self.answer(), matcher)

        await together(trace_blogs(run, answer, matcher), find_recommendations())

"""The end of a run: the export, the summary and the exit status.

They live in one place because Scrapy closes its components concurrently and exits 0 after most errors.
"""

import logging
from contextlib import ExitStack, suppress

from scrapy import signals
from scrapy.crawler import Crawler

from blogmap.errors import EXIT_STATUS, BlogmapError, as_failure
from blogmap.extensions.extension import RunExtension
from blogmap.extensions.log_formatter import hiding_in_the_log
from blogmap.schedule.run_records import keep_outcome
from blogmap.scrapy_internals import catching_logged_errors
from blogmap.spiders.base import WorkspaceSpider
from blogmap.text import one_line, printable
from blogmap.workspace import HeldUp

MOST_FAILURES_NAMED = 3

logger = logging.getLogger(__name__)


class Outcome(RunExtension):
    def __init__(self, crawler: Crawler, spider: WorkspaceSpider) -> None:
        super().__init__(crawler, spider)
        self.listening, self.hiding = ExitStack(), ExitStack()
        crawler.signals.connect(self.listen, signals.spider_opened)
        crawler.signals.connect(self.conclude, signals.engine_stopped)

    def listen(self) -> None:
        self.hiding.enter_context(hiding_in_the_log(self.spider.run.secrets))
        self.listening.enter_context(catching_logged_errors(self.spider.run.fail_at_end))

    def conclude(self) -> None:
        self.listening.close()
        try:
            status, message = 0, self.finish()
        except Exception as error:
            failure = as_failure(error)
            status, message = failure.exit_status, str(failure)
        message = self.spider.run.secrets.hide(one_line(message))
        self.keep(status, message)
        self.spider.workspace.close()
        logger.log(
            logging.ERROR if status else logging.INFO, "%s: %s", "Failed" if status else "Done", message
        )
        self.hiding.close()
        self.crawler.stats.set_value(EXIT_STATUS, status)
        self.crawler.stats.set_value("finish_reason_error", bool(status))

    def finish(self) -> str:
        """Write the outputs and the summary. Gives the last line, or raises the reason for failing."""
        spider, run = self.spider, self.spider.run
        if spider.error:
            raise spider.error
        if spider.found_busy and not spider.waits_its_turn:
            return f"another run is using {spider.workspace.folder}, so this one did nothing."
        if spider.worked:
            *summary, last_line = spider.finish()
        else:
            summary, last_line = [], self.stopped_early()
        for line in [*summary, last_line] if run.failures else summary:
            logger.info("%s", printable(line))
        spider.summary_shown()
        if run.failures:
            raise BlogmapError(" ".join(list(dict.fromkeys(run.failures))[:MOST_FAILURES_NAMED]))
        return last_line

    def stopped_early(self) -> str:
        reason = self.crawler.stats.get_value("finish_reason", "")
        is_users_limit = reason.startswith("closespider_")
        self.spider.interrupted(by_limit=is_users_limit)
        kept = "What was read is kept; run the command again to finish."
        if not is_users_limit:
            raise BlogmapError(f"Stopped before the end. {kept}")
        return f"stopped at your limit, {reason.upper()}. {kept}"

    def keep(self, status: int, message: str) -> None:
        """scrapyd calls every job finished, so the workspace says how the last one really ended."""
        spider, workspace = self.spider, self.spider.workspace
        with suppress(OSError):  # the log has it, and a full disk is already the message
            if workspace.locked or isinstance(spider.error, HeldUp):
                keep_outcome(workspace.folder, spider.name, status, message)
            if workspace.locked:
                spider.outcome_kept()

"""The end of a run: the export, the summary and the exit status.

They live in one place because Scrapy closes its components concurrently and exits 0 after most errors.
"""

import json
import logging
import time
from contextlib import suppress

from scrapy import signals
from scrapy.crawler import Crawler

from blogmap.components import Component
from blogmap.dates import iso_moment
from blogmap.errors import BlogmapError, as_failure
from blogmap.files import replace_file
from blogmap.text import one_line, printable

EXIT_STATUS = "blogmap/exit_status"
logger = logging.getLogger(__name__)


class Outcome(Component, logging.Handler):
    """Also a log handler: the log is the only place where Scrapy tells of a failed pipeline or -o file."""

    def __init__(self, crawler: Crawler) -> None:
        Component.__init__(self, crawler)
        logging.Handler.__init__(self, logging.ERROR)
        crawler.signals.connect(self.listen, signals.spider_opened)
        crawler.signals.connect(self.conclude, signals.engine_stopped)

    def listen(self) -> None:
        logging.getLogger("scrapy").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        cause = record.exc_info[1] if record.exc_info else None
        if isinstance(cause, OSError | BlogmapError):
            record.levelno = logging.DEBUG  # it gets one line at the end instead of a traceback an item
            cause = as_failure(cause)
        self.job.run.fall_short(str(cause or record.getMessage()))

    def conclude(self) -> None:
        logging.getLogger("scrapy").removeHandler(self)
        try:
            status, message = 0, self.finish()
        except Exception as error:
            failure = as_failure(error)
            status, message = failure.exit_status, str(failure)
        message = one_line(message)
        self.keep(status, message)
        self.job.workspace.close()
        logger.log(
            logging.ERROR if status else logging.INFO, "%s: %s", "Failed" if status else "Done", message
        )
        self.crawler.stats.set_value(EXIT_STATUS, status)
        self.crawler.stats.set_value("finish_reason_error", bool(status))

    def finish(self) -> str:
        job = self.job
        if job.error:
            raise job.error
        if job.found_busy and not job.waits_its_turn:
            return f"another run is using {job.workspace.folder}, so this one did nothing."
        if not job.worked:
            job.interrupted()
            raise BlogmapError(
                "Stopped before the end. What was read is kept; run the command again to finish."
            )
        *summary, last_line = job.finish()
        for line in summary:
            logger.info("%s", printable(line))
        if job.run.shortfalls:
            logger.info("%s", printable(last_line))
            raise BlogmapError(" ".join(dict.fromkeys(job.run.shortfalls[:3])))
        return last_line

    def keep(self, status: int, message: str) -> None:
        """scrapyd calls every job finished, so the workspace says how the last one really ended."""
        if self.job.workspace.locked:
            outcome = {"finished": iso_moment(time.time()), "exit_status": status, "message": message}
            with suppress(OSError):  # the log has it, and a full disk is already the message
                file = self.job.workspace.folder / "runs" / f"{self.job.name}.json"
                replace_file(file, json.dumps(outcome, indent=2, ensure_ascii=False).encode() + b"\n")

"""Keeping keys out of the log. Scrapy would log whole items and requests, and any component an address."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from scrapy.logformatter import LogFormatter, LogFormatterResult

from blogmap.urls import Secrets


class QuietAboutItems(LogFormatter):
    def crawled(self, *_: Any) -> None:  # type: ignore[override]
        """middlewares/debug_log.py logs each request."""

    def scraped(self, *_: Any) -> None:  # type: ignore[override]
        """The summary counts them."""

    def dropped(self, item: Any, exception: BaseException, *args: Any) -> LogFormatterResult:
        level = super().dropped(item, exception, *args)["level"]
        return {"level": level, "msg": "Dropped a %s: %s", "args": (type(item).__name__, exception)}

    def item_error(self, item: Any, *_: Any) -> LogFormatterResult:
        """The run reports the error itself, once."""
        return {"level": logging.DEBUG, "msg": "Failed on a %s", "args": (type(item).__name__,)}


@contextmanager
def hiding_in_the_log(secrets: Secrets) -> Iterator[None]:
    def hide(record: logging.LogRecord) -> bool:
        record.msg, record.args = secrets.hide(record.getMessage()), None
        if record.exc_info:
            record.exc_text = secrets.hide_anywhere(logging.Formatter().formatException(record.exc_info))
        return True

    handlers = list(logging.root.handlers)
    for handler in handlers:
        handler.addFilter(hide)
    try:
        yield
    finally:
        for handler in handlers:
            handler.removeFilter(hide)

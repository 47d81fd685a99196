"""Scrapy would log whole items and requests, and so the keys in feed addresses."""

import logging
from typing import Any

from scrapy.logformatter import LogFormatter, LogFormatterResult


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

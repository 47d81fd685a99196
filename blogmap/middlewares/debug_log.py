"""`-L DEBUG`: a line for each request. Scrapy's own lines hold whole addresses, which may be secret."""

import logging
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from blogmap.middlewares.terms import terms_of
from blogmap.urls import Secrets

logger = logging.getLogger(__name__)


class DebugLog:
    def __init__(self) -> None:
        self.secrets = Secrets()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if crawler.settings["LOG_LEVEL"] not in ("DEBUG", logging.DEBUG):
            raise NotConfigured
        return cls()

    def process_response(self, request: Request, response: Response) -> Response:
        self._log(request, " ".join([str(response.status), *response.flags]))
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._log(request, type(exception).__name__)

    def _log(self, request: Request, outcome: str) -> None:
        if (terms := terms_of(request)) and terms.is_secret:
            self.secrets.add(request.url)
        logger.debug("%s %s: %s", request.method, self.secrets.hide(request.url), outcome)

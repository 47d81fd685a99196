"""What blogmap needs of Scrapy and finds no documented way to get. Its tests notice a change."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from traceback import walk_tb
from typing import Any

from scrapy import exceptions
from scrapy.crawler import Crawler

from blogmap.replies.verdicts import SILENT, Finding, Obstacle, refusal

_REASONS: dict[type[Exception], Finding] = {
    exceptions.CannotResolveHostError: refusal("its host name could not be looked up", Obstacle.DOWN),
    exceptions.DownloadConnectionRefusedError: refusal("the connection was refused", Obstacle.DOWN),
    exceptions.DownloadTimeoutError: SILENT,
    exceptions.DownloadCancelledError: refusal(
        "the response is larger than the size limit", Obstacle.FORBIDDEN
    ),
    exceptions.ResponseDataLossError: refusal("the response was cut short"),
    exceptions.DecompressionError: refusal("the response cannot be decompressed"),
}
# These raise a bare IgnoreRequest.
_IGNORED_BY = {
    "scrapy.downloadermiddlewares.redirect": "it redirects more often than the limit",
    "scrapy.downloadermiddlewares.httpcompression": "it is over the size limit once decompressed",
}
_NETWORK_PACKAGES = {"scrapy", "twisted", "w3lib", "OpenSSL", "idna", "service_identity"}


async def send_through_pipelines(crawler: Crawler, item: object) -> None:
    """Scrapy's own path for an item, awaited. An item that a spider yields cannot be waited for."""
    await crawler.engine.scraper.start_itemproc_async(item, response=None)


class HttpsHandler:
    """Scrapy's handler, with one TLS context. It would load the authorities for each connection."""

    lazy = True

    @staticmethod
    def from_crawler(crawler: Crawler) -> object:
        from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
        from twisted.internet._sslverify import ClientTLSOptions

        handler = HTTP11DownloadHandler.from_crawler(crawler)
        if crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES"):
            policy: Any = handler._contextFactory
            connect = policy.creatorForNetloc(b"any.invalid", 443)._createConnection
            # The host name is checked for each connection, and is no part of the context.
            policy.creatorForNetloc = lambda host, port: ClientTLSOptions(connect, host.decode("ascii"))
        return handler


def finding_for(error: Exception) -> Finding:
    """What a download's error says of the site. One that is a fault in a program is raised again."""
    if finding := _REASONS.get(type(error)):
        return finding
    module, kind = _raised_in(error), type(error)
    if isinstance(error, exceptions.IgnoreRequest):
        return refusal(_IGNORED_BY.get(module, "a middleware left it out"), Obstacle.FORBIDDEN)
    if isinstance(error, exceptions.DownloadFailedError):
        return _failed_download(error)
    if kind.__name__ == "TunnelError":
        return refusal("the proxy could not reach it", Obstacle.DOWN)
    if kind.__module__.partition(".")[0] == "twisted":
        return refusal("the connection failed", Obstacle.DOWN)
    if isinstance(error, ValueError | OSError) and module.partition(".")[0] in _NETWORK_PACKAGES:
        return refusal("its address or its reply is not valid")
    raise error


def _failed_download(error: Exception) -> Finding:
    """Twisted keeps the causes as a list of Failures."""
    causes = [failure.value for failure in getattr(error.__cause__, "reasons", ())]
    packages = {type(cause).__module__.partition(".")[0] for cause in causes}
    if packages & {"OpenSSL", "service_identity"}:
        return refusal("its certificate or its secure connection is not valid", Obstacle.DOWN)
    return refusal("the connection failed", Obstacle.DOWN)


def _raised_in(error: Exception) -> str:
    """The innermost module outside the standard library that the error passed through."""
    modules = [frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__)]
    outside = [name for name in modules if name.partition(".")[0] not in sys.stdlib_module_names]
    return str(outside[-1]) if outside else ""


@contextmanager
def catching_logged_errors(report: Callable[[BaseException | str], None]) -> Iterator[None]:
    """Scrapy tells of a failed -o file or signal handler only in its log. This hands those to `report`."""

    def catch(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.ERROR:
            report((record.exc_info and record.exc_info[1]) or record.getMessage())
        return record.levelno < logging.ERROR

    loggers = list(map(logging.getLogger, ("scrapy.utils.signal", "scrapy.extensions.feedexport")))
    for logger in loggers:
        logger.addFilter(catch)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(catch)

"""Scrapy's settings. docs/limits.md explains the limits and the manners."""

import os
import sys

from scrapy.settings import default_settings

from blogmap import __version__

BOT_NAME = "blogmap"
SPIDER_MODULES = ["blogmap.spiders"]
COMMANDS_MODULE = "blogmap.commands"
BLOGMAP_WORKSPACE = os.environ.get("BLOGMAP_WORKSPACE")

ITEM_PIPELINES = {
    "blogmap.pipelines.links.CleanLinks": 100,
    "blogmap.pipelines.links.ReduceToRoots": 200,
    "blogmap.pipelines.store.Store": 300,
}
DOWNLOADER_MIDDLEWARES = {
    "blogmap.middlewares.addresses.Stay": 90,  # before robots.txt
    "blogmap.middlewares.manners.Manners": 560,  # sees a response before the retry middleware does
    "blogmap.middlewares.example.ExampleWeb": 740,
    "blogmap.middlewares.addresses.PublicAddresses": 760,  # after the proxy is chosen
}
EXTENSIONS = {
    "blogmap.extensions.progress.Progress": 100,
    "blogmap.extensions.outcome.Outcome": 200,
}
# Scrapy imports a component even if it is switched off, which slows every start, so unused ones are left out.
# Among them are the telnet console and the remote control, which listen on sockets.
EXTENSIONS_BASE = {
    "scrapy.extensions.closespider.CloseSpider": 0,
    "scrapy.extensions.feedexport.FeedExporter": 0,
}
DOWNLOADER_MIDDLEWARES_BASE = {
    name: order
    for name, order in default_settings.DOWNLOADER_MIDDLEWARES_BASE.items()
    if name.split(".")[2] not in ("cookies", "httpcache", "offsite", "stats")
}

# Manners and safety.
USER_AGENT = f"blogmap/{__version__} (feed reader and link mapper)"
ROBOTSTXT_USER_AGENT = "blogmap"
ROBOTSTXT_OBEY = True
COOKIES_ENABLED = False
REFERRER_POLICY = "no-referrer"
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {"file": None, "data": None, "ftp": None, "s3": None}
CONCURRENT_REQUESTS = 64
CONCURRENT_REQUESTS_PER_DOMAIN = 8  # to the user's own site; middlewares/manners.py holds all others to two
CONCURRENT_CONNECTIONS_PER_HANDLER = 96  # each idle TLS connection holds its own copy of the authorities
DOWNLOAD_DELAY_JITTER = 0  # a Crawl-delay is a minimum
REACTOR_THREADPOOL_MAXSIZE = 32  # for name lookups
DNSCACHE_SIZE = 200_000  # never evicts between judging an address and connecting to it
RETRY_TIMES = 1
RETRY_HTTP_CODES = [408, 500, 502, 503, 504, 522, 524]  # not 429
DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS = True
if sys.platform != "linux":  # OpenSSL does not find the system's authorities there
    import certifi

    os.environ.setdefault("SSL_CERT_FILE", certifi.where())

# Limits.
DOWNLOAD_MAXSIZE = 32 * 1024 * 1024
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_TIMEOUT = 30
DNS_TIMEOUT = 15
REDIRECT_MAX_TIMES = 10
RESPONSE_MAX_ACTIVE_SIZE = 128 * 1024 * 1024

# -o and -O. A run that fails before its first item leaves the file as it was.
FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {"csv": "blogmap.exporters.rows.Csv"}  # in which no cell is a formula
FEED_MODE = "append"
FEED_STORE_EMPTY = False

LOG_LEVEL = "INFO"
LOG_FORMAT = "%(message)s"
LOG_COLOR = False
LOG_VERSIONS: list[str] = []
# The downloader's messages hold whole addresses, which may be secret. Failures are reported as findings.
LOG_LEVELS = {
    "scrapy": "WARNING",
    "scrapy.core.downloader": "CRITICAL",
    "scrapy.downloadermiddlewares": "CRITICAL",
    "twisted": "CRITICAL",
}

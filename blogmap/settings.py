"""Scrapy's settings. docs/limits.md explains the limits and the manners."""

import os
import sys

from blogmap import __version__

BOT_NAME = "blogmap"
SPIDER_MODULES = ["blogmap.spiders"]
SPIDER_LOADER_CLASS = "blogmap.spiders.loader.LoaderByName"
COMMANDS_MODULE = "blogmap.commands"
BLOGMAP_WORKSPACE = os.environ.get("BLOGMAP_WORKSPACE")

ITEM_PIPELINES = {
    "blogmap.pipelines.links.CleanLinks": 100,
    "blogmap.pipelines.links.ReduceToRoots": 200,
    "blogmap.pipelines.store.Store": 300,
}
DOWNLOADER_MIDDLEWARES = {
    "blogmap.middlewares.redirects.StayWithinBounds": 90,  # before robots.txt
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "blogmap.middlewares.robots.RobotsTxt": 100,
    "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
    "blogmap.middlewares.redirects.Refreshes": 580,
    "scrapy.downloadermiddlewares.redirect.RedirectMiddleware": None,
    "blogmap.middlewares.redirects.Redirects": 600,
    "blogmap.middlewares.skimming.Skimming": 700,
    "blogmap.middlewares.example.ExampleWeb": 740,
    # These four come after the proxy is chosen and the HTTP cache is asked, and see a response first.
    "blogmap.middlewares.addresses.PublicAddresses": 920,
    "blogmap.middlewares.pacing.Pacing": 940,
    "blogmap.middlewares.wayback_pace.WaybackPace": 950,
    "blogmap.middlewares.debug_log.DebugLog": 960,
}
EXTENSIONS = {
    "blogmap.extensions.progress.Progress": 100,
    "blogmap.extensions.outcome.Outcome": 200,
    "blogmap.extensions.user_settings.UnusedSettings": 300,
}
ADDONS = {"blogmap.extensions.user_settings.Adjustments": 100}

# Manners and safety.
USER_AGENT = f"blogmap/{__version__} (feed reader and link mapper)"
ROBOTSTXT_USER_AGENT = "blogmap"
ROBOTSTXT_OBEY = True
COOKIES_ENABLED = False
REFERRER_POLICY = "no-referrer"
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {"https": "blogmap.scrapy_internals.HttpsHandler"} | dict.fromkeys(
    ("file", "data", "ftp", "s3")
)
TELNETCONSOLE_ENABLED = REMOTE_CONTROL_ENABLED = False  # they listen on sockets
CONCURRENT_REQUESTS = 450  # reached only while most of them meet silence: see stages/run.py
CONCURRENT_REQUESTS_PER_DOMAIN = 8  # to the user's own site; middlewares/pacing.py holds all others to two
CONCURRENT_CONNECTIONS_PER_HANDLER = 96  # that are kept open while idle
BLOGMAP_LONGEST_PAUSE = 60  # seconds that a run waits for a site; a longer pause is left to a later run
BLOGMAP_NETWORK_WAIT = 30  # seconds that `update` waits for a network that is just waking
BLOGMAP_LOOK_UP_TIME = 15  # seconds that a run by hand may take over new homes and recommendations
BLOGMAP_WAYBACK_DELAY = 1  # seconds between requests to the Wayback Machine; its index gets 2.5 times that
RETRY_TIMES = 1
RETRY_HTTP_CODES = [408, 500, 502, 503, 504, 522, 524]  # a 429 is paced, not repeated
DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS = True
if sys.platform != "linux":  # OpenSSL does not find the system's authorities there
    import certifi

    os.environ.setdefault("SSL_CERT_FILE", certifi.where())

# Limits.
DOWNLOAD_MAXSIZE = 32 * 1024 * 1024
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_TIMEOUT = 30
BLOGMAP_PARSE_TIMEOUT = 60  # seconds to read one feed
BLOGMAP_RENDER_TIMEOUT = 60  # seconds for a browser to draw a page, or what a scroll or a press adds
DNS_TIMEOUT = 15
REDIRECT_MAX_TIMES = 10
BLOGMAP_BACKUP_SIZE = 2 * 1024**3  # bytes in backups/; the newest copy of the store is kept whatever its size
RESPONSE_MAX_ACTIVE_SIZE = 128 * 1024 * 1024

# -o and -O. A run that fails before its first item leaves the file as it was.
FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {"csv": "blogmap.exporters.row_formats.Csv"}  # in which no cell is a formula
FEED_MODE = "append"
FEED_STORE_EMPTY = False

LOG_LEVEL = "INFO"
LOG_FORMAT = "%(message)s"
LOG_FORMATTER = "blogmap.extensions.log_formatter.QuietAboutItems"
LOG_COLOR = False
LOG_VERSIONS: list[str] = []
# The downloader's messages hold whole addresses, which may be secret. Failures are reported as findings.
LOG_LEVELS = {
    "scrapy": "WARNING",
    "asyncio": "WARNING",
    "filelock": "WARNING",
    "scrapy.core.downloader": "CRITICAL",
    "scrapy.downloadermiddlewares": "CRITICAL",
    "twisted": "CRITICAL",
    "scrapy-playwright": "WARNING",
}

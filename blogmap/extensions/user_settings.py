"""The user's own settings: adjusting those that depend on them, and naming those that cannot apply."""

import logging

from scrapy.crawler import Crawler
from scrapy.settings import Settings

from blogmap.extensions.extension import RunExtension
from blogmap.spiders.base import WorkspaceSpider

# Scrapy imports a component even if it is switched off, and these two would add a third to every start.
_SLOW_TO_IMPORT = {
    "REMOTE_CONTROL_ENABLED": ("EXTENSIONS", "scrapy.extensions.remote_control.RemoteControl"),
    "COOKIES_ENABLED": ("DOWNLOADER_MIDDLEWARES", "scrapy.downloadermiddlewares.cookies.CookiesMiddleware"),
}
# blogmap's log leaves out Scrapy's chatter, but not what a setting asks for.
_LOGS_ASKED_FOR = {
    "STATS_DUMP": "scrapy.statscollectors",
    "AUTOTHROTTLE_DEBUG": "scrapy.extensions.throttle",
    "LOGSTATS_INTERVAL": "scrapy.extensions.logstats",
}

_NO_SCHEDULER = "blogmap awaits its requests, so they pass through no scheduler or spider middleware"
_WHY_NOT = {
    "JOBDIR": "a stopped run resumes from the workspace's store",
    "CLOSESPIDER_ERRORCOUNT": "an error in a program fails the run at the first",
    "TWISTED_DNS_RESOLVER": "blogmap resolves names itself, to judge the addresses that it connects to",
    "DEPTH_LIMIT": f"{_NO_SCHEDULER}; a listing takes -a max_pages",
} | dict.fromkeys(("SCHEDULER", "DUPEFILTER_CLASS", "DEPTH_PRIORITY", "URLLENGTH_LIMIT"), _NO_SCHEDULER)

logger = logging.getLogger(__name__)


class Adjustments:
    def update_settings(self, settings: Settings) -> None:
        for switch, (components, name) in _SLOW_TO_IMPORT.items():
            if not settings.getbool(switch):
                settings[f"{components}_BASE"].pop(name, None)
        for name, logger in _LOGS_ASKED_FOR.items():
            if settings.getpriority(name) or settings["LOG_LEVEL"] == "DEBUG":
                settings["LOG_LEVELS"][logger] = "INFO"


class UnusedSettings(RunExtension):
    def __init__(self, crawler: Crawler, spider: WorkspaceSpider) -> None:
        super().__init__(crawler, spider)
        for name, reason in _WHY_NOT.items():
            if crawler.settings.getpriority(name):  # Scrapy's defaults have priority 0
                logger.warning("Warning: %s has no effect: %s.", name, reason)

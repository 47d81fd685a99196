"""One line for each of Scrapy's settings that the user gave and that cannot apply."""

import logging

from scrapy.crawler import Crawler

from blogmap.extensions.base import RunExtension
from blogmap.spiders.base import WorkspaceSpider

_NO_SCHEDULER = "blogmap awaits its requests, so they pass through no scheduler or spider middleware"
_WHY_NOT = {
    "JOBDIR": "a stopped run resumes from the workspace's store",
    "CLOSESPIDER_ERRORCOUNT": "an error in a program fails the run at the first",
    "TWISTED_DNS_RESOLVER": "blogmap resolves names itself, to judge the addresses that it connects to",
    "DEPTH_LIMIT": f"{_NO_SCHEDULER}; a listing takes -a max_pages",
} | dict.fromkeys(("SCHEDULER", "DUPEFILTER_CLASS", "DEPTH_PRIORITY", "URLLENGTH_LIMIT"), _NO_SCHEDULER)

logger = logging.getLogger(__name__)


class UnusedSettings(RunExtension):
    def __init__(self, crawler: Crawler, spider: WorkspaceSpider) -> None:
        super().__init__(crawler, spider)
        for name, reason in _WHY_NOT.items():
            if crawler.settings.getpriority(name):  # Scrapy's defaults have priority 0
                logger.warning("Warning: %s has no effect: %s.", name, reason)

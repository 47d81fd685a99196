from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from blogmap.spiders.base import WorkspaceSpider


class RunExtension:
    """An extension for blogmap's own spiders. It is off under Scrapy's commands, such as fetch and shell."""

    def __init__(self, crawler: Crawler, spider: WorkspaceSpider) -> None:
        self.crawler, self.spider = crawler, spider

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, WorkspaceSpider):
            raise NotConfigured
        return cls(crawler, crawler.spider)

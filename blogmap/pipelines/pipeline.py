from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from blogmap.workspace import Workspace


class WorkspacePipeline:
    """A pipeline that works on the spider's workspace. It is off for a spider that has none."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not (workspace := getattr(crawler.spider, "workspace", None)):
            raise NotConfigured
        return cls(workspace)

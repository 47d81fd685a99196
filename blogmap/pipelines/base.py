from typing import TYPE_CHECKING, Self, cast

from scrapy.crawler import Crawler

from blogmap.workspace import Workspace

if TYPE_CHECKING:
    from blogmap.spiders.base import Job


class Pipeline:
    """A pipeline that knows the workspace of the running job."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(cast("Job", crawler.spider).workspace)

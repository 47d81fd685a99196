"""Scrapy's loader imports every spider, and so all of blogmap. This one imports the one that is run."""

from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Self

from scrapy import Request, Spider
from scrapy.settings import BaseSettings
from scrapy.spiderloader import SpiderLoader
from scrapy.utils.spider import iter_spider_classes


class LoaderByName:
    """Each of blogmap's spiders is in the module of its name. Scrapy's loader finds any other."""

    def __init__(self, settings: BaseSettings) -> None:
        self._settings = settings

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        return cls(settings)

    def load(self, spider_name: str) -> type[Spider]:
        module = f"{__package__}.{spider_name}"
        if spider_name.isidentifier() and find_spec(module):
            for spider in iter_spider_classes(import_module(module)):
                return spider
        return self._every_spider.load(spider_name)

    def find_by_request(self, request: Request) -> list[str]:
        return self._every_spider.find_by_request(request)

    def list(self) -> list[str]:
        return self._every_spider.list()

    @cached_property
    def _every_spider(self) -> SpiderLoader:
        return SpiderLoader.from_settings(self._settings)

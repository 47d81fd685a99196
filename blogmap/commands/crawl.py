"""Scrapy's crawl command, with the spiders' arguments in its help and blogmap's exit statuses."""

import argparse
import gc
import sys
from typing import TYPE_CHECKING, cast

from scrapy.commands import crawl
from scrapy.exceptions import UsageError
from scrapy.spiderloader import get_spider_loader

from blogmap.errors import EXIT_STATUS, suggestion
from blogmap.offline_command import WorkspaceCommand
from blogmap.urls import without_keys

if TYPE_CHECKING:
    from blogmap.spiders.base import WorkspaceSpider

OPEN_FILES = 2048  # a socket for each request and each idle connection; macOS starts with 256
DATED_LOG = "%(asctime)s %(levelname)s %(message)s"


class Command(WorkspaceCommand, crawl.Command):
    spider_names: tuple[str, ...] = ("update", "archive", "feeds", "links", "listing")  # those in its help

    def syntax(self) -> str:
        return "update|archive|feeds|links|listing [-a NAME=VALUE]... [options]"

    def short_desc(self) -> str:
        return "Do what is due (update), or one job: archive, feeds, links or listing"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        if {"-h", "--help"} & set(sys.argv):  # it takes importing every spider
            parser.formatter_class = argparse.RawDescriptionHelpFormatter
            parser.description = self._spiders_help()

    def _spiders_help(self) -> str:
        assert self.settings is not None
        loader = get_spider_loader(self.settings)
        return "\n\n".join(cast("WorkspaceSpider", loader.load(name)).help() for name in self.spider_names)

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        super().process_options(args, opts)
        assert self.settings is not None
        if self.settings["LOG_FILE"]:
            self.settings.set("LOG_FORMAT", DATED_LOG, "project")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.crawler_process is not None
        if not args:
            raise UsageError
        if len(args) > 1:
            raise UsageError(
                f"unexpected {without_keys(args[1])}; arguments are written -a NAME=VALUE", print_help=False
            )
        loader = self.crawler_process.spider_loader
        try:
            spider = loader.load(args[0])
        except KeyError:
            hint = suggestion(args[0], loader.list())
            raise UsageError(
                f"there is no spider named {without_keys(args[0])}; {hint}", print_help=False
            ) from None
        _allow_open_files(OPEN_FILES)
        crawler = self.crawler_process.create_crawler(spider)
        self.crawler_process.crawl(crawler, **opts.spargs)
        gc.freeze()  # the modules
        self.crawler_process.start()
        gc.freeze()  # or the exit would collect all that the run made
        if self.crawler_process.bootstrap_failed or crawler.stats.get_value("finish_reason_error"):
            self.exitcode = crawler.stats.get_value(EXIT_STATUS, 1)


def _allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(count, hard) if hard >= 0 else count, hard))

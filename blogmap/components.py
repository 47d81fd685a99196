"""What blogmap's pipelines, middlewares, extensions and commands share."""

import argparse
import sys
from inspect import cleandoc
from typing import TYPE_CHECKING, ClassVar, Self, cast

from scrapy.commands import ScrapyCommand
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from blogmap.errors import WrongUsage, as_failure
from blogmap.text import one_line

if TYPE_CHECKING:
    from blogmap.spiders.base import Job


class Component:
    """A part of a crawl that knows the running job."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.job = crawler, cast("Job", crawler.spider)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not hasattr(crawler.spider, "workspace"):  # Scrapy's own commands, such as fetch and shell
            raise NotConfigured
        return cls(crawler)


class OfflineCommand(ScrapyCommand):
    """A command that does not crawl. Its docstring is its help, and a failure is one line."""

    requires_crawler_process = False
    usage: ClassVar[str]

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        raise NotImplementedError

    def syntax(self) -> str:
        return self.usage

    def short_desc(self) -> str:
        return self.long_desc().partition(".\n")[0]

    def long_desc(self) -> str:
        return cleandoc(self.__doc__ or "")

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.formatter_class = argparse.RawDescriptionHelpFormatter

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        try:
            if unknown := [word for word in args if word.startswith("-") and word != "-"]:
                raise WrongUsage(f"There is no option {unknown[0]}. See --help.")
            self.do(args, opts)
        except Exception as error:
            failure = as_failure(error)
            print(f"Failed: {one_line(str(failure))}", file=sys.stderr)
            self.exitcode = failure.exit_status

"""The base of the commands that do not crawl. It is not in commands/, where Scrapy would take it for one."""

import argparse
import sys
from inspect import cleandoc
from typing import ClassVar

from scrapy.commands import ScrapyCommand

from blogmap.errors import WrongUsage, as_failure
from blogmap.text import one_line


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

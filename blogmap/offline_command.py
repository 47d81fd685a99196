"""The bases of the commands. They are not in commands/, where Scrapy would take them for commands."""

import argparse
import os
import re
import sys
from collections.abc import Iterable
from inspect import cleandoc
from io import TextIOWrapper
from typing import ClassVar, cast

from scrapy.commands import ScrapyCommand
from scrapy.exceptions import UsageError

from blogmap.errors import WrongUsage, as_failure
from blogmap.text import one_line
from blogmap.urls import without_keys


class WorkspaceCommand(ScrapyCommand):
    """A command that takes --workspace, which is short for the setting BLOGMAP_WORKSPACE."""

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.usage = f"blogmap{str(parser.usage).removeprefix('scrapy')}"  # pipx installs no `scrapy`
        parser.add_argument("--workspace", metavar="FOLDER", help="the folder of your settings and results")

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.workspace is not None:
            if not opts.workspace.strip():  # a variable that was not set
                raise UsageError("--workspace needs a folder", print_help=False)
            opts.set.append(f"BLOGMAP_WORKSPACE={opts.workspace}")
        super().process_options(args, opts)


class OfflineCommand(WorkspaceCommand):
    """A command that does not crawl. Its docstring is its help, and a failure is one line."""

    requires_crawler_process = False
    usage: ClassVar[str]
    takes_any_words: ClassVar[bool] = False  # even those that begin with a dash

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
            options = args[: args.index("--")] if self.takes_any_words and "--" in args else args
            looks_like_one = re.compile(r"--\w\S*$" if self.takes_any_words else "-.").match
            if unknown := list(filter(looks_like_one, options)):
                raise WrongUsage(f"There is no option {unknown[0]}. See --help.")
            self.do(args, opts)
        except Exception as error:
            failure = as_failure(error)
            print(f"Failed: {without_keys(one_line(str(failure)))}", file=sys.stderr)
            self.exitcode = failure.exit_status


def print_lines(lines: Iterable[str]) -> int:
    """Print in UTF-8 for as long as anything reads it. Gives how many were printed."""
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    count = 0
    try:
        for line in lines:
            count += 1
            print(line)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return count

"""`scrapy root`: the table, from the command line."""

import argparse
import os
import sys
from io import TextIOWrapper
from typing import Any, ClassVar, cast

from scrapy.commands import ScrapyCommand
from scrapy.exceptions import UsageError

from blogmap.blogs.links import web_address
from blogmap.blogs.table import Table
from blogmap.errors import BlogmapError
from blogmap.text import one_line, printable
from blogmap.workspace import Workspace

DESCRIPTION = """\
Print the root of the blog that each link belongs to, offline. With no URL, read one a line from standard
input. The workspace's own [[rule]] rows apply. Text that is no web address gives an empty line, a message
and exit status 1.

examples:
  scrapy root https://somename.blogspot.co.uk/2012/03/a-post.html
  scrapy root --explain https://medium.com/@somename/a-post-3a4dab489f45
  scrapy root < links.txt | sort | uniq -c | sort -rn"""


class Command(ScrapyCommand):
    requires_crawler_process = False
    default_settings: ClassVar[dict[str, Any]] = {"LOG_ENABLED": False}

    def syntax(self) -> str:
        return "[--explain] [URL...]"

    def short_desc(self) -> str:
        return "Print the root of the blog that each link belongs to"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.formatter_class = argparse.RawDescriptionHelpFormatter
        parser.description = DESCRIPTION
        parser.add_argument("--explain", action="store_true", help="add the kind and the rule, after tabs")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        if option := next((word for word in args if word.startswith("-") and word != "-"), None):
            raise UsageError(f"there is no option {option}; see scrapy root --help", print_help=False)
        if not args and sys.stdin.isatty():
            raise UsageError("give one or more URLs, or pipe them in", print_help=False)
        cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
        try:
            table = Workspace(self.settings["BLOGMAP_WORKSPACE"]).table
            lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
            for link in lines if args in ([], ["-"]) else args:
                print(self._answer(table, link.strip(), opts.explain))
            sys.stdout.flush()
        except BlogmapError as error:
            print(error, file=sys.stderr)
            self.exitcode = error.exit_status
        except BrokenPipeError:  # as under `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _answer(self, table: Table, link: str, explain: bool) -> str:
        if root := table.root(table.clean(web_address(printable(link)))):
            return printable(f"{root.url}\t{root.kind}\t{root.rule}" if explain else root.url)
        if link:
            print(f"Not a web address: {one_line(link)[:200]}", file=sys.stderr)
            self.exitcode = 1
        return ""

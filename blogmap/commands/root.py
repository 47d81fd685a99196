import argparse
import sys

from blogmap.blogs.table import Table
from blogmap.errors import WrongUsage
from blogmap.offline_command import OfflineCommand, print_lines
from blogmap.text import one_line, printable
from blogmap.urls import web_address
from blogmap.workspace import Workspace


class Command(OfflineCommand):
    """Print the root of the blog that each link belongs to.

    With no URL, read one a line from standard input. The workspace's own [[rule]] rows apply. Text that is
    no web address gives an empty line, a message and exit status 1.
        blogmap root https://somename.blogspot.co.uk/2012/03/a-post.html
        blogmap root --explain https://medium.com/@somename/a-post-3a4dab489f45
        blogmap root < links.txt | sort | uniq -c | sort -rn
    """

    usage = "[--explain] [URL...]"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--explain", action="store_true", help="add the kind and the rule, after tabs")

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        if not args and sys.stdin.isatty():
            raise WrongUsage("Give one or more URLs, or pipe them in.")
        table = Workspace(self.settings["BLOGMAP_WORKSPACE"]).table
        lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        links = lines if args in ([], ["-"]) else args
        print_lines(self._answer(table, link.strip(), opts.explain) for link in links)

    def _answer(self, table: Table, link: str, explain: bool) -> str:
        if root := table.root(table.clean(web_address(printable(link))), stable=True):
            return printable(f"{root.url}\t{root.kind}\t{root.rule}" if explain else root.url)
        if link:
            print(f"Not a web address: {one_line(link)[:200]}", file=sys.stderr)
            self.exitcode = 1
        return ""

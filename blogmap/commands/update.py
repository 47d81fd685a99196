import argparse

from scrapy.exceptions import UsageError

from blogmap.commands import crawl
from blogmap.workspace_folder import find_workspace


class Command(crawl.Command):
    """`update` is short for `crawl update`, which scrapyd can schedule."""

    spider_names = ("update",)

    def syntax(self) -> str:
        return "[--now]"

    def short_desc(self) -> str:
        return "Do whatever is due: the feeds, your blog, saved listings, link checks and sync"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--now", action="store_true", help="read your blog and feeds, due or not")
        parser.add_argument(
            "--unattended",
            metavar="FILE",
            help="as `blogmap schedule` runs it: with a log, a time limit, and the variables in FILE",
        )

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        super().process_options(args, opts)
        if opts.unattended:
            self._go_unattended()

    def _go_unattended(self) -> None:
        from blogmap.schedule.unattended import STOPS_AFTER_SECONDS, go_unattended

        assert self.settings is not None
        folder = find_workspace(self.settings["BLOGMAP_WORKSPACE"])
        if not folder.is_dir():  # it has moved, or its disk is away
            raise UsageError(f"there is no workspace in {folder}", print_help=False)
        go_unattended(folder)
        self.settings.set("CLOSESPIDER_TIMEOUT", STOPS_AFTER_SECONDS, "project")
        self.settings.set("LOG_FORMAT", crawl.DATED_LOG, "project")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        opts.spargs |= {"now": "yes"} if opts.now else {}
        super().run(["update", *args], opts)

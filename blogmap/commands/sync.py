import argparse

from blogmap.commands import crawl


class Command(crawl.Command):
    """`sync --apply` is short for `crawl sync -a apply=yes`, which scrapyd can schedule."""

    spider_names = ("sync",)

    def syntax(self) -> str:
        return "[--apply] [--all] [--json]"

    def short_desc(self) -> str:
        return "Show or make the changes that keep your feed reader in step"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--apply", action="store_true", help="make the changes, after saving a backup")
        parser.add_argument("--all", action="store_true", help="add every blog of new.opml, followed or not")
        parser.add_argument("--json", action="store_true", help="print the plan as JSON")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        opts.spargs |= {name: "yes" for name in ("apply", "all", "json") if getattr(opts, name)}
        super().run(["sync", *args], opts)

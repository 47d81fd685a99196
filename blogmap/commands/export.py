import argparse

from blogmap.commands import crawl


class Command(crawl.Command):
    """`export` is short for `crawl export`."""

    spider_names = ("export",)

    def syntax(self) -> str:
        return "[-a NAME=VALUE]..."

    def short_desc(self) -> str:
        return "Rewrite every output from the store, offline"

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        super().run(["export", *args], opts)

import argparse
import sys
import time

from scrapy.commands import ScrapyCommand
from scrapy.settings import Settings

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.extensions.outcome import as_failure
from blogmap.spiders.arguments import describe, read_arguments
from blogmap.spiders.choices import CHOICES, with_choices
from blogmap.text import one_line, printable

HELP = """Rewrite every output from the store, offline. Run it after editing blogmap.toml or your OPML file.
    blogmap export
    blogmap export -a since=2020 -a min_posts=2
"""


class Command(ScrapyCommand):
    requires_project = True
    requires_crawler_process = False

    def syntax(self) -> str:
        return "[-a NAME=VALUE]..."

    def short_desc(self) -> str:
        return "Rewrite every output from the store, offline"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.formatter_class = argparse.RawDescriptionHelpFormatter
        parser.description = f"{HELP}\n{describe(CHOICES)}"
        parser.add_argument(
            "-a", dest="choices", action="append", default=[], metavar="NAME=VALUE", help="as above"
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        try:
            if args:
                raise WrongUsage(f"Unexpected {args[0]}; arguments are written -a NAME=VALUE.")
            export(self.settings, dict(choice.partition("=")[::2] for choice in opts.choices))
        except Exception as error:
            failure = as_failure(error)
            print(f"Failed: {one_line(str(failure))}", file=sys.stderr)
            self.exitcode = failure.exit_status


def export(settings: Settings, typed: dict[str, str]) -> None:
    from blogmap.answer.build import build_answer
    from blogmap.exporters.everything import export_everything
    from blogmap.exporters.summary import citation_summary, headline, health_summary
    from blogmap.workspace import Workspace

    given = read_arguments(CHOICES, typed)
    workspace = Workspace(settings["BLOGMAP_WORKSPACE"])
    if not workspace.store_file.exists():
        raise BlogmapError(
            f"Nothing is stored in {workspace.folder}. Run `crawl archive`, or set BLOGMAP_WORKSPACE."
        )
    if not workspace.try_lock():
        print(f"Another run is using {workspace.folder}; waiting for it to end.", file=sys.stderr)
        while not workspace.try_lock():
            time.sleep(0.25)
    try:
        workspace.config = with_choices(workspace.config, given)
        answer = build_answer(workspace)
        lines, failures = export_everything(workspace, answer, settings)
    finally:
        workspace.close()
    lines += citation_summary(answer, workspace.folder) if answer.config.source else [health_summary(answer)]
    print(printable("\n".join(lines)), file=sys.stderr)
    if failures:
        raise BlogmapError(" ".join(failures[:3]))
    print(f"Done: {headline(answer)}", file=sys.stderr)

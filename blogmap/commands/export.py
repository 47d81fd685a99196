import argparse
import sys
import time
from contextlib import closing

from blogmap.components import OfflineCommand
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.spiders.arguments import describe, read_arguments
from blogmap.spiders.choices import CHOICES, with_choices
from blogmap.text import printable
from blogmap.workspace import Workspace


class Command(OfflineCommand):
    """Rewrite every output from the store, offline.

    Run it after editing blogmap.toml or your OPML file.
        blogmap export
        blogmap export -a since=2020 -a min_posts=2
    """

    usage = "[-a NAME=VALUE]..."

    def long_desc(self) -> str:
        return f"{super().long_desc()}\n\n{describe(CHOICES)}"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("-a", dest="choices", action="append", metavar="NAME=VALUE", help="as above")

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        from blogmap.answer.build import build_answer
        from blogmap.exporters.everything import export_everything
        from blogmap.exporters.summary import citation_summary, headline, health_summary

        assert self.settings is not None
        if args:
            raise WrongUsage(f"Unexpected {args[0]}; arguments are written -a NAME=VALUE.")
        given = read_arguments(CHOICES, dict(choice.partition("=")[::2] for choice in opts.choices or ()))
        with closing(_take(Workspace(self.settings["BLOGMAP_WORKSPACE"]))) as workspace:
            workspace.config = with_choices(workspace.config, given)
            answer = build_answer(workspace)
            lines, failures = export_everything(workspace, answer, self.settings)
        lines += citation_summary(answer, workspace.folder) if answer.posts else [health_summary(answer)]
        print(printable("\n".join(lines)), file=sys.stderr)
        if failures:
            raise BlogmapError(" ".join(failures[:3]))
        print(f"Done: {headline(answer)}", file=sys.stderr)


def _take(workspace: Workspace) -> Workspace:
    if not workspace.store_file.exists():
        raise BlogmapError(
            f"Nothing is stored in {workspace.folder}. Run `crawl archive`, or set BLOGMAP_WORKSPACE."
        )
    if not workspace.try_lock():
        print(f"Another run is using {workspace.folder}; waiting for it to end.", file=sys.stderr)
        while not workspace.try_lock():
            time.sleep(0.25)
    return workspace

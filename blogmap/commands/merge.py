import argparse
import sys

from blogmap.offline_command import OfflineCommand
from blogmap.text import counted


class Command(OfflineCommand):
    """Merge feed files, or any XML files by record.

    RSS, Atom and JSON Feed files, given oldest first, become one Atom feed that has each entry once.
        blogmap merge monday.xml tuesday.xml -o week.atom
        blogmap merge archive.atom latest.xml -o archive.atom    untouched if nothing is new
        blogmap merge old.xml new.xml --record name              any XML, by its <name> elements
    """

    usage = "FILE... [--record TAG] [-o OUTPUT]"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--record", metavar="TAG", help="merge any XML by the elements of this name")
        parser.add_argument("-o", "--output", help="the file to write, which may be an input; else print")

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        from blogmap.feeds.merging.file_merge import merge_feeds

        output = None if opts.output == "-" else opts.output
        merged = merge_feeds(args, output=output, record=opts.record)
        if output is None:
            sys.stdout.buffer.write(merged.content)
            return
        total = counted(merged.total, "record") if opts.record else counted(merged.total, "entry", "entries")
        outcome = f"Wrote {total} to {output}." if merged.written else f"{output} already has all {total}."
        print(outcome, file=sys.stderr)

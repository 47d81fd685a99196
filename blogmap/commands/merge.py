"""`merge`: feed files, or any XML files, into one."""

import argparse
import sys

from scrapy.commands import ScrapyCommand

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.text import counted, one_line

EXAMPLES = """Merge RSS, Atom and JSON Feed files, oldest first, into one Atom feed that has each entry once.

examples:
  merge monday.xml tuesday.xml -o week.atom
  merge archive.atom latest.xml -o archive.atom     add to an archive; untouched if nothing is new
  merge old.xml new.xml --record name               any XML files, by their <name> elements"""


class Command(ScrapyCommand):
    requires_crawler_process = False

    def syntax(self) -> str:
        return "FILE... [--record TAG] [-o OUTPUT]"

    def short_desc(self) -> str:
        return "Merge feed files, or any XML files by record"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.formatter_class, parser.description = argparse.RawDescriptionHelpFormatter, EXAMPLES
        parser.add_argument(
            "--record", metavar="TAG", help="merge any XML files by the elements of this name"
        )
        parser.add_argument(
            "-o", "--output", help="the file to write, which may be an input (default: print)"
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        from blogmap.feeds.merge import merge_feeds

        output = None if opts.output == "-" else opts.output
        try:
            if unknown := [word for word in args if word.startswith("-")]:
                raise WrongUsage(f"There is no option {unknown[0]}. See merge --help.")
            merged = merge_feeds(args, output=output, record=opts.record)
        except BlogmapError as error:
            print(one_line(str(error)), file=sys.stderr)
            self.exitcode = error.exit_status
            return
        if output is None:
            sys.stdout.buffer.write(merged.content)
            return
        total = counted(merged.total, "record") if opts.record else counted(merged.total, "entry", "entries")
        print(
            f"Wrote {total} to {output}." if merged.written else f"{output} already has all {total}.",
            file=sys.stderr,
        )

import argparse
import json
import sys
from contextlib import closing
from dataclasses import asdict
from itertools import islice

from blogmap.answer.search.hits import SearchResult, search_entries
from blogmap.answer.search.searchable import SearchableFeeds
from blogmap.config import Day
from blogmap.errors import WrongUsage
from blogmap.offline_command import OfflineCommand, print_lines
from blogmap.search.query import parse_query
from blogmap.store.caches.search_index import unindexed_count
from blogmap.store.entries import index_waiting_entries
from blogmap.text import counted, one_line
from blogmap.workspace import Workspace

USUAL_LIMIT = 20
QUIET_SECONDS = 2  # of indexing, before its progress is shown
BOLD, PLAIN = "\x1b[1m", "\x1b[0m"


class Command(OfflineCommand):
    """Search every stored entry and your own posts, and print the best matches first.

    An entry must hold all the words, in any case, with or without accents, and in any form, such as the
    plural. Words in quotes are an exact phrase, and a word that ends in * may go on. The shell removes one
    pair of quotes, so a phrase needs two. With no words, --blog lists that blog's entries.
        blogmap search grafting quinces
        blogmap search '"cold frame"' --blog orchard.example --since 2020
        blogmap search 'prun*' --json --limit 0
    """

    usage = "[--blog BLOG] [--since DATE] [--until DATE] [--by-date] [--limit N] [--json] WORDS..."
    takes_any_words = True

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--blog", default="", help="only this blog: its address, or part of its title")
        parser.add_argument("--since", metavar="DATE", help="from this year, month or day")
        parser.add_argument("--until", metavar="DATE", help="to the end of this year, month or day")
        parser.add_argument("--by-date", action="store_true", help="newest first, instead of best first")
        parser.add_argument("--limit", metavar="N", help=f"results: {USUAL_LIMIT} unless given, 0 for all")
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each result")

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        if not ((words := " ".join(args)).strip() or opts.blog.strip()):
            raise WrongUsage("Give the words to search for.")
        parse_query(words)  # so that nothing is indexed for a search that is refused
        since, until, limit = _day("since", opts.since), _day("until", opts.until), _limit(opts.limit)
        with closing(Workspace(self.settings["BLOGMAP_WORKSPACE"])) as workspace:
            _bring_index_up_to_date(workspace)
            feeds, blog = SearchableFeeds(workspace), opts.blog.strip()
            results = search_entries(
                workspace.db, feeds, words, blog=blog, since=since, until=until, by_date=opts.by_date
            )
            shown = print_lines(map(_as_json if opts.json else _as_paragraph, islice(results, limit)))
            if not shown:
                print("No entry matches.", file=sys.stderr)
            elif shown == limit and next(results, None):
                print(f"These are the first {shown:,}. Add --limit 0 to see all.", file=sys.stderr)


def _day(option: str, typed: str | None) -> Day | None:
    try:
        return None if typed is None else Day(typed)
    except ValueError as error:
        raise WrongUsage(f"--{option} {error}.") from None


def _limit(typed: str | None) -> int | None:
    if typed is None:
        return USUAL_LIMIT
    if not typed.strip().isdecimal():
        raise WrongUsage("--limit must be a whole number, or 0 for all results.")
    return min(int(typed), sys.maxsize) or None


def _bring_index_up_to_date(workspace: Workspace) -> None:
    """The workspace is locked only if there is something to do, which is after an upgrade."""
    workspace.require_store()
    workspace.lock_if_upgrade_is_due()
    if (waiting := unindexed_count(workspace.db)) and workspace.try_lock():
        from tqdm import tqdm

        seconds = 0.2 if sys.stderr.isatty() else 15
        with tqdm(
            desc="Indexing", total=waiting, unit=" entries", delay=QUIET_SECONDS, mininterval=seconds
        ) as bar:
            while count := index_waiting_entries(workspace.db):
                bar.update(count)
    elif waiting:
        entries = counted(waiting, "older entry", "older entries")
        print(f"Warning: {entries} cannot be indexed until another run has ended.", file=sys.stderr)
    workspace.unlock()


def _as_json(result: SearchResult) -> str:
    values = asdict(result)
    del values["number"]  # which means nothing outside the store
    return json.dumps(values, ensure_ascii=False)


def _as_paragraph(result: SearchResult) -> str:
    excerpt = result.excerpt
    for start, end in reversed(result.matches) if sys.stdout.isatty() else ():
        excerpt = f"{excerpt[:start]}{BOLD}{excerpt[start:end]}{PLAIN}{excerpt[end:]}"
    heading = " · ".join(filter(None, (result.title, result.blog, result.published[:10] or "undated")))
    lines = (heading, one_line(result.url or result.blog_url), excerpt * (result.excerpt != result.title))
    return "\n  ".join(filter(None, lines)) + "\n"

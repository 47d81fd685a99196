import argparse
import sys
from pathlib import Path

from blogmap.answer.counted_posts import chosen_posts
from blogmap.answer.link_states import LinkHealth, link_health
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.items.link_checks import LinkState
from blogmap.link_health.cited_pages import page_url
from blogmap.offline_command import OfflineCommand
from blogmap.text import counted, one_line
from blogmap.workspace import Workspace


class Command(OfflineCommand):
    """Print a patch that replaces the moved and dead links in your blog's source files.

    It uses what `crawl links` found, reads the Markdown and HTML files in FOLDER, and changes none of them.
        blogmap mend ~/my-blog > links.patch
        git -C ~/my-blog apply < links.patch
    """

    usage = "FOLDER"

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        from blogmap.link_health.mending.replacing import LinkInPost, Replacements
        from blogmap.link_health.mending.source_files import mend_folder, top_of

        assert self.settings is not None
        if len(args) != 1:
            raise WrongUsage("Give the one folder that holds your blog's source files.")
        if not (folder := Path(args[0]).expanduser().resolve()).is_dir():
            raise BlogmapError(f"{args[0]} is not a folder.")
        workspace = Workspace(self.settings["BLOGMAP_WORKSPACE"])
        health = _health_in(workspace)
        citations = (
            LinkInPost(row.link.url, row.replacement, row.post.url, row.post.title)
            for row in reversed(health)  # of two posts that fit a file equally well, the older is taken
        )
        replaced, files = list[str](), 0
        for file in mend_folder(folder, Replacements(citations), workspace.folder):
            sys.stdout.buffer.write(file.patch)
            replaced += file.pages
            files += bool(file.patch)
            if file.problem:
                print(f"Warning: {one_line(file.problem)}", file=sys.stderr)
                self.exitcode = 1
        sys.stdout.flush()
        print(*_summary(health, replaced, files, top_of(folder)), sep="\n", file=sys.stderr)


def _health_in(workspace: Workspace) -> list[LinkHealth]:
    try:
        health = link_health(workspace.db, chosen_posts(workspace)) if workspace.store_file.exists() else []
    finally:
        workspace.close()
    if not health:
        raise BlogmapError(f"No link has been checked in {workspace.folder}. Run `crawl links` first.")
    return health


def _summary(health: list[LinkHealth], replaced: list[str], files: int, top: Path) -> list[str]:
    replaceable = {page_url(row.link.url): row for row in health if row.replacement}
    lines = ["There is nothing to replace."]
    if replaced:
        totals = f"{counted(len(replaced), 'link')} in {counted(files, 'file')}"
        lines = [f"The patch replaces {totals}. Apply it with `git apply` in {one_line(str(top))}."]
    rows = (replaceable[page] for page in replaced)
    if seen_once := sum(row.state == LinkState.DEAD and not row.has_held for row in rows):
        lines.append(
            f"Found dead on one day only: {counted(seen_once, 'link')}. `crawl links` looks again tomorrow."
        )
    if missing := len(replaceable.keys() - set(replaced)):
        lines.append(
            f"Not linked in these files: {counted(missing, 'address', 'addresses')} of link-health.csv."
        )
    return lines

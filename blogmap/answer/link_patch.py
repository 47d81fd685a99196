"""The patch for a folder of sources, as `mend` prints it and `review` offers it."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from blogmap.answer.counted_posts import chosen_posts
from blogmap.answer.link_states import LinkHealth, link_health
from blogmap.errors import BlogmapError
from blogmap.items.link_checks import LinkKind
from blogmap.link_health.cited_pages import page_url
from blogmap.link_health.mending.replacing import LinkInPost, Replacements
from blogmap.link_health.mending.source_files import mend_folder, top_of
from blogmap.text import counted, one_line
from blogmap.workspace import Workspace


class Patch(NamedTuple):
    content: bytes
    summary: list[str]
    problems: list[str]  # why files were left out


def link_patch(workspace: Workspace, typed_folder: str) -> Patch:
    if not (folder := Path(typed_folder).expanduser().resolve()).is_dir():
        raise BlogmapError(f"{typed_folder} is not a folder.")
    if not (workspace.store_file.exists() and (health := link_health(workspace, chosen_posts(workspace)))):
        raise BlogmapError(f"No link has been checked in {workspace.folder}. Run `blogmap update` first.")
    citations = (
        LinkInPost(row.link.url, row.replacement if row.is_mended else "", row.post.url, row.post.title)
        for row in reversed(health)  # of two posts that fit a file equally well, the older is taken
        if row.kind == LinkKind.OUTWARD
    )
    files = list(mend_folder(folder, Replacements(citations), workspace.folder))
    patches, replaced = (
        [file.patch for file in files if file.patch],
        [page for file in files for page in file.pages],
    )
    summary = "There is nothing to replace."
    if replaced:
        totals = f"{counted(len(replaced), 'link')} in {counted(len(patches), 'file')}"
        summary = (
            f"The patch replaces {totals}. Apply it with `git apply` in {one_line(str(top_of(folder)))}."
        )
    problems = [one_line(file.problem) for file in files if file.problem]
    return Patch(b"".join(patches), [summary, *_what_is_left(health, replaced)], problems)


def _what_is_left(health: list[LinkHealth], replaced: list[str]) -> list[str]:
    reasons = Counter(row.why_left for row in health if row.why_left)
    lines = [f"Left, because {reason}: {counted(count, 'link')}." for reason, count in reasons.most_common()]
    if missing := len({page_url(row.link.url) for row in health if row.is_mended} - set(replaced)):
        lines.append(
            f"Not linked in these files: {counted(missing, 'address', 'addresses')} of link-health.csv."
        )
    return lines

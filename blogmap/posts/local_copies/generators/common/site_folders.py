"""Finding a site, and its posts, among the files of a local copy."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile

from blogmap.posts.local_copies.documents import Documents, below, ending_in

MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".mkdown", ".mdx")
_DRAFT = re.compile(r"(?:^|/)_?drafts/", re.IGNORECASE)
_MACHINERY = {"archetypes", "themes", "vendor", "_vendor", "site-packages", "_site", "_layouts", "_includes"}
_GLOB_PARTS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]", "{": "(?:", "}": ")", ",": "|"}


def is_built_site(documents: Documents) -> bool:
    return "index.html" in documents and not documents["index.html"].head.startswith("---")


def site_folder(documents: Documents, configuration: str) -> Documents:
    """The files of the site whose configuration has a path like this pattern, by their paths in that site.

    A site in a subfolder must hold half of the copy's texts. Otherwise it is an example within another.
    """
    pattern = re.compile(rf"(?:^|/)(?:{configuration})$")
    own = without_machinery(documents)
    folders = [name[: found.start()] for name in own if (found := pattern.search(name))]
    if not folders:
        return {}
    folder = min(folders, key=len)
    texts = [name for name in own if "/" in name and name.lower().endswith((*MARKDOWN, ".rst"))]
    inside = sum(name.startswith(f"{folder}/") for name in texts)
    return below(documents, folder) if not folder or 2 * inside >= len(texts) else {}


def without_machinery(documents: Documents, also: Iterable[str] = ()) -> Documents:
    """Without themes, templates and build output. A folder among the posts may have any name."""
    machinery = _MACHINERY.union(also)

    def folders_above_posts(name: str) -> Iterable[str]:
        return takewhile(lambda folder: folder not in ("_posts", "content", "posts"), name.split("/")[:-1])

    return {name: file for name, file in documents.items() if machinery.isdisjoint(folders_above_posts(name))}


def possible_posts(documents: Documents, suffixes: Iterable[str], ignored: Iterable[str] = ()) -> Documents:
    """The files of these kinds, apart from drafts and what the globs `ignored` match."""
    globs = list(ignored)
    return {
        name: document
        for name, document in ending_in(documents, *suffixes).items()
        if not _DRAFT.search(name) and not any(is_within(name, glob) for glob in globs)
    }


def is_within(path: str, glob: str) -> bool:
    """Whether the glob matches the path, or a folder above it."""
    return matches(path, glob.rstrip("/") + "{,/**}")


def matches(path: str, glob: str) -> bool:
    return bool(_as_regex(glob).fullmatch(path.lstrip("/")))


def user_regex(pattern: str) -> re.Pattern[str] | None:
    """A pattern from a site's configuration. None if Python cannot read it."""
    with suppress(re.error, OverflowError, RecursionError), warnings.catch_warnings(action="ignore"):
        return re.compile(pattern)
    return None


@lru_cache(maxsize=1024)
def _as_regex(glob: str) -> re.Pattern[str]:
    parts, depth = [], 0
    for part in re.findall(r"\*\*/?|\[[^\[\]]+\]|.", re.sub(r"^\.?/|(?<=\{)/(?!\*)|(?<=,)/(?!\*)", "", glob)):
        depth += (part == "{") - (part == "}")
        if len(part) > 2 and part[0] == "[":
            parts.append(part.replace("[!", "[^"))
        else:
            parts.append(_GLOB_PARTS.get(part, re.escape(part)) if depth or part != "," else part)
    return user_regex("".join(parts)) or re.compile(re.escape(glob))

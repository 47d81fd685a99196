"""Where the workspace is. It holds the keys of paid feeds, so it must not lie where a site is built.

Jekyll publishes every stray folder, Eleventy any HTML in one, and `git add` takes the rest. No name is safe.
"""

import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from blogmap.errors import BlogmapError
from blogmap.urls import Location, host_of

NAME = "workspace"
_OWN_FILES = ("blogmap.toml", "blogmap.sqlite", ".lock")
_SITE_FILES = (
    "_config.yml", "_config.yaml", "_config.toml", "_posts", "hugo.toml", "hugo.yaml", "hugo.yml",
    "hugo.json", "zola.toml", "pelicanconf.py", "publishconf.py", "mkdocs.yml", "_quarto.yml", "CNAME",
    ".nojekyll", ".eleventy.js", "wp-config.php",
    *(f"{name}.config.{end}" for name in ("astro", "eleventy") for end in ("js", "mjs", "cjs", "ts", "mts")),
)  # fmt: skip
_COMMON_SETTINGS = ("config.toml", "config.yaml", "config.yml")  # a site's, if content/ lies beside them


def data_folder_workspace() -> Path:
    from platformdirs import user_data_path

    return (user_data_path("blogmap", appauthor=False) / NAME).resolve()


def find_workspace(named: str | Path | None, *, start: str = "", new_here: bool = True) -> Path:
    """The one that is named, else ./workspace, else the one in the data folder, else the place for a new one.

    That is ./workspace too, if `new_here` and nothing would publish it. `start` is the blog to be read.
    """
    if named:
        return Path(named).expanduser().resolve()
    here = Path(NAME).resolve()
    if any((here / name).exists() for name in _OWN_FILES):
        return here
    holds_other_work = here.is_dir() and any(path.is_dir() for path in here.iterdir())
    is_exposed = (here.parent / "index.html").exists() or _around(here, _folders([Location(start)]))
    if holds_other_work or is_exposed or any(_is_site(up) or _is_repository(up) for up in _above(here)):
        return data_folder_workspace()
    is_here = here.is_dir() or (new_here and not data_folder_workspace().exists())
    return here if is_here else data_folder_workspace()


def refuse_if_in_a_site(folder: Path, starts: Sequence[Location], targets: Sequence[Path]) -> None:
    """`starts` are the blogs that this workspace reads, and `targets` the folders where it publishes."""
    if not (site := next(_sites_around(folder, starts, targets), None)):
        return
    problem = f"in your site, {site}, which could publish it with the keys of your feeds"
    if not folder.exists():
        raise BlogmapError(f"The workspace {folder} would lie {problem}. Name another with --workspace.")
    home = data_folder_workspace()
    if is_taken := home.exists():
        home = home.with_name(f"{site.name}-{NAME}")
    afterwards = f" Then add --workspace {_quoted(home)} to your commands." if is_taken else ""
    move, mkdir = ("move", "mkdir") if os.name == "nt" else ("mv", "mkdir -p")
    make = "" if home.parent.exists() else f"{mkdir} {_quoted(home.parent)} && "
    raise BlogmapError(
        f"The workspace lies {problem}. Nothing was done. "
        f"Move it with `{make}{move} {_quoted(folder)} {_quoted(home)}`.{afterwards}"
    )


def _sites_around(folder: Path, starts: Sequence[Location], targets: Sequence[Path]) -> Iterator[Path]:
    sources = _folders(starts)
    hosts = [host_of(start).removeprefix("www.") for start in starts if start.is_web]
    yield from _around(folder, sources)
    for above in _above(folder):
        is_used = any(
            path.is_relative_to(above) for path in (*sources, *targets) if not path.is_relative_to(folder)
        )
        is_theirs = is_used or not folder.exists() or _names_any(above, hosts)
        if (is_theirs and _is_site(above)) or (is_used and _is_repository(above)):
            yield above


def _folders(starts: Iterable[Location]) -> list[Path]:
    return [start.path for start in starts if start.path and start.path.is_dir()]


def _around(folder: Path, sources: Sequence[Path]) -> list[Path]:
    return [above for above in _above(folder) if above in sources]


def _above(folder: Path) -> Iterable[Path]:
    """Short of the home folder, which many keep in a repository, and which holds the data folder too."""
    home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 (a service may have none)
    return takewhile(lambda above: above != home, folder.parents)


def _is_site(folder: Path) -> bool:
    names = (*_SITE_FILES, *(_COMMON_SETTINGS if (folder / "content").is_dir() else ()))
    return any((folder / name).exists() for name in names)


def _is_repository(folder: Path) -> bool:
    """Any may be a site's, by a generator that is not known here. blogmap's own checkout is not."""
    return (folder / ".git").exists() and not (folder / "scrapy.cfg").exists()


def _names_any(site: Path, hosts: Sequence[str]) -> bool:
    """Whether these are the sources of a blog that is read over the web."""
    files = [site / name for name in (*_SITE_FILES, *_COMMON_SETTINGS)]
    return any(host.encode() in file.read_bytes() for file in files if file.is_file() for host in hosts)


def _quoted(path: Path) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))

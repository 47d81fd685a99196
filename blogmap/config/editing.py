"""The changes that a run makes to blogmap.toml. They keep the user's comments and layout."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os.path import relpath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blogmap.config.conversion import key_name
from blogmap.config.schema import Blogroll, Reader, Source
from blogmap.files import replace_file, shipped
from blogmap.urls import Location

if TYPE_CHECKING:
    from tomlkit import TOMLDocument


def save_subscriptions(file: Path, place: Reader | str) -> None:
    """From now on they come from this reader, or from the list at this address or path, or from nowhere."""
    with _editing(file) as document:
        if isinstance(place, Reader):
            table = document.setdefault(_spelling("reader", document), {})
            values = {"api": place.api, "url": str(place.url), "user": place.user, "sync": place.sync}
            table.update({_spelling(name, table): value for name, value in values.items()})
        else:
            document.pop(_spelling("reader", document), None)
            document[_spelling("opml", document)] = place and _portable(place, file.parent)


def replace_first_source(file: Path, source: Source) -> None:
    """For one that has never been read."""
    with _editing(file) as document:
        if not (sources := document.setdefault(_spelling("source", document), [])):
            sources.append({"start": ""})
        table = sources[0]
        table[_spelling("start", table)] = _portable(source.start, file.parent)
        for name, value in {"base": str(source.base), "render": source.render}.items():
            table.pop(_spelling(name, table), None)
            table.update({name: value} if value else {})


def save_source(file: Path, source: Source) -> None:
    """Add it, or give its details to the source that has the same `start`."""
    given = {name: value for name, value in vars(source).items() if value and name != "start"}
    details = {name: str(value) if isinstance(value, str) else value for name, value in given.items()}
    with _editing(file) as document:
        sources = document.setdefault(_spelling("source", document), [])
        for table in sources:
            if Location(table[_spelling("start", table)].strip()).absolute(file.parent) == source.start:
                table.update({_spelling(name, table): value for name, value in details.items()})
                if not source.render:
                    table.pop(_spelling("render", table), None)
                break
        else:
            sources.append({"start": _portable(source.start, file.parent)} | details)


def save_blogroll(file: Path, choices: Mapping[str, object]) -> None:
    """Give [blogroll] these values. A value that is the default is not written."""
    import tomlkit

    with _editing(file) as document:
        key = _spelling("blogroll", document)
        if not isinstance(document.get(key), dict):
            document[key] = tomlkit.inline_table() if key in document else tomlkit.table()
        table = document[key]
        assert isinstance(table, dict)
        for name, value in choices.items():
            if value == getattr(Blogroll(), name):
                table.pop(_spelling(name, table), None)
            else:
                table[_spelling(name, table)] = value


def correct_paths(file: Path, present_path: Callable[[str], Path], *, is_copy: bool) -> None:
    """Rewrite each path that no longer leads to `present_path` of it."""
    with _editing(file) as document:
        inputs = [(document, "opml"), *((source, "start") for source in _tables(document, "source"))]
        targets = [(table, "publish") for name in ("feed", "blogroll") for table in _tables(document, name)]
        targets += [(table, "data") for table in _tables(document, "blogroll")]
        for table, name in inputs + targets:
            written = Location(table.get(key := _spelling(name, table), "").strip())
            # A copy of the workspace must not start publishing where the original does.
            stays = is_copy and name in ("publish", "data") and not Path(written).is_absolute()
            if stays or not written.path:
                continue
            if (path := str(present_path(written))) != written.absolute(file.parent):
                table[key] = _portable(path, file.parent)


@contextmanager
def _editing(file: Path) -> Iterator["TOMLDocument"]:
    import tomlkit

    text = (file if file.exists() else shipped("blogmap.toml")).read_text(encoding="utf-8-sig")
    document = tomlkit.parse(text)
    yield document
    replace_file(file, tomlkit.dumps(document).encode())


def _tables(document: "TOMLDocument", name: str) -> list[Any]:
    found = document.get(_spelling(name, document))
    return [table for table in (found if isinstance(found, list) else [found]) if isinstance(table, dict)]


def _portable(location: str, workspace: Path) -> str:
    """A path in or beside the workspace is written from there, so that the two can be moved together."""
    holder = workspace.parent
    is_near = (path := Location(location).path) and holder != holder.parent and path.is_relative_to(holder)
    return Path(relpath(location, workspace)).as_posix() if is_near else location


def _spelling(name: str, table: Iterable[str]) -> str:
    """A key as the user wrote it, in whatever case."""
    return next((key for key in table if key_name(key) == name), name)

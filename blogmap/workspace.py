"""The folder that holds one user's configuration, store and outputs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import chain
from os.path import relpath
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from blogmap.blogs.subscriptions import Subscription, SubscriptionList, read_subscriptions
from blogmap.blogs.table import Table, load_table
from blogmap.config import Config, Source, key_name, read_config
from blogmap.errors import BlogmapError
from blogmap.files import replace_file, shipped
from blogmap.store.backups import Backups
from blogmap.store.database import open_store
from blogmap.store.location import note_move
from blogmap.store.subscriptions import stored_list
from blogmap.urls import host_of, web_parts

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

DEFAULT_FOLDER = "workspace"


def located(location: str, folder: Path | None = None) -> str:
    """A web address as it is, or a path made absolute."""
    return (
        location if web_parts(location) else str(((folder or Path()) / Path(location).expanduser()).resolve())
    )


def read_list_file(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise BlogmapError(f"Cannot read the subscription list {path}: {error.strerror}.") from None


def list_name(opml: str) -> str:
    """What messages call a subscription list. The rest of an address may hold a key."""
    return host_of(opml) if web_parts(opml) else opml


class Workspace:
    def __init__(self, folder: str | Path | None, pipelines: Sequence[str] = ()) -> None:
        """`pipelines` names the item pipelines in use, since stored posts are what those made of them."""
        self.pipelines = pipelines
        self.folder = Path(folder or DEFAULT_FOLDER).expanduser().resolve()
        self.config_file = self.folder / "blogmap.toml"
        self.store_file = self.folder / "blogmap.sqlite"
        self.backups = Backups(self.folder / "backups")
        self.may_start_empty = False  # although there are feeds or backups from an earlier store
        self._lock = FileLock(self.folder / ".lock", thread_local=False)

    @cached_property
    def config(self) -> Config:
        """The file's settings. A run assigns its own, with its arguments laid over them."""
        return self._saved_config()

    def as_saved(self) -> "Workspace":
        """This workspace without the arguments of one run. Only that may change what is published."""
        if (config := self._saved_config()) == self.config:
            return self
        saved = copy(self)
        saved.config = config
        if config.opml != self.config.opml:
            vars(saved).pop("subscription_list", None)
        return saved

    def _saved_config(self) -> Config:
        if not self.config_file.exists():
            return Config()
        config = read_config(self.config_file)
        sources = [replace(source, start=located(source.start, self.folder)) for source in config.source]
        opml = config.reader.list_url if config.reader else config.opml and located(config.opml, self.folder)
        return replace(config, source=sources, opml=opml)

    @cached_property
    def table(self) -> Table:
        return load_table(self.config.rule)

    @cached_property
    def db(self) -> Connection:
        rules = " ".join([self.table.fingerprint, *self.pipelines])
        fingerprint, is_new = sha256(rules.encode()).hexdigest()[:16], not self.store_file.exists()
        db = open_store(self.store_file, self._before_migrating)
        if is_new:
            note_move(db, self.folder, {})
        db.create_function("rules_in_use", 0, lambda: fingerprint, deterministic=True)
        return db

    def _before_migrating(self, db: Connection, version: int) -> None:
        if version:
            self.backups.make_before_migrating(db, version)
        elif self.has_had_a_store and not self.may_start_empty:
            raise BlogmapError(
                f"The store {self.store_file} is missing or empty, so nothing was changed. "
                "Run `blogmap restore` to bring it back. "
                "To start over instead, delete feeds/, listings/ and backups/ beside it."
            )

    @property
    def has_had_a_store(self) -> bool:
        written = chain(self.folder.glob("feeds/all.atom"), self.folder.glob("listings/*/feeds/*.atom"))
        return any(written) or bool(self.backups.copies())

    def require_store(self) -> None:
        """For a command that only uses what a crawl has stored."""
        if not (self.store_file.exists() or self.has_had_a_store):
            raise BlogmapError(
                f"Nothing is stored in {self.folder}. Run `crawl archive`, or set BLOGMAP_WORKSPACE."
            )

    @cached_property
    def subscription_list(self) -> SubscriptionList | None:
        """As it was last read. A run reads it afresh first, in stages/subscriptions.py."""
        if not (opml := self.config.opml):
            return None
        if (content := stored_list(self.db, opml)) is None:
            if web_parts(opml):
                raise BlogmapError(
                    "The subscription list has not been downloaded yet. Run `crawl feeds` first."
                )
            content = read_list_file(opml)
        return read_subscriptions(content, list_name(opml), may_be_empty=bool(self.config.reader))

    @property
    def subscriptions(self) -> list[Subscription]:
        return self.subscription_list.subscriptions if self.subscription_list else []

    @property
    def locked(self) -> bool:
        return self._lock.is_locked

    def try_lock(self) -> bool:
        """Take the workspace unless another run has it. The system frees the lock of a killed run."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with suppress(Timeout):
                self._lock.acquire(blocking=False)
        except OSError as error:
            raise BlogmapError(
                f"Cannot write to the workspace {self.folder}: {error.strerror}. "
                "Set BLOGMAP_WORKSPACE to a folder of yours."
            ) from None
        return self.locked

    def unlock(self) -> None:
        self._lock.release()

    def close(self) -> None:
        if "db" in vars(self):
            self.db.close()
        self.unlock()

    def remember(self, *, source: Source | None = None, opml: str = "") -> None:
        """Add to blogmap.toml."""
        with self.editing_config() as document:
            if opml:
                document[_spelling("opml", document)] = self._portable(opml)
            if source:
                sources = document.setdefault(_spelling("source", document), [])
                details = {
                    name: str(value) for name, value in vars(source).items() if value and name != "start"
                }
                for table in sources:
                    if located(table[_spelling("start", table)].strip(), self.folder) == source.start:
                        table.update({_spelling(name, table): value for name, value in details.items()})
                        break
                else:
                    sources.append({"start": self._portable(source.start)} | details)

    def correct_paths(self, present_path: Callable[[str], Path]) -> None:
        """Rewrite each path in blogmap.toml that no longer leads to `present_path` of it."""
        if not self.config_file.exists():
            return
        self._saved_config()  # names any mistake in the file
        with self.editing_config() as document:

            def tables(name: str) -> list[Any]:
                found = document.get(_spelling(name, document))
                return [
                    table
                    for table in (found if isinstance(found, list) else [found])
                    if isinstance(table, dict)
                ]

            inputs = [(document, "opml"), *((source, "start") for source in tables("source"))]
            targets = [(table, "publish") for table in tables("feed") + tables("blogroll")]
            for table, name in inputs + targets:
                written = table.get(key := _spelling(name, table), "").strip()
                # A copy of the workspace must not start publishing where the original does.
                if not written or "://" in written or (name == "publish" and not Path(written).is_absolute()):
                    continue
                if (path := str(present_path(written))) != located(written, self.folder):
                    table[key] = self._portable(path)
        vars(self).pop("config", None)

    @contextmanager
    def editing_config(self) -> Iterator["TOMLDocument"]:
        """blogmap.toml, to be changed and saved with the user's comments and layout as they are."""
        import tomlkit

        file = self.config_file if self.config_file.exists() else shipped("blogmap.toml")
        document = tomlkit.parse(file.read_text(encoding="utf-8-sig"))
        yield document
        replace_file(self.config_file, tomlkit.dumps(document).encode())

    def _portable(self, location: str) -> str:
        """A path in or beside the workspace is written from there, so that the two can be moved together."""
        holder = self.folder.parent
        is_near = (
            not web_parts(location) and holder != holder.parent and Path(location).is_relative_to(holder)
        )
        return Path(relpath(location, self.folder)).as_posix() if is_near else location


def _spelling(name: str, table: Iterable[str]) -> str:
    """A key as the user wrote it, in whatever case."""
    return next((key for key in table if key_name(key) == name), name)

"""The folder that holds one user's configuration, store and outputs."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection

from filelock import FileLock, Timeout

from blogmap.blogs.subscriptions import Subscription, SubscriptionList, read_subscriptions
from blogmap.blogs.table import Table, load_table
from blogmap.config import Config, Source, read_as
from blogmap.errors import BlogmapError
from blogmap.files import replace_file, shipped
from blogmap.store.database import open_store
from blogmap.store.downloads import downloaded
from blogmap.urls import web_parts, without_password

DEFAULT_FOLDER = "workspace"


def located(place: str, folder: Path | None = None) -> str:
    """A web address as it is, or a path made absolute."""
    return place if web_parts(place) else str(((folder or Path()) / Path(place).expanduser()).resolve())


class Workspace:
    def __init__(self, folder: str | Path | None) -> None:
        self.folder = Path(folder or DEFAULT_FOLDER).expanduser().resolve()
        self.config_file = self.folder / "blogmap.toml"
        self.store_file = self.folder / "blogmap.sqlite"
        self._lock = FileLock(self.folder / ".lock", thread_local=False)

    @cached_property
    def config(self) -> Config:
        """The file's settings. A run assigns its own, with its arguments laid over them."""
        if not self.config_file.exists():
            return Config()
        config = read_as(Config, self.config_file)
        sources = [replace(source, start=located(source.start, self.folder)) for source in config.source]
        return replace(config, source=sources, opml=config.opml and located(config.opml, self.folder))

    @cached_property
    def table(self) -> Table:
        return load_table(self.config.rule)

    @cached_property
    def db(self) -> Connection:
        fingerprint, db = self.table.fingerprint, open_store(self.store_file)
        db.create_function("rules_in_use", 0, lambda: fingerprint, deterministic=True)
        return db

    @cached_property
    def subscription_list(self) -> SubscriptionList | None:
        if not (opml := self.config.opml):
            return None
        name = without_password(opml)
        try:
            content = downloaded(self.db, opml) if web_parts(opml) else Path(opml).read_bytes()
        except OSError as error:
            raise BlogmapError(f"Cannot read the subscription list {name}: {error.strerror}.") from None
        if content is None:
            raise BlogmapError(f"{name} has not been downloaded yet. Run `crawl feeds` first.")
        return read_subscriptions(content, name)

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

    def close(self) -> None:
        if "db" in vars(self):
            self.db.close()
        self._lock.release()

    def remember(self, *, source: Source | None = None, opml: str = "") -> None:
        """Add to blogmap.toml, leaving the user's comments and layout as they are."""
        import tomlkit

        file = self.config_file if self.config_file.exists() else shipped("blogmap.toml")
        document = tomlkit.parse(file.read_text(encoding="utf-8-sig"))
        if opml:
            document["opml"] = opml
        if source:
            sources = document.setdefault("source", tomlkit.array())
            details = {name: str(value) for name, value in vars(source).items() if value}
            same = [one for one in sources if located(one["start"], self.folder) == source.start]
            if same:
                same[0].update(details)
            else:
                sources.append(details)
        replace_file(self.config_file, tomlkit.dumps(document).encode())

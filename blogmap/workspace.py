"""The folder that holds one user's configuration, store and outputs."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import chain
from pathlib import Path
from sqlite3 import Connection

from filelock import FileLock, Timeout

from blogmap.blogs.decided_feeds import DecidedFeeds
from blogmap.blogs.subscription_lists import Subscription, SubscriptionList, read_subscriptions
from blogmap.blogs.table import Table, load_table
from blogmap.config import Config, read_config
from blogmap.dates import HOUR, iso_day
from blogmap.errors import BlogmapError
from blogmap.store.backups import Backups
from blogmap.store.database import needs_upgrade, open_store
from blogmap.store.subscriptions import ever_subscribed, stored_list
from blogmap.store.workspace_paths import note_move
from blogmap.urls import Location, host_of
from blogmap.workspace_folder import find_workspace, refuse_if_in_a_site

TRY_LOCK_EVERY = 0.25  # seconds
LONGEST_RUN = 12 * HOUR  # a first check of an old blog's links, at the archive's pace, takes a few


class HeldUp(BlogmapError):
    """Another run has had the workspace for longer than any needs."""


def read_list_file(path: Location) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        shown = path.shown
        remedy = "" if shown == path else " A web address starts with https://."
        raise BlogmapError(f"Cannot read the subscription list {shown}: {error.strerror}.{remedy}") from None


def list_name(opml: Location) -> str:
    """What messages call a subscription list. The rest of an address may hold a key."""
    return host_of(opml) if opml.is_web else opml


class Workspace:
    def __init__(self, folder: str | Path | None, pipelines: Sequence[str] = ()) -> None:
        """`pipelines` names the item pipelines in use, since stored posts are what those made of them."""
        self.pipelines = pipelines
        self.folder = find_workspace(folder)
        self.config_file = self.folder / "blogmap.toml"
        self.store_file = self.folder / "blogmap.sqlite"
        self.backups = Backups(self.folder / "backups")
        self.may_start_empty = False  # although there are feeds or backups from an earlier store
        self._replaced: tuple[object, object, list[Subscription]] | None = None  # with what it came from
        self._lock = FileLock(self.folder / ".lock", thread_local=False)
        self._holder_file = self.folder / ".lock-holder"

    @cached_property
    def config(self) -> Config:
        """The file's settings. A run assigns its own, with its arguments laid over them."""
        return self.saved_config()

    def as_saved(self) -> "Workspace":
        """This workspace without the arguments of one run. Only that may change what is published."""
        if (config := self.saved_config()) == self.config:
            return self
        saved = copy(self)
        saved.config = config
        if config.opml != self.config.opml:
            vars(saved).pop("subscription_list", None)
        return saved

    def saved_config(self) -> Config:
        """blogmap.toml as it is now, with its paths made absolute."""
        if not self.config_file.exists():
            return Config()
        config = read_config(self.config_file)
        sources = [replace(source, start=source.start.absolute(self.folder)) for source in config.source]
        opml = config.reader.list_url if config.reader else config.opml.absolute(self.folder)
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
        """Whether there is anything that a new store would lose: a backup, or a feed with entries."""
        written = chain(self.folder.glob("feeds/all.atom"), self.folder.glob("listings/*/feeds/*.atom"))
        return bool(self.backups.copies()) or any(b"<entry>" in feed.read_bytes() for feed in written)

    def require_privacy(self, start: str = "") -> None:
        """Stop unless it lies outside the user's site. `start` is a blog that it is about to read."""
        config = self.config
        published = [table.publish for table in (*config.feed, config.blogroll) if table and table.publish]
        published += [config.blogroll.data] if config.blogroll else []
        targets = [Path(target.absolute(self.folder)) for target in published if target.path]
        refuse_if_in_a_site(
            self.folder, [Location(start), *(source.start for source in config.source)], targets
        )

    def require_store(self) -> None:
        """For a command that only uses what a crawl has stored."""
        if not (self.store_file.exists() or self.has_had_a_store):
            raise BlogmapError(
                f"Nothing is stored in {self.folder}. Run `blogmap crawl archive`, or give --workspace."
            )

    @cached_property
    def subscription_list(self) -> SubscriptionList | None:
        """As it was last read. A run reads it afresh first, in stages/list_fetching.py."""
        if not (opml := self.config.opml):
            return None
        if (content := stored_list(self.db, opml)) is None:
            if opml.is_web:
                raise BlogmapError(
                    "The subscription list has not been downloaded yet. Run `blogmap update` first."
                )
            content = read_list_file(opml)
        return read_subscriptions(content, list_name(opml), may_be_empty=bool(self.config.reader))

    @property
    def subscriptions(self) -> list[Subscription]:
        """Those of the list, with each feed that the user has accepted in its predecessor's place."""
        listed, corrections = self.subscription_list, self.config.corrections
        if not listed:
            return []
        if not (self._replaced and self._replaced[0] is listed and self._replaced[1] is corrections):
            decided = DecidedFeeds(corrections, listed.subscriptions, ever_subscribed(self.db))
            self._replaced = listed, corrections, decided.with_replacements()
        return self._replaced[2]

    @property
    def locked(self) -> bool:
        return self._lock.is_locked

    def try_lock(self) -> bool:
        """Take the workspace unless another run has it. The system frees the lock of a killed run."""
        if self.locked:  # FileLock would count, and need as many releases
            return True
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with suppress(Timeout):
                self._lock.acquire(blocking=False)
        except OSError as error:
            raise BlogmapError(
                f"Cannot write to the workspace {self.folder}: {error.strerror}. "
                "Name a folder of yours with --workspace."
            ) from None
        if self.locked:
            with suppress(OSError):  # a full disk is reported by what the run has to write
                self._holder_file.write_text(f"{os.getpid()} {time.time():.0f}")
        return self.locked

    def refuse_if_held_too_long(self) -> None:
        """For a run that has not got the lock. Its holder may have been suspended and forgotten."""
        try:
            process, since = map(int, self._holder_file.read_text().split())
        except (OSError, ValueError):  # it is just taking the lock, or giving it up
            return
        if abs(time.time() - since) > LONGEST_RUN:
            raise HeldUp(
                f"Another run has held {self.folder} since {iso_day(since)}, so nothing can be updated. "
                f"If it is suspended or stuck, end process {process}; that loses nothing stored."
            )

    def lock_if_upgrade_is_due(self) -> None:
        """For a command that otherwise waits for no run. Only the lock's holder may upgrade the store."""
        if needs_upgrade(self.store_file) and not self.try_lock():
            print(f"Another run is using {self.folder}; waiting to upgrade the store.", file=sys.stderr)
            while needs_upgrade(self.store_file) and not self.try_lock():
                time.sleep(TRY_LOCK_EVERY)

    def unlock(self) -> None:
        if self.locked:
            with suppress(OSError):
                self._holder_file.unlink()
        self._lock.release()

    def close(self) -> None:
        if "db" in vars(self):
            self.db.close()
        self.unlock()

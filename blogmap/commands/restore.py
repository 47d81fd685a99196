import argparse
import shutil
import sys
import time
from contextlib import closing

from blogmap.errors import BlogmapError, WrongUsage
from blogmap.offline_command import OfflineCommand
from blogmap.store.backups import entries_in_store, is_sound
from blogmap.text import counted
from blogmap.workspace import Workspace


class Command(OfflineCommand):
    """Bring back a store that is lost or damaged.

    The sound copy in backups/ that holds most takes its place, and entries that are newer than it are taken
    back from the merged feeds. The store that it replaces is kept in backups/. A sound one that holds as
    much as any copy is left as it is.

        blogmap restore
    """

    usage = ""

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        from blogmap.exporters.merged.recovery import take_back_entries

        assert self.settings is not None
        if args:
            raise WrongUsage(f"Unexpected {args[0]}; restore takes no arguments.")
        with closing(Workspace(self.settings["BLOGMAP_WORKSPACE"])) as workspace:
            if not workspace.has_had_a_store:
                raise BlogmapError(f"There is no backup and no merged feed in {workspace.folder}.")
            if not workspace.try_lock():
                raise BlogmapError(f"Another run is using {workspace.folder}. Let it end, or stop it.")
            store = "The store is sound" if _is_the_best(workspace) else _replace_store(workspace)
            entries = counted(take_back_entries(workspace), "entry", "entries")
        print(
            f"Done: {store}, with {entries} from the merged feeds. Run `blogmap update` as usual.",
            file=sys.stderr,
        )


def _is_the_best(workspace: Workspace) -> bool:
    """A new store may have been begun before the backups were copied back."""
    store, copy = workspace.store_file, workspace.backups.fullest_sound()
    return is_sound(store) and not (copy and entries_in_store(copy) > entries_in_store(store))


def _replace_store(workspace: Workspace) -> str:
    store, backups = workspace.store_file, workspace.backups
    backups.folder.mkdir(exist_ok=True)
    for file in store.parent.glob(f"{store.name}*"):  # with its write-ahead log, which must not meet the copy
        if file.stat().st_size:
            file.rename(backups.folder / f"replaced-{int(time.time())}-{file.name}")
    if copy := backups.fullest_sound():
        shutil.copyfile(copy, store)
        return f"The store is back from {copy.name}"
    workspace.may_start_empty = True
    return "There was no backup, so the store is new"

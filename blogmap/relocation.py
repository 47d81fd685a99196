"""Following a workspace that has been moved or copied, with or without the files that it reads.

The store knows local sources and subscription lists by their absolute paths, and blogmap.toml may too.
"""

from os.path import normpath, relpath
from pathlib import Path

from blogmap.config.editing import correct_paths
from blogmap.store.workspace_paths import last_folder, local_paths, note_move
from blogmap.workspace import Workspace


def follow_move(workspace: Workspace) -> None:
    """Bring blogmap.toml and the store of a locked workspace up to date, if it is not where it was."""
    db, folder = workspace.db, workspace.folder
    if (former := last_folder(db)) == folder:
        return
    stored = local_paths(db)
    former = former or _infer_former_folder(workspace, stored)

    def moved_along(path: Path) -> Path:
        return Path(normpath(folder / relpath(path, former))).resolve()

    def present_path(written: str) -> Path:
        """The file that came along, if one did; or else the one that stayed behind, if that is there."""
        old = (former / Path(written).expanduser()).resolve()
        if former.is_relative_to(old) and old.exists() and not former.exists():  # it was taken out of a site
            return old
        stayed = not moved_along(old).exists() and (old.exists() or Path(written).expanduser().is_absolute())
        return old if stayed else moved_along(old)

    if former != folder and workspace.config_file.exists():
        workspace.saved_config()  # names any mistake in the file
        correct_paths(workspace.config_file, present_path, is_copy=former.exists())
        workspace.config = workspace.saved_config()
    configured = _configured_paths(workspace)
    renamed = {path: moved_along(path) for path in stored - configured if moved_along(path) in configured}
    note_move(db, folder, renamed)


def _configured_paths(workspace: Workspace) -> set[Path]:
    locations = [workspace.config.opml, *(source.start for source in workspace.config.source)]
    return {location.path for location in locations if location.path}


def _infer_former_folder(workspace: Workspace, stored: set[Path]) -> Path:
    """A store of format 1 does not say where it was. A path that it holds may show that."""
    folder, configured = workspace.folder, _configured_paths(workspace)
    for path in sorted(stored | configured):
        for old_base in path.parents:
            for base, former in ((folder, old_base), (folder.parent, old_base / folder.name)):
                found = base / path.relative_to(old_base)
                is_named_instead = found in configured - stored and path not in configured
                if is_named_instead or (found.exists() and not old_base.exists()):
                    return former
    return folder

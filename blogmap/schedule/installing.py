"""One hourly job for each workspace: making it, installing it and removing it."""

import os
import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from blogmap.errors import BlogmapError
from blogmap.files import private_folder
from blogmap.schedule.run_records import installed_schedule, keep_schedule
from blogmap.schedule.schedulers import SCHEDULERS, HourlyJob, system_in_use
from blogmap.schedule.unattended import save_variables
from blogmap.text import printable

_CHECKOUT = Path(__file__).parents[2]


def hourly_job(workspace: Path, settings: Sequence[str]) -> HourlyJob:
    """`settings` are those of the command line, each NAME=VALUE."""
    name = _job_name(workspace)
    command = [sys.executable, "-m", "blogmap", "update", "--workspace", str(workspace)]
    command += ["--unattended", str(_variables_file(name))]
    command += [word for one in settings if not one.startswith("BLOGMAP_WORKSPACE=") for word in ("-s", one)]
    # Python looks for blogmap in the folder where it starts, so that is a checkout or holds nothing.
    folder = _CHECKOUT if (_CHECKOUT / "pyproject.toml").exists() else Path(Path(sys.executable).anchor)
    for word in (*command, str(folder)):
        if word != printable(word) or set(word) & set("\n\r\t"):
            raise BlogmapError(f"A schedule cannot hold {word!r}, since not all of it is ordinary text.")
    return HourlyJob(name, command, folder)


def install_schedule(workspace: Path, settings: Sequence[str]) -> str:
    """Gives the system that runs it."""
    job, system, before = hourly_job(workspace, settings), system_in_use(), installed_schedule(workspace)
    is_the_same = before and (before.system, before.workspace) == (system, str(workspace))
    if before and not is_the_same:
        remove_schedule(workspace)
    save_variables(_variables_file(job.name))
    SCHEDULERS[system].install(job)
    keep_schedule(workspace, system)
    return system


def remove_schedule(workspace: Path) -> None:
    """The workspace may have moved since, or be gone."""
    installed = installed_schedule(workspace)
    name = _job_name(Path(installed.workspace) if installed else workspace)
    SCHEDULERS[installed.system if installed else system_in_use()].remove(name)
    _variables_file(name).unlink(missing_ok=True)
    keep_schedule(workspace, None)


def _job_name(workspace: Path) -> str:
    return f"blogmap-{sha256(os.fsencode(workspace)).hexdigest()[:8]}"


def _variables_file(name: str) -> Path:
    return private_folder() / f"{name}.json"

"""runs/ in the workspace: how far a run has got, how each last ended, and whether updates go well."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from blogmap.dates import DAY, iso_day, iso_moment, parse_date
from blogmap.files import replace_file

STOPPED_AFTER = 3 * DAY  # with no update; a laptop is often shut for a weekend
# A laptop that is offline when it is shut and when it is opened has failed twice, and nothing is wrong.
FAILING_AFTER, FAILING_AFTER_RUNS = DAY, 3
SILENT_FOR = 30  # seconds with no word of its progress, after which a run is taken to have been killed

Record = TypeVar("Record")


class RunRecord(msgspec.Struct, omit_defaults=True):
    finished: str
    exit_status: int
    message: str
    failing_since: str = ""
    failures: int = 0  # in a row


class RunProgress(msgspec.Struct):
    at: float
    counts: dict[str, tuple[int, int]]  # by noun: how many are done, and how many are expected, or 0
    waiting: str  # for which sites, in words


@dataclass(frozen=True)
class Installed:
    system: str
    workspace: str  # where it lay then
    at: str

    def has_moved_to(self, folder: Path) -> bool:
        """A copy is another matter: the job goes on serving the original."""
        return self.workspace != str(folder) and not Path(self.workspace, "blogmap.toml").exists()


class Trouble(NamedTuple):
    title: str
    detail: str
    since: int


def last_run(folder: Path, command: str) -> RunRecord | None:
    return _read(folder, command, RunRecord)


def keep_outcome(folder: Path, command: str, status: int, message: str) -> None:
    record = RunRecord(iso_moment(time.time()), status, message)
    if status:
        before = last_run(folder, command) or record
        record.failing_since, record.failures = before.failing_since or record.finished, before.failures + 1
    _write(folder, command, record)


def run_progress(folder: Path) -> RunProgress | None:
    """That of the run that has the workspace now."""
    progress = _read(folder, "progress", RunProgress)
    return progress if progress and abs(time.time() - progress.at) < SILENT_FOR else None


def keep_progress(folder: Path, progress: RunProgress | None) -> None:
    with suppress(OSError):  # no run fails for this
        _write(folder, "progress", progress)


def outcome_files(folder: Path) -> list[Path]:
    return [file for file in folder.glob("runs/*.json") if file != _file(folder, "progress")]


def installed_schedule(folder: Path) -> Installed | None:
    """That of this workspace, even if it was installed before a move."""
    installed = _read(folder, "schedule", Installed)
    is_its_own = installed and (installed.workspace == str(folder) or installed.has_moved_to(folder))
    return installed if is_its_own else None


def keep_schedule(folder: Path, system: str | None) -> None:
    _write(folder, "schedule", Installed(system, str(folder), iso_moment(time.time())) if system else None)


def trouble_with_updates(folder: Path, now: float, *, is_updating: bool = False) -> Trouble | None:
    last, installed = last_run(folder, "update"), installed_schedule(folder)
    if installed and installed.has_moved_to(folder):
        detail = "The workspace has moved. Run `blogmap schedule`, or press “Keep it up to date”, again."
        return Trouble("Updates have stopped", detail, _seconds(installed.at))
    if installed and not is_updating:
        since = max(_seconds(installed.at), _seconds(last.finished) if last else 0)
        if now - since > STOPPED_AFTER:
            detail = (
                f"None has ended since {iso_day(since)}. If this computer has been on, see "
                f"{log_file(folder)}, and run `blogmap schedule` again."
            )
            return Trouble("Updates have stopped", detail, since + int(STOPPED_AFTER))
    if last and last.failures >= FAILING_AFTER_RUNS:
        since = _seconds(last.failing_since)
        if _seconds(last.finished) - since >= FAILING_AFTER:
            detail = f"Every update since {iso_day(since)} has failed. The last one said: {last.message}"
            return Trouble("Updates keep failing", detail, since + int(FAILING_AFTER))
    return None


def log_file(folder: Path) -> Path:
    return folder / "runs/update.log"


def _seconds(moment: str) -> int:
    return int(parsed.timestamp()) if (parsed := parse_date(moment)) else 0


def _file(folder: Path, name: str) -> Path:
    return folder / "runs" / f"{name}.json"


def _read(folder: Path, name: str, shape: type[Record]) -> Record | None:
    with suppress(OSError, ValueError):  # the next run writes a sound one
        return msgspec.json.decode(_file(folder, name).read_bytes(), type=shape)
    return None


def _write(folder: Path, name: str, record: object) -> None:
    if record is None:
        _file(folder, name).unlink(missing_ok=True)
    else:
        replace_file(_file(folder, name), msgspec.json.format(msgspec.json.encode(record)) + b"\n")

"""The four ways in which a system runs a command hourly for one user.

Each job is a calendar job, since only those make up for a slot that passed while the computer slept.
"""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar
from xml.sax.saxutils import escape

from blogmap.errors import BlogmapError
from blogmap.files import replace_file
from blogmap.text import one_line

DESCRIPTION = "Keep a blogmap workspace up to date"
KILLED_AFTER_MINUTES = 60  # by the systems that can; the job ends itself before that, in unattended.py
TOOL_TIMEOUT = 30  # seconds


@dataclass(frozen=True)
class HourlyJob:
    name: str
    command: list[str]  # with absolute paths
    folder: Path  # in which it runs

    @property
    def minute(self) -> int:
        """Not the same for everyone, or all would poll a popular feed at once."""
        return sha256(f"{self.name}{Path.home()}".encode(errors="replace")).digest()[0] % 60


class Scheduler:
    called: ClassVar[str]

    def files(self, job: HourlyJob) -> dict[str, str]:
        """The text of each file that describes the job, by its name."""
        raise NotImplementedError

    def install(self, job: HourlyJob) -> None:
        """In place of any job of that name."""
        raise NotImplementedError

    def remove(self, name: str) -> None:
        """There need be no such job."""
        raise NotImplementedError


class Systemd(Scheduler):
    called = "a systemd timer"

    def files(self, job: HourlyJob) -> dict[str, str]:
        quoted = ['"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"' for word in job.command]
        command = " ".join([quoted[0], *(word.replace("$", "$$") for word in quoted[1:])])
        head = f"[Unit]\nDescription={DESCRIPTION}\n\n"
        service = (
            f"{head}[Service]\nType=oneshot\nWorkingDirectory={job.folder}\nExecStart={command}\n"
            f"TimeoutStartSec={KILLED_AFTER_MINUTES}min\nNice=10\n"
        )
        timer = (
            f"{head}[Timer]\nOnCalendar=*-*-* *:{job.minute:02}:00\nPersistent=true\n\n"
            "[Install]\nWantedBy=timers.target\n"
        )
        return {f"{job.name}.service": service.replace("%", "%%"), f"{job.name}.timer": timer}

    def install(self, job: HourlyJob) -> None:
        for name, text in self.files(job).items():
            replace_file(self._folder / name, text.encode())
        _run("systemctl", "--user", "daemon-reload")
        _run("systemctl", "--user", "enable", "--now", f"{job.name}.timer")

    def remove(self, name: str) -> None:
        if (timer := self._folder / f"{name}.timer").exists():
            # With no manager to ask, as over ssh, deleting the files still ends it.
            _succeeds("systemctl", "--user", "disable", "--now", timer.name)
            _succeeds("systemctl", "--user", "clean", "--what=state", timer.name)
            timer.unlink()
            timer.with_suffix(".service").unlink(missing_ok=True)
            _succeeds("systemctl", "--user", "daemon-reload")

    @property
    def _folder(self) -> Path:
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd/user"


class Launchd(Scheduler):
    called = "a launchd agent"

    def files(self, job: HourlyJob) -> dict[str, str]:
        agent = {
            "Label": job.name,
            "ProgramArguments": job.command,
            "WorkingDirectory": str(job.folder),
            "StartCalendarInterval": {"Minute": job.minute},
            "RunAtLoad": True,  # a slot that passes while the computer is off is lost
            "ProcessType": "Background",
        }
        return {self._file(job.name).name: plistlib.dumps(agent).decode()}

    def install(self, job: HourlyJob) -> None:
        (text,), file, service = self.files(job).values(), self._file(job.name), self._service(job.name)
        has_changed = replace_file(file, text.encode())
        file.chmod(0o644)  # launchd refuses one that others can write
        if has_changed or not _succeeds("launchctl", "print", service):  # loading it again stops a run
            _succeeds("launchctl", "bootout", service)
            _run("launchctl", "enable", service)
            _run("launchctl", "bootstrap", service.rpartition("/")[0], str(file))

    def remove(self, name: str) -> None:
        _succeeds("launchctl", "bootout", self._service(name))
        self._file(name).unlink(missing_ok=True)

    def _file(self, name: str) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{name}.plist"

    def _service(self, name: str) -> str:
        return f"gui/{os.getuid()}/{name}"


class WindowsTasks(Scheduler):
    called = "a Windows task"

    def files(self, job: HourlyJob) -> dict[str, str]:
        """By default a task neither runs on a battery nor catches up."""
        program, *arguments = job.command
        program = re.sub(r"(?i)python\.exe$", "pythonw.exe", program)  # which opens no window
        task = f"""<Task version="1.3" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>{DESCRIPTION}</Description></RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <StartBoundary>2025-01-01T00:{job.minute:02}:00</StartBoundary>
      <Repetition><Interval>PT1H</Interval></Repetition>
    </TimeTrigger>
  </Triggers>
  <Principals><Principal id="Owner"><LogonType>InteractiveToken</LogonType></Principal></Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT{KILLED_AFTER_MINUTES}M</ExecutionTimeLimit>
  </Settings>
  <Actions Context="Owner">
    <Exec>
      <Command>{escape(subprocess.list2cmdline([program]))}</Command>
      <Arguments>{escape(subprocess.list2cmdline(arguments))}</Arguments>
      <WorkingDirectory>{escape(str(job.folder))}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
"""
        return {f"{job.name}.xml": task}

    def install(self, job: HourlyJob) -> None:
        ((name, task),) = self.files(job).items()
        with TemporaryDirectory() as folder:
            file = Path(folder, name)
            file.write_text(f'\ufeff<?xml version="1.0" encoding="UTF-16"?>\n{task}', encoding="utf-16-le")
            _run("schtasks", "/Create", "/TN", job.name, "/XML", str(file), "/F")

    def remove(self, name: str) -> None:
        if _succeeds("schtasks", "/Query", "/TN", name):
            _run("schtasks", "/Delete", "/TN", name, "/F")


class Cron(Scheduler):
    """One line of the user's crontab, known by the comment at its end. Every other line stays as it is."""

    called = "a line in your crontab"

    def files(self, job: HourlyJob) -> dict[str, str]:
        command = " ".join(map(_for_cron, job.command))
        return {
            "crontab": f"{job.minute} * * * * cd {_for_cron(str(job.folder))} && {command} # {job.name}\n"
        }

    def install(self, job: HourlyJob) -> None:
        self._replace_line(job.name, os.fsencode(self.files(job)["crontab"]))

    def remove(self, name: str) -> None:
        self._replace_line(name, b"")

    def _replace_line(self, name: str, line: bytes) -> None:
        listed = _ask("crontab", "-l")
        # Only its words tell an empty crontab from one that cannot be read, which must not be written over.
        if listed.returncode and not re.search(rb"no crontab for|No such file", listed.stderr):
            raise _refusal(listed)
        lines = [one for one in listed.stdout.split(b"\n") if not one.endswith(f" # {name}".encode())]
        others = b"\n".join(lines) + (b"\n" if lines[-1:] not in ([], [b""]) else b"")
        if others + line != listed.stdout:
            _run("crontab", "-", given=others + line)


def _for_cron(word: str) -> str:
    """A bare % would end the command, and crons differ on what a backslash does to the next character."""
    pieces = filter(None, re.split(r"([%\\])", word))
    return "".join(r"\%" if piece == "%" else shlex.quote(piece) for piece in pieces)


SCHEDULERS = {"systemd": Systemd(), "launchd": Launchd(), "windows": WindowsTasks(), "cron": Cron()}


def system_in_use() -> str:
    if system := {"darwin": "launchd", "win32": "windows"}.get(sys.platform):
        return system
    if _succeeds("systemctl", "--user", "show-environment"):
        return "systemd"
    if shutil.which("crontab"):
        return "cron"
    raise BlogmapError(
        "This computer has neither systemd for your user nor cron. Install cron, or have something else "
        "run `blogmap update` every hour."
    )


def _ask(*command: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    environment = os.environ | {"LC_ALL": "C"}
    try:
        return subprocess.run(
            command, input=given, capture_output=True, timeout=TOOL_TIMEOUT, env=environment
        )
    except subprocess.TimeoutExpired:
        raise BlogmapError(f"{command[0]} did not answer within {TOOL_TIMEOUT} seconds.") from None


def _succeeds(*command: str) -> bool:
    return bool(shutil.which(command[0])) and not _ask(*command).returncode


def _run(*command: str, given: bytes = b"") -> None:
    if (done := _ask(*command, given=given)).returncode:
        raise _refusal(done)


def _refusal(done: subprocess.CompletedProcess[bytes]) -> BlogmapError:
    said = one_line((done.stderr or done.stdout).decode(errors="replace")).rstrip(".")
    return BlogmapError(f"{done.args[0]} refused: {said or f'status {done.returncode}'}.")

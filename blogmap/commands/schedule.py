import argparse
import sys
from getpass import getpass

from blogmap.config import Reader
from blogmap.errors import WrongUsage, suggestion
from blogmap.offline_command import OfflineCommand, print_lines
from blogmap.workspace import Workspace


class Command(OfflineCommand):
    """Have this computer run `blogmap update` every hour.

    It installs a systemd timer, a launchd agent, a Windows task or a cron line, for you alone. Run it again
    to see when the last update ran and how that went. The log is runs/update.log in the workspace.
    Your feed reader's password, and your proxy and AWS variables, are kept for the job in files that only
    you can read, outside the workspace.
        blogmap schedule
        blogmap schedule --remove
        blogmap schedule --print systemd
    """

    usage = "[--remove] [--print SYSTEM]"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--remove", action="store_true", help="end the hourly updates")
        either.add_argument(
            "--print", metavar="SYSTEM", help="only print the job for systemd, launchd, windows or cron"
        )

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        from blogmap.schedule.installing import remove_schedule

        assert self.settings is not None
        if args:
            raise WrongUsage(f"Unexpected {args[0]}. To choose a workspace, add --workspace FOLDER.")
        workspace = Workspace(self.settings["BLOGMAP_WORKSPACE"])
        if opts.print is not None:
            _print_job(workspace, opts.print.strip().lower(), opts.set)
        elif opts.remove:
            remove_schedule(workspace.folder)
            print(f"Done: no update of {workspace.folder} is scheduled now.", file=sys.stderr)
        else:
            print(*_install(workspace, opts.set), sep="\n", file=sys.stderr)


def _print_job(workspace: Workspace, system: str, settings: list[str]) -> None:
    from blogmap.schedule.installing import hourly_job
    from blogmap.schedule.schedulers import SCHEDULERS

    if system not in SCHEDULERS:
        raise WrongUsage(f"--print cannot be {system!r}; {suggestion(system, SCHEDULERS)}")
    files = SCHEDULERS[system].files(hourly_job(workspace.folder, settings))
    print_lines(f"# {name}\n{text}" if len(files) > 1 else text.rstrip() for name, text in files.items())


def _install(workspace: Workspace, settings: list[str]) -> list[str]:
    from blogmap.schedule.installing import install_schedule
    from blogmap.schedule.run_records import last_run, log_file
    from blogmap.schedule.schedulers import SCHEDULERS

    if not workspace.config_file.exists():
        workspace.require_store()
    workspace.require_privacy()
    lines = [_keep_password(reader)] if (reader := workspace.config.reader) else []
    scheduler = SCHEDULERS[install_schedule(workspace.folder, settings)]
    if last := last_run(workspace.folder, "update"):
        how = "failed" if last.exit_status else "went well"
        lines.append(f"The last update ended at {last.finished} and {how}: {last.message}")
    else:
        lines.append("No update has run yet. `blogmap update` runs one now.")
    done = (
        f"{scheduler.called} updates {workspace.folder} every hour. Its log is {log_file(workspace.folder)}"
    )
    return [*lines, f"Done: {done}"]


def _keep_password(reader: Reader) -> str:
    from blogmap.readers.passwords import keep_password_for_the_job, password_file, password_of

    asks = not password_of(reader) and sys.stdin.isatty()
    keep_password_for_the_job(
        reader, getpass(f"The password of {reader.user} at your reader: ") if asks else ""
    )
    return f"Your feed reader's password is in {password_file(reader)}, which only you can read."

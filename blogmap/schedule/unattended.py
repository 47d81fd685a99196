"""What a scheduled `update` needs and no shell gives it: its variables, a log, and a time limit."""

import faulthandler
import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from blogmap.files import write_private_file
from blogmap.schedule.run_records import log_file
from blogmap.schedule.schedulers import KILLED_AFTER_MINUTES

LONGEST_LOG = 2**20  # bytes, after which it becomes update.log.1: about a month of hourly runs
# A job is asked to stop, and writes its outputs. One that cannot is ended before the next is due.
STOPS_AFTER_SECONDS, ENDS_AFTER_SECONDS = (KILLED_AFTER_MINUTES - 10) * 60, (KILLED_AFTER_MINUTES - 2) * 60

# Without these it would pass by the user's proxy, miss their certificates or password, or fail to publish.
_CARRIED = re.compile(r"(?i)(?:https?|no)_proxy|SSL_CERT_(?:FILE|DIR)|AWS_\w+|XDG_CONFIG_HOME")


def save_variables(file: Path) -> None:
    """In a private file, since anyone's process may read a unit or a command line."""
    carried = {name: value for name, value in os.environ.items() if _CARRIED.fullmatch(name)}
    # Without their own pipelines it would judge their posts anew, and might publish what those drop.
    if (module := os.environ.get("SCRAPY_SETTINGS_MODULE", "blogmap.settings")) != "blogmap.settings":
        folders = os.pathsep.join(str(Path(folder).resolve()) for folder in sys.path)
        carried |= {"SCRAPY_SETTINGS_MODULE": module, "PYTHONPATH": folders}
    write_private_file(file, json.dumps(carried, indent=2).encode())


def load_variables(file: Path) -> None:
    with suppress(FileNotFoundError):  # the job was copied from `schedule --print`
        os.environ.update(carried := json.loads(file.read_bytes()))
        sys.path += filter(None, carried.get("PYTHONPATH", "").split(os.pathsep))


def go_unattended(workspace: Path) -> None:
    _print_to(log_file(workspace))
    faulthandler.dump_traceback_later(ENDS_AFTER_SECONDS, exit=True)  # even if Python's own thread hangs


def _print_to(log: Path) -> None:
    log.parent.mkdir(exist_ok=True)
    with suppress(OSError):  # there is none yet, or Windows has it open
        if log.stat().st_size > LONGEST_LOG:
            log.replace(f"{log}.1")
    sys.stdout = sys.stderr = log.open("a", encoding="utf-8", errors="replace", buffering=1)

"""The one way to start another process of blogmap. It ends with its parent, even if that is killed.

This module is also the child's program: it watches the parent, and runs the module that was asked for.
"""

import os
import runpy
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

LOOK_EVERY = 0.5  # seconds that a child may outlive its parent

Stream = int | IO[Any] | None


def start_child(
    module: str,
    *arguments: str,
    env: Mapping[str, str] | None = None,
    stdin: Stream = subprocess.DEVNULL,
    stdout: Stream = subprocess.DEVNULL,
    stderr: Stream = None,
) -> subprocess.Popen[bytes]:
    """As `python -m module`, with this process's libraries, scrapyd's egg too. `env` adds to its own."""
    paths = os.pathsep.join([*(path or os.curdir for path in sys.path), str(Path(__file__).parents[1])])
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(os.getpid()), module, *arguments],
        env={**os.environ, "PYTHONPATH": paths, "PYTHONIOENCODING": "utf-8", **(env or {})},
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        start_new_session=True,  # Ctrl-C is for the parent to handle
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # the same, on Windows
    )


def _end_with(parent: int) -> None:
    try:
        if sys.platform == "win32":
            import _winapi

            _winapi.WaitForSingleObject(
                _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE
            )
        else:
            while os.getppid() == parent:
                time.sleep(LOOK_EVERY)
    finally:
        os._exit(1)  # a kill loses nothing that is stored


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[int(sys.argv[1])], daemon=True).start()
    del sys.argv[:2]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

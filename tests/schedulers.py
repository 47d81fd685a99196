"""Stand-ins for the system's schedulers, so that no test touches the real ones."""

import os
import sys

CRONTAB = """#!/bin/sh
if [ "$1" = - ]; then cat >"$0.table"; elif [ -f "$0.table" ]; then cat "$0.table"
else echo "no crontab for you" >&2; exit 1; fi
"""


def use_stand_ins(user, *, systemd=False):
    """Gives the file that holds the crontab. What systemctl is told goes to systemctl.told beside it."""
    systemctl = f'#!/bin/sh\necho "$@" >>"$0.told"\nexit {0 if systemd else 1}\n'
    for name, script in {"crontab": CRONTAB, "systemctl": systemctl}.items():
        user.file(f"tools/{name}", script).chmod(0o755)
    user.env["PATH"] = f"{user.folder / 'tools'}{os.pathsep}{user.env['PATH']}"
    return user.folder / "tools/crontab.table"


IS_LINUX = sys.platform == "linux"  # elsewhere another scheduler would be used, and for real

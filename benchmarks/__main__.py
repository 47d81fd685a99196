"""python -m benchmarks [WORD]: every case, or those whose name has WORD, at a small and a large size."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.cases import CASES
from tests.conftest import User
from tests.web import Web

# A child inherits its parent's peak memory, so a small process stands between this one and the command.
METER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def measure(case, size):
    """Yields the name, CPU seconds, peak megabytes and requests of each command of a case."""
    with tempfile.TemporaryDirectory() as folder:
        web = Web(Path(folder))
        user = User(web, Path(folder))
        for name, command in case(user, web, size):
            web.hits.clear()
            metered = [sys.executable, "-ISc", METER, *command]
            done = subprocess.run(metered, cwd=folder, env=user.env, capture_output=True, text=True)
            if done.returncode:
                sys.exit(f"{name} failed:\n{done.stderr}")
            seconds, megabytes = map(float, done.stdout.splitlines()[-1].split())
            yield name, seconds, megabytes, len(web.hits)
        web.close()


print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores\n")
print("| Case | Sizes | CPU, s | Ratio | Peak MB | Requests |\n|---|---|---|---|---|---|")
for case, unit, *sizes in CASES:
    if "".join(sys.argv[1:]) in case.__name__:
        for small, large in zip(*(list(measure(case, size)) for size in sizes), strict=True):
            print(
                f"| {small[0]} | {sizes[0]:,} → {sizes[1]:,} {unit} | {small[1]:.1f} → {large[1]:.1f} "
                f"| {large[1] / small[1]:.1f} | {small[2]:.0f} → {large[2]:.0f} "
                f"| {small[3]:,} → {large[3]:,} |",
                flush=True,
            )

import subprocess
import sys

from tests.conftest import CHECKOUT

BUSY = """
import sys, time
print(sys.argv[1:], flush=True)
end = time.time() + 100
while time.time() < end:
    pass
print("outlived")
"""
PARENT = """
import sys
from blogmap.children import start_child
start_child("busy", "a word", stdout=sys.stdout).wait()
"""


def test_a_busy_child_ends_when_its_parent_is_killed(tmp_path):
    (tmp_path / "busy.py").write_text(BUSY)
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(CHECKOUT)!r}){PARENT}"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "['a word']\n"
        parent.kill()
        assert parent.stdout.read() == ""  # the pipe closes when the child has ended

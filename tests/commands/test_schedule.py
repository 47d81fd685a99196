"""`schedule`. launchd and Windows are not here to ask, so their files are only read back."""

import json
import plistlib
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from lxml import etree

from blogmap.dates import DAY, iso_moment
from blogmap.schedule.unattended import LONGEST_LOG
from tests.neighbours import blog, merged_links, opml
from tests.readers.google_reader import PASSWORD, GoogleReaderMock, configure
from tests.review.app import wait_until
from tests.schedulers import IS_LINUX, use_stand_ins

pytestmark = pytest.mark.skipif(not IS_LINUX, reason="It would install a real job.")
AWKWARD = 'Ann\'s "100%" $HOME & <é>'
OWN_SETTINGS = """from blogmap.settings import *
ITEM_PIPELINES = ITEM_PIPELINES | {"mine.Own": 1}
class Own:
    def open_spider(self): print("My pipeline")
"""


@pytest.fixture
def awkward(user):
    """A workspace whose name each system has to quote."""
    user.workspace = user.folder / AWKWARD
    user.env["BLOGMAP_WORKSPACE"] = AWKWARD
    user.file(f"{AWKWARD}/blogmap.toml", "")
    return str(user.workspace)


def require(*command):
    if not shutil.which(command[0]) or subprocess.run(command, capture_output=True).returncode:
        pytest.skip(f"`{shlex.join(command)}` does not work here.")


def test_it_can_be_repeated_and_removed_and_leaves_other_lines_alone(user, awkward):
    crontab = use_stand_ins(user)
    crontab.write_text(theirs := "MAILTO=ann\n0 4 * * * backup # mine\n")
    assert "No update has run yet" in user.scrapy("schedule").stderr
    user.scrapy("update")
    assert "went well: nothing was due" in user.scrapy("schedule").stderr
    assert crontab.read_text() == theirs + user.scrapy("schedule", "--print", "cron").stdout
    user.scrapy("schedule", "--remove")
    assert crontab.read_text() == theirs


def test_a_crontab_that_cannot_be_read_is_not_written_over(user, awkward):
    crontab = use_stand_ins(user)
    user.file(
        "tools/crontab", '#!/bin/sh\n[ "$1" = - ] && touch "$0.table"\necho Permission denied >&2; exit 1'
    )
    assert "crontab refused: Permission denied" in user.scrapy("schedule", status=1).stderr
    assert not crontab.exists()


@pytest.mark.other_program
def test_systemd_accepts_its_units(user, awkward):
    require("systemd-analyze", "--version")
    use_stand_ins(user, systemd=True)
    user.scrapy("schedule")
    units = sorted(Path(user.env["XDG_CONFIG_HOME"], "systemd/user").iterdir())
    assert f"--user enable --now {units[1].name}\n" in (user.folder / "tools/systemctl.told").read_text()
    verify = ["systemd-analyze", "--user", "--recursive-errors=no", "verify", *units]
    done = subprocess.run(verify, env=user.env | {"XDG_RUNTIME_DIR": str(user.folder)}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    user.scrapy("schedule", "--remove")
    assert not any(unit.exists() for unit in units)


def test_the_agent_and_the_task_hold_the_whole_paths_and_catch_up(user, awkward):
    agent = plistlib.loads(user.scrapy("schedule", "--print", "launchd").stdout.encode())
    assert agent["ProgramArguments"][:6] == [
        sys.executable,
        "-m",
        "blogmap",
        "update",
        "--workspace",
        awkward,
    ]
    assert list(agent["StartCalendarInterval"]) == ["Minute"]
    task = etree.fromstring(user.scrapy("schedule", "--print", "windows").stdout)
    assert task.findtext(".//{*}Arguments") == subprocess.list2cmdline(agent["ProgramArguments"][1:])
    wanted = {"Interval": "PT1H", "StartWhenAvailable": "true", "DisallowStartIfOnBatteries": "false"}
    assert {name: task.findtext(f".//{{*}}{name}") for name in wanted} == wanted


@pytest.mark.other_program
def test_cron_runs_it_with_the_password_and_the_proxy_and_a_bounded_log(user, web, awkward):
    """The real cron, with a spool of its own. Only the time of the job is changed, to when cron starts."""
    require("unshare", "--mount", "which", "cron")
    reader, post = GoogleReaderMock(web), blog(web, "http://ann.example/")
    reader.add("http://ann.example/feed/")
    configure(user, reader)
    shutil.copy(user.folder / "workspace/blogmap.toml", user.workspace)
    log = user.file(f"{AWKWARD}/runs/update.log", "x" * (LONGEST_LOG + 1))
    crontab = use_stand_ins(user)
    user.scrapy("schedule")
    script = (
        "mount -t tmpfs none /var/spool/cron/crontabs && mount -t tmpfs none /run && "
        "mount -t tmpfs none /etc/cron.d && mount --bind /dev/null /etc/crontab && "
        'crontab "$0" && exec cron -f'
    )
    crontab.write_text("@reboot " + crontab.read_text().split(" ", 5)[5])
    with subprocess.Popen(["unshare", "--mount", "sh", "-c", script, crontab]) as cron:
        try:
            wait_until(lambda: "Done: " in log.read_text() or "Failed: " in log.read_text())
        finally:
            cron.terminate()
    assert merged_links(user) == [post], log.read_text()
    assert log.with_name("update.log.1").stat().st_size > LONGEST_LOG > log.stat().st_size
    holders = [
        file
        for file in user.folder.parent.glob(f"{user.folder.name}*/**/*")
        if file.is_file() and PASSWORD.encode() in file.read_bytes()
    ]
    assert [(file.parent.name, file.stat().st_mode & 0o777) for file in holders] == [("private", 0o600)]


def test_the_job_runs_with_the_settings_and_the_pipelines_that_it_was_installed_with(user):
    crontab = use_stand_ins(user)
    user.file("mine.py", OWN_SETTINGS)
    user.file("workspace/blogmap.toml", "")
    user.env["SCRAPY_SETTINGS_MODULE"] = "mine"
    user.scrapy("schedule")
    subprocess.run(crontab.read_text().split(" ", 5)[5], shell=True, env={}, check=True)
    assert "My pipeline" in (user.workspace / "runs/update.log").read_text()


def test_changes_atom_says_when_updates_have_stopped(user, web):
    use_stand_ins(user)
    blog(web, "http://ann.example/")
    user.crawl("feeds", opml=opml(user, "http://ann.example/feed/"))
    user.scrapy("schedule")
    record, changes = user.workspace / "runs/schedule.json", user.workspace / "feeds/changes.atom"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"at": iso_moment(time.time() - 4 * DAY)}))
    user.scrapy("export")
    assert "Updates have stopped" in changes.read_text()
    user.scrapy("update")
    assert "Updates have stopped" not in changes.read_text()

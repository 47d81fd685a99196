"""A real scrapyd, started and deployed to by the shipped script, with the shipped configuration."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.conftest import CHECKOUT
from tests.neighbours import blog, merged_links, my_posts, opml, statuses

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the script needs a POSIX shell")


def wait_for(condition):
    deadline = time.monotonic() + 150
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


@pytest.fixture
def scrapyd(user):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = str(spare.getsockname()[1])
    copy = user.folder / "checkout"
    left_out = shutil.ignore_patterns(
        ".*", "tests", "build", "*.egg-info", "workspace", "eggs", "dbs", "logs"
    )
    shutil.copytree(CHECKOUT, copy, ignore=left_out)
    for file in (copy / "scrapy.cfg", copy / "scheduling/scrapyd.conf"):
        text = file.read_text().replace("6800", port).replace("cron = 17 * * * *", "interval = seconds=12")
        file.write_text(text)
    user.file("timed/blogmap.toml", f"opml = '{opml(user, 'http://timed.example/feed', name='timed.opml')}'")
    env = user.env | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "no_proxy": "127.0.0.1"}
    env["BLOGMAP_WORKSPACE"] = str(user.folder / "timed")
    del env["PYTHONPATH"], env["SCRAPY_SETTINGS_MODULE"]  # jobs must find everything in the egg

    def call(name, **form):
        data = urlencode(form).encode() if form else None
        return json.load(build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{name}", data))

    log = user.folder / "scrapyd.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            ["sh", copy / "scheduling/start.sh"], env=env, stdout=output, stderr=output
        ) as server,
    ):
        try:
            wait_for(lambda: "Scheduled for" in log.read_text() or server.poll() is not None)
            assert server.poll() is None, log.read_text()
            yield call
        finally:
            server.terminate()


def test_all_spiders_run_from_the_egg_and_report_their_outcome(user, web, scrapyd):
    def last_line(spider, **arguments):
        setting = f"BLOGMAP_WORKSPACE={user.workspace}"
        job = scrapyd("schedule.json", project="blogmap", spider=spider, setting=setting, **arguments)[
            "jobid"
        ]
        wait_for(lambda: job in [one["id"] for one in scrapyd("listjobs.json?project=blogmap")["finished"]])
        log = user.folder / f"checkout/scheduling/logs/blogmap/{spider}/{job}.log"
        return log.read_text().splitlines()[-1].split(" ", 2)[2]

    post = blog(web, "http://named.blogspot.com/")
    start = my_posts(user, post.replace(".com", ".co.uk"))
    assert last_line("archive", start=start, opml=opml(user, "http://named.blogspot.com/feed/")).startswith(
        "INFO Done"
    )
    assert list(statuses(user).values()) == [("subscribed", "http://named.blogspot.com/feed/")]
    assert last_line("feeds", force="yes").startswith("INFO Done: polled 1 feed")
    assert merged_links(user) == [post]
    assert last_line("links").startswith("INFO Done: 1 link: 0 ok, 0 moved, 1 dead")
    assert [row["reason"] for row in user.rows("link-health.csv")] == ["it answers 404"]
    web["http://list.example/"] = "".join(
        f'<article><h2><a href="/{n}">Row number {n}</a></h2></article>' for n in range(4)
    )
    assert last_line("listing", start="http://list.example/").startswith("INFO Done")
    assert last_line("archive", opml=user.folder / "missing.opml").startswith("ERROR Failed: Cannot read")
    assert json.loads((user.workspace / "runs/archive.json").read_text())["exit_status"] == 1

    timed = user.folder / "timed/runs/update.json"
    wait_for(timed.exists)
    assert json.loads(timed.read_text())["exit_status"] == 0

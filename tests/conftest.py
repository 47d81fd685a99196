import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.circle import Circle
from tests.feeds.samples import Reader
from tests.web import Web

CHECKOUT = Path(__file__).parent.parent

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=20_000, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_collection_modifyitems(items):
    """`-m "not other_program"` leaves out the tests that drive a browser, scrapyd or a feed reader."""
    for item in items:
        if {"browser", "chromium", "scrapyd", "ttrss"} & set(item.fixturenames):
            item.add_marker("other_program")


@pytest.fixture
def web(tmp_path_factory):
    web = Web(tmp_path_factory.mktemp("web"))
    yield web
    web.close()


class User:
    """Runs blogmap's commands as a user does, in a folder of their own, behind the test web."""

    def __init__(self, web, folder):
        self.folder, self.workspace = folder, folder / "workspace"
        self.env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self.env |= web.env | {
            "BLOGMAP_WORKSPACE": str(self.workspace),
            "XDG_DATA_HOME": str(folder.with_name(f"{folder.name}-data")),
            "XDG_CONFIG_HOME": str(folder.with_name(f"{folder.name}-config")),
            "PYTHONPATH": str(CHECKOUT),
            "SCRAPY_SETTINGS_MODULE": "blogmap.settings",
        }
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)

    def command(self, *words, **arguments):
        pairs = [word for name, value in arguments.items() for word in ("-a", f"{name}={value}")]
        return [sys.executable, "-m", "scrapy", *map(str, words), *pairs]

    def scrapy(self, *words, status=0, stdin="", traceback=False, **arguments):
        """Runs a command, with keywords as -a arguments, and checks its exit status unless that is None."""
        done = subprocess.run(
            self.command(*words, **arguments),
            cwd=self.folder,
            env=self.env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )
        assert status in (None, done.returncode), done.stderr
        assert ("Traceback" in done.stderr) == traceback, done.stderr
        return done

    def crawl(self, spider, *flags, **arguments):
        return self.scrapy("crawl", spider, *flags, **arguments)

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def rows(self, name):
        with (self.workspace / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def user(web, tmp_path):
    return User(web, tmp_path)


@pytest.fixture(scope="session")
def chromium():
    if not (path := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    return path


@pytest.fixture
def reader(tmp_path):
    reader = Reader(tmp_path / "workspace")
    yield reader
    reader.workspace.close()


@pytest.fixture
def circle(tmp_path):
    with Circle(tmp_path) as circle:
        yield circle


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr("blogmap.store.caches.merged.PAGE_ENTRIES", 4)
    monkeypatch.setattr("blogmap.exporters.merged.feed_pages.HEAD_ENTRIES", 3)

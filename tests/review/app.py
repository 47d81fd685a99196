"""`blogmap review` as a user starts it, and a workspace with something for each of its actions."""

import json
import signal
import subprocess
import time
import tomllib
from http.client import HTTPConnection
from urllib.parse import urlsplit

from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Entry, Feed
from tests.answer.world import World, feed, site

PAID_FEED = "https://member:hunter2@paid.example/feed"
PEOPLE = ("ash", "beech", "cedar", "elm", "fir", "hazel", "holly", "larch")


def fill_workspace(folder):
    """The people are best first. Sold has changed hands, and the other subscriptions are never cited."""
    world = World(folder)
    for rank, name in enumerate(PEOPLE):
        world.blog(name, description=f"Notes on {name} trees.")
        world.write(*PEOPLE[: rank + 1])
    world.publication("gazette")
    world.visit("plain", root=site("plain"), title="Plain")
    world.write(
        "gazette", "plain", "sold", "shop", "https://host.example/mine/a", "https://host.example/hers/a"
    )
    for name in ("sold", "quiet", "still"):
        world.blog(name, silent=1 if name == "sold" else 1000)
    offers = [Entry(link=f"https://casino.example/{n}", title=f"Offer {n}") for n in range(3)]
    world.poll("sold", feed=Feed("Casino", "https://casino.example", offers))
    world.record(
        Poll(PAID_FEED, time.time(), 200, feed=Feed("Paid", site("paid"), [Entry(title="For members")]))
    )
    titles = {feed("sold"): "Sold", feed("quiet"): "Quiet", feed("still"): "Still", PAID_FEED: "Paid"}
    outlines = "".join(f'<outline text="{title}" xmlUrl="{url}"/>' for url, title in titles.items())
    (folder / "list.opml").write_text(f"<opml><body>{outlines}</body></opml>")
    world.settings, world.corrections = (
        "# My own words.",
        '"https://kept.example" = { ignore = true }  # mine\n',
    )
    world.open().close()
    return world


class App:
    def __init__(self, user, *words):
        self.config_file = user.workspace / "blogmap.toml"
        self.process = subprocess.Popen(
            user.command("review", *words),
            cwd=user.folder,
            env=user.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.host, self.query = urlsplit(self.address).netloc, urlsplit(self.address).query

    def request(self, path, body=None, query=None, **headers):
        """The status and the body. It is as the app's own page would send it, unless told otherwise."""
        headers = {"Host": self.host, "Origin": f"http://{self.host}"} | headers
        connection = HTTPConnection(self.host, timeout=120)
        connection.request(
            "GET" if body is None else "POST",
            f"/{path}{'&' if '?' in path else '?'}{self.query if query is None else query}",
            body if isinstance(body, bytes | None) else json.dumps(body),
            {name: value for name, value in headers.items() if value},
        )
        response = connection.getresponse()
        with_body = response.status, response.read()
        connection.close()
        return with_body

    def get(self, path):
        return json.loads(self.request(path)[1])

    def id_of(self, name):
        return next(blog["id"] for blog in self.get("answer")["blogs"] if blog.get("title") == name)

    def act(self, name, blog, **fields):
        status, body = self.request("actions", {"name": name, "blogs": [self.id_of(blog)], **fields})
        assert status == 200, body

    def wait_for_outputs(self, state="written"):
        wait_until(lambda: self.get("status")["outputs"] == state)

    @property
    def corrections(self):
        return tomllib.loads(self.config_file.read_text())["corrections"]

    def stop(self):
        """As by Ctrl-C. Gives the exit status and the log."""
        self.process.send_signal(signal.SIGINT)
        log = self.process.communicate(timeout=120)[1]
        assert "Traceback" not in log, log
        return self.process.returncode, log


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)

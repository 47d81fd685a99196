"""python -m benchmarks.review: how long a user waits for `review`, in Chromium, with few and many blogs."""

import shutil
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.full_store import full_store
from benchmarks.neighbourhood import Neighbourhood
from tests.browser import FLAGS
from tests.conftest import User
from tests.review.app import App
from tests.web import Web

BLOGS, ENTRIES = (100, 10_000), (10_000, 1_000_000)
DECIDED_SHARE = 0.2  # of the blogs, which have a line in blogmap.toml from earlier sittings
ACTIONS = 9
# Milliseconds from an event until the frame after it has been drawn.
UNTIL_DRAWN = """async ([selector, type, options]) => {
    const target = selector ? document.querySelector(selector) : document.activeElement;
    const Kind = {click: MouseEvent, keydown: KeyboardEvent}[type] ?? Event;
    const start = performance.now();
    if (type === "input") target.value = options.data;
    target.dispatchEvent(new Kind(type, {bubbles: true, ...options}));
    await new Promise(drawn => setTimeout(() => requestAnimationFrame(() => setTimeout(drawn))));
    return performance.now() - start;
}"""


@contextmanager
def crawled(size):
    """A user who has made their first run on a generated web."""
    with tempfile.TemporaryDirectory() as folder:
        web = Web(Path(folder))
        user = User(web, Path(folder))
        Neighbourhood(web, size).crawl(user)
        yield user
        web.close()


@contextmanager
def chromium_page(**options):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS).new_page(
            **options
        )
        page.set_default_timeout(600_000)
        yield page


def decide_on_some(user):
    rows = user.rows("blogs.csv")
    with (user.workspace / "blogmap.toml").open("a") as config:
        config.writelines(
            f'"{row["root"]}" = {{ kind = "person" }}\n' for row in rows[: int(DECIDED_SHARE * len(rows))]
        )
    user.scrapy("export")


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def reading_waits(app, blog):
    yield "New", seconds(lambda: app.request("news", {}))
    yield "The first search of entries", seconds(lambda: app.get("search?words=quinces"))
    yield "…the next", seconds(lambda: app.get("search?words=moths"))
    yield "Browsing a blog", seconds(lambda: app.get(f"search?blog={blog}"))
    yield "Opening an entry", seconds(lambda: app.get("entry?number=1"))


def waits(user, page):
    """Yields the name and the seconds of each."""

    def until_drawn(selector, event, **options):
        return page.evaluate(UNTIL_DRAWN, [selector, event, options]) / 1000

    def load(address):
        page.goto("about:blank")
        page.goto(f"{address}#people")
        page.wait_for_selector(".person")

    def open_view(name):
        page.evaluate("name => location.hash = name", name)
        page.wait_for_selector(f".{name} li")

    start = time.perf_counter()
    app = App(user, "--no-browser")
    yield "From the command to its address", time.perf_counter() - start
    load(app.address)
    yield "…and to the people on the page", time.perf_counter() - start
    app.wait_for_outputs()
    app.get("answer")
    yield "Loading the page again", seconds(lambda: load(app.address))

    page.keyboard.press("j")
    drawn, saved = [], []
    for _ in range(ACTIONS):
        start = time.perf_counter()
        with page.expect_response("**/actions?*"):
            drawn.append(until_drawn("", "keydown", key="f"))
        saved.append(time.perf_counter() - start)
    yield "An action, until the page shows it", median(drawn)
    yield "…until it is in `blogmap.toml`", median(saved)
    app.wait_for_outputs()
    yield "…until the outputs have it", time.perf_counter() - start

    page.get_by_text("the outputs are up to date").wait_for()
    yield "Opening the map", until_drawn("[href='#map']", "click")
    yield "Opening the sites", until_drawn("[href='#sites']", "click")
    yield "The first letter of a search of sites", until_drawn("main [type=search]", "input", data="q")
    yield "…the next", until_drawn("main [type=search]", "input", data="qu")
    yield "Opening the links", seconds(lambda: open_view("links"))
    yield "Opening the posts", seconds(lambda: open_view("posts"))
    app.request("blogroll", {"suggestions": True})
    yield "A choice for the blogroll, until its preview", seconds(lambda: app.get("blogroll"))
    yield from reading_waits(app, user.rows("blogs.csv")[0]["root"])
    app.stop()
    yield "Opening `report.html`", seconds(lambda: load((user.workspace / "report.html").as_uri()))


def measure(size):
    with crawled(size) as user, chromium_page() as page:
        links = user.command("crawl", "links", "-s", "BLOGMAP_WAYBACK_DELAY=0")
        subprocess.run(links, env=user.env, cwd=user.folder, check=True, capture_output=True)
        decide_on_some(user)
        return list(waits(user, page))


def measure_a_full_store(entries):
    with tempfile.TemporaryDirectory() as folder, closing(Web(Path(folder))) as web:
        user = User(web, Path(folder))
        _, first_run = next(full_store(user, web, entries))
        subprocess.run(first_run, env=user.env, cwd=user.folder, check=True, capture_output=True)
        (app := App(user, "--no-browser")).wait_for_outputs()
        app.get("answer")
        measured = list(reading_waits(app, "blog0.example"))
        app.stop()
        return measured


def print_table(measure, sizes, noun):
    print(f"\n| Wait, s | {sizes[0]:,} {noun} | {sizes[1]:,} {noun} |\n|---|---|---|")
    for (name, small), (_, large) in zip(*map(measure, sizes), strict=True):
        print(f"| {name} | {small:.2f} | {large:.2f} |")


if __name__ == "__main__":
    print_table(measure, BLOGS, "blogs")
    print_table(measure_a_full_store, ENTRIES, "entries")

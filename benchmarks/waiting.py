"""python -m benchmarks.waiting [SEED]: the first run on a twenty-year-old blog, which is nearly all waiting.

It is made through `review`, and tells how soon the people who end up on top can be decided on.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

from tests.conftest import User
from tests.neighbours import HOME, blog, rss
from tests.review.app import App, wait_until
from tests.web import Web, redirect

SILENT_HOSTS, PLATFORM_BLOGS, SOUND_BLOGS, MOVED_BLOGS = 2000, 300, 400, 100
PLATFORM_SECONDS = 1  # for each answer
LINKS_IN_A_POST, YEARS = 3, 20
MOST_CITATIONS = 200  # of one site. The Nth has an Nth of that, and every site at least one
TOP, ENOUGH = 20, 18


def slow_or_silent(hit):
    time.sleep(3600 if "silent" in hit.url else PLATFORM_SECONDS if "platform" in hit.url else 0)


def moved_blog(web, n):
    old, new = f"former{n}.example", f"moved{n}.example"
    web.sites[old] = lambda hit: redirect(hit.url.replace(old, new))
    return blog(web, f"http://{new}/").replace(new, old)


def own_posts(web, chance):
    sites = [f"http://silent{n}.example/2007/01/a-post/" for n in range(SILENT_HOSTS)]
    sites += [blog(web, f"http://writer{n}.platform.example/") for n in range(PLATFORM_BLOGS)]
    sites += [blog(web, f"http://sound{n}.example/") for n in range(SOUND_BLOGS)]
    sites += [moved_blog(web, n) for n in range(MOVED_BLOGS)]
    chance.shuffle(sites)
    links = [url for rank, url in enumerate(sites, 1) for _ in range(MOST_CITATIONS // rank or 1)]
    chance.shuffle(links)
    for n in range(0, len(links), LINKS_IN_A_POST):
        yield {
            "link": f"{HOME}{n}/",
            "pubDate": f"01 Jun {2005 + YEARS * n // len(links)} 12:00:00 GMT",
            "description": "".join(f'<a href="{url}">this</a>' for url in links[n : n + LINKS_IN_A_POST]),
        }


def people(app):
    found = [one for one in app.get("answer")["blogs"] if one.get("kind") in ("person", "unknown")]
    return [one["root"] for one in sorted(found, key=lambda one: -one["score"])]


with tempfile.TemporaryDirectory() as folder:
    web = Web(Path(folder))
    user, web.instead = User(web, Path(folder)), slow_or_silent
    posts = user.file("posts.xml", rss(HOME, *own_posts(web, random.Random("".join(sys.argv[1:])))).body)
    app = App(user, "--no-browser")
    app.request("setup", {"blog": str(posts)})
    began = time.monotonic()
    app.request("jobs/map", {})
    wait_until(lambda: app.get("updates")["isSetUp"])
    read, shown_after, is_running = time.monotonic(), {}, True
    while is_running:
        is_running = app.get("updates")["job"]["state"] == "running"
        for root in (shown := people(app)):
            shown_after.setdefault(root, time.monotonic() - read)
        time.sleep(0.7)  # as the page does
    took, waits = time.monotonic() - began, sorted(shown_after[root] for root in shown[:TOP])
    app.stop()
    silent = sum("silent" in hit.url for hit in web.hits)
    print(f"{took:.0f} s, {len(web.hits):,} requests, {silent:,} of them to silent hosts")
    print(f"At most {web.most_at_once['platform.example']} at once to the platform")
    print(f"{ENOUGH} of the top {TOP} people shown {waits[ENOUGH - 1]:.0f} s after the posts were read")
    print("Each of them after", *(f"{wait:.0f}" for wait in waits))

"""python -m benchmarks.waiting: the first run on a twenty-year-old blog, whose time is nearly all waiting."""

import subprocess
import tempfile
import time
from pathlib import Path

from tests.conftest import User
from tests.neighbours import blog, my_posts
from tests.web import Web

SILENT_HOSTS, PLATFORM_BLOGS, SOUND_BLOGS = 2000, 300, 500
PLATFORM_SECONDS = 1  # for each answer
LINKS_IN_A_POST = 3


def slow_or_silent(hit):
    time.sleep(3600 if "silent" in hit.url else PLATFORM_SECONDS if "platform" in hit.url else 0)


with tempfile.TemporaryDirectory() as folder:
    web = Web(Path(folder))
    user, web.instead = User(web, Path(folder)), slow_or_silent
    links = [f"http://silent{n}.example/2007/01/a-post/" for n in range(SILENT_HOSTS)]
    links += [blog(web, f"http://writer{n}.platform.example/") for n in range(PLATFORM_BLOGS)]
    links += [blog(web, f"http://sound{n}.example/") for n in range(SOUND_BLOGS)]
    posts = my_posts(user, *(links[n : n + LINKS_IN_A_POST] for n in range(0, len(links), LINKS_IN_A_POST)))
    began = time.monotonic()
    subprocess.run(user.command("crawl", "archive", start=posts), cwd=folder, env=user.env, check=True)
    silent = sum("silent" in hit.url for hit in web.hits)
    print(f"{time.monotonic() - began:.0f} s, {len(web.hits):,} requests, {silent:,} of them to silent hosts")
    print(f"At most {web.most_at_once['platform.example']} at once to the platform")

"""Small paginated sites, shared by the tests of listings."""

import json
import os
import re
import shutil

import feedparser

from tests.conftest import CHECKOUT
from tests.web import Reply

CARS = [
    ("Hatchback", "$9,900"),
    ("Estate", "$18,500"),
    ("Van", "22.000 €"),
    ("Coupe", "$41,000"),
    ("Bus", "Ask"),
]


def paged(items, per_page, link="/?page={}", past_the_end=None):
    """A site that shows `items`, a list of HTML, with a pager whose addresses follow `link`, or with none."""

    def page(hit):
        if hit.url.endswith("robots.txt"):
            return None
        number = int(re.findall(r"\d+", "1 " + hit.url.split("/", 3)[3])[-1])
        last = -(-len(items) // per_page)
        if number > last and past_the_end != "repeat":
            return past_the_end
        number = min(number, last)
        pager = f'<a href="{link.format(number + 1)}">Next</a>' if link and number < last else ""
        return (
            f"<title>The list</title>"
            f"<main>{''.join(items[(number - 1) * per_page :][:per_page])}</main>{pager}"
        )

    return page


def story(n, extra=""):
    return (
        f'<article><h2><a href="/stories/{n}">Story {n}</a>'
        f'</h2><time datetime="2024-03-{n % 28 or 28:02}"></time>'
        f"<p>What happened on day {n}.</p>{extra}</article>"
    )


def stories(newest, oldest=1):
    return [story(n) for n in range(newest, oldest - 1, -1)]


def add_blog(web, host):
    web[f"https://{host}/"] = (
        f'<title>{host}</title><link rel="alternate" type="application/rss+xml" href="/rss">'
    )
    item = f"<item><title>A post</title><link>https://{host}/a-post</link></item>"
    web[f"https://{host}/rss"] = Reply(
        f'<rss version="2.0"><channel><title>{host}</title>'
        f"<link>https://{host}/</link>{item}</channel></rss>",
        type="application/rss+xml",
    )


def add_sites(web):
    web.sites["news.example"] = paged(stories(9), 3, "/page/{}/")
    for n in range(1, 10):
        web[f"https://news.example/stories/{n}"] = (
            f'<h1>Story {n}</h1><p class="byline">Reporter {n}</p><article><p>All of day {n}.</p></article>'
        )
    for page, following in (("", "x7"), ("?cursor=x7", None)):
        posts = [
            {"id": n, "title": f"Post {n}", "url": f"/posts/{n}", "likes": 7 * n, "author": {"name": "Ann"}}
            for n in ((4, 3) if following else (2, 1))
        ]
        reply = json.dumps({"results": posts, "next_cursor": following})
        web[f"https://forum.example/api/posts{page}"] = Reply(reply, type="application/json")
    adverts = [
        f'<div class=advert><h3><a href="/{car}">{car}</a></h3><b class=price>{price}</b></div>'
        for car, price in CARS
    ]
    web["https://app.example/"] = """<main id=list></main><button id=more>Load more</button><script>
        const add = n => list.insertAdjacentHTML("beforeend", `<article><h2>Story ${n}</h2></article>`);
        add(1); more.onclick = () => { add(2); more.remove() }</script>"""
    web.sites["cars.example"] = paged(adverts, 2)
    statuses = ["Gold"] * 2 + ["Silver"] * 4 + ["Bronze"] * 6
    members = [f'<p>Hive {n} <span class="Member{one}">{one}</span></p>' for n, one in enumerate(statuses)]
    web.sites["members.example"] = paged(members, 3, link="", past_the_end="repeat")
    hosts = ["bees.example", "moss.example", "maps.example", "quiet.example"]
    profiles = [
        f'<div class=blog><h3><a href="/profile/{host}">{host}</a>'
        f'</h3><a href="https://{host}/?utm_source=d">Visit</a></div>'
        for host in hosts
    ]
    web.sites["directory.example"] = paged(profiles, 2)
    for host in hosts[:3]:
        add_blog(web, host)
    web["https://quiet.example/"] = "<title>No feed here</title>"


OPML = """<opml version="2.0"><body>
<outline type="rss" text="Bees" xmlUrl="https://bees.example/rss" htmlUrl="https://bees.example/"/>
</body></opml>"""


def numbers(rows):
    return [int(row["title"].split()[1]) for row in rows]


def printed(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def feed_of(user, name):
    parsed = feedparser.parse((user.workspace / f"listings/{name}/feeds/{name}.atom").read_bytes())
    assert not parsed.bozo
    return parsed.entries


def let_days_pass(user, days):
    """For the commands that follow."""
    user.file(
        "clock/sitecustomize.py", f"import time\nnow = time.time\ntime.time = lambda: now() + {days} * 86400"
    )
    user.env |= {"PYTHONPATH": os.pathsep.join([str(user.folder / "clock"), str(CHECKOUT)])}
    shutil.rmtree(user.folder / "clock/__pycache__", ignore_errors=True)

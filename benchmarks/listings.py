"""Listings in JSON, with each row's own page, in a browser and on one long page; blogs with no feed."""

import json
import sys

from benchmarks import inputs
from tests.web import Reply

API = f"{inputs.HOME}api/posts"
PER_PAGE = 50


def record(n):
    return {
        "id": n,
        "title": f"{inputs.prose(n, 4)} {n}",
        "permalink": f"/{inputs.day(n):%Y/%m}/post-{n}/",
        "published_at": f"{inputs.day(n)}T12:00:00Z",
        "excerpt": inputs.prose(-n, 30),
        "author": {"name": inputs.prose(n, 1), "url": "/about"},
        "tags": [{"name": word} for word in inputs.prose(n, 3).split()],
    }


def from_python(start, rows):
    return [sys.executable, "-c", f"import blogmap; assert len(list(blogmap.Listing({start!r}))) == {rows}"]


def json_listing(user, web, rows):
    for first in range(0, rows, PER_PAGE):
        cursor = f"c{first + PER_PAGE}" if first + PER_PAGE < rows else None
        reply = {"posts": [record(n) for n in range(first, first + PER_PAGE)], "next_cursor": cursor}
        web[f"{API}?cursor=c{first}" if first else API] = Reply(json.dumps(reply), type="application/json")
    crawl = user.command("crawl", "listing", "-O", "rows.jsonl", start=API)
    yield "`crawl listing` of a JSON API", crawl
    named = {"field.id": "id", "field.author": "author.name"}
    yield (
        "…with JMESPath",
        user.command("crawl", "listing", "-O", "rows.jsonl", start=API, rows="posts", **named),
    )
    yield "…from Python", from_python(API, rows)


def detail_listing(user, web, rows):
    for page in range(1, rows // 10 + 1):
        web[f"{inputs.HOME}page/{page}/"] = inputs.index_page(page, rows // 10)
    for n in range(rows):
        article = f"<article><h1>{inputs.prose(n, 4)} {n}</h1>{inputs.body(n, rows)}</article>"
        web[f"{inputs.HOME}{inputs.day(n):%Y/%m}/post-{n}/"] = article
    crawl = ["crawl", "listing", "-O", "rows.jsonl"]
    full_text = {"start": f"{inputs.HOME}page/1/", "detail.content": "article"}
    yield "`crawl listing` with `detail.content`", user.command(*crawl, name="posts", **full_text)
    yield "…again", user.command(*crawl, name="posts")
    yield "…with `auto`", user.command(*crawl, **full_text | {"detail.content": "auto"})


def rendered_listing(user, web, presses):
    web[inputs.HOME] = f"""<main id=list></main><button id=more>Load more</button><script>let page = 0;
        (more.onclick = async () => {{
            list.insertAdjacentHTML("beforeend", await (await fetch(`/rows/${{++page}}`)).text());
            more.hidden = page > {presses};
        }})()</script>"""
    for page in range(1, presses + 2):
        web[f"{inputs.HOME}rows/{page}"] = (
            inputs.index_page(page, 0).partition("<main>")[2].partition("</main>")[0]
        )
    crawl = user.command("crawl", "listing", "-O", "rows.jsonl", start=inputs.HOME, render="yes")
    yield "`crawl listing` with `render=yes`", crawl


def feedless_blogs(user, web, blogs):
    """Ten posts each."""
    sites = [f"http://blog{n}.example/" for n in range(blogs)]
    for site in sites:
        web[site] = inputs.index_page(1, 1)
        for n in range(10):
            web[f"{site}{inputs.day(n):%Y/%m}/post-{n}/"] = (
                f"<h1>{inputs.prose(n, 4)} {n}</h1>{inputs.body(n, 9)}"
            )
    followed = "".join(f'"{site}" = {{ follow = true }}\n' for site in sites)
    user.file("workspace/blogmap.toml", f"[corrections]\n{followed}")
    yield "`update` of followed blogs with no feed", user.command("update")


def one_page_listing(user, web, rows):
    lines = (f'<li><a href="/item/{n}">{inputs.prose(n, 4)} {n}</a></li>' for n in range(rows))
    web[inputs.HOME] = f"<ul>{''.join(lines)}</ul>"
    yield (
        "`crawl listing` of one page",
        user.command("crawl", "listing", "-O", "rows.jsonl", start=inputs.HOME),
    )
    yield "…from Python", from_python(inputs.HOME, rows)

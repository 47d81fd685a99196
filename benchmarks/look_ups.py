"""Tracing quiet blogs, and fetching a back catalogue."""

import json
from urllib.parse import parse_qs, urlsplit

from tests.neighbours import my_posts, opml
from tests.stages.test_look_ups import DIARY, UNHURRIED, correct, moved_to, serve, site
from tests.web import Reply


def quiet_blogs(user, web, count):
    cited = [serve(web, f"old{n}", DIARY * 20 + moved_to(f"new{n}"), silent=900) for n in range(count)]
    for n in range(count):
        serve(web, f"new{n}")
    start = my_posts(user, cited)
    yield (
        "`crawl archive`, where every blog has moved",
        user.command("crawl", "archive", *UNHURRIED, start=start),
    )
    assert all(row["now_at"] for row in user.rows("blogs.csv"))
    yield "…again", user.command("crawl", "archive")


def older_posts(user, web, count):
    def api(hit):
        page = int(parse_qs(urlsplit(hit.url).query).get("page", [0])[0])
        posts = [
            {"id": n, "link": f"{site('bob')}{n}/", "date": "2010-01-01T10:00:00"}
            | {"title": {"rendered": f"Post {n}"}, "content": {"rendered": f"{n} {DIARY * 20}"}}
            for n in range(count)[100 * (page - 1) : 100 * page]
        ]
        return Reply(json.dumps(posts), headers={"X-WP-Total": count}) if page else None

    serve(web, "bob", banner=f'<link rel="https://api.w.org/" href="{site("bob")}wp-json/">')
    web.sites["bob.example"] = api
    user.crawl("archive", start=my_posts(user, site("bob")), opml=opml(user, site("bob") + "feed"))
    correct(user, '"bob.example" = { history = true }')
    yield "`crawl archive` with a blog's older posts", user.command("crawl", "archive")

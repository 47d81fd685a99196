"""A link in a members-only post may hold a key, and leads to nothing that is published."""

import json

from tests.neighbours import HOME, advertising, blog, feeds_in, rss
from tests.web import Reply, redirect


def run_with(user, **links_by_visibility):
    posts = [
        {
            "title": visibility,
            "slug": visibility,
            "status": "published",
            "visibility": visibility,
            "published_at": "2020-06-01T00:00:00.000Z",
            "html": "".join(f'<a href="{link}">this</a>' for link in links),
        }
        for visibility, links in links_by_visibility.items()
    ]
    export = user.file("ghost.json", json.dumps({"db": [{"data": {"posts": posts}}]}))
    user.crawl("archive", start=export, base=HOME)


def secret_blog(web, host):
    root = f"http://{host}/s3cr3t/"
    web[root], web[f"{root}feed"] = advertising("feed"), rss(root, f"{root}paid-episode")
    return root


def published(user):
    files = [*(user.folder / "site").rglob("*.atom"), *(user.workspace / "public").iterdir()]
    return "".join(file.read_text() for file in files)


def test_no_path_leads_from_a_members_link_to_what_is_published(user, web):
    user.file(
        "workspace/blogmap.toml",
        'blogroll.suggestions = true\n[[feed]]\nname = "out"\npublish = "%s"' % (user.folder / "site"),
    )
    web["http://bit.ly/perk"] = redirect(secret_blog(web, "short.example"))
    inside = secret_blog(web, "club.example") + "perks"
    web["http://door.example/perks?key=k3y"], web[inside] = redirect(inside), advertising("feed")
    paid = ["http://bit.ly/perk", "http://door.example/perks?key=k3y", secret_blog(web, "beside.example")]
    run_with(user, paid=paid)
    assert sum("s3cr3t" in row["feed_url"] for row in user.rows("links.csv")) == 3
    assert "s3cr3t" not in published(user)

    public = [blog(web, f"http://{host}.example/") for host in ("beside", "door")]
    run_with(user, paid=paid, public=[*public, "http://door.example/"])
    blogroll = ["http://beside.example/feed/", "http://door.example/feed/"]
    assert sorted(feeds_in(user, "public/blogroll.opml")) == blogroll
    assert "s3cr3t" not in published(user)


def test_a_refused_public_visit_keeps_what_a_members_link_found(user, web):
    user.file("workspace/blogmap.toml", "blogroll.suggestions = true")
    post, other = blog(web, "http://a.example/"), "http://a.example/another-post"
    run_with(user, paid=[post])
    web[other] = web["http://a.example/"] = Reply(status=503)
    run_with(user, paid=[post], public=[other])
    assert ({row["status"] for row in user.rows("links.csv")}, feeds_in(user, "public/blogroll.opml")) == (
        {"new"},
        [],
    )
    web[other] = advertising("/feed/")
    run_with(user, paid=[post], public=[other])
    assert feeds_in(user, "public/blogroll.opml") == ["http://a.example/feed/"]

"""report.html: the answer as JSON, in one page with the styles and scripts of data/report that draw it."""

import json
from base64 import b64encode
from collections import defaultdict
from hashlib import sha256
from itertools import count
from string import Template
from typing import Any

from blogmap.answer.model import Answer, Blog, Followed
from blogmap.blogs.opml import write_opml
from blogmap.exporters.lists import as_subscriptions
from blogmap.files import shipped
from blogmap.text import printable
from blogmap.urls import without_password, without_passwords

STYLES = ["theme", "page", "parts", "answer", "map", "tables", "evidence"]
# Joined into one module, in which each may use those before it.
SCRIPTS = [
    *("dom", "data", "statuses", "ticks", "corrections", "evidence"),
    *("header", "answer", "layout", "map", "table", "years", "unexplained", "main"),
]


def render_report(answer: Answer) -> bytes:
    style = "\n".join(_asset(f"{name}.css") for name in STYLES)
    script = "\n".join(_asset(f"{name}.js") for name in SCRIPTS)
    page = Template(_asset("page.html")).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        answer=without_passwords(_json(_shown(answer))),  # reasons and warnings quote addresses too
        download=_json(_download(answer)),
    )
    return page.encode()


def _asset(name: str) -> str:
    return (shipped("report") / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """How a Content-Security-Policy names the one inline script or style that it allows."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _json(value: object) -> str:
    """With no `<`, so that nothing in it can end the script element that holds it."""
    return printable(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).replace("<", r"\u003c")


def _download(answer: Answer) -> dict[str, Any]:
    """Never shown: each blog's feed with its password, and the OPML that the ticked ones are cut from."""
    subscribed = {blog.subscription.feed_url: blog.feed_to_add for blog in answer.blogs if blog.subscription}
    opml = write_opml(
        "Blogs that I cite",
        answer.subscription_list,
        keep=lambda one: one.feed_url in subscribed,
        moved=subscribed,  # spelt as in "feeds", even if listed as feed://
        added=as_subscriptions(blog for blog in answer.blogs if blog.feed_url and not blog.subscription),
    )
    return {"feeds": [printable(blog.feed_to_add) for blog in answer.blogs], "opml": opml.decode()}


def _shown(answer: Answer) -> dict[str, Any]:
    """All that the page may show. A citation names its post and its evidence by their place in a list."""
    posts = {post.url: place for place, post in enumerate(answer.posts)}
    whys: dict[str, int] = defaultdict(count().__next__)
    to_add, listed = set(answer.to_add), answer.subscription_list
    blogs = [
        _blog(blog)
        | {
            "toAdd": blog in to_add,
            "citations": [
                [posts[one.post.url], one.link.url, one.link.text, whys[one.why]] for one in blog.citations
            ],
        }
        for blog in answer.blogs
    ]
    return {
        "sources": [{"name": one.home or one.source, "how": one.how} for one in answer.sources],
        "warnings": [warning for one in answer.sources for warning in one.warnings]
        + (listed.warnings if listed else []),
        "hasList": listed is not None,
        "corrected": list(answer.config.corrections),
        "posts": [[post.url, post.title, post.published[:10]] for post in answer.posts],
        "whys": list(whys),
        "blogs": blogs,
        "followed": [_followed(one) for one in answer.followed],
    }


def _blog(blog: Blog) -> dict[str, Any]:
    return _without_blanks(
        root=blog.root,
        title=blog.title,
        status=blog.status,
        reason=blog.reason,
        feed=without_password(blog.feed_url),
        folders=blog.subscription and blog.subscription.folders,
        unconfirmed=not blog.confirmed,
        dormant=blog.dormant,
        movedFrom=blog.moved_from,
    )


def _followed(one: Followed) -> dict[str, Any]:
    return _without_blanks(
        title=one.subscription.title,
        feed=without_password(one.subscription.feed_url),
        site=one.site or one.subscription.site,
        health=one.health,
        reason=one.reason,
        movedTo=without_password(one.moved_to),
        newest=one.newest,
        aggregate=one.aggregate,
        links=one.links,
    )


def _without_blanks(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}

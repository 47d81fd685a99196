"""Answers to draw."""

import time
from pathlib import Path

from blogmap.answer.link_states import LinkHealth
from blogmap.answer.model import (
    Answer,
    Blog,
    Citation,
    KnownSubscription,
    Mention,
    Recommendation,
    Recommender,
)
from blogmap.blogs.subscription_lists import read_subscriptions
from blogmap.config import Config, Correction
from blogmap.dates import iso_moment
from blogmap.exporters.report.report_file import render_report
from blogmap.feeds.activity import Activity, Headline
from blogmap.items.link_checks import LinkKind, LinkState
from blogmap.items.looked_up import Preview
from blogmap.items.posts import Link, Post, SourceRead
from tests.circle import preview

PAID_FEED = "https://member:hunter2@ledger.example/feed?tier=1&format=atom"
OPML = """<opml version="2.0"><body>
<outline text="Money"><outline text="My ledger" xmlUrl="{paid}" colour="green"/></outline>
<outline text="Rest">
  <outline text="Kiln" xmlUrl="feed://kiln.example/rss"/>
  <outline text="Wanderer" xmlUrl="http://wanderer.example/feed"/>
  <outline text="Ember" xmlUrl="https://ember.example/feed"/>
  <outline text="Flicker" xmlUrl="https://flicker.example/feed"/>
  <outline text="Walled" xmlUrl="https://walled.example/feed"/>
  <outline text="Sold" xmlUrl="https://member:hunter2@sold.example/feed"/>
</outline></body></opml>""".format(paid=PAID_FEED.replace("&", "&amp;"))


def report_of(answer, health=()):
    return render_report(answer, Path("/home/me/my blog"), health)


def post(name, published=""):
    return Post(f"https://mine.example/{name}", f"On {name}", published)


def blog(name, status, *posts, **fields):
    root = f"https://{name}.example"
    citations = [
        Citation(citing, Link(f"{root}/notes/{number}", f"{name} link {number}"), "its host")
        for number, citing in enumerate(posts, 1)
    ]
    if subscription := fields.get("subscription"):
        fields |= {"feed_url": subscription.feed_url}
    if status in ("new", "aggregated", "subscribed"):
        fields = {"feed_url": f"{root}/feed", "kind": "person", "health": "ok", "score": len(posts)} | fields
    return Blog(root, status, citations=citations, **fields)


def answer_of(blogs=(), known=(), listed=None, sources=(), **config):
    posts = {citation.post.url: citation.post for blog in blogs for citation in blog.citations}
    return Answer(Config(**config), [*sources], [*posts.values()], [*blogs], listed, [*known], [])


def activity(name, *days):
    latest = [Headline(f"{name} of {day}", f"https://{name}.example/{day}", day) for day in days]
    return Activity(latest, posts_a_day=2 / 7)


def neighbourhood(**config):
    """One of nearly everything."""
    tea, maps = post("tea", "2024-05-01T09:00:00Z"), post("maps", "2024-02-01")
    bees, draft = post("a bee’s year", "2021-03-04"), Post("urn:post:9", "Without an address")
    listed = read_subscriptions(OPML.encode(), "list.opml")
    listed.warnings.append("list.opml: 1 outline has no address.")
    ledger, kiln, wanderer, ember, flicker, walled, sold = listed.subscriptions
    pears = {
        "description": "Pears, and how to keep them.",
        "activity": activity("Pears", "2020-03-02", "2020-02-01"),
    }
    new_owner, new_feed = f"it is now {sold.feed_url}", "https://wanderer.example/atom.xml"
    blogs = [
        blog("gazette", "new", tea, maps, bees, draft, title="Gazette", kind="publication"),
        blog("orchard", "new", tea, maps, bees, draft, title="Orchard", **pears),
        blog("ledger", "subscribed", tea, maps, bees, title="Ledger", subscription=ledger),
        blog("atlas", "aggregated", maps, maps, bees, title="Átlas", moved_from=["https://oldatlas.example"]),
        blog("kiln", "subscribed", tea, title="Kiln", subscription=kiln),
        blog(
            "wanderer",
            "subscribed",
            tea,
            title="Wanderer",
            subscription=wanderer,
            health="moved",
            new_feed=new_feed,
        ),
        blog(
            "ember",
            "subscribed",
            tea,
            title="Ember",
            subscription=ember,
            health="gone",
            health_reason="it answers 410",
        ),
        blog(
            "sold",
            "subscribed",
            tea,
            title="Sold",
            subscription=sold,
            health="changed hands",
            health_reason=new_owner,
        ),
        blog("lapsed", "new", bees, title="Lapsed", confirmed=False),
        blog("sleepy", "new", bees, title="Sleepy", dormant=True, health="dormant", no_longer_cited=True),
        blog("plain", "no-feed", maps),
        blog("down", "unreachable", tea, reason="HTTP 503"),
        blog("later", "unvisited", draft),
        blog("shop", "not-a-blog", tea),
    ]
    known = [
        *(
            KnownSubscription(cited.subscription, cited.health, posts=cited.posts)
            for cited in blogs
            if cited.subscription
        ),
        KnownSubscription(flicker, "dormant", title="Flicker", activity=activity("Flicker", "2013-01-02")),
        KnownSubscription(
            walled, "blocked", "HTTP 403", title="Walled", activity=activity("Walled", "2019-01-02")
        ),
    ]
    source = SourceRead("https://mine.example/", "its sitemap", warnings=["2 pages could not be read."])
    return answer_of(blogs, known, listed, [source], **config)


def with_links_back(answer):
    """Ledger, and a blog that is known only from a planet, link to the user. Two people recommend Quince."""
    ledger, tea = answer.blogs[2], answer.posts[0]
    ledger.links_back = True
    answer.mentions = [
        Mention(
            tea,
            tea.url,
            f"https://{name}.example/reply",
            f"{name} replies",
            day,
            name,
            f"https://{name}.example",
            PAID_FEED,
            1,
        )
        for name, day in (("ledger", iso_moment(time.time())), ("stranger", "2024-06-01"))
    ]
    people = [
        Recommender(
            "Ledger", ledger.root, "https://quince.example/jam", activity("Jam", "2025-01-02").latest
        ),
        Recommender("Kiln", "https://kiln.example", "https://quince.example/jelly", []),
    ]
    answer.recommendations = [Recommendation(preview("https://quince.example"), 2, people)]
    return answer


def crowd(size, circles=4):
    """Blogs in circles, most cited first: a post cites one circle only. `ring0-…` is in the first."""
    posts = [[post(f"{circle}-{n}", f"{2022 - n}-01-01") for n in range(8)] for circle in range(circles)]
    blogs = [
        blog(f"ring{n % circles}-{n}", "new", *posts[n % circles][: max(1, 8 - n // 8)]) for n in range(size)
    ]
    return answer_of(blogs)


def health_of(answer, *dead):
    """Of every link. Those to the `dead` sites are so, and have a capture."""
    return [
        LinkHealth(
            cited.post,
            cited.link,
            LinkKind.OUTWARD,
            LinkState.DEAD,
            "it answers 404",
            f"https://archive.example/{blog.root}",
        )
        if blog.root in dead
        else LinkHealth(cited.post, cited.link, LinkKind.OUTWARD, LinkState.OK, "")
        for blog in answer.blogs
        for cited in blog.citations
    ]


def saying(text):
    """An answer and its links' health, with `text` wherever other people's words or addresses go."""
    cited = Citation(Post(text, text, "2020-01-01"), Link(text, text), text)
    listed = read_subscriptions(OPML.encode(), "list.opml")
    about = {"description": text, "activity": Activity([Headline(text, text, text)])}
    known = [
        KnownSubscription(subscription, health, text, text, site=text, moved_to=text, **about)
        for subscription, health in zip(
            listed.subscriptions, ["moved", "gone", "changed hands"], strict=False
        )
    ]
    about |= {"kind": "person", "kind_reason": text, "citations": [cited], "moved_from": [text]}
    blogs = [
        Blog(text, "new", text, text, "https://a.example/feed", **about),
        Blog(text, "unreachable", reason=text, citations=[cited]),
    ]
    sources, corrections = [SourceRead(text, text, warnings=[text])], {text: Correction(title=text)}
    answer = answer_of(blogs, known, listed, sources, corrections=corrections)
    answer.mentions = [Mention(cited.post, text, text, text, text, text, text, text, 1)]
    answer.recommendations = [
        Recommendation(
            Preview(text, text, text, text, about["activity"].latest, 1, "person", text),
            1,
            [Recommender(text, text, text, about["activity"].latest)],
        )
    ]
    return answer, [LinkHealth(cited.post, cited.link, LinkKind.OUTWARD, LinkState.DEAD, text, text)]

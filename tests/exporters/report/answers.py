"""Answers to draw."""

from blogmap.answer.model import Answer, Blog, Citation, Followed
from blogmap.blogs.subscriptions import read_subscriptions
from blogmap.config import Config
from blogmap.items.posts import Link, Post, SourceRead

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


def post(name, published=""):
    return Post(f"https://mine.example/{name}", f"On {name}", published)


def blog(name, status, *posts, **fields):
    root = f"https://{name}.example"
    citations = [
        Citation(one, Link(f"{root}/notes/{number}", f"{name} link {number}"), "its host")
        for number, one in enumerate(posts, 1)
    ]
    if status in ("new", "aggregated"):
        fields.setdefault("feed_url", f"{root}/feed")
    return Blog(root, status, citations=citations, **fields)


def answer_of(blogs=(), followed=(), listed=None, sources=(), **config):
    posts = {one.post.url: one.post for blog in blogs for one in blog.citations}
    return Answer(Config(**config), [*sources], [*posts.values()], [*blogs], listed, [*followed], [])


def neighbourhood(**config):
    """One of nearly everything."""
    tea, maps, bees = (
        post("tea", "2024-05-01T09:00:00Z"),
        post("maps", "2024-02-01"),
        post("bees", "2021-03-04"),
    )
    draft = Post("urn:post:9", "Without an address")
    listed = read_subscriptions(OPML.encode(), "list.opml")
    listed.warnings.append("list.opml: 1 outline has no address.")
    ledger, kiln, wanderer, ember, flicker, walled, sold = listed.subscriptions
    blogs = [
        blog("orchard", "new", tea, maps, bees, draft, title="Orchard"),
        blog(
            "ledger", "subscribed", tea, maps, bees, title="Ledger", feed_url=PAID_FEED, subscription=ledger
        ),
        blog("atlas", "aggregated", maps, maps, bees, title="Átlas", moved_from=["https://oldatlas.example"]),
        blog("kiln", "subscribed", tea, title="Kiln", feed_url=kiln.feed_url, subscription=kiln),
        blog("lapsed", "new", bees, title="Lapsed", confirmed=False),
        blog("sleepy", "new", bees, title="Sleepy", dormant=True),
        blog("plain", "no-feed", maps),
        blog("down", "unreachable", tea, reason="HTTP 503"),
        blog("later", "unvisited", draft),
        blog("shop", "not-a-blog", tea),
    ]
    followed = [
        Followed(ledger, "ok", links=3),
        Followed(kiln, "ok", links=1),
        Followed(wanderer, "moved", moved_to="https://wanderer.example/feed", links=1),
        Followed(ember, "gone", "HTTP 410", links=2),
        Followed(flicker, "failing", "HTTP 500", newest="2023-01-02"),
        Followed(walled, "blocked", "HTTP 403", links=1),
        Followed(sold, "changed hands", f"{sold.feed_url} now names another site", links=1),
    ]
    source = SourceRead("https://mine.example/", "its sitemap", warnings=["2 pages could not be read."])
    return answer_of(blogs, followed, listed, [source], **config)


def crowd(size, circles=4):
    """Blogs in circles: a post cites the blogs of one circle only. `ring0-…` is in the first."""
    posts = [[post(f"{circle}-{n}", f"{2015 + n}-01-01") for n in range(8)] for circle in range(circles)]
    blogs = [
        blog(f"ring{n % circles}-{n}", "new", *posts[n % circles][: max(1, 8 - n // 8)]) for n in range(size)
    ]
    return answer_of(blogs)


def saying(text):
    """`text` in every place that holds other people's words or addresses."""
    cited = Citation(Post(text, text, "2020-01-01"), Link(text, text), text)
    listed = read_subscriptions(OPML.encode(), "list.opml")
    followed = []
    for one, health in zip(listed.subscriptions, ["moved", "gone", "changed hands"], strict=False):
        one.title = text
        followed.append(Followed(one, health, text, site=text, moved_to=text))
    blogs = [
        Blog(text, "new", text, text, "https://a.example/feed", citations=[cited], moved_from=[text]),
        Blog(text, "unreachable", reason=text, citations=[cited]),
    ]
    return answer_of(blogs, followed, listed, [SourceRead(text, text, warnings=[text])])

import json
import time

import pytest
from lxml import etree

from blogmap.feeds.state import LAPSE_OF_A_DOMAIN
from blogmap.items.parsed_feeds import Entry, Feed
from tests.answer.world import World, feed, site
from tests.neighbours import advertising, blog, feeds_in, merged_links, my_posts, opml, rss
from tests.web import Reply

SHARED = '[[feed]]\nname = "shared"\npublish = "site"\n'
GONE = {"status": 410, "failure": "it is gone", "absent": True}


def listed(user):
    """By the first word of each blog's host."""
    blogs = json.loads((user.workspace / "public/blogroll.json").read_bytes())["blogs"]
    return {blog["url"].partition("//")[2].partition(".")[0]: blog for blog in blogs}


@pytest.fixture
def world(tmp_path):
    """Ann, Cat, Dan and Eve are cited. Cat is followed, and Dan only a suggestion."""
    world = World(tmp_path / "workspace")
    for name in ("ann", "bob", "cat", "dan", "eve", "fay"):
        world.blog(name, description=f"All about {name}")
    world.write("ann", "cat", "dan", "eve", year=2020)
    world.write("ann")
    world.subscribe_in({"Mine/Friends": ["ann"], "Mine/Friends/Old": ["bob"], "Exes": ["eve"]})
    world.corrections = '"cat.example" = { follow = true }\n'
    return world


def chosen(world, settings="", corrections=""):
    world.settings = f"[blogroll]\n{settings}"
    world.corrections += corrections
    world.export()
    return list(listed(world))


@pytest.mark.parametrize(
    ("settings", "corrections", "names"),
    [
        ("", "", "ann cat eve"),
        ("suggestions = true", "", "ann cat dan eve"),
        ("suggestions = true", '"dan.example" = { drop = true }', "ann cat eve"),
        ("min_posts = 2", "", "ann"),
        ("since = 2021", '"bob.example" = { blogroll = true }', "ann bob"),
        ("", f'"{feed("eve")}" = {{ drop = true }}\n"ann.example" = {{ ignore = true }}', "cat"),
        ('folders = ["friends"]', "", "ann bob"),
        ('folders = ["Exes", "Old"]', "", "eve bob"),
        ('folders = ["Friends"]', '"ann.example" = { blogroll = false }', "bob"),
        ('folders = ["Friends"]', '"fay.example" = { blogroll = true }', "fay ann bob"),
    ],
)
def test_its_owner_chooses_it(world, settings, corrections, names):
    assert chosen(world, settings, corrections) == names.split()


def test_it_has_notes_and_latest_posts_and_only_the_folders_that_are_named(world):
    chosen(world, 'folders = ["Friends", "Typo"]', '"eve.example" = { blogroll = true, note = "A <b>" }')
    eve, ann, bob = listed(world).values()
    assert [post["url"] for post in eve.pop("latest")] == [f"{site('eve')}/2020/{n}" for n in range(3)]
    about = {"title": "Eve", "url": site("eve"), "feed": feed("eve"), "description": "All about eve"}
    assert eve == about | {"folder": "", "note": "A <b>"}
    assert (ann["folder"], bob["folder"]) == ("Friends", "Friends/Old")
    outlines = etree.parse(world.workspace / "public/blogroll.opml")
    assert outlines.xpath("//*[@text='Friends']/*[@text='Old']/*/@description") == ["All about bob"]
    files = {file: file.read_text() for file in (world.workspace / "public").iterdir()}
    assert not any(private in text for private in ("Exes", "Mine") for text in files.values())

    stamps = [file.stat().st_mtime_ns for file in files]
    world.poll("ann")
    assert any('no folder "Typo"' in line for line in world.export())
    assert [file.stat().st_mtime_ns for file in files] == stamps


def test_a_gone_blog_stays_until_it_is_dropped_but_no_new_owner_gets_its_place(world):
    world.visit("bob", root=site("bob"), title="Bob", feed_url=f"{site('bob')}/another-feed")
    for name in ("ann", "bob", "cat"):
        world.poll(name, **GONE)
    assert chosen(world, "", '"bob.example" = { blogroll = true }') == ["ann", "bob", "cat", "eve"]

    for name in ("ann", "bob"):
        world.poll(name, at=time.time() + LAPSE_OF_A_DOMAIN, **GONE)
    world.poll("eve", feed=Feed("Casino", "https://casino.example", [Entry(link="https://casino.example/1")]))
    assert chosen(world, 'folders = ["Friends", "Exes"]') == ["ann"]


def test_a_blog_with_two_feeds_comes_once_and_leaves_with_either(world):
    world.poll("ann", feed=Feed("Ann", site("ann")))
    world.subscribe("ann", f"{site('ann')}/comments/feed", "bob", folder="Friends")
    assert chosen(world, 'folders = ["Friends"]') == ["ann", "bob"]
    assert chosen(world, 'folders = ["Friends"]', f'"{feed("ann")}" = {{ blogroll = false }}') == ["bob"]


def test_nothing_published_holds_a_private_feed(user, web):
    hosts = ("password", "query", "path")
    links = [blog(web, f"http://{host}.example/") for host in hosts]
    private = [
        "http://reader:SECRET@password.example/paid",
        "http://query.example/feed/?key=SECRET",
        "http://path.example/members/SECRET/feed",
        "http://uncited.example/members/SECRET/feed",
    ]
    for url in private:
        root = url.replace("reader:SECRET@", "").removesuffix("feed")
        web[root] = advertising(url)  # a page reached with the key advertises it
        web[url.replace("reader:SECRET@", "")] = rss(root, f"{root}#SECRET-post", title="SECRET edition")
    public = blog(web, "http://public.example/")
    user.file("workspace/blogmap.toml", f"[blogroll]\nsuggestions = true\n{SHARED}")
    subscriptions = opml(
        user,
        *((feed, feed.split("/", 3)[2].rpartition("@")[2].join(["http://", "/"])) for feed in private),
        "http://public.example/feed/",
    )
    user.crawl("archive", start=my_posts(user, links), opml=subscriptions)
    assert sorted(feeds_in(user, "public/blogroll.opml")) == sorted(
        f"http://{host}.example/feed/" for host in hosts
    )
    assert merged_links(user, "shared") == sorted([*links, public])
    assert [len(blog["latest"]) for blog in listed(user).values()] == [1, 1, 1]
    published = [*(user.workspace / "public").iterdir(), *(user.workspace / "site").rglob("*.atom")]
    assert [file.name for file in published if "SECRET" not in file.read_text()] == [
        file.name for file in published
    ]
    assert len(published) == 4


def test_a_run_looks_at_the_chosen_blogs_that_no_post_cites(user, web):
    names = ("uncited", "quiet", "new-home", "left-out", "added")
    for root in (*(f"http://{name}.example/" for name in names), "http://garden.example/k3y/"):
        blog(web, root)
    web["http://quiet.example/"] = advertising()
    old = blog(web, "http://old-home.example/")
    web["http://old-home.example/feed/"] = Reply("", 410)
    feeds = [f"http://{name}.example/feed/" for name in ("uncited", "quiet", "old-home", "left-out")]
    config = f"""opml = "{opml(user, *feeds, "http://garden.example/k3y/feed/")}"
        source = [{{ start = "{my_posts(user, old)}" }}]
        blogroll = {{ folders = ["Friends"] }}
        [corrections]
        "http://old-home.example/feed/" = {{ feed = "http://new-home.example/feed/" }}
        "left-out.example" = {{ blogroll = false }}
        "http://added.example" = {{ blogroll = true }}
        """
    user.file("workspace/blogmap.toml", config)
    log = user.crawl("archive").stderr
    assert '<link rel="blogroll" type="text/xml" href="/blogroll.opml">' in log
    assert "(its address may hold a key)" in log
    assert {name: (bool(blog["feed"]), len(blog["latest"])) for name, blog in listed(user).items()} == {
        "added": (True, 1),
        "new-home": (True, 1),
        "uncited": (True, 1),
        "quiet": (False, 0),
    }

    user.file("workspace/blogmap.toml", config + '"http://garden.example/k3y/" = { blogroll = true }')
    user.scrapy("update")
    assert "http://garden.example/k3y/feed/" in feeds_in(user, "public/blogroll.opml")


def test_subscriptions_alone_make_a_blogroll_and_a_paid_feed_lends_it_nothing(user, web):
    post, paid = blog(web, "http://wren.example/"), "http://wren.example/feed/?key=SECRET"
    web[paid] = rss("http://wren.example/", "http://wren.example/SECRET", title="SECRET edition")
    user.file("workspace/blogmap.toml", 'blogroll.folders = ["Friends"]')
    user.crawl("feeds", opml=opml(user, paid))
    assert [each["url"] for each in listed(user)["wren"]["latest"]] == [post]
    assert not any("SECRET" in file.read_text() for file in (user.workspace / "public").iterdir())


def test_a_page_that_needs_a_key_vouches_for_no_feed(user, web):
    cited = blog(web, "http://query.example/") + "?key=secretword"
    feeds = ["http://query.example/feed/?key=secretword", "http://path.example/secretword/feed"]
    web[cited], web["http://path.example/secretword/"] = map(advertising, feeds)
    web[feeds[0]] = rss("http://query.example/", "http://query.example/paid")
    web[feeds[1]] = rss("http://path.example/secretword/", "http://path.example/secretword/paid")
    user.file("workspace/blogmap.toml", SHARED)
    user.crawl("archive", start=my_posts(user, cited), opml=opml(user, *feeds), blogroll="yes")
    assert len(merged_links(user)) == 2
    assert (feeds_in(user, "public/blogroll.opml"), merged_links(user, "shared")) == ([], [])

from selectolax.lexbor import LexborHTMLParser

from tests.neighbours import advertising, blog, feeds_in, merged_links, my_posts, opml, rss


def test_nothing_published_holds_a_private_feed(user, web):
    hosts = ("password", "query", "path")
    links = [blog(web, f"http://{host}.example/") for host in hosts]
    private = [
        "http://reader:SECRET@password.example/paid",
        "http://query.example/feed/?key=SECRET",
        "http://path.example/members/SECRET/feed",
        "http://uncited.example/members/SECRET/feed",
    ]
    for feed in private:
        site = feed.replace("reader:SECRET@", "").removesuffix("feed")
        web[site] = advertising(feed)  # a page reached with the key advertises it
        web[feed.replace("reader:SECRET@", "")] = rss(site, f"{site}#SECRET-post", title="SECRET edition")
    public = blog(web, "http://public.example/")
    user.file("workspace/blogmap.toml", '[[feed]]\nname = "shared"\npublish = "site"\n')
    subscriptions = opml(
        user,
        *((feed, feed.split("/", 3)[2].rpartition("@")[2].join(["http://", "/"])) for feed in private),
        "http://public.example/feed/",
    )
    user.crawl("archive", start=my_posts(user, links), opml=subscriptions, blogroll="yes")
    assert sorted(feeds_in(user, "public/blogroll.opml")) == sorted(
        f"http://{host}.example/feed/" for host in hosts
    )
    assert merged_links(user, "shared") == [links[2], public]
    published = [*(user.workspace / "public").iterdir(), *(user.workspace / "site").rglob("*.atom")]
    assert [file.name for file in published if "SECRET" not in file.read_text()] == [
        file.name for file in published
    ]
    assert len(published) == 3


def test_the_blogroll_is_chosen_by_citations_period_and_folder(user, web):
    title = '<script>alert(1)</script> & {{ "Café" }}'
    friend, early, guessed = (
        blog(web, f"http://{name}.example/", title=title) for name in ("friend", "early", "guessed")
    )
    web[guessed] = web["http://guessed.example/"] = advertising()
    start = my_posts(user, [friend, early], [early, guessed], friend)
    log = user.crawl(
        "archive", start=start, opml=opml(user, "http://friend.example/feed/"), blogroll="yes"
    ).stderr
    assert '<link rel="blogroll" type="text/xml" href="/blogroll.opml">' in log
    assert sorted(feeds_in(user, "public/blogroll.opml")) == [
        "http://early.example/feed/",
        "http://friend.example/feed/",
    ]
    config = (user.workspace / "blogmap.toml").read_text()
    for choice in ("since = 2022", 'folders = ["friends"]', "min_posts = 2\nuntil = 2021-12-31"):
        user.file("workspace/blogmap.toml", f"{config}[blogroll]\n{choice}")
        user.scrapy("export")
        assert feeds_in(user, "public/blogroll.opml") == [
            f"http://{'early' if 'min' in choice else 'friend'}.example/feed/"
        ]
    html = (user.workspace / "public/blogroll.html").read_text()
    assert "{" not in html
    assert {node.tag for node in LexborHTMLParser(html).css("ul *")} == {"li", "a"}
    assert LexborHTMLParser(html).css_first("a").text().endswith('& {{ "Café" }}')


def test_a_page_that_needs_a_key_vouches_for_no_feed(user, web):
    cited = blog(web, "http://query.example/") + "?key=secretword"
    feeds = ["http://query.example/feed/?key=secretword", "http://path.example/secretword/feed"]
    web[cited], web["http://path.example/secretword/"] = map(advertising, feeds)
    web[feeds[0]] = rss("http://query.example/", "http://query.example/paid")
    web[feeds[1]] = rss("http://path.example/secretword/", "http://path.example/secretword/paid")
    user.file("workspace/blogmap.toml", '[[feed]]\nname = "shared"\npublish = "site"\n')
    user.crawl("archive", start=my_posts(user, cited), opml=opml(user, *feeds), blogroll="yes")
    assert len(merged_links(user)) == 2
    assert (feeds_in(user, "public/blogroll.opml"), merged_links(user, "shared")) == ([], [])

"""Visits to cited blogs. Cases that do not disturb each other share a run."""

from datetime import UTC, datetime

from blogmap.dates import DAY
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.stages.visits.survival import reaches_back_to
from tests.neighbours import HOME, advertising, blog, days_pass, feeds_in, my_posts, opml, rss, statuses
from tests.stages.visits.checking import asked_of, check
from tests.web import Reply, redirect


def test_the_ladder_of_discovery(user, web):
    web["http://tag.example/2020/01/p/"] = advertising("/2020/01/p/feed/", "/comments/feed/", "/feed/")
    web["http://tag.example/2020/01/p/feed/"] = rss(
        "http://tag.example/", "http://tag.example/2020/01/p/#comment-1"
    )
    web["http://tag.example/feed/"] = redirect("http://burner.example/tag", 302)
    web["http://burner.example/tag"] = rss("http://tag.example/", "http://tag.example/2020/01/p/")

    link = '</posts.xml>; rel="alternate"; type="application/atom+xml"'
    web["http://header.example/a-post"] = Reply("<p>Text.", headers={"Link": link})
    web["http://header.example/posts.xml"] = rss("http://header.example/")

    icons = '<a href="http://friend.example/rss.xml">RSS</a><a href="/mine/index.xml"><svg></svg></a>'
    web["http://icon.example/a-post"] = advertising(body=icons)
    web["http://icon.example/mine/index.xml"] = rss("http://icon.example/")
    web["http://friend.example/rss.xml"] = rss("http://friend.example/", "http://friend.example/a")

    web["http://guess.example/a-post"] = web["http://guess.example/feed/"] = advertising()
    web["http://guess.example/atom.xml"] = rss("http://guess.example/")

    web["http://sidebar.example/a-post"] = advertising(
        "/broken", body='<a href="http://friend.example/rss.xml">RSS</a>'
    )
    web["http://sidebar.example/broken"] = "<html>No feed.</html>"

    web["http://word.example/melons"] = advertising("/feed.xml")
    web["http://word.example/feed.xml"] = rss("http://word.example/", "http://word.example/pears")
    check(
        user,
        {
            "http://tag.example/2020/01/p/": ("new", "http://tag.example/feed/"),
            "http://header.example/a-post": ("new", "http://header.example/posts.xml"),
            "http://icon.example/a-post": ("new", "http://icon.example/mine/index.xml"),
            "http://guess.example/a-post": ("new", "http://guess.example/atom.xml"),
            "http://sidebar.example/a-post": ("no-feed", ""),
            "http://word.example/melons": ("new", "http://word.example/feed.xml"),
        },
    )


def test_authors_on_one_host_are_kept_apart(user, web):
    host = "http://shared.example"
    posts = {name: f"{host}/{name}/archive/2020/01/02/1.aspx" for name in ("north", "south", "east")}
    web[f"{host}/all.xml"] = rss(f"{host}/", *posts.values())
    for name, post in posts.items():
        own = [] if name == "east" else [f"/{name}/rss.aspx"]
        web[post] = web[f"{host}/{name}/"] = advertising("/all.xml", *own)
        web[f"{host}/{name}/rss.aspx"] = rss(f"{host}/{name}/", post) if own else None
    for name in ("up", "down"):  # nothing in these addresses shows where the blog ends
        web[f"http://plain.example/{name}/a-post"] = advertising(f"/{name}/feed")
        web[f"http://plain.example/{name}/feed"] = rss(f"http://plain.example/{name}/")
    web["http://sections.example/tech/2020/01/a-post"] = advertising("/feed")
    web["http://sections.example/feed"] = rss(
        "http://sections.example/", "http://sections.example/life/2020/01/b"
    )
    check(
        user,
        {
            posts["north"]: ("new", f"{host}/north/rss.aspx"),
            posts["south"]: ("new", f"{host}/south/rss.aspx"),
            posts["east"]: ("no-feed", ""),
            "http://plain.example/up/a-post": ("new", "http://plain.example/up/feed"),
            "http://plain.example/down/a-post": ("new", "http://plain.example/down/feed"),
            "http://sections.example/tech/2020/01/a-post": ("new", "http://sections.example/feed"),
        },
    )


def test_shorteners_moves_and_proxies_are_followed(user, web):
    friend, stranger = blog(web, "http://friend.example/"), blog(web, "http://stranger.example/")
    subscribed, found = (
        ("subscribed", "http://friend.example/feed/"),
        ("new", "http://stranger.example/feed/"),
    )
    web["http://bit.ly/aB"], web["http://bit.ly/Ab"] = redirect(friend), redirect(stranger)
    web["http://go.example/x-1"], web["http://go.example/x-2"] = redirect(friend), redirect(stranger)
    web["http://feedproxy.google.com/~r/Stranger/~3/abc/"] = redirect(stranger)
    web.sites["old.example"] = lambda hit: redirect(hit.url.replace("old.", "friend."))
    web.sites["older.example"] = lambda hit: redirect(hit.url.replace("older.", "stranger."))
    web.sites["was-mine.example"] = lambda hit: redirect(hit.url.replace("was-mine.", "mine."))
    origin = (
        "<f:origLink xmlns:f='http://rssnamespace.org/feedburner/ext/1.0'>http://burnt.example/a</f:origLink>"
    )
    item = f"<item><link>http://feedproxy.google.com/~r/Hot/~3/x/</link>{origin.replace('f:', 'feedburner:').replace(':f=', ':feedburner=')}</item>"  # noqa: E501
    web["http://burnt.example/rss"] = rss("http://burnt.example/", extra=item)
    check(
        user,
        {
            "http://bit.ly/aB": subscribed,
            "http://bit.ly/Ab": found,
            "http://bit.ly/dead": ("unreachable", ""),
            "http://go.example/x-1": subscribed,
            "http://go.example/x-2": found,
            "http://feedproxy.google.com/~r/Stranger/~3/abc/": found,
            "http://feedproxy.google.com/~r/Hot/~3/x/": ("subscribed", "http://burnt.example/rss"),
            "http://old.example/2020/01/a-post/": subscribed,
            "http://old.example/2019/01/deleted/": subscribed,
            "http://older.example/": found,
            "http://was-mine.example/2020/01/a-post/": ("own", ""),
        },
        "http://friend.example/feed/",
        "http://burnt.example/rss",
    )
    roots = {row["root"]: row["moved_from"] for row in user.rows("blogs.csv")}
    assert roots["http://friend.example"] == "http://old.example"
    assert HOME not in web.urls


def test_lapsed_domains_are_not_recommended(user, web):
    blog(web, "http://casino.example/")
    blog(web, "http://spam.example/")
    survivor = blog(web, "http://thinned.example/")
    web.sites["sold.example"] = lambda hit: redirect("http://casino.example/")
    check(
        user,
        {
            "http://sold.example/2005/01/a-post/": ("unreachable", ""),
            "http://spam.example/2005/01/a-post/": ("new", "http://spam.example/feed/"),
            "http://thinned.example/2005/01/gone/": ("new", "http://thinned.example/feed/"),
            survivor: ("new", "http://thinned.example/feed/"),
        },
    )
    assert feeds_in(user, "others.opml") == ["http://spam.example/feed/"]
    assert feeds_in(user, "new.opml") == ["http://thinned.example/feed/"]


def test_planets_aggregate_but_link_blogs_do_not(user, web):
    north, south, east, west = (
        blog(web, f"http://{name}.example/") for name in ("north", "south", "east", "west")
    )
    web["http://planet.example/rss"] = rss("http://planet.example/", north, f"{north}2", south, f"{south}2")
    pointers = [
        {"link": link, "guid": f"http://links.example/{n}"} for n, link in enumerate([east, east, west, west])
    ]
    web["http://links.example/rss"] = rss("http://links.example/", *pointers)
    everyone = [f"http://weblogs.asp.net/{name}/archive/2020/01/02/1.aspx" for name in ("up", "down")]
    web["http://weblogs.asp.net/MainFeed.aspx"] = rss("http://weblogs.asp.net/", *everyone)
    check(
        user,
        {
            north: ("aggregated", "http://north.example/feed/"),
            east: ("new", "http://east.example/feed/"),
            everyone[0]: ("aggregated", ""),
            "http://weblogs.asp.net/left/archive/2020/01/02/1.aspx": ("unreachable", ""),
        },
        *("http://planet.example/rss", "http://links.example/rss", "http://weblogs.asp.net/MainFeed.aspx"),
    )
    assert feeds_in(user, "uncited.opml") == ["http://other.example/feed", "http://links.example/rss"]


def test_a_visit_is_repeated_only_when_it_is_due(user, web):
    links = [blog(web, "http://fine.example/"), "http://down.example/a-post", "http://plain.example/a-post"]
    web.sites["down.example"], web[links[2]] = Reply(status=403), "<p>No feed."

    def visited():
        web.hits.clear()
        user.crawl("archive", start=my_posts(user, links))
        return {url.split("/")[2] for url in web.urls if url in links}

    assert visited() == {"fine.example", "down.example", "plain.example"}
    assert visited() == {"down.example"}
    days_pass(user, 2)
    assert visited() == {"down.example"}
    assert visited() == set()  # it has failed for two days, so it waits as long again
    days_pass(user, 31)
    assert visited() == {"down.example", "plain.example"}


def test_visit_no_contacts_nobody(user, web):
    links = ["http://friend.example/a-post", "http://bit.ly/a", "https://en.wikipedia.org/wiki/Blog"]
    user.crawl(
        "archive", start=my_posts(user, links), opml=opml(user, "http://friend.example/feed"), visit="no"
    )
    assert [status for status, _ in statuses(user).values()] == ["subscribed", "unvisited", "not-a-blog"]
    assert web.hits == []


def test_the_blogs_of_a_host_that_moved_stay_apart(user, web):
    wanted = {}
    for name in ("up", "down"):
        for old, new in (("whole", f"http://new.example/{name}/"), ("split", f"http://{name}.example/")):
            web[f"http://{old}.example/{name}/a-post"] = redirect(f"{new}a-post")
            web[f"{new}a-post"], web[f"{new}feed"] = advertising("feed"), rss(new)
            wanted[f"http://{old}.example/{name}/a-post"] = ("new", f"{new}feed")
    check(user, wanted)


def test_a_cited_download_is_not_fetched(user, web):
    blog(web, "http://a.example/")
    check(user, {"http://a.example/files/talk.mp4": ("new", "http://a.example/feed/")})
    assert "http://a.example/files/talk.mp4" not in web.urls


def test_a_site_that_answers_every_address_confirms_nothing(user, web):
    for host in ("all", "lander", "query", "real"):
        web[f"http://{host}.example/feed/"] = rss(f"http://{host}.example/", f"http://{host}.example/new")
        web[f"http://{host}.example/"] = advertising("/feed/")
    web.sites["all.example"] = web.sites["query.example"] = advertising("/feed/")
    web.sites["lander.example"] = redirect("/home-page/")
    web["http://lander.example/home-page/"] = advertising("/feed/")
    web.sites["real.example"] = advertising("/feed/", body="<h1>Saving bean seed</h1>")
    web.sites["sold.example"] = redirect("http://all.example/welcome/bonus-offer/")
    links = [f"http://{host}.example/2009/01/saving-seed/" for host in ("all", "lander", "real", "sold")]
    user.crawl("archive", start=my_posts(user, [*links, "http://query.example/?p=12"]))
    assert len(feeds_in(user, "others.opml")) == 3
    assert feeds_in(user, "new.opml") == ["http://real.example/feed/"]


def test_an_unconfirmed_blog_is_looked_at_again(user, web):
    blog(web, "http://a.example/")
    web["http://a.example/2019/01/old/"] = Reply(status=503)
    user.crawl("archive", start=my_posts(user, "http://a.example/2019/01/old/"))
    assert feeds_in(user, "new.opml") == []
    web["http://a.example/2019/01/old/"] = advertising("/feed/")
    days_pass(user, 2)
    user.crawl("archive")
    assert feeds_in(user, "new.opml") == ["http://a.example/feed/"]


def test_what_is_seen_of_one_page_is_not_claimed_for_another_blog(user, web):
    blog(web, "http://magazine.example/")
    blog(web, "http://tags.example/")
    essay, tag = "http://writer.example/2021/02/big-essay/", "http://tags.example/tag/soil/"
    web[essay] = redirect("http://magazine.example/big-essay/")
    web[tag], web[f"{tag}feed/"] = advertising("/feed/", "feed/"), rss(tag, "http://tags.example/a")
    wanted = {
        essay: ("subscribed", "http://magazine.example/feed/"),
        tag: ("new", "http://tags.example/feed/"),
    }
    for root in ("writer.example", "host.example", "host.example/two-words", "magazine.example:8080"):
        wanted[blog(web, f"http://{root}/")] = ("new", f"http://{root}/feed/")
    for name in ("north", "south"):
        site = f"http://query.example/blog.php?user={name}"
        web[f"{site}&id=1"], web[f"{site}&rss"] = advertising(f"{site}&amp;rss"), rss(site, f"{site}&id=1")
        wanted[f"{site}&id=1"] = ("new", f"{site}&rss")
    quiet = blog(web, "http://quiet.example/")
    web[quiet], web[f"{quiet}feed/"] = advertising("/feed/", "feed/"), rss(quiet, title="Kommentare")
    check(user, wanted | {quiet: ("new", "http://quiet.example/feed/")}, "http://magazine.example/feed/")


def test_a_subscription_whose_feed_is_missing_is_looked_for(user, web):
    moved, renewed = blog(web, "http://new.example/"), blog(web, "http://renewed.example/", feed="index.xml")
    web.sites["old.example"] = lambda hit: (
        None if "rss" in hit.url else redirect(hit.url.replace("old", "new"))
    )
    feeds = ["http://old.example/rss.xml", "http://renewed.example/rss.xml"]
    check(user, {moved: ("subscribed", feeds[0]), renewed: ("subscribed", feeds[1])}, *feeds)
    web["http://renewed.example/rss.xml"] = Reply(status=410)
    user.crawl("feeds")
    assert [row["moved_to"] for row in user.rows("subscriptions.csv")][1:] == [
        "",
        "http://renewed.example/index.xml",
    ]
    assert feeds_in(user, "proposed.opml")[1:] == feeds


def test_three_cited_posts_are_tried_before_the_front_page(user, web):
    blog(web, "http://a.example/")
    gone = [f"http://a.example/2009/01/gone-{n}/" for n in range(5)]
    check(user, dict.fromkeys(gone, ("new", "http://a.example/feed/")))
    assert asked_of(web, "a.example")[2:] == ["/2009/01/gone-2/", "/", "/feed/"]


def test_a_chain_of_moves_is_followed_in_one_run(user, web):
    post = blog(web, "http://5.example/")
    web["http://bit.ly/a"] = redirect(post.replace("5.", "1."))
    for n in range(1, 5):
        web.sites[f"{n}.example"] = lambda hit, n=n: redirect(hit.url.replace(f"{n}.ex", f"{n + 1}.ex"))
    check(user, {"http://bit.ly/a": ("new", "http://5.example/feed/")})


def test_a_cited_front_page_is_confirmed_if_the_domain_can_hardly_have_lapsed():
    now = datetime(2026, 6, 1, tzinfo=UTC).timestamp()
    young, old = (Feed(entries=[Entry(published=now - years * 365 * DAY)]) for years in (0, 9))
    cases = [(young, "2025-01-01"), (young, "2024-01-01"), (old, "2019-01-01")]
    assert [reaches_back_to(feed, day, now) for feed, day in cases] == [True, False, True]

"""Finding the blog's own feed. Cases that do not disturb each other share a run."""

from urllib.parse import parse_qs, quote, urlsplit

from scrapy.http import HtmlResponse, Request

from blogmap.items.posts import Root
from blogmap.stages.responses import reply_of_response
from blogmap.stages.visits.feed_leads import Leads
from tests.neighbours import advertising, blog, feeds_in, rss
from tests.stages.visits.checking import asked_of, check, roots
from tests.web import Reply, redirect

CHALLENGE = Reply("<title>Just a moment...</title>", 403, headers={"cf-mitigated": "challenge"})
NONE = ("no-feed", "")


def test_a_tags_feed_is_never_the_blogs(user, web):
    wanted = {}
    for host, narrow, names in (
        ("tag", "/tags/pears/index.xml", "/tags/pears/"),
        ("label", "/feeds/posts/default/-/pears", "/"),
        ("foreign", "/rubrik/birnen/feed/", "/rubrik/birnen/"),
        ("flat", "/feeds/pears.atom.xml", "/"),
        ("shallow", "/pears/feed/", "/pears/"),
    ):
        site = f"http://{host}.example"
        post = blog(web, f"{site}/", feed="all.xml")
        web[post], web[site + narrow] = advertising(narrow), rss(site + names, post)
        wanted[post] = ("new", f"{site}/all.xml")
    post = "http://only.example/2020/01/a-post/"
    web[post] = advertising("/category/pears/feed/")
    web["http://only.example/category/pears/feed/"] = rss("http://only.example/", post)
    odd = blog(web, "http://odd.example/", feed="feeds/everything.xml")
    check(user, wanted | {post: NONE, odd: ("new", "http://odd.example/feeds/everything.xml")})
    assert asked_of(web, "odd.example") == ["/2020/01/a-post/", "/feeds/everything.xml", "/"]


def test_a_sections_feed_gives_way_to_the_blogs(user, web):
    wanted = {}
    for host, week, other, title in (
        ("dated", "weeknotes/2024/01/first/", "posts/melons/", "Weeknotes"),
        ("undated", "weeknotes/first/", "2024/01/melons/", "Weeknotes"),
        ("hugo", "weeknotes/first/", "recipes/melons/", "Weeknotes on Ann"),
    ):
        site = f"http://{host}.example/"
        web[site + week] = advertising("/weeknotes/index.xml")
        web[site] = web[site + other] = advertising(*["/index.xml"] * (host != "hugo"))
        web[f"{site}weeknotes/index.xml"] = rss(f"{site}weeknotes/", site + week, title=title)
        web[f"{site}index.xml"] = rss(site, site + week, site + other, title="Ann")
        wanted |= dict.fromkeys([site + week, site + other], ("new", f"{site}index.xml"))
    # A guest's folder stays apart: the host's feed leaves it out, or signs its own posts with another name.
    for root in ("http://multi.example/", "http://multi.example/bob/", "http://signed.example/bob/"):
        wanted[blog(web, root)] = ("new", f"{root}feed/")
    bobs = {"link": "http://signed.example/bob/2020/01/a-post/", "author": "Bob"}
    web["http://signed.example/"] = advertising("/feed/")
    web["http://signed.example/bob/feed/"] = rss("http://signed.example/bob/", bobs)
    anns = {"link": "http://signed.example/2020/01/news/", "author": "Ann"}
    web["http://signed.example/feed/"] = rss("http://signed.example/", bobs, anns)
    check(user, wanted)
    hosts = ["dated.example", "hugo.example", "multi.example", "multi.example/bob", "signed.example/bob"]
    assert roots(user) == [*hosts, "undated.example"]


def test_links_to_a_page_of_feeds_and_to_the_blog_are_followed(user, web):
    wanted = {}
    for host, anchor in (
        ("rss", '<a href="/follow/">RSS</a>'),
        ("subscribe", '<a href="/subscribe/">Suivre</a>'),
    ):
        site = f"http://{host}.example/"
        web[f"{site}a-post"] = advertising(body=anchor)
        listed = '<a href="/tags/a/feed.xml">Pears</a><a href="/x/all.xml">Everything</a>'
        web[f"{site}follow/"] = web[f"{site}subscribe/"] = advertising(body=listed)
        web[f"{site}x/all.xml"] = rss(site, f"{site}a-post")
        wanted[f"{site}a-post"] = ("new", f"{site}x/all.xml")
    for front, anchor, root in (
        ("http://card.example/", '<a href="/words/">My blog</a>', "http://card.example/words/"),
        ("http://sub.example/", '<a href="//blog.sub.example/">Lire</a>', "http://blog.sub.example/"),
        ("http://away.example/", '<nav><a href="//far.example/">Blog</a></nav>', "http://far.example/"),
        ("http://uni.example/~ann/", '<a href="w/">Journal</a>', "http://uni.example/~ann/w/"),
    ):
        web[front] = advertising(body=anchor)
        wanted[front] = wanted[blog(web, root, feed="x.xml")] = ("new", f"{root}x.xml")
    blog(web, "http://uni.example/blog/")
    web["http://prose.example/"] = advertising(body='<p>See Bob\'s <a href="//far.example/">blog</a>.')
    web["http://uni.example/~bob/"] = advertising(body='<nav><a href="/blog/">Blog</a></nav>')
    check(user, wanted | {"http://prose.example/": NONE, "http://uni.example/~bob/": NONE})
    assert len(user.rows("blogs.csv")) == 8


def test_the_usual_names_are_tried_in_each_folder_above_the_post(user, web):
    wanted = {}
    for post, feed, site in (
        ("http://a.example/garden/diggings/a-post", "garden/diggings/rss.xml", "garden/diggings/"),
        ("http://b.example/notes/a-post", "notes/atom.xml", "notes/"),
        ("http://c.example/blog/a-post", "feed.xml", ""),
        ("http://d.example/life/2020/01/a-post", "feed.xml", ""),
    ):
        origin = post[: len("http://a.example/")]
        web[post], web[origin + feed] = advertising(), rss(origin + site, post)
        wanted[post] = ("new", origin + feed)
    web["http://deep.example/aa/bb/cc/dd/2020/a-post"] = web["http://guest.example/bob/"] = advertising()
    web["http://guest.example/bob/2020/01/a-post"] = advertising()
    blog(web, "http://guest.example/")
    feedless = ["http://deep.example/aa/bb/cc/dd/2020/a-post", "http://guest.example/bob/2020/01/a-post"]
    check(user, wanted | dict.fromkeys(feedless, NONE))
    assert [path for path in asked_of(web, "deep.example") if path.endswith("/rss")] == [
        "/aa/rss",
        "/rss",
        "/aa/bb/rss",
    ]


def test_a_page_with_many_feeds_costs_few_requests(user, web):
    anchors = "".join(f'<a href="/{n}.xml">x</a><a href="/page{n}">Subscribe</a>' for n in range(30))
    web["http://a.example/"] = advertising(*(f"/{n}.rss" for n in range(30)), body=anchors)
    check(user, {"http://a.example/": NONE})
    named = ["/", "/0.rss", "/1.rss", "/2.rss", "/0.xml", "/1.xml", "/2.xml", "/page0", "/page1"]
    assert asked_of(web, "a.example")[:10] == [*named, "/feed/"]


def test_a_feed_is_found_although_the_pages_refuse(user, web):
    for host in ("medium.com", "walled.example", "closed.example"):
        web.sites[host] = CHALLENGE
    web["https://ann.substack.com/p/a"] = web["https://ann.substack.com/"] = Reply(status=500)
    web["https://medium.com/feed/@ann"] = rss(
        "https://medium.com/@ann?source=rss-1", "https://medium.com/p/1"
    )
    web["https://ann.substack.com/feed"] = rss("https://ann.substack.com", "https://ann.substack.com/p/a")
    web["http://walled.example/atom.xml"] = rss("http://walled.example/", "http://walled.example/a-post")
    wanted = {
        "https://medium.com/@ann/an-old-post-1f2e": ("new", "https://medium.com/feed/@ann"),
        "https://medium.com/@bob/a-post-1f2e": ("unreachable", ""),
        "https://ann.substack.com/p/a": ("new", "https://ann.substack.com/feed"),
        "http://walled.example/a-post": ("new", "http://walled.example/atom.xml"),
        "http://closed.example/a-post": ("unreachable", ""),
    }
    check(user, wanted)
    assert len(feeds_in(user, "new.opml")) == 3  # all are confirmed
    assert len(asked_of(web, "medium.com")) == 6
    web.hits.clear()
    check(user, wanted)
    assert not [url for url in web.urls if "ann" in url or "walled" in url]


def test_a_bounce_through_a_login_host_is_no_move(user, web):
    def bounce(host, gate, status):
        site = f"https://{host}/"
        web[f"{site}feed"], web[f"{site}robots.txt"] = rss(site, f"{site}a-post"), Reply(status=404)
        web.sites[host] = lambda hit: (
            advertising("/feed") if "?seen" in hit.url else redirect(gate.format(quote(hit.url, "")), status)
        )
        return {f"{site}a-post": ("new", f"{site}feed")}

    def send_back(hit):
        return redirect(f"{to[0]}?seen", 307) if (to := parse_qs(urlsplit(hit.url).query).get("to")) else None

    web.sites["sso.example"], web.sites["members.example"] = send_back, "<form>Log in</form>"
    web["https://sso.example/7f3a"] = redirect("https://opaque.example/a-post?seen", 302)
    web["https://medium.com/robots.txt"] = Reply("User-agent: *\nDisallow: /m/", type="text/plain")
    wanted = (
        bounce("back.example", "https://sso.example/?to={}", 301)
        | bounce("opaque.example", "https://sso.example/7f3a", 302)
        | bounce("stuck.example", "https://members.example/login?next={}", 302)
        | bounce("pub.example", "https://medium.com/m/global-identity-2?redirectUrl={}", 307)
    )
    for host in ("stuck", "pub"):
        web[f"https://{host}.example/feed/"] = redirect("/feed")
    web["https://back.example/feed?seen"] = web.pages.pop("back.example/feed")
    check(user, wanted)
    assert {row["moved_from"] for row in user.rows("blogs.csv")} == {""}


def test_a_platforms_other_addresses_lead_to_the_blog(user, web):
    web.sites["ann.tumblr.com"] = lambda hit: redirect("https://www.tumblr.com/ann/123", 302)
    web["https://ann.tumblr.com/rss"] = rss("https://ann.tumblr.com/")
    web.sites["www.tumblr.com"] = "<h1>Ann</h1>"
    web["https://medium.com/u/1a2b"] = redirect("https://medium.com/@ann?source=rss-1", 302)
    web["https://medium.com/p/3c4d"] = redirect("https://medium.com/@bob/a-post-3c4d")
    for name, page in (("ann", ""), ("bob", "/a-post-3c4d")):
        web[f"https://medium.com/@{name}{page}"] = "<h1>A post</h1>"
        web[f"https://medium.com/feed/@{name}"] = rss(f"https://medium.com/@{name}")
    wanted = {
        "https://ann.tumblr.com/post/123/a-post": ("new", "https://ann.tumblr.com/rss"),
        "https://medium.com/u/1a2b": ("new", "https://medium.com/feed/@ann"),
        "https://medium.com/p/3c4d": ("new", "https://medium.com/feed/@bob"),
    }
    check(user, wanted)


def test_a_videos_channel_is_looked_up_only_for_one_who_subscribes_to_channels(user, web):
    tube = "https://www.youtube.com"
    feed = f"{tube}/feeds/videos.xml?channel_id=UCann"
    web[feed] = rss(f"{tube}/channel/UCann", f"{tube}/watch?v=newnewnewne")
    for name in ("ann", "bob"):
        web[f"{tube}/@{name}"] = advertising(f"{tube}/feeds/videos.xml?channel_id=UC{name}")
    owners = {
        "oldoldoldol": f'{{"author_url": "{tube}/@ann"}}',
        "bobbobbobbo": f'{{"author_url": "{tube}/@bob"}}',
    }
    web.sites["www.youtube.com"] = lambda hit: Reply(owners.get(hit.url[-11:], "[]"), type="application/json")
    anns = ["https://youtu.be/newnewnewne?t=5", f"{tube}/watch?v=oldoldoldol", f"{tube}/@ann/videos"]
    others = dict.fromkeys([f"{tube}/watch?v=bobbobbobbo", f"{tube}/shorts/oddoddoddod"], ("not-a-blog", ""))
    check(user, dict.fromkeys(anns, ("not-a-blog", "")) | others)
    assert not asked_of(web, "www.youtube.com")
    check(user, dict.fromkeys(anns, ("subscribed", feed)) | others, feed)
    assert len(asked_of(web, "www.youtube.com")) == 6  # the feed, three videos and two channels


def test_a_site_and_its_blog_folder_are_one_row(user, web):
    wanted = {}
    for host, expected in (("found", "index.xml"), ("listed", "blog/feed/")):
        site = f"http://{host}.example/"
        post = blog(web, f"{site}blog/")
        web[site], web[f"{site}index.xml"] = advertising("/index.xml"), rss(site, post, f"{site}about/")
        wanted[site] = wanted[post] = ("new" if host == "found" else "subscribed", site + expected)
    web["http://card.example/"] = "<p>Hello."
    wanted["http://card.example/"] = wanted[blog(web, "http://card.example/ann/")] = (
        "new",
        "http://card.example/ann/feed/",
    )
    for page in ("2020/01/a-post/", "weeknotes/", "weeknotes/2020/01/a-post/"):
        web[f"http://plain.example/{page}"], wanted[f"http://plain.example/{page}"] = "<p>Text.", NONE
    check(user, wanted, "http://listed.example/blog/feed/")
    assert roots(user) == ["card.example/ann", "found.example", "listed.example/blog", "plain.example"]


def test_what_is_kept_of_a_page_is_bounded():
    url = "http://a.example/"
    html = advertising(*(f"/{n}.rss" for n in range(30))).replace("A page", "A long title " * 30)
    reply = reply_of_response(HtmlResponse(url, body=html.encode(), request=Request(url)))
    leads = Leads(None, Root("http://a.example", "general", ""), None, reply)
    leads.named_by(reply, url)
    assert (len(leads.advertised), len(leads.title)) == (20, 200)

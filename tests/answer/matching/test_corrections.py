from tests.neighbours import advertising, blog, feeds_in, merged_links, my_posts, opml, rss, statuses


def test_corrections_and_rules_apply_offline_at_once(user, web):
    friend, stranger = blog(web, "http://friend.example/"), blog(web, "http://stranger.example/")
    wanted = {
        friend: ("subscribed", "http://friend.example/feed/"),
        stranger: ("ignored", ""),
        "http://old.example/a-post": ("subscribed", "http://friend.example/feed/"),
        "http://was-mine.example/a-post": ("own", ""),
        "http://hidden.example/a-post": ("new", "https://hidden.example/secret.xml"),
        "http://host.example/x/y/a-post": ("unvisited", ""),
        "http://shop.example/a-thing": ("not-a-blog", ""),
    }
    user.crawl("archive", start=my_posts(user, wanted), opml=opml(user, "http://friend.example/feed/"))
    with (user.workspace / "blogmap.toml").open("a") as config:
        config.write("""
"www.Stranger.example/" = { ignore = true }
"https://old.example" = { same_as = "friend.example" }
"http://was-mine.example" = { own = true }
"http://hidden.example" = { feed = "hidden.example/secret.xml" }
"http://host.example/x/y" = { root = "http://host.example/x/y/" }
[[rule]]
domain = "shop.example"
kind = "not-a-blog"
""")
    web.hits.clear()
    user.scrapy("export")
    assert (statuses(user), web.hits) == (wanted, [])
    assert "http://host.example/x/y" in [row["root"] for row in user.rows("blogs.csv")]
    assert feeds_in(user, "new.opml") == ["https://hidden.example/secret.xml"]


def test_a_followed_address_is_found_polled_and_offered_though_never_cited(user, web):
    cited, recommended = blog(web, "http://cited.example/"), blog(web, "http://recommended.example/")
    user.crawl("archive", start=my_posts(user, cited))
    with (user.workspace / "blogmap.toml").open("a") as config:
        config.write(
            '"http://recommended.example" = { follow = true }\n"http://typo.example" = { follow = true }'
        )
    assert "typo.example is followed, and no feed was found" in user.crawl("feeds").stderr
    feeds = ["http://recommended.example/feed/", "http://cited.example/feed/"]
    assert (feeds_in(user, "new.opml"), feeds_in(user, "proposed.opml")) == (feeds, feeds[:1])
    assert feeds_in(user, "cited.opml") == feeds[1:]
    web[feeds[0]] = rss("http://recommended.example/", "http://recommended.example/later")
    user.crawl("feeds", force="yes")
    assert merged_links(user) == [cited, recommended, "http://recommended.example/later"]


def test_a_site_that_its_markup_gives_away_is_not_polled(user, web):
    post = blog(web, "http://acme.example/", title="The official blog")
    web[post] = advertising("/feed/", body='<a href="/pricing">Prices</a>')
    user.crawl("archive", start=my_posts(user, post))
    web.hits.clear()
    user.crawl("feeds", force="yes")
    assert (web.hits, feeds_in(user, "others.opml")) == ([], ["http://acme.example/feed/"])
    user.scrapy("export", kinds="person, organization")
    assert feeds_in(user, "new.opml") == ["http://acme.example/feed/"]


def test_a_feed_may_be_followed_by_its_own_address(user, web):
    url = "http://feeds.feedburner.com/Ash"
    web[url] = rss("http://ash.example/", "http://ash.example/a-post")
    user.file("workspace/blogmap.toml", f'[corrections]\n"{url}" = {{ follow = true }}')
    assert "Warning" not in user.crawl("feeds", opml=opml(user, "http://other.example/feed")).stderr
    assert (feeds_in(user, "new.opml"), merged_links(user)) == ([url], ["http://ash.example/a-post"])

from tests.neighbours import blog, feeds_in, my_posts, opml, statuses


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

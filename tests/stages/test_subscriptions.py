from tests.neighbours import healths, opml, rss

LIST = "https://reader.example/export.opml"


def test_a_download_that_is_cut_short_does_not_replace_the_stored_list(user, web):
    feeds = [f"http://friend{n}.example/feed" for n in range(2)]
    for url in feeds:
        web[url] = rss(url)
    whole = web[LIST] = opml(user, *feeds).read_text()
    user.crawl("feeds", opml=LIST)
    web[LIST] = whole[: whole.rindex("<outline")]
    assert "is cut short. The copy from the last run is used." in user.crawl("feeds").stderr
    assert list(healths(user)) == feeds


def test_an_address_may_lack_its_scheme_and_its_key_is_not_shown(user, web):
    typed, feed = "reader.example/export?key=s3cr3t", "http://friend.example/feed"
    refused = user.crawl("feeds", opml=typed, status=1).stderr
    assert "Cannot download the subscription list from reader.example" in refused
    assert "s3cr3t" not in refused
    web[f"https://{typed}"], web[feed] = opml(user, feed).read_text(), rss(feed)
    user.crawl("feeds", opml=typed)
    assert list(healths(user)) == [feed]


def test_a_missing_file_is_not_taken_for_a_host(user, web):
    assert "Cannot read the subscription list" in user.crawl("feeds", opml="feeds.opml", status=1).stderr
    assert web.hits == []


def test_a_file_that_goes_missing_from_a_folder_named_like_a_host_is_still_a_file(user, web):
    typed, feed = "my-blog.example/feeds.opml", "http://friend.example/feed"
    file, web[feed] = user.file(typed, opml(user, feed).read_text()), rss(feed)
    user.crawl("feeds", opml=typed)
    file.unlink()
    assert "The copy from the last run is used." in user.crawl("feeds", opml=typed).stderr
    assert set(web.urls) == {feed}

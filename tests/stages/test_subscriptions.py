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

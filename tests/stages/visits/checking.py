from tests.neighbours import my_posts, opml, statuses


def check(user, wanted, *subscriptions):
    """Cites the links in `wanted`, and expects for each its status and feed."""
    feeds = opml(user, "http://other.example/feed", *subscriptions)
    user.crawl("archive", "-sBLOGMAP_LOOK_UP_TIME=0", start=my_posts(user, wanted), opml=feeds)
    wrong = {link: got for link, got in statuses(user).items() if got != wanted[link]}
    assert (wrong, statuses(user).keys()) == ({}, wanted.keys()), wrong


def asked_of(web, host):
    """The paths, in order."""
    return ["/" + url.split("/", 3)[3] for url in web.urls if url.split("/")[2] == host]


def roots(user):
    return sorted(row["root"].partition("://")[2] for row in user.rows("blogs.csv"))

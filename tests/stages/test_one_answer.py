"""Every stage judges a page by the same evidence, so no two of them disagree about it."""

import itertools

from tests.neighbours import blog
from tests.stages.visits.checking import check


def test_a_parked_domain_that_rotates_an_advert_is_the_same_to_a_visit_and_a_link_check(user, web):
    adverts = itertools.cycle(["loans", "flights", "mattresses", "insurance", "hotels"])
    page = "<title>Welcome</title><p>Find the best offers on the web today, such as {}.</p>"
    web.sites["parked.example"] = lambda hit: None if "robots" in hit.url else page.format(next(adverts))
    link, fine = "http://parked.example/2020/01/a-post/", blog(web, "http://fine.example/")
    check(user, {link: ("unreachable", ""), fine: ("new", "http://fine.example/feed/")})
    assert "one and the same page for every address" in str(user.rows("blogs.csv"))
    user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=0")
    (row,) = (row for row in user.rows("link-health.csv") if link in row.values())
    assert "one page for every address" in row["reason"]

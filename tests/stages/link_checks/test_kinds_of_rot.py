"""`crawl links` on a generated web in which no vocabulary tells the kinds apart."""

import pytest

from tests.conftest import User
from tests.link_health.rotten_web import KINDS, RottenWeb
from tests.web import Web


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    web = Web(tmp_path_factory.mktemp("web"))
    user, rotten = User(web, tmp_path_factory.mktemp("user")), RottenWeb(web, seed=1, sites=2)
    user.crawl("archive", start=user.file("posts.xml", rotten.posts()), visit="no")
    user.crawl("links", "-s", "BLOGMAP_WAYBACK_DELAY=0")
    web.close()
    return rotten, {row["url"]: (row["state"], row["replacement"]) for row in user.rows("link-health.csv")}


@pytest.mark.parametrize("kind", KINDS)
def test_each_link_gets_its_state_and_its_replacement(outcome, kind):
    rotten, found = outcome
    expected = {
        url: (state, new) for url, (its_kind, state, new) in rotten.expected.items() if its_kind == kind
    }
    assert len(expected) == 6
    assert {url: found[url] for url in expected} == expected


def test_no_site_gets_more_than_two_requests_at_once(outcome):
    assert max(outcome[0].web.most_at_once.values()) <= 2

import pytest

from blogmap.html.pagers.kept_filters import dropped_parameters, drops_search

SITE = "https://site.example"


@pytest.mark.parametrize(
    ("here", "link", "dropped"),
    [
        ("/l?colour=red", "/l?page=2", "colour"),
        ("/l?colour=red", "/l?page=2&dir=desc", "colour"),
        ("/l?colour=red&sort=by-price", "/l?page=2&sort=by-price", "colour"),
        ("/l?colour=1", "/l?page=2", ""),
        ("/l?cat=1", "/l?page=2", "cat"),
        ("/l?cat=all", "/l?page=2", ""),
        ("/l?from=London", "/l?page=2", "from"),
        ("/l?id=7", "/l?page=2", "id"),
        ("/l?colour=red", "/l/red/page/2", ""),
        ("/l?colour=red", "/l?page=2&colour=7", ""),
        ("/l?colour=red", "/l?page=2&searchid=8f3a21c9", ""),
        ("/l?colour=red", "/l?after=x7", ""),
        ("/l?page=2&start=20&after=x7&utm_source=a", "/l/3", ""),
    ],
)
def test_what_a_link_drops(here, link, dropped):
    assert " ".join(dropped_parameters(SITE + here, SITE + link)) == dropped


def test_another_host_has_other_parameters():
    assert dropped_parameters(f"{SITE}/l?q=bees", "https://api.site.example/l?page=2") == {}


@pytest.mark.parametrize(
    ("here", "link", "drops"),
    [
        ("/l?q=bees", "/l?page=2", True),
        ("/l?colour=red", "/l?page=2", False),
        (f"/l?s={'5f3a' * 8}", "/l?page=2", False),
        ("/tag/bees/", "/page/2/", True),
        ("/tag/bees/", "/?tag=7&page=2", False),
        ("/tag/bees/", "/t/page/2/", False),
        ("/tag/bees/all/", "/tag/bees/page/2/", False),
        ("/blog/", "/page/2/", False),
    ],
)
def test_whether_it_plainly_leaves_the_search(here, link, drops):
    assert drops_search(SITE + here, SITE + link) is drops

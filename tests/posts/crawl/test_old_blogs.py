"""Blogs with a history of several engines, themes and folders, from the start page to the links."""

import pytest

from blogmap.posts.detect.judge import judge
from tests.posts.crawl.test_frontier import Crawl, sitemap
from tests.posts.detect.sites import blog, box, cited, link, listing, name, page, prose, section
from tests.posts.themes import HOME


def dated(n, more="", year=2021):
    return box("when", f"{n % 28 + 1} May {year}") + box("words", prose(n) + more)


def crawl_of(pages, *, mapped=False):
    return Crawl((pages | {f"{HOME}sitemap.xml": sitemap(pages)} if mapped else pages).get)


def posts_in(pages, **options):
    return list(judge(crawl_of(pages, **options).frontier.site()).values())


def cited_in(pages, **options):
    """Each as often as it is cited."""
    links = [link.url for post in posts_in(pages, **options) for link in post.links]
    return sorted(url for url in links if not url.startswith(HOME))


def sites(*ranges):
    return sorted(cited(n) for numbers in ranges for n in numbers)


def day(n):
    return f"{HOME}2003/04/{n % 28 + 1:02}.html"


def test_notes_at_the_root_stand_beside_notes_in_folders():
    notes = section("moths/", 8, dated) | section("moss/", 8, dated, 8) | section("", 5, dated, 16)
    assert cited_in(notes | {HOME: page("Own", "<p>My notes.</p>")}, mapped=True) == sites(range(21))


def test_early_day_pages_stand_beside_later_posts_and_may_link_to_a_story_of_their_day():
    story = f"{HOME}stories/2003/04/25/long.html"
    days = {
        day(n): page("Own", box("day", prose(n) + f"<p>{link(story) * (n == 52)}</p>")) for n in range(50, 62)
    }
    pages = blog(12, dated) | days | {story: page("Long", dated(70, year=2003))}
    assert cited_in(pages, mapped=True) == sites(range(12), range(50, 62), [70])


def test_a_month_is_no_post_when_the_pages_of_its_entries_are_lost():
    def month(first):
        return "".join(box("card", prose(n) + link(f"/posts/{name(n)}")) for n in range(first, first + 3))

    months = {f"{HOME}2010/0{n}": page("Month", month(50 + 3 * n)) for n in range(1, 6)}
    assert cited_in(blog(12, dated, listing("months", months)) | months) == sites(range(12))


@pytest.mark.parametrize("path", ["old/{}", "{}/text.html", "1999/05/{}.html"])
def test_older_posts_in_another_theme_may_be_only_in_the_sitemap(path):
    old = {
        HOME + path.format(name(n)): page(name(n), f"<table><tr><td>{n % 28 + 1} May 1999{prose(n)}</table>")
        for n in range(50, 66)
    }
    assert cited_in(blog(12, dated) | old, mapped=True) == sites(range(12), range(50, 66))


def test_a_page_of_whole_posts_is_none_though_it_is_listed_among_them():
    pages = section("posts/", 12, dated) | {f"{HOME}posts/moss": page("Moss", "".join(map(dated, range(4))))}
    assert cited_in(pages | {HOME: page("Own", listing("all", pages))}) == sites(range(12))


def test_a_shared_title_yields_to_the_heading_that_the_index_names():
    posts = {
        f"{HOME}posts/{name(n)}": page(name(n) if n % 3 else "Then", f"<h2>{name(n)}</h2>{dated(n)}")
        for n in range(15)
    }
    index = "".join(link(url, url.rpartition("/")[2]) for url in posts)
    assert [post.title for post in posts_in(posts | {HOME: page("Own", index)})] == list(map(name, range(15)))


def test_a_topic_that_repeats_whole_entries_is_no_post_and_a_permalink_is_no_title():
    topics = ["moths", "moss", "mud"]

    def entry(n):
        foot = link(f"/{topics[n % 3]}/", topics[n % 3]) + link(day(n), "permanent link")
        return f"<h2>{n + 1} April 2003</h2>{prose(n)}<p>{foot}</p>"

    pages = {day(n): page("Own", entry(n)) for n in range(21)}
    pages |= {f"{HOME}{topics[n]}/": page("Own", "".join(map(entry, range(n, 21, 3)))) for n in range(3)}
    pages[HOME] = page("Own", "".join(map(entry, range(15, 21))))
    assert cited_in(pages) == sites(range(21))
    assert "permanent link" not in [post.title for post in posts_in(pages)]


@pytest.mark.parametrize(
    ("with_it", "is_cited"), [(range(12), False), (range(6), True), (range(0, 24, 2), True)]
)
def test_what_closes_every_post_of_one_period_is_furniture(with_it, is_cited):
    credit = "https://remarks.example/"
    pages = blog(24, lambda n: dated(n, link(credit, "Remarks") * (n in with_it)))
    assert (credit in cited_in(pages)) == is_cited


def test_a_former_name_of_the_blog_is_no_title():
    posts = {
        f"{HOME}posts/{name(n)}": f"<title>{name(n)} | {'Then' if n < 12 else 'Now'}</title>{dated(n)}"
        for n in range(24)
    }
    found = posts_in(posts | {HOME: page("Now", listing("all", posts))})
    assert [post.title for post in found] == list(map(name, range(24)))


def test_a_relative_link_that_works_only_beside_the_start_page_is_sampled_elsewhere():
    months = [f"{year}/{month:02}" for year in (2004, 2005, 2006) for month in range(1, 13)]
    archives = [f"{month.replace('/', '_')}_01_archive.html" for month in months]
    side = box("side", "".join(link(archive, archive[:7]) for archive in archives))
    posts = [f"{HOME}{month}/{name(n)}.html" for n, month in enumerate(months)]
    pages = {url: page(name(n), box("words", prose(n)) + side) for n, url in enumerate(posts)}
    pages |= {
        HOME + archive: page("Own", listing("all", [posts[n]]) + side) for n, archive in enumerate(archives)
    }
    crawl = crawl_of(pages | {HOME: page("Own", listing("all", posts[-8:]) + side)})
    assert (crawl.posts, crawl.warnings) == (set(posts), [])
    assert len(crawl.asked) < 1.5 * len(pages)


def test_the_permalinks_of_comments_are_not_read():
    crawl = crawl_of(blog(6, lambda n: dated(n) + box("comments", link(f"?cid={n}#c{n}", "Tuesday"))))
    assert (len(crawl.posts), crawl.count("cid=")) == (6, 0)


def test_the_pages_of_comments_are_only_sampled():
    def post(n):
        return dated(n) + box("comments", "".join(link(f"{name(n)}-reply-{k}") for k in "abc"))

    pages = blog(12, post) | {
        f"{HOME}posts/{name(n)}-reply-{k}": page(name(n), post(n)) for n in range(12) for k in "abc"
    }
    crawl = crawl_of(pages)
    assert (len(crawl.posts), crawl.count("-reply-")) == (12, 8)

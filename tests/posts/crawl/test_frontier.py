"""What a crawl asks for. The frontier needs no network, so here a dictionary stands for the blog."""

from dataclasses import replace

import pytest

from blogmap.items.crawled_pages import Page
from blogmap.posts.crawl.bounds import Bounds
from blogmap.posts.crawl.coverage import Coverage
from blogmap.posts.crawl.frontier import Frontier
from blogmap.posts.crawl.page_reading import read_html, read_list
from blogmap.posts.detect.judge import judge
from blogmap.urls import address
from tests.posts.detect.sites import box, link, listing, name, page, prose, section
from tests.posts.themes import HOME, PLAIN, Written


class Crawl:
    """`serve` gives the text at a URL, or None. `seen` is what an earlier run stored."""

    def __init__(self, serve, seen=None):
        self.serve, self.asked, self.seen = serve, [], seen or {}
        self.seen[address(HOME)] = read_html(serve(HOME), HOME, "", is_listing=True)
        self.frontier = Frontier(Bounds(HOME), self.seen, HOME)
        self.frontier.ask(HOME + "sitemap.xml", "list")
        for stored in list(self.seen.values()):
            self.frontier.follow(stored)
        while self.frontier.queue or self.frontier.explore():
            self.read(*self.frontier.queue.popleft())
        posts = judge(self.frontier.site())
        self.posts = {post.url for post in posts.values()}
        self.warnings = Coverage(self.frontier.site(), set(posts)).warnings + self.frontier.warnings

    def read(self, url, role):
        self.asked.append(url)
        if (text := self.serve(url)) is None:
            found = Page(url, "absent")
        elif role == "list":
            found = read_list(text.encode(), url, self.frontier.bounds)
        else:
            found = read_html(text, url, "", is_listing=role == "listing")
            found.dead_end = self.frontier.is_one_too_many(found)
        self.seen[address(url)] = found
        self.frontier.follow(found)

    def count(self, part):
        return sum(part in url for url in self.asked)


def sitemap(urls):
    return f"<urlset>{''.join(f'<url><loc>{url}</loc></url>' for url in urls)}</urlset>"


def teasers(numbers):
    return "".join(PLAIN.teaser.format(p=Written(n), url=PLAIN.url(Written(n))) for n in numbers)


def tagged(count, folder="tag", markup='<a href="{}">A tag</a>', per_page=5):
    """A blog on which each post has a tag of its own, shown on the post and on the index."""
    tag = markup.format(f"/{folder}/t{{p.n}}/")
    pages = replace(PLAIN, post=PLAIN.post + tag, teaser=PLAIN.teaser + tag).pages(count, per_page)
    return pages | {f"{HOME}{folder}/t{n}/": PLAIN.html("Tag", teasers([n])) for n in range(count)}


@pytest.mark.parametrize(
    ("folder", "markup"),
    [
        ("tag", '<a href="{}">A tag</a>'),
        ("tag", '<h4><a href="{}">A tag</a></h4>'),
        ("etiqueta", '<a rel="tag" href="{}">A tag</a>'),
        ("avainsana", '<ul class="post-tags"><li><a href="{}">A tag</a></ul>'),
    ],
)
def test_tag_pages_are_only_sampled_whatever_their_name(folder, markup):
    pages = tagged(60, folder, markup)
    pages[HOME + "sitemap.xml"] = sitemap(pages)
    crawl = Crawl(pages.get)
    assert (crawl.posts, crawl.count(f"/{folder}/")) == (PLAIN.expected(60).keys(), 8)
    assert Crawl(pages.get, crawl.seen).asked == []


def test_also_when_a_post_or_two_are_not_in_the_index():
    pages, unlisted = tagged(60), PLAIN.url(Written(70))
    pages[unlisted] = PLAIN.pages(71)[unlisted]
    pages[PLAIN.url(Written(3))] += link(unlisted)
    crawl = Crawl(pages.get)
    assert (len(crawl.posts), crawl.count("/tag/")) == (61, 8)


def test_all_are_read_when_the_sample_leads_to_posts_that_nothing_else_does():
    pages = (
        tagged(60)
        | tagged(40)
        | {f"{HOME}tag/t{n}/": PLAIN.html("Tag", teasers([n, n + 20])) for n in range(40)}
    )
    assert Crawl(pages.get).posts == PLAIN.expected(60).keys()


def test_months_that_list_every_post_spare_the_tags():
    pages, months = tagged(80), {}
    for n in range(80):
        months.setdefault(f"{HOME}{Written(n).day:%Y/%m}/", []).append(n)
    pages |= {url: PLAIN.html("Month", teasers(numbers)) for url, numbers in months.items()}
    crawl = Crawl((pages | {HOME: PLAIN.html("Home", teasers([79]) + listing("months", months))}).get)
    assert (crawl.posts, crawl.count("/tag/")) == (PLAIN.expected(80).keys(), 8)


def test_with_no_whole_list_the_sample_grows_with_the_blog():
    pages = tagged(100)
    for n in range(1, 100):
        pages[PLAIN.url(Written(n))] += link(PLAIN.url(Written(n - 1)))
    crawl = Crawl((pages | {HOME: PLAIN.html("Home", teasers([98, 99]))}).get)
    assert (len(crawl.posts), crawl.count("/tag/")) == (100, 20)


@pytest.mark.parametrize(("size", "read"), [(60, 60), (150, 8)])
def test_a_large_manual_and_attachments_are_only_sampled(size, read):
    pages = PLAIN.pages(30) | section("manual/", size, lambda n: box("help", prose(n)))
    pages |= {f"{url}photo/": page("Photo", "<img>") for url in PLAIN.expected(30)}
    crawl = Crawl((pages | {HOME + "sitemap.xml": sitemap(pages)}).get)
    assert crawl.posts == PLAIN.expected(30).keys()
    assert (crawl.count("/manual/"), crawl.count("/photo/")) == (read, 8)


def test_posts_that_only_the_sitemap_has_are_read_whole():
    other = replace(PLAIN, path="links/" + PLAIN.path)
    more = {
        url: html
        for url, html in other.pages(60).items()
        if url in other.expected(60).keys() - other.expected(30)
    }
    pages = PLAIN.pages(30) | more
    assert len(Crawl((pages | {HOME + "sitemap.xml": sitemap(pages)}).get).posts) == 60


def test_a_list_of_projects_on_the_front_page_does_not_hide_the_posts_in_the_sitemap():
    projects = section("projects/", 12, lambda n: box("work", prose(n)))
    pages = PLAIN.pages(60, per_page=60) | projects | {HOME: page("Own", listing("works", projects))}
    assert Crawl((pages | {HOME + "sitemap.xml": sitemap(pages)}).get).posts == PLAIN.expected(60).keys()


def test_an_endless_pager_that_repeats_its_posts_is_soon_left():
    pages = PLAIN.pages(20)

    def serve(url):
        if "/page/" in url and (number := int(url.split("/")[-2])) >= 4:
            advert = link(f"https://shop.example/{number}")
            return PLAIN.html(
                "Home", teasers(range(5)) + advert + link(f"/page/{number + 1}/", "Older posts")
            )
        return pages.get(url)

    crawl = Crawl(serve)
    assert (crawl.posts, crawl.count("/page/")) == (PLAIN.expected(20).keys(), 6)


def test_two_pages_of_private_posts_do_not_end_the_index():
    pages = PLAIN.pages(30)
    pages |= {f"{HOME}page/{n}/": PLAIN.html("Home", link(f"/page/{n + 1}/", "Older posts")) for n in (3, 4)}
    assert len(Crawl(pages.get).posts) == 20


def with_lost_posts(is_served):
    posts = {f"{HOME}2019/05/{n}-note": page(f"Note {n}", box("words", prose(n, 40))) for n in range(1500)}
    return {url: html for n, (url, html) in enumerate(posts.items()) if is_served(n)} | {
        HOME: page("Own", listing("all", posts))
    }


def test_posts_that_all_answer_404_are_left_for_later_runs():
    pages = with_lost_posts(lambda n: n < 20)
    crawl = Crawl(pages.get)
    assert (len(crawl.posts), crawl.count("-note")) == (20, 420)
    assert "later runs will ask for 1,080 more" in crawl.warnings[-1]
    assert Crawl(pages.get, crawl.seen).count("-note") == 400


def test_a_gap_of_missing_posts_loses_none_beyond_it():
    assert len(Crawl(with_lost_posts(lambda n: n < 20 or n >= 1470).get).posts) == 50


def test_a_hidden_link_is_not_followed():
    pages = PLAIN.pages(3)
    pages[HOME] += '<a href="/trap/" style="display: none">Do not follow</a>'
    assert Crawl(pages.get).count("trap") == 0


def single_list(count, more=lambda n: ""):
    posts = section("", count, lambda n: box("words", prose(n)) + more(n))
    return posts | {HOME: page("Own", listing("all", posts))}


@pytest.mark.parametrize(
    ("pages", "is_said"),
    [
        (single_list(9), False),
        (single_list(12), True),
        (single_list(60), True),
        (single_list(101), False),
        (single_list(12, lambda n: link(name((n + 1) % 12)) + link(name((n - 1) % 12))), False),
        (single_list(12) | {HOME + "sitemap.xml": sitemap(single_list(12))}, False),
        (single_list(12) | {HOME + "archive/": single_list(12)[HOME]}, False),
    ],
)
def test_a_front_page_that_may_not_list_everything_is_said_to_be_so(pages, is_said):
    assert ["may not list every post" in warning for warning in Crawl(pages.get).warnings] == [True] * is_said

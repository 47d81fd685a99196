"""Every page is accounted for, and `post` corrects the account."""

from tests.posts.detect.sites import box, cited, name, prose, section
from tests.posts.themes import HOME, PLAIN
from tests.stages.posts.test_from_pages import publish, read, sitemap, stored

WARNING = "left out of your posts"


def with_a_handbook(size):
    book = section("handbook/", size, lambda n: box("help", prose(n, 700) + f"<p>Quince{name(n)[-2:]}</p>"))
    pages = PLAIN.pages(12) | book
    return pages | {f"{HOME}sitemap.xml": sitemap(pages)}


def correct(user, *lines):
    config = user.workspace / "blogmap.toml"
    config.write_text(
        "\n".join([config.read_text().partition("\n[corrections]")[0], "[corrections]", *lines])
    )
    done = user.scrapy("export")
    return done.stdout + done.stderr


def found(user, words):
    return user.scrapy("search", words, "--json").stdout


def test_a_part_that_was_left_out_is_named_and_can_be_counted_in_offline(web, user):
    publish(web, with_a_handbook(6))
    first, chapter = next(iter(PLAIN.expected(12))), f"{HOME}handbook/{name(0)}"
    assert f"6 pages such as {chapter} are {WARNING}, with much prose and 6 links" in read(user, start=HOME)
    pages = {row.pop("url"): tuple(row.values()) for row in user.rows("pages.csv")}
    assert pages.keys() == with_a_handbook(6).keys() - {f"{HOME}sitemap.xml"}
    assert [pages[url] for url in (first, chapter, HOME, f"{HOME}page/2/", f"{HOME}about/")] == [
        ("yes", "an index lists it as a post", "2"),
        ("no", "it has no date, and the posts do", "1"),
        ("no", "it is the start page", "0"),
        ("no", "it lists or repeats other pages", "0"),
        ("no", "it has no date, and the posts do", "1"),
    ]
    assert chapter not in found(user, "quinceaa")

    web.hits.clear()
    lines = [f'"{HOME}handbook/" = {{ post = true }}', f'"{first}" = {{ post = false }}']
    said = correct(user, *lines, f'"{HOME}nowhere/" = {{ post = true }}')
    assert WARNING not in said and f"post is set for {HOME}nowhere/, and no page" in said
    book = {f"{HOME}handbook/{name(n)}": (name(n), "", [cited(n)]) for n in range(6)}
    assert stored(user) == {url: post for url, post in PLAIN.expected(12).items() if url != first} | book
    assert {"url": first, "counted": "no", "reason": "you said post = false", "links": "2"} in user.rows(
        "pages.csv"
    )
    assert chapter in found(user, "quinceaa")
    assert not web.hits

    correct(user)
    assert stored(user) == PLAIN.expected(12)


def test_the_rest_of_a_sampled_part_is_read_once_it_counts(web, user):
    publish(web, with_a_handbook(120))
    assert "120 pages such as" in read(user, start=HOME)
    assert sum("/handbook/" in url for url in web.urls) == 8
    correct(user, f'"{HOME}handbook/" = {{ post = true }}')
    read(user)
    assert len(stored(user)) == 132

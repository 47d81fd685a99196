"""Which pages are posts, and which of them are one post."""

import weakref

import pytest

from blogmap.posts.detect.post_pages import find_post_pages
from blogmap.posts.detect.site import CrawledSite
from tests.posts.detect.sites import blog, box, judged, link, listing, name, page, prose, section
from tests.posts.themes import HOME


def dated(n, more=""):
    return box("when", f"{n % 28 + 1} May 2021") + box("words", prose(n) + more)


@pytest.mark.parametrize(
    ("listed", "unlisted"),
    [
        (["notes/"], "notes/go/"),
        (["notes/"], "notes/go/tools/"),
        (["bees/", "soil/"], "trees/"),
        ([""], "go/"),
    ],
)
def test_posts_may_lie_in_topic_folders(listed, unlisted):
    posts = {}
    for number, folder in enumerate(listed):
        posts |= section(
            folder, 6, lambda n: dated(n, link(f"/{unlisted}{name(50 + n % 3)}")), first=6 * number
        )
    deeper = section(unlisted, 3, dated, first=50)
    assert (
        judged(posts | deeper | {HOME: page("Own", listing("all", posts))}).keys() == (posts | deeper).keys()
    )


def test_another_section_and_the_pages_below_a_post_are_no_posts():
    pages = blog(6, dated)
    others = section("projects/", 3, dated, first=50) | section(f"posts/{name(0)}/", 2, dated, first=60)
    assert judged(pages | others).keys() == pages.keys() - {HOME}


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize(
    "form", ["ru/2024/03/{}/", "pt-br/2024/03/{}/", "2024/03/{}/?lang=fr", "2024/03/{}/index.de.html"]
)
def test_a_translation_is_a_post_of_its_own_even_with_the_same_title(form, is_listed):
    posts = {f"{HOME}2024/03/{name(n)}/": page(name(n), box("words", prose(n))) for n in range(6)}
    translated = {HOME + form.format(name(n)): page(name(n), box("words", prose(n + 50))) for n in range(4)}
    untranslated = {HOME + form.format(name(5)): page(name(5), box("words", prose(5)))}
    home = page("Own", listing("all", posts | (translated if is_listed else {})))
    assert judged(posts | translated | untranslated | {HOME: home}).keys() == (posts | translated).keys()


def test_a_stale_version_in_another_folder_is_not():
    posts = {f"{HOME}2024/03/{name(n)}/": page(name(n), box("words", prose(n))) for n in range(6)}
    stale = {f"{HOME}old/2024/03/{name(0)}/": page(name(0), box("words", prose(50)))}
    assert judged(posts | stale | {HOME: page("Own", listing("all", posts))}).keys() == posts.keys()


def test_many_posts_in_a_new_theme_are_found_without_a_feed():
    old, new = (
        section("", 30, dated),
        section("", 15, lambda n: box("day", f"{n - 49} May 2022") + prose(n), first=50),
    )
    indexes = {
        HOME: page("Own", listing("cards", [*new, *list(old)[:2]])),
        HOME + "page/2": page("Own", listing("all", old)),
    }
    assert judged(old | new | indexes).keys() == (old | new).keys()


def test_a_judged_site_is_not_kept_in_memory():
    site = CrawledSite({}, "https://own.example/")
    find_post_pages(site)
    reference = weakref.ref(site)
    del site
    assert reference() is None

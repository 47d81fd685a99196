"""From the outlines of a blog's pages to its posts. The answer depends on the pages, not on their order."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from blogmap.items.pages import Anchor
from blogmap.items.posts import Link, Post
from blogmap.pages.body import find_bodies
from blogmap.pages.bylines import find_dates, find_titles
from blogmap.pages.citations import selected_links, written_links
from blogmap.pages.paths import shape
from blogmap.pages.site import Site
from blogmap.pages.which_posts import find_posts
from blogmap.urls import address

_LATER_PART = re.compile(r"(.+?)(?:/|\?page=)[2-9]")


def judge(site: Site, selector: str = "") -> dict[str, Post]:
    """By address."""
    places, listed = find_posts(site)
    parts = {
        place: found[1]
        for place in site.pages
        if (found := _LATER_PART.fullmatch(place)) and found[1] in places and place not in listed
    }
    if selector:
        bodies = {
            place: boxes[0] for place in sorted({*places, *parts}) if (boxes := site.pages[place].selected)
        }
    else:
        bodies = find_bodies(site, {*places, *parts})
    titles, dates = find_titles(site, bodies), find_dates(site, bodies)
    links = (
        {place: selected_links(site.pages[place]) for place in bodies}
        if selector
        else written_links(site, bodies, titles)
    )
    for part, whole in parts.items():
        bodies.pop(part, None)
        links.get(whole, []).extend(links.get(part, []))

    shapes = Counter(map(shape, bodies))

    def standing(place: str) -> tuple[object, ...]:
        is_canonical = address(site.pages[place].canonical) == place
        return (
            not is_canonical,
            place not in listed,
            place not in site.fed,
            -shapes[shape(place)],
            len(place),
            place,
        )

    def one_of_each(places: Iterable[str], key: Callable[[str], object]) -> list[str]:
        return list({key(place): place for place in sorted(places, key=standing, reverse=True)}.values())

    # A copy has the same words, or else is an earlier version under the same name.
    originals = one_of_each(
        bodies, lambda one: (titles[one], dates[one], _content(site, one, bodies[one], links[one]))
    )
    originals = one_of_each(
        originals,
        lambda one: (titles[one], dates[one], one.rpartition("/")[2] if titles[one] and dates[one] else one),
    )
    slashed = {one.to for page in site.pages.values() for one in page.anchors if one.url.endswith("/")}
    return {
        place: Post(
            _permalink(site, place, place in slashed),
            titles[place],
            dates[place],
            [Link(one.url, one.text) for one in links[place]],
        )
        for place in sorted(originals)
    }


def _content(site: Site, place: str, body: int, links: list[Anchor]) -> object:
    """Equal for two addresses of one post. Two photographs are not copies for having no words."""
    page, within = site.pages[place], {body}
    for number, box in enumerate(page.boxes):
        if box.parent in within and site.depths[place][number] == site.depths[place][body]:
            within.add(number)
    digests = tuple(page.boxes[number].digest for number in sorted(within) if page.boxes[number].prose)
    return (digests, *(one.url for one in links if not one.to)) if digests else place


def _permalink(site: Site, place: str, linked_with_slash: bool) -> str:
    """One spelling, whichever of them happened to be fetched."""
    page = site.pages[place]
    url = re.sub(r"/index\.html?$", "/", page.url)
    if address(page.canonical) == place and "?" not in url:
        return url.rstrip("/") + "/" * page.canonical.endswith(("/", "/index.html"))
    return f"{url}/" if linked_with_slash and "?" not in url and not url.endswith("/") else url

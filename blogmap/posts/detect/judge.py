"""From the outlines of a blog's pages to its posts. The answer depends on the pages, not on their order."""

import re
from collections import Counter
from collections.abc import Collection

from blogmap.items.pages import Anchor
from blogmap.items.posts import Link, Post
from blogmap.posts.detect.body import find_bodies
from blogmap.posts.detect.bylines import find_dates, find_titles
from blogmap.posts.detect.citations import selected_links, written_links
from blogmap.posts.detect.paths import shape
from blogmap.posts.detect.site import Site
from blogmap.posts.detect.which_posts import find_posts
from blogmap.urls import address

_LATER_PART = re.compile(r"(.+?)(?:/|\?page=)[2-9]")


def judge(site: Site, selector: str = "") -> dict[str, Post]:
    """By address. With a `selector`, a post's body is whatever that matched."""
    places, listed = find_posts(site)
    numbered = filter(None, map(_LATER_PART.fullmatch, sorted(site.pages.keys() - listed)))
    later_parts = {found[0]: found[1] for found in numbered if found[1] in places}
    places |= later_parts.keys()
    if selector:
        bodies = {place: boxes[0] for place in sorted(places) if (boxes := site.pages[place].selected)}
        links = {place: selected_links(site.pages[place]) for place in bodies}
    else:
        bodies = find_bodies(site, places)
    titles, dates = find_titles(site, bodies), find_dates(site, bodies)
    if not selector:
        links = written_links(site, bodies, titles)

    def words(place: str) -> object:
        return titles[place], dates[place], _content(site, place, bodies[place], links[place])

    def name(place: str) -> object:
        """Equal for a post and a stale version of it in another folder."""
        slug = place.rpartition("/")[2], *re.findall(r"\d+", place)
        return (titles[place], dates[place], slug) if titles[place] and dates[place] else place

    originals = _best_last(site, bodies.keys() - later_parts.keys(), listed)
    for key in (words, name):
        kept = set({key(place): place for place in originals}.values())
        originals = [place for place in originals if place in kept]
    for part, whole in later_parts.items():
        links.get(whole, []).extend(links.get(part, []))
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


def _best_last(site: Site, places: Collection[str], listed: set[str]) -> list[str]:
    """In order of their claim to be the permalink, should they be copies of each other."""
    shapes = Counter(map(shape, places))

    def claim(place: str) -> tuple[bool, bool, bool, int, int, str]:
        is_canonical = address(site.pages[place].canonical) == place
        return is_canonical, place in listed, place in site.fed, shapes[shape(place)], -len(place), place

    return sorted(places, key=claim)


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
    return f"{url}/" if linked_with_slash and re.search(r"/[^/.?]+$", url) and "?" not in url else url

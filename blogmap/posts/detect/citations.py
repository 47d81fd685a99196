"""The links that the author wrote: those in the body, less what the template put there."""

from collections import Counter, defaultdict

from blogmap.items.pages import Anchor, Page
from blogmap.posts.crawl.unread import worth_reading
from blogmap.posts.detect.furniture import (
    CONTINUATION,
    is_added,
    is_button,
    is_edge,
    is_furniture,
    is_headline,
)
from blogmap.posts.detect.site import Site, common
from blogmap.urls import host_of


def written_links(site: Site, bodies: dict[str, int], titles: dict[str, str]) -> dict[str, list[Anchor]]:
    placed = {place: _in_body(site.pages[place], body, titles[place]) for place, body in bodies.items()}
    patterns = {place: [_pattern(place, spot, one) for spot, one in links] for place, links in placed.items()}
    # An author may well cite one page in most posts, unless the body is the whole page, menu and all.
    on_all, on_most = common(patterns.values(), 0.8, least=6), common(patterns.values(), 0.5, least=2)
    signatures = _signatures(placed)
    return {
        place: [
            one
            for (spot, one), pattern in zip(links, patterns[place], strict=True)
            if pattern not in (on_all if bodies[place] else on_most) and spot not in signatures
        ]
        for place, links in placed.items()
    }


def _pattern(place: str, spot: str, link: Anchor) -> tuple[str, str, str]:
    """Equal for links that one line of a template made, such as "Edit this page" with the post's own name."""
    slug = place.rpartition("/")[2].removesuffix(".html")
    names_the_post = len(slug) > 2 and slug in link.url and not link.to and worth_reading(link.url, True)
    return spot, link.text, host_of(link.url) if names_the_post or (spot and link.text) else link.url


def selected_links(page: Page) -> list[Anchor]:
    """All those within what the user's selector matches."""
    within = set(page.selected)
    for number, box in enumerate(page.boxes):
        if box.parent in within:
            within.add(number)
    return [one for one in page.anchors if one.box in within]


def _in_body(page: Page, body: int, title: str) -> list[tuple[str, Anchor]]:
    """Each link with its spot: the classes between it and the body, which plain prose has none of."""
    spots = {body: ""}
    for number, box in enumerate(page.boxes[body + 1 :], body + 1):
        if box.parent in spots:
            outermost = box.parent == body and is_edge(box.label)
            if not (is_added(box.label) or outermost or (not body and is_furniture(box.label))):
                spots[number] = spots[box.parent] + _classes(box.label)
        elif box.parent == page.boxes[body].parent and CONTINUATION.search(box.label):
            spots[number] = ""
    return [
        (spots.get(one.box, "") + _classes(one.tag_path.rpartition("/")[0]), one)
        for one in page.anchors
        if (one.box in spots and not is_button(one) and not any(map(is_added, one.tag_path.split("/"))))
        or (one.text == title and not one.to and is_headline(one))  # a link post's title is its citation
    ]


def _classes(labels: str) -> str:
    return "".join(name for name in labels.replace("/", " ").split() if name.startswith("."))


def _signatures(placed: dict[str, list[tuple[str, Anchor]]]) -> set[str]:
    """Spots that hold the same few links in post after post, as "Written with ..." does."""
    uses = defaultdict[str, Counter[str]](Counter)
    for links in placed.values():
        for spot, url in {(spot, one.url) for spot, one in links if spot and not one.to}:
            uses[spot][url] += 1
    often = max(2, min(4, len(placed)))
    return {spot for spot, urls in uses.items() if urls.total() >= often * len(urls)}

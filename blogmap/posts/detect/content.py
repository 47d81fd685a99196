"""The body and the links of each post, theme by theme, with a second choice if the first is implausible."""

from typing import NamedTuple

from blogmap.html.hyperlinks import joined_runs
from blogmap.items.crawled_pages import Anchor, Page
from blogmap.posts.detect.bodies import find_bodies
from blogmap.posts.detect.box_tree import depths_in, descendants, with_descendants
from blogmap.posts.detect.citations import posts_with_own_links, selected_links, written_links
from blogmap.posts.detect.labels import is_furniture
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL, common
from blogmap.posts.detect.site import CrawledSite
from blogmap.posts.detect.themes import PostTemplate, by_theme
from blogmap.urls import absolute

FEWEST_TO_DOUBT = 5  # posts with links on their page and none in their body; fewer may be chance


class Content(NamedTuple):
    body: int
    links: list[Anchor]
    depths: list[int]  # for each box of the page, how deep it is in furniture
    is_doubtful: bool = False  # its page has links of its own, and the body that was found has none


def selected_contents(site: CrawledSite, posts: set[str]) -> dict[str, Content]:
    """Of those posts that the user's selector matches."""
    return {
        address: Content(page.selected[0], selected_links(page), depths_in(page, is_furniture))
        for address in sorted(posts)
        if (page := site.pages[address]).selected
    }


def learn_contents(site: CrawledSite, posts: set[str]) -> dict[str, Content]:
    contents: dict[str, Content] = {}
    while unread := sorted(posts - contents.keys()):
        for addresses in by_theme(site, unread):
            contents |= _plausible_contents(PostTemplate(site, addresses), is_minor=bool(contents))
    return contents


def body_text(page: Page, content: Content) -> str:
    """Without the furniture in it. The text of an inner box follows that of the box around it."""
    texts, body = page.box_texts(), content.body
    boxes = (box for box in (body, *descendants(page, body)) if content.depths[box] == content.depths[body])
    return "\n".join(joined_runs(texts[box]) for box in boxes if texts and texts[box])


def find_pictures(site: CrawledSite, contents: dict[str, Content]) -> dict[str, list[str]]:
    """Those in each post's body, less the icons that most posts have."""
    pictures = {}
    for address, (body, _, depths, _) in contents.items():
        page = site.pages[address]
        last = body + len(descendants(page, body))
        written = [url for box, url in page.pictures if body <= box <= last and depths[box] == depths[body]]
        pictures[address] = list(dict.fromkeys(filter(None, (absolute(page.url, url) for url in written))))
    icons = common(pictures.values(), MOST, least=FEWEST_TO_COMPARE)
    return {address: [url for url in own if url not in icons] for address, own in pictures.items()}


def _plausible_contents(template: PostTemplate, *, is_minor: bool) -> dict[str, Content]:
    first = _contents(template, is_minor=is_minor)
    if not (doubtful := _missing_their_links(template, first)):
        return first
    unnamed = PostTemplate(template.site, list(template.pages), heeds_names=False)
    second = _contents(unnamed, is_minor=is_minor)

    def prose(contents: dict[str, Content]) -> int:
        return sum(
            with_descendants(template.pages[address], template.prose[address])[content.body]
            for address, content in contents.items()
        )

    if not _missing_their_links(template, second) and prose(second) >= prose(first):
        return second
    return {address: content._replace(is_doubtful=address in doubtful) for address, content in first.items()}


def _contents(template: PostTemplate, *, is_minor: bool) -> dict[str, Content]:
    bodies = find_bodies(template)
    links = written_links(template, bodies, is_minor=is_minor)
    return {
        address: Content(body, links[address], template.depths[address]) for address, body in bodies.items()
    }


def _missing_their_links(template: PostTemplate, contents: dict[str, Content]) -> set[str]:
    """The posts with links on their page and none in their body, if nearly all that have links are such."""
    bare = {address for address, content in contents.items() if all(link.to for link in content.links)}
    if len(bare) < NEARLY_ALL * len(contents):
        return set()
    linking = posts_with_own_links(template)
    missing = linking & bare
    return missing if len(missing) >= max(FEWEST_TO_DOUBT, NEARLY_ALL * len(linking)) else set()

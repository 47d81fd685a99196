"""The links that the author wrote: those in the body, less what the template put there."""

import re
from collections import Counter, defaultdict

from blogmap.html.comments import heads_comments
from blogmap.items.crawled_pages import Anchor, Page
from blogmap.posts.crawl.bounds import worth_reading
from blogmap.posts.detect.box_tree import depths_in, descendants
from blogmap.posts.detect.extent import Extent, Placed
from blogmap.posts.detect.labels import is_button, is_call, is_discussion, is_highlighters, is_visitors
from blogmap.posts.detect.shares import MOST, NEARLY_ALL, common, common_for_a_time
from blogmap.posts.detect.themes import PostTemplate
from blogmap.urls import host_of

# An author may well cite one page in many posts, but not in this share of them and in the same words.
TEMPLATE_SHARE, FEWEST_FOR_A_SHARE = 0.8, 6
SIGNATURE_USES = 4  # posts that a closing link is in, on average, before it is taken for a signature
_IN_A_LIST = re.compile(r"/(?:li|dt|dd)\b")

Pattern = tuple[str, str, str]


def written_links(
    template: PostTemplate, bodies: dict[str, int], *, is_minor: bool
) -> dict[str, list[Anchor]]:
    """A theme `is_minor` if the blog has another with more posts. Then a few that agree are enough."""
    extent = Extent(template, bodies)
    placed = _without_generated(
        {address: extent.links(address) for address in template.site.oldest_first(bodies)}
    )
    patterns = {address: [_pattern(address, *link) for link in links] for address, links in placed.items()}
    in_template = common(patterns.values(), TEMPLATE_SHARE, least=2 if is_minor else FEWEST_FOR_A_SHARE)
    in_template |= _of_one_period(placed, patterns)
    in_menus = common(patterns.values(), MOST, least=2)  # for a body that is the whole page
    signatures = _signatures(placed)
    return {
        address: [
            link
            for (spot, link), pattern in zip(links, patterns[address], strict=True)
            if pattern not in (in_template if bodies[address] else in_menus) and spot not in signatures
        ]
        for address, links in placed.items()
    }


def selected_links(page: Page) -> list[Anchor]:
    """All those within what the user's selector matches."""
    within = set(page.selected).union(*(descendants(page, number) for number in page.selected))
    return [anchor for anchor in page.anchors if anchor.box in within]


def posts_with_own_links(template: PostTemplate) -> set[str]:
    """The posts that have, anywhere outside their comments, an outward link like no other post's."""
    patterns = {}
    for address, page in template.pages.items():
        depths = depths_in(page, is_discussion)
        patterns[address] = {
            (link.text, host_of(link.url))
            for link in page.anchors
            if not (link.to or depths[link.box] or is_visitors(link) or _is_generated(link))
            and not any(map(is_discussion, link.tag_path.split("/")))
        }
    repeated = common(patterns.values(), 0, least=2)
    return {address for address, own in patterns.items() if own - repeated}


def _is_generated(link: Anchor) -> bool:
    return is_button(link) or is_highlighters(link)


def _without_generated(placed: dict[str, list[Placed]]) -> dict[str, list[Placed]]:
    """Where a highlighter links the names in code samples to a manual, it links those in the text too."""
    manuals = {host_of(link.url) for links in placed.values() for _, link in links if is_highlighters(link)}
    return {
        address: [
            (spot, link)
            for spot, link in links
            if not (_is_generated(link) or (is_call(link) and host_of(link.url) in manuals))
        ]
        for address, links in placed.items()
    }


def _of_one_period(placed: dict[str, list[Placed]], patterns: dict[str, list[Pattern]]) -> set[Pattern]:
    """What a template had for a time, such as the credit of a comment service. Both are oldest first.

    It stands before or after all of the author's links, and never among them.
    """
    repeated = common_for_a_time(list(patterns.values()))
    uses, inside = Counter[Pattern](), Counter[Pattern]()
    for address, links in placed.items():
        outward = [
            pattern for pattern, (_, link) in zip(patterns[address], links, strict=True) if not link.to
        ]
        own = [index for index, pattern in enumerate(outward) if pattern not in repeated] or [0]
        uses.update(repeated.intersection(outward))
        inside.update(repeated.intersection(outward[own[0] + 1 : own[-1]]))
    return {pattern for pattern in uses if uses[pattern] - inside[pattern] >= NEARLY_ALL * uses[pattern]}


def _pattern(address: str, spot: str, link: Anchor) -> Pattern:
    """Equal for links that one line of a template made, such as "Edit this page" with the post's own name."""
    slug = address.rpartition("/")[2].removesuffix(".html")
    names_the_post = len(slug) > 2 and slug in link.url and not link.to and worth_reading(link.url, True)
    varies = names_the_post or (spot and link.text) or heads_comments(link.text)
    return spot, link.text, host_of(link.url) if varies else link.url


def _signatures(placed: dict[str, list[Placed]]) -> set[str]:
    """Spots that close post after post with the same few links, as "Written with ..." does.

    A list, or what stands before the author's further links, is the author's, even if a series repeats it.
    """
    uses, authors = defaultdict[str, Counter[str]](Counter), set[str]()
    posts_with, posts_going_on = Counter[str](), Counter[str]()
    for links in placed.values():
        outward = [(spot, link) for spot, link in links if not link.to]
        last_plain = max((index for index, (spot, _) in enumerate(outward) if not spot), default=0)
        posts_with.update({spot for spot, _ in outward})
        posts_going_on.update({spot for spot, _ in outward[:last_plain]})
        authors.update(spot for spot, link in outward if _IN_A_LIST.search(link.tag_path))
        for spot, url in {(spot, link.url) for spot, link in outward if spot}:
            uses[spot][url] += 1
    often = max(2, min(SIGNATURE_USES, len(placed)))
    return {
        spot
        for spot, urls in uses.items()
        if urls.total() >= often * len(urls)
        and spot not in authors
        and posts_going_on[spot] <= MOST * posts_with[spot]
    }

"""The pages of a crawl that are not themselves, told by evidence and so in any language."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.items.crawled_pages import Page
from blogmap.posts.detect.labels import is_headline
from blogmap.posts.detect.paths import is_archive, is_index, shape
from blogmap.replies.landing import Landing
from blogmap.replies.markers import LONGEST_NOTICE
from blogmap.replies.page_names import loses_its_name, title_in
from blogmap.replies.wording import bears_title, headings_of_outline
from blogmap.urls import address, without_query

FEWEST_FOR_A_TEMPLATE = 2  # posts that are surely themselves


def promised_titles(pages: Iterable[Page], home: str) -> dict[str, str]:
    """By address, the pages that the blog itself lists, with the title that it gives each, if any."""
    listed = list[tuple[str, str]]()
    for page in pages:
        listed += [(address(entry.url), entry.title) for entry in page.mentions if page.kind != "sitemaps"]
        here = address(page.url)
        if page.kind == "html" and (page.next or here == home or is_index(here)):
            listed += [(link.to, link.text) for link in page.anchors if link.to and is_headline(link)]
            listed += [(address(page.next), "")] if page.next else []
    promised = {here: "" for here, _ in listed if here != home and not is_archive(here)}
    bearers = Counter(title for _, title in set(listed))
    for here, title in listed:
        is_a_label = bearers[title] > max(2, len(promised) / 2)  # such as "Read more"
        if here in promised and not (promised[here] or is_a_label):
            promised[here] = title
    return promised


def lacks_title(page: Page, title: str) -> bool:
    """Without a title to go by, the words of its address stand for one."""
    return not bears_title(headings_of_outline(page), title or title_in(page.url))


def destination_of(page: Page, seen: dict[str, Page]) -> Page:
    """The page that it redirects to, if that was read, and otherwise itself."""
    return seen.get(address(page.next), page) if page.kind == "moved" else page


def is_not_as_listed(page: Page, title: str, seen: dict[str, Page], posts: Collection[str]) -> bool:
    """Whether a listed page is missing, lacks its title, leads to another post, or is an index of nothing."""
    landing = destination_of(page, seen)
    if not landing.boxes:
        return address(page.next) not in posts
    if title:
        return lacks_title(landing, title)
    if is_paged(address(page.url)):
        return not page.next and not any(link.to in posts and is_headline(link) for link in landing.anchors)
    return landing is not page and loses_its_name(page.url, landing.url)


def lookalikes(seen: dict[str, Page], promised: dict[str, str]) -> list[list[str]]:
    """Groups of addresses that were listed as different pages, and give one and the same."""
    rough = defaultdict[object, list[str]](list)  # far cheaper than a fingerprint, and sets most pages apart
    for listed, title in promised.items():
        page = seen.get(listed)
        if page and page.kind == "html" and page.says != "other" and lacks_title(page, title):
            outward = frozenset(without_query(link.url) for link in page.anchors if not link.to)
            rough[len(page.boxes), len(page.headings), outward].append(listed)
    groups = defaultdict[Hashable, list[str]](list)
    for listed in (listed for group in rough.values() if group[1:] for listed in group):
        groups[Landing.of_outline(seen[listed]).fingerprint].append(listed)
    return [
        group
        for group in groups.values()
        if len({listed.rpartition("/")[2] for listed in group}) > 1 and not _are_stubs(group, seen, promised)
    ]


def _are_stubs(group: list[str], seen: dict[str, Page], promised: dict[str, str]) -> bool:
    """Unwritten pages of a wiki are alike too. They have the blog's menu, and stand where no post does."""
    if any(
        promised[here] or is_index(here) or Landing.of_outline(seen[here]).leads_nowhere for here in group
    ):
        return False
    shapes = {shape(here) for here, title in promised.items() if title}
    return bool(shapes) and shapes.isdisjoint(map(shape, group))


def notices(seen: dict[str, Page], promised: dict[str, str]) -> list[str]:
    """Addresses like the posts' whose page is short, and lacks its title and the posts' template or date."""
    titled = {
        listed: page
        for listed, title in promised.items()
        if title and (page := seen.get(listed)) and page.boxes and page.says != "other"
    }
    odd = [listed for listed, page in titled.items() if lacks_title(page, promised[listed])]
    genuine = sorted(titled.keys() - odd)
    if not odd or len(genuine) < FEWEST_FOR_A_TEMPLATE:
        return []
    shapes = set(map(shape, genuine))
    body_label = Counter(_body_label(titled[listed]) for listed in genuine).most_common(1)[0][0]
    undated_shapes = {shape(listed) for listed in genuine if not _is_dated(titled[listed])}
    return [
        listed
        for listed in odd
        if shape(listed) in shapes
        and _is_short(page := titled[listed])
        and (_lacks_template(page, body_label) or not (_is_dated(page) or shape(listed) in undated_shapes))
    ]


def like_notices(seen: dict[str, Page], posts: Iterable[str]) -> set[str]:
    """Short pages at addresses like the posts', without the name or the date that most pages there have.

    A notice in the blog's own theme looks so, and so do several that say the same. An odd note may as well,
    which is why these are only read again.
    """
    shapes = set(map(shape, posts))
    pages = {
        here: page
        for here, page in seen.items()
        if page.boxes and page.says != "other" and shape(here) in shapes and not is_index(here)
    }
    bearers = Counter(name for page in pages.values() for name in _names(page))
    sayers = Counter(map(_text_of, pages.values()))
    nameless = {here for here, page in pages.items() if all(bearers[name] > 1 for name in _names(page))}
    undated = {here for here, page in pages.items() if not _is_dated(page)}
    odd = {here for here in nameless if sayers[_text_of(pages[here])] > 1}
    odd = odd.union(*(lacking for lacking in (nameless, undated) if 2 * len(lacking) < len(pages)))
    return {here for here in odd if _is_short(pages[here])}


def _names(page: Page) -> set[str]:
    return {*page.titles, *(heading.text for heading in page.headings)}


def _text_of(page: Page) -> tuple[int, ...]:
    return tuple(box.digest for box in page.boxes if box.prose)


def has_lost_its_template(old: Page, new: Page) -> bool:
    return bool(new.boxes) and _is_short(new) and _lacks_template(new, _body_label(old))


def _lacks_template(page: Page, body_label: str) -> bool:
    return all(box.label != body_label for box in page.boxes) and Landing.of_outline(page).leads_nowhere


def _is_short(page: Page) -> bool:
    return sum(box.prose for box in page.boxes) <= LONGEST_NOTICE


def _is_dated(page: Page) -> bool:
    return bool(page.published) or any(box.date for box in page.boxes)


def _body_label(page: Page) -> str:
    """That of the box with the most prose or, on a page that has none, with the most links."""
    links = Counter(link.box for link in page.anchors)
    return max(enumerate(page.boxes), key=lambda box: (box[1].prose, links[box[0]]))[1].label

"""The title and the date of each post, told from the blog's name and the sidebar's dates by being its own."""

import re
from collections import defaultdict

from blogmap.dates import puts_day_first, resolved_day
from blogmap.html.written_dates import find_date
from blogmap.items.crawled_pages import Box
from blogmap.posts.detect.box_tree import lineage
from blogmap.posts.detect.content import Content
from blogmap.posts.detect.labels import is_headline, is_revision
from blogmap.posts.detect.paths import EARLIEST, date_in
from blogmap.posts.detect.shares import MOST, NEARLY_ALL, common, common_for_a_time
from blogmap.posts.detect.site import CrawledSite
from blogmap.posts.detect.themes import PARAGRAPH

FEWEST_FOR_A_WORDING = 4  # posts that links call by the same words, such as "permanent link"
SITE_NAME_SHARE = 0.8  # of the titles that have the blog's name; a series' name may be in most
FEWEST_FOR_A_FIXED_DATE = 4  # fewer posts may well be of one day

_SEPARATOR = re.compile(r"( [|–—·•»«›/~-] | ?:: ?|: | ?｜ ?)")
_ANCHOR_MARKS = "#¶§🔗⚓\u200b\ufe0e\ufe0f "
_TIME_OF_DAY = re.compile(r"\W*\d\d?[:.h]\d\d(?::\d\d)? ?(?:[ap]\.?m)?\W*", re.I)


def find_titles(site: CrawledSite, contents: dict[str, Content]) -> dict[str, str]:
    """The heading that agrees with what the page, the feed or the index calls the post; or else just that."""
    posts = site.oldest_first(contents)
    names = {
        address: _SEPARATOR.split(" | ".join(site.pages[address].titles))
        for address in [*posts, *site.pages.keys() & {site.home}]
    }
    headings = [[heading.text for heading in site.pages[address].headings] for address in posts]
    # A blog may have had several names.
    site_wide = common(names.values(), SITE_NAME_SHARE, least=2) | common_for_a_time([*names.values()])
    fixed = common(headings, MOST, least=2) | common_for_a_time(headings)
    link_texts = _link_texts(site, set(contents))
    stated_by = {
        address: [text for whole in site.pages[address].titles if (text := _without(site_wide, whole))]
        for address in posts
    }
    shared = common(stated_by.values(), 0, least=FEWEST_FOR_A_WORDING)

    def title(address: str) -> str:
        page, (body, _, depths, _) = site.pages[address], contents[address]
        fed = site.fed[address].title if address in site.fed else ""
        stated = stated_by[address]
        candidates = [
            heading
            for heading in page.headings
            if not (heading.text in fixed or _TIME_OF_DAY.fullmatch(heading.text))
        ]
        own = [heading.text for heading in candidates]
        parts = [part for text in stated for part in _SEPARATOR.split(text)]
        # What all titles share may be the name of a series, if the heading has it too.
        longer = [
            text for text in own if stated and stated[0] in text and _unmarked(text) in " ".join(page.titles)
        ]
        # A title that many posts share yields to what the index calls this one.
        called = link_texts[address] if shared.intersection(stated) else []
        for claims in (called, [fed, *stated, *map(_unmarked, longer)], parts, link_texts[address]):
            wanted = set(map(_plain, claims))
            if agreed := [text for text in own if _plain(text) in wanted]:
                return _unmarked(max(agreed, key=len), fed, *stated, *parts)
        above = [_unmarked(text) for box, text in candidates if box <= body and depths[box] <= depths[body]]
        above.sort(key=lambda text: bool(find_date(text)))
        return next(filter(None, [fed, *stated, *link_texts[address], *above, *page.titles]), "")

    return {address: title(address) for address in contents}


def _link_texts(site: CrawledSite, posts: set[str]) -> dict[str, list[str]]:
    """What the index pages call each post: headlines first, and then the most frequent."""
    uses = {anchor: count for anchor, count in site.index_anchors.items() if site.landing(anchor.to) in posts}
    texts = defaultdict[str, list[str]](list)
    for anchor in sorted(uses, key=lambda anchor: (not is_headline(anchor), -uses[anchor], anchor.text)):
        post = site.landing(anchor.to)
        is_a_name = is_headline(anchor) or not find_date(anchor.text)
        if anchor.text and is_a_name and not _TIME_OF_DAY.fullmatch(anchor.text):
            texts[post].append(anchor.text)
    wordings = common(texts.values(), 0, least=FEWEST_FOR_A_WORDING)
    return {post: [text for text in texts[post] if text not in wordings] for post in posts}


def _plain(text: str) -> str:
    return re.sub(r"\W", "", text).casefold() or text


def _unmarked(heading: str, *claims: str) -> str:
    """Without the mark of a link to the heading itself. A claim shows whether the title ends in "C#"."""
    bare = heading.strip(_ANCHOR_MARKS) or heading
    return min((claim for claim in claims if claim.strip(_ANCHOR_MARKS) == bare), key=len, default=bare)


def _without(site_wide: set[str], title: str) -> str:
    """`title` without the blog's name at either end."""
    parts = _SEPARATOR.split(title)
    while parts and parts[-1] in site_wide:
        del parts[-2:]
    while parts and parts[0] in site_wide:
        del parts[:2]
    return "".join(parts)


def find_dates(site: CrawledSite, contents: dict[str, Content]) -> dict[str, str]:
    """The first of the metadata, the byline and the feed that agrees with the permalink; else the byline."""
    pages = [site.pages[address] for address in contents]
    dated = [[box for box in page.boxes if box.date] for page in pages]
    fixed = common(
        [[(box.label, box.date) for box in boxes] for boxes in dated], NEARLY_ALL, FEWEST_FOR_A_FIXED_DATE
    )
    built = common([[page.published] for page in pages], NEARLY_ALL, FEWEST_FOR_A_FIXED_DATE)
    usual = common([[box.label for box in boxes] for boxes in dated], MOST)
    usual |= common(
        [[box.label for box in boxes if box.prose < PARAGRAPH] for boxes in dated], 1 - NEARLY_ALL
    )
    day_first = puts_day_first([box.date for boxes in dated for box in boxes if box.label in usual])

    def bylines(address: str) -> list[tuple[str, bool]]:
        """Nearest to the body first, each with whether it surely is the day of publication."""
        page, (body, _, depths, _) = site.pages[address], contents[address]
        distance = {number: level for level, number in enumerate(lineage(page, body))}
        ranked = []
        for number, box in enumerate(page.boxes):
            near = distance.setdefault(number, distance.get(box.parent, 0))
            if box.date and box.label in usual:
                is_fixed, aside = (box.label, box.date) in fixed, depths[number] - depths[body]
                is_sure = not is_fixed and aside <= 1 and number <= body and _is_byline(box)
                if not (is_fixed and aside > 0):
                    ranked.append((is_fixed, aside > 1, number > body, near, number, is_sure))
        return [
            (resolved_day(page.boxes[number].date, day_first), is_sure)
            for *_, number, is_sure in sorted(ranked)
        ]

    def date(address: str) -> str:
        stated, in_address, found = site.pages[address].published, date_in(address), bylines(address)
        fed = site.fed[address].published if address in site.fed else ""
        written = [day for day, _ in found]
        dates = [*written, fed, stated] if stated in built else [stated, *written, fed]
        agreeing = [day for day in dates if day.startswith(in_address)]
        sure = [day for day, is_sure in found if is_sure]
        return next((day for day in [*agreeing, *sure] if day > EARLIEST), in_address)

    return {address: date(address) for address in contents}


def _is_byline(box: Box) -> bool:
    return box.prose < PARAGRAPH and not is_revision(box)

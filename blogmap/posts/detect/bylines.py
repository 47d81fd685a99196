"""The title and the date of each post, told from the blog's name and the sidebar's dates by being its own."""

import re
from collections import Counter, defaultdict

from blogmap.dates import puts_day_first, settled
from blogmap.html.written_dates import find_date
from blogmap.posts.detect.furniture import is_headline, lineage
from blogmap.posts.detect.paths import date_in
from blogmap.posts.detect.site import Site, common

_SEPARATOR = re.compile(r"( [|–—·•»«›/~-] | ?:: ?|: | ?｜ ?)")


def find_titles(site: Site, bodies: dict[str, int]) -> dict[str, str]:
    """The heading that agrees with what the page, the feed or the index calls the post; or else just that."""
    titles = [site.pages[place].titles for place in {*bodies, site.home} & site.pages.keys()]
    site_wide = common([_SEPARATOR.split(" | ".join(pair)) for pair in titles], 0.8, least=2)
    fixed = common([[one.text for one in site.pages[place].headings] for place in bodies], 0.6, least=2)
    called = defaultdict[str, Counter[str]](Counter)
    for place in site.indexes:
        for one in site.pages[place].anchors:
            if one.text and site.landing(one.to) in bodies and (is_headline(one) or not find_date(one.text)):
                called[site.landing(one.to)][one.text] += 1 + 9 * is_headline(one)

    def title(place: str) -> str:
        page, depths, body = site.pages[place], site.depths[place], bodies[place]
        fed = site.fed[place].title if place in site.fed else ""
        stated = [text for one in page.titles if (text := _without(site_wide, one))]
        link_texts = sorted(called[place], key=lambda text: (-called[place][text], text))
        own = [one for one in page.headings if one.text not in fixed]
        parts = [part for one in stated for part in _SEPARATOR.split(one)]
        # What all titles share may be the name of a series, if the heading has it too.
        longer = [
            one.text for one in own if stated and stated[0] in one.text and one.text in " ".join(page.titles)
        ]
        for claims in ([fed, *stated, *longer], parts, link_texts):
            wanted = set(map(_plain, claims))
            if agreed := [one.text for one in own if _plain(one.text) in wanted]:
                return max(agreed, key=len)
        above = [one.text for one in own if one.box <= body and depths[one.box] <= depths[body]]
        return next(filter(None, [fed, *stated, *link_texts, *above, *page.titles]), "")

    return {place: title(place) for place in bodies}


def _plain(text: str) -> str:
    return re.sub(r"\W", "", text).casefold() or text


def _without(site_wide: set[str], title: str) -> str:
    """`title` without the blog's name at either end."""
    parts = _SEPARATOR.split(title)
    while parts and parts[-1] in site_wide:
        del parts[-2:]
    while parts and parts[0] in site_wide:
        del parts[:2]
    return "".join(parts)


def find_dates(site: Site, bodies: dict[str, int]) -> dict[str, str]:
    """From the metadata, the byline or the feed: the first that agrees with the permalink."""
    pages = [site.pages[place] for place in bodies]
    fixed = common([[(box.label, box.date) for box in page.boxes] for page in pages], 0.9, least=4)
    built = common([[page.published] for page in pages], 0.9, least=4)
    usual = common([[box.label for box in page.boxes if box.date] for page in pages], 0.7)
    usual |= common([[box.label for box in page.boxes if box.date and box.prose < 80] for page in pages], 0.1)
    day_first = puts_day_first([box.date for page in pages for box in page.boxes if box.label in usual])

    def bylines(place: str) -> list[str]:
        """Nearest to the body first."""
        page, depths, body = site.pages[place], site.depths[place], bodies[place]
        distance = {number: level for level, number in enumerate(lineage(page, body))}
        ranked = []
        for number, box in enumerate(page.boxes):
            near = distance.setdefault(number, distance.get(box.parent, 0))
            is_fixed, aside = (box.label, box.date) in fixed, depths[number] - depths[body]
            if box.date and box.label in usual and not (is_fixed and aside > 0):
                ranked.append((is_fixed, aside > 1, number > body, near, number))
        return [settled(page.boxes[rank[-1]].date, day_first) for rank in sorted(ranked)]

    def date(place: str) -> str:
        stated, in_address = site.pages[place].published, date_in(place)
        fed = site.fed[place].published if place in site.fed else ""
        dates = [*bylines(place), fed, stated] if stated in built else [stated, *bylines(place), fed]
        agreeing = (one for one in dates if one > "1980" and one.startswith(in_address))
        return next(agreeing, in_address)

    return {place: date(place) for place in bodies}

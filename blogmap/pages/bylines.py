"""The title and the date of each post, told from the blog's name and the sidebar's dates by being its own."""

import re
from collections import Counter, defaultdict

from blogmap.pages.body import lineage
from blogmap.pages.furniture import is_headline
from blogmap.pages.paths import date_in
from blogmap.pages.site import Site, common
from blogmap.pages.written_dates import find_date, puts_day_first, settled

_SEPARATOR = re.compile(r"( [|–—·•»«›/~-] | ?:: ?|: | ?｜ ?)")


def find_titles(site: Site, bodies: dict[str, int]) -> dict[str, str]:
    pages = [site.pages[place] for place in {*bodies, site.home} & site.pages.keys()]
    site_wide = common(
        [[part for one in page.titles for part in _SEPARATOR.split(one)] for page in pages], 0.8, 2
    )
    own_pages = [site.pages[place] for place in bodies]
    fixed = common([[heading.text for heading in page.headings] for page in own_pages], 0.6, least=2)
    called = defaultdict[str, Counter[str]](Counter)
    for place in site.indexes:
        for one in site.pages[place].anchors:
            if one.text and site.landing(one.to) in bodies and not find_date(one.text):
                called[site.landing(one.to)][one.text] += 1 + 9 * is_headline(one)

    def title(place: str) -> str:
        page, depths = site.pages[place], site.depths[place]
        fed = site.fed[place].title if place in site.fed else ""
        stated = [text for one in page.titles if (text := _without(site_wide, one))]
        link_texts = sorted(called[place], key=lambda text: (-called[place][text], text))
        headings = [one for one in page.headings if one.text not in fixed]
        for claims in (
            [fed, *stated],
            [part for one in stated for part in _SEPARATOR.split(one)],
            link_texts,
        ):
            wanted = {_plain(text) for text in claims if text}
            if agreed := [one.text for one in headings if _plain(one.text) in wanted]:
                return max(agreed, key=len)
        above = [
            one.text
            for one in headings
            if one.box <= bodies[place] and depths[one.box] <= depths[bodies[place]]
        ]
        return next(filter(None, [fed, *stated, *link_texts[:1], *above[:1]]), "")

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
    pages = [site.pages[place] for place in bodies]
    fixed = common([[(box.label, box.date) for box in page.boxes] for page in pages], 0.9, least=4)
    usual = common([[box.label for box in page.boxes if box.date] for page in pages], 0.7)
    day_first = puts_day_first([box.date for page in pages for box in page.boxes if box.label in usual])

    def date(place: str) -> str:
        page, in_address = site.pages[place], date_in(place)
        around = list(lineage(page, bodies[place]))
        distance = {number: level for level, number in enumerate(around)}
        shown = []
        for number, box in enumerate(page.boxes):
            distance.setdefault(number, distance.get(box.parent, 0))
            is_own = (box.label, box.date) not in fixed or site.depths[place][number] <= site.depths[place][
                bodies[place]
            ]
            if box.date and box.label in usual and is_own:
                aside = site.depths[place][number] > site.depths[place][bodies[place]] + 1
                rank = (
                    (box.label, box.date) in fixed,
                    aside,
                    number > bodies[place],
                    distance[number],
                    number,
                )
                shown.append((rank, settled(box.date, day_first)))
        fed = site.fed[place].published if place in site.fed else ""
        dates = [one for one in [page.published, *(day for _, day in sorted(shown)), fed] if one > "1980"]
        agreeing = [one for one in dates if one.startswith(in_address)]
        return next(iter([*agreeing, *[in_address] * (len(in_address) > 7), *dates, in_address]))

    return {place: date(place) for place in bodies}

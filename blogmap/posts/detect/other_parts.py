"""The posts that are unlike the rest, because a blog with a history has had several engines and folders."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import median_low

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.posts.detect.labels import is_revision
from blogmap.posts.detect.paths import date_in, is_index, is_period, period_of, shape
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL, common
from blogmap.posts.detect.site import CrawledSite
from blogmap.posts.detect.themes import PARAGRAPH, SAME_THEME, PostTemplate, by_theme


def journal_pages(site: CrawledSite, eligible: set[str], singles: set[str]) -> set[str]:
    """The pages of days or months whose entries stand nowhere else, as early blogs had no page for a post."""
    periods = {address for address in eligible if is_period(address) and not is_paged(address)}
    singles = singles - periods
    unexplained = [
        address
        for address in sorted(periods - _with_permalinks(site, periods))
        if not (site.passages.repeated_from(address, singles) or _excerpts_its_period(site, address))
    ]
    if not unexplained:
        return set()
    template = PostTemplate(site, sorted(periods))
    known = template.stock_urls.union(link.url for address in singles for link in site.pages[address].anchors)
    fewest, journal = FEWEST_TO_COMPARE if singles & site.days.keys() else 1, set[str]()
    for part in _by_shape(unexplained):
        # "Nothing was posted in May 2003" is no entry.
        written = [
            address
            for address in part
            if (site.passages.count[address] and template.writing[address][0] > PARAGRAPH)
            or any(not (link.to or link.url in known) for link in site.pages[address].anchors)
        ]
        if len(written) >= fewest or not site.fed.keys().isdisjoint(written):
            journal.update(written)
            if len(written) > MOST * len(part):
                journal.update(address for address in part if template.writing[address][0])
    return journal


def _with_permalinks(site: CrawledSite, periods: set[str]) -> set[str]:
    """The archives whose template has a place for the link to an entry's own page, read or not."""
    menu = common(site.links.values(), MOST)
    with_entries, with_others = (defaultdict[tuple[str, str], set[str]](set) for _ in range(2))
    for part in _by_shape(periods):
        # An entry is on the page of one day, one month and one year. A topic is on many.
        places = Counter(to for address in part for to in site.links[address])
        for address in part:
            for group in site.link_groups[address]:
                targets = [to for to in map(site.landing, group.targets) if not (is_index(to) or to in menu)]
                if any(places[to] == 1 for to in targets):
                    with_entries[group.box_label, group.tag_path].add(address)
                elif targets or group.leads_out:
                    with_others[group.box_label, group.tag_path].add(address)
    fewest = min(FEWEST_TO_COMPARE, len(periods))
    return {
        address
        for slot, archives in with_entries.items()
        if len(archives) >= max(fewest, len(with_others[slot]) + 1)
        for address in archives
    }


def _excerpts_its_period(site: CrawledSite, address: str) -> bool:
    """Whether it leads to a page of its own period that has its words, or may have them."""
    period = period_of(address) or site.days.get(address, "")[:7]
    for to in site.links[address] - {address}:
        day = period_of(to) or date_in(to) or ("" if to in site.indexes else site.days.get(to, ""))
        is_within = day and day.startswith(period) and not (is_period(to) and day == period)
        if is_within and (to not in site.pages or site.passages.may_be_from(address, to)):
            return True
    return False


def _by_shape(addresses: Iterable[str]) -> Iterable[list[str]]:
    parts = defaultdict[str, list[str]](list)
    for address in sorted(addresses):
        parts[shape(address)].append(address)
    return parts.values()


def posts_of_other_engines(site: CrawledSite, others: set[str], posts: set[str]) -> set[str]:
    """Those of the `others` that are dated writings in a row, and no other section of the site."""
    wholes = [page for page in others if posts.isdisjoint((page.rpartition("/")[0], page.partition("?")[0]))]
    found = set[str]()
    parts = list(_by_shape(wholes))
    scattered = [address for part in parts if len(part) < FEWEST_TO_COMPARE for address in part]
    for addresses in [*parts, scattered]:
        for part in by_theme(site, addresses):
            dated = [address for address in part if _shows_its_day(site, address)]
            if _are_writings(site, dated, len(part)) and _are_no_other_section(site, dated, posts):
                found.update(dated)
    return found


def _shows_its_day(site: CrawledSite, address: str) -> bool:
    """A manual's pages show the day of their last revision."""
    page = site.pages[address]
    is_written = any(box.date and not is_revision(box) for box in page.boxes)
    return address in site.days and bool(date_in(address) or page.published or is_written)


def _are_writings(site: CrawledSite, dated: list[str], pages: int) -> bool:
    """Whether most of a part's pages have a day and some prose of their own."""
    days = {site.days[address] or address for address in dated}
    if len(dated) <= MOST * pages or len(days) < FEWEST_TO_COMPARE:
        return False
    return median_low(own[0] for own in PostTemplate(site, dated).writing.values()) > PARAGRAPH


def _are_no_other_section(site: CrawledSite, part: list[str], posts: set[str]) -> bool:
    """Talks, papers and projects are dated too. But a page of the site lists them, in the site's theme."""
    if all("/9/9/" in shape(address) for address in part):  # filed by year and month
        return True
    lists = [site.links[address] for address in site.pages.keys() - posts - set(part)]
    listed = Counter(address for links in lists for address in links.intersection(part))
    if sum(address in site.mapped and not listed[address] for address in part) >= NEARLY_ALL * len(part):
        return True
    if not (dated := site.oldest_first(address for address in posts if site.days.get(address))):
        return False
    oldest, newest = dated[:FEWEST_TO_COMPARE], dated[-FEWEST_TO_COMPARE:]
    days = sorted(site.days[address] for address in part)
    if days[0] > site.days[newest[0]]:  # the blog has gone on there
        return not site.links.get(site.home, set()).isdisjoint(part) or _differ_in_theme(site, newest, part)
    return median_low(days) < site.days[oldest[-1]] and _differ_in_theme(site, oldest, part)


def _differ_in_theme(site: CrawledSite, some: list[str], others: list[str]) -> bool:
    one, other = (
        common([[box.label for box in site.pages[address].boxes] for address in group], MOST)
        for group in (some, others)
    )
    return len(one & other) < SAME_THEME * len(one | other)

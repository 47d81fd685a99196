"""The posts that are unlike the rest, because a blog with a history has had several engines and folders."""

from collections import Counter, defaultdict
from statistics import median_low

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.posts.detect.labels import is_headline, is_revision
from blogmap.posts.detect.paths import date_in, is_index, is_period, period_of, shape
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL
from blogmap.posts.detect.site import CrawledSite
from blogmap.posts.detect.themes import PARAGRAPH, PostTemplate, by_theme


def journal_pages(site: CrawledSite, eligible: set[str], singles: set[str]) -> set[str]:
    """The pages of days or months whose entries stand nowhere else, as early blogs had no page for a post."""
    periods = {address for address in eligible if is_period(address) and not is_paged(address)}
    singles = singles - periods
    written = [
        address
        for address in sorted(periods)
        if site.passages.count[address]
        and not _leads_to_its_entries(site, address, singles)
        and not site.passages.repeated_from(address, singles)
    ]
    # "Nothing was posted in May 2003" is no entry.
    template = PostTemplate(site, sorted(periods))
    return {
        address
        for address in written
        if template.writing[address][0] > PARAGRAPH
        or any(not (link.to or link.url in template.stock_urls) for link in site.pages[address].anchors)
    }


def _leads_to_its_entries(site: CrawledSite, address: str, singles: set[str]) -> bool:
    """Whether an archive links to pages of its own period, or to what may be such though it was not read."""
    period = period_of(address) or site.days.get(address, "")[:7]
    for to in site.links[address] - {address}:
        day = period_of(to) or date_in(to) or (site.days.get(to, "") if to in singles else "")
        if day and day.startswith(period) and not (is_period(to) and day == period):
            return True
    return any(
        is_headline(link) and site.landing(link.to) not in ("", address, site.home) and not is_index(link.to)
        for link in site.pages[address].anchors
    )


def posts_of_other_engines(site: CrawledSite, others: set[str], posts: set[str]) -> set[str]:
    """Those of the `others` that are dated writings in a row, and no other section of the site."""
    by_shape = defaultdict[str, list[str]](list)
    for address in sorted(others):
        if address.rpartition("/")[0] not in posts and address.partition("?")[0] not in posts:
            by_shape[shape(address)].append(address)
    found = set[str]()
    for addresses in by_shape.values():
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
    if "/9/9/" in shape(part[0]):  # filed by year and month
        return True
    lists = [site.links[address] for address in site.pages.keys() - posts - set(part)]
    listed = Counter(address for links in lists for address in links.intersection(part))
    if sum(address in site.mapped and not listed[address] for address in part) >= NEARLY_ALL * len(part):
        return True
    oldest = site.oldest_first(address for address in posts if site.days.get(address))[:FEWEST_TO_COMPARE]
    are_older = bool(oldest) and median_low(site.days[address] for address in part) < site.days[oldest[-1]]
    return are_older and not any(
        set(theme) & set(oldest) and set(theme) & set(part) for theme in by_theme(site, [*oldest, *part])
    )

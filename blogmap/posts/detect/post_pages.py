"""Which of a blog's pages are posts: those that the blog lists as such, those that resemble them, and those
of the blog's other parts.
"""

from collections import Counter
from statistics import mode
from typing import NamedTuple
from weakref import WeakKeyDictionary

from blogmap.html.pagers.page_numbers import is_paged
from blogmap.posts.detect.duplicates import find_copies
from blogmap.posts.detect.other_parts import journal_pages, posts_of_other_engines
from blogmap.posts.detect.paths import date_in, is_front, shape
from blogmap.posts.detect.resemblance import Resemblance, template_marks
from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, NEARLY_ALL
from blogmap.posts.detect.site import CrawledSite
from blogmap.posts.detect.slots import Slot, find_slots

# How many undated pages a dated one outweighs. A site's list of projects may be longer than its list of
# posts, and a blog that prints no dates may have a few pages that do.
DATED_WORTH = 3
# The weight of a list that no known index has. It may be a manual's contents, or an index by an odd name.
OFF_INDEX_WEIGHT = 0.3


class PostPages(NamedTuple):
    posts: set[str]
    listed: set[str]  # by an index
    copies: set[str]  # these would be posts, if they did not repeat others
    menu: set[str]


# The crawl asks too, and its last answer is the final one.
_found = WeakKeyDictionary[CrawledSite, PostPages]()


def find_post_pages(site: CrawledSite) -> PostPages:
    if site not in _found:
        _found[site] = _post_pages(site)
    return _found[site]


def _post_pages(site: CrawledSite) -> PostPages:
    eligible = _eligible(site)
    fed = {address for address in eligible & site.fed.keys() if not (is_front(address) or is_paged(address))}
    vouched, dated = fed | _claimed(site, eligible), eligible & site.days.keys()
    singles = eligible - site.indexes | vouched
    journal = journal_pages(site, eligible, singles)
    singles |= journal
    slots, menu = find_slots(site)
    lists = [targets for slot, targets in slots.items() if slot.on_index]
    off_menu = singles - menu.difference(*lists)
    posts = _surest_posts(slots, off_menu, vouched & off_menu, dated) or off_menu or fed or singles
    # A sidebar may link to a post from every page, but a menu's pages lie right below the start page.
    candidates = singles - {
        address for address in menu - vouched if shape(address) == shape(f"{site.home}/a")
    }
    marks = {address: template_marks(site.pages[address]) for address in eligible}

    listed, known = set[str](), 0
    while len(posts) > known:  # the feed has only the newest posts, so learn again from all that they lead to
        known, resemblance = len(posts), Resemblance(site, posts, dated, marks)
        alike = {
            address
            for address in candidates
            if resemblance.is_post_unlisted(address, is_vouched=address in vouched)
        }
        for targets in lists:
            if _lists_posts(targets, posts, alike) or resemblance.lists_restyled_posts(targets):
                listed |= {
                    address
                    for address in (targets & eligible) - listed
                    if resemblance.is_post_listed(address, is_single=address in singles)
                }
        posts = listed | alike or posts
    posts = posts | journal
    posts |= posts_of_other_engines(site, (candidates & off_menu) - posts, posts)
    copies = find_copies(site, posts, listed)
    return PostPages(posts - copies, listed, copies, menu)


def _lists_posts(targets: set[str], posts: set[str], alike: set[str]) -> bool:
    has_most_posts = len(targets & posts) > MOST * len(posts) > 1
    return has_most_posts or len(targets & posts | targets & alike) > MOST * len(targets)


def _eligible(site: CrawledSite) -> set[str]:
    """All but the pages that say that they are no posts, unless a ported theme says that of every page."""
    said = Counter(page.says for address, page in site.pages.items() if address not in site.indexes)
    is_ported = not said["post"] and said["other"] >= max(FEWEST_TO_COMPARE, NEARLY_ALL * said.total())
    return {address for address, page in site.pages.items() if is_ported or page.says != "other"} - {
        site.home
    }


def _claimed(site: CrawledSite, eligible: set[str]) -> set[str]:
    """The pages that say that they are posts, unless the index pages say so too."""
    claimed = {address for address in eligible if site.pages[address].says == "post"}
    return set() if len(claimed & site.indexes) > MOST * len(site.indexes - {site.home}) else claimed


def _surest_posts(
    slots: dict[Slot, set[str]], singles: set[str], vouched: set[str], dated: set[str]
) -> set[str]:
    """The list that looks most like a list of posts. It must have most of those that are vouched for."""
    lists = [(1 if slot.on_index else OFF_INDEX_WEIGHT, targets) for slot, targets in sorted(slots.items())]
    # Where scripts draw the index, the dated pages of the most frequent shape stand for a list.
    whole_pages = sorted(address for address in singles & dated if address.rpartition("/")[0] not in singles)
    usual_shape = mode([*map(shape, whole_pages)] or [""])
    alike = {address for address in whole_pages if shape(address) == usual_shape}
    lists += [(1 if all(map(date_in, alike)) else OFF_INDEX_WEIGHT, alike), (OFF_INDEX_WEIGHT, vouched)]

    def worth(weight: float, targets: set[str]) -> tuple[bool, float]:
        pages = targets & singles
        score = len(pages - dated) + DATED_WORTH * len(pages & dated) - len(targets - singles)
        return len(targets & vouched) > MOST * len(vouched), weight * score

    return singles & max(lists, key=lambda weighted: worth(*weighted))[1]

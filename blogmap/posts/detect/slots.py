"""The lists and the menus of a blog, found by where in the template their links stand."""

from collections import Counter, defaultdict
from itertools import chain
from typing import NamedTuple

from blogmap.posts.detect.shares import FEWEST_TO_COMPARE, MOST, common
from blogmap.posts.detect.site import CrawledSite

# The share of pages that link to an item of the menu. Demos and old pages lack the menu, and a much cited
# post is linked from many pages too.
MENU_SHARE = 0.7


class Slot(NamedTuple):
    """One position in a template, such as a teaser's heading."""

    on_index: bool
    parent_label: str
    box_label: str
    tag_path: str


def find_slots(site: CrawledSite) -> tuple[dict[Slot, set[str]], set[str]]:
    """The slots that stay within the blog, each with all the pages that it links to; and the menu."""
    linked, inward, outward = defaultdict[Slot, set[str]](set), Counter[Slot](), Counter[Slot]()
    for on_index, addresses in ((True, site.indexes), (False, site.pages.keys() - site.indexes)):
        for group, count in Counter(
            chain.from_iterable(map(site.link_groups.__getitem__, addresses))
        ).items():
            slot = Slot(on_index, group.parent_label, group.box_label, group.tag_path)
            outward[slot] += count * group.leads_out
            inward[slot] += count * len(group.targets)
            linked[slot] |= group.targets
    menu = common(site.links.values(), MENU_SHARE, least=FEWEST_TO_COMPARE)
    slots, in_navigation = {}, set[str]()
    for slot, targets in linked.items():
        in_template = menu & site.landings(linked.get(slot._replace(on_index=False), set()))
        targets = (site.landings(targets) - in_template) & site.pages.keys()
        if slot.on_index and slot.box_label.startswith("nav"):
            in_navigation |= targets
        elif targets and outward[slot] <= MOST * inward[slot]:
            slots[slot] = targets
    return slots, menu | in_navigation

"""One post in several feeds: finding its copies, and choosing the one to show.

Copies are never merged into each other, so no feed can edit another's entry, and leaving a feed out
leaves no trace of it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from blogmap.feeds.marks import Marks, comparable, is_iri, key_of, original_id, scoped_id
from blogmap.items.parsed_feeds import Entry, KeptEntry, Origin
from blogmap.urls import host_of, is_under


@dataclass(eq=False, slots=True)
class Copy:
    number: int
    feed: int
    origin: Origin
    kept: KeptEntry
    keys: set[int] = field(default_factory=set)

    @property
    def blog(self) -> tuple[str, str]:
        """The title and the address of its blog. A planet may say where it copied the entry from."""
        entry = self.kept.entry
        if entry.source_site and host_of(entry.source_site) == host_of(entry.link) != host_of(
            self.origin.site
        ):
            return entry.source_title or host_of(entry.link), entry.source_site
        return self.origin.title, self.origin.site


class Shown(NamedTuple):
    id: str
    copy: Copy


def post_keys(kept_id: str, entry: Entry, marks: Marks, site: str) -> list[int]:
    """The key of its id, then what it would share with a copy: two marks, never an id or a link alone."""
    full_id = marks.id if is_iri(original_id(entry.id)) else kept_id
    # A link blog has its own address for what it says of another's post, and often keeps that post's title.
    own_address = site and marks.id != marks.link and host_of(_id_url(entry.id)) == host_of(site)
    comments = own_address and host_of(entry.link) != host_of(site)
    home_page = marks.link == comparable(site) or not re.search("[/?#]", marks.link)
    pairs = {
        "id, title": (full_id, marks.title or marks.text),
        "link, text": (marks.link, marks.text),
        "link, id": (marks.link, marks.id if marks.id != marks.link else marks.date),
        # Planets put the author's name before the title.
        "link, title": (
            marks.link,
            "" if home_page or comments else marks.title.rpartition(": ")[2],
        ),
    }
    return [_id_key(kept_id), *(key_of(kind, *pair) for kind, pair in pairs.items() if all(pair))]


def _id_key(kept_id: str) -> int:
    """Shared by entries that cannot both be shown under their own ids. It does not make them copies."""
    return key_of("id", kept_id)


def choose(holdings: Iterable[tuple[int, Copy]]) -> list[Shown]:
    """One copy of each post, under an id of its own. `holdings` are keys and their holders, oldest first."""
    shown: dict[str, Shown] = {}
    for best, (entry_id, _) in group_copies(holdings).items():
        while entry_id in shown:
            entry_id = scoped_id(entry_id, comparable(best.origin.site), best.origin.host)
        shown[entry_id] = Shown(entry_id, best)
    return list(shown.values())


def group_copies(holdings: Iterable[tuple[int, Copy]]) -> dict[Copy, tuple[str, list[Copy]]]:
    """By the copy to show: each post's id, and all its copies with that one first."""
    posts: dict[Copy, list[Copy]] = {}
    holders: dict[int, list[Copy]] = {}
    ids: dict[Copy, str] = {}
    holdings = list(holdings)
    for key, copy in holdings:
        copy.keys.add(key)
    for key, copy in holdings:
        own = posts.setdefault(copy, [copy])
        ids.setdefault(copy, copy.kept.id)
        earlier = holders.setdefault(key, [])
        if len(own) == 1 and key != _id_key(copy.kept.id):
            post = next((posts[holder] for holder in earlier if _may_join(copy, posts[holder])), None)
            if post:
                ids[copy] = ids[post[0]]
                post.insert(0 if _outranks(copy, post[0]) else len(post), copy)
                posts[copy] = post
        earlier.append(copy)
    return {post[0]: (ids[post[0]], post) for post in posts.values()}


def _may_join(copy: Copy, post: list[Copy]) -> bool:
    """It must match the shown copy itself, or a third feed could tie two posts together and hide one."""
    shared = (copy.keys & post[0].keys) - {_id_key(copy.kept.id)}
    return bool(shared) and all(other.feed != copy.feed for other in post)


def _outranks(later: Copy, earlier: Copy) -> bool:
    """Whether the later copy's feed has the better claim to the address that the two share."""
    entry = earlier.kept.entry
    same_link = entry.link and comparable(entry.link) == comparable(later.kept.entry.link)
    url = entry.link if same_link else _id_url(entry.id)
    return _claim(later, url) > _claim(earlier, url)


def _claim(copy: Copy, url: str) -> int:
    """Any feed can name any site as its own. That counts for more if the site serves or advertises it."""
    origin = copy.origin
    served = bool(origin.host) and origin.host == host_of(url)
    if not (origin.site and is_under(url, origin.site)):
        return int(served or (bool(copy.kept.site) and is_under(url, copy.kept.site)))  # it may have moved
    return 2 + len(comparable(origin.site)) if served or origin.advertised else 1


def _id_url(entry_id: str) -> str:
    """The web address that an id is or, for a tag URI, belongs to."""
    return f"http://{entry_id[4:].partition(',')[0]}/" if entry_id.startswith("tag:") else entry_id

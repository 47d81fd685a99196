"""What each action of the page makes of the corrections. Nothing here reads or writes a file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, get_args

from blogmap.answer.model import Blog
from blogmap.blogs.subscription_lists import Subscription
from blogmap.config import Kind, Url
from blogmap.config.corrections_file import NOTHING, Corrections
from blogmap.errors import WrongUsage
from blogmap.exporters.report.directory import Directory
from blogmap.text import one_line
from blogmap.urls import absolute, address, address_key, host_of, is_under, without_password

LONGEST_TITLE, LONGEST_NOTE, LONGEST_ADDRESS = 200, 500, 2000  # characters
# A path, or a first word that cannot be a host: it has no dot, or ends as a feed's file does.
_RELATIVE_FEED = re.compile(
    r"/(?!/)|[.?]|(?:[\w-]+|[\w.-]+\.(?:xml|rss2?|atom|rdf|json|php))(?:/(?!/)|\?|$)", re.I
)


@dataclass(frozen=True)
class Action:
    """As the page sends it."""

    name: str
    blogs: list[str]  # their ids
    value: str = ""
    key: str = ""  # of the correction to remove, whose address is the value


@dataclass
class Draft:
    """The corrections, while one action changes them."""

    corrections: Corrections
    directory: Directory
    action: Action
    _by_key: defaultdict[str, list[Url]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        for url in self.corrections:
            self._by_key[address_key(url)].append(url)

    def say(self, url: str, *, exactly: bool = False, **fields: Any) -> None:
        """On the address's own line if it has one, however that is spelt."""
        if not (spellings := self._by_key[address_key(url)]) or (exactly and url not in spellings):
            spellings.append(_typed_url(without_password(url)))
        spellings = [Url(url)] if exactly else spellings
        # Of several, matching goes by the last that steers it.
        line = max(
            reversed(spellings), key=lambda spelt: self.corrections.get(spelt, NOTHING).steers_matching
        )
        self.corrections[line] = replace(self.corrections.get(line, NOTHING), **fields)

    def say_of_feed(self, subscription: Subscription, **fields: Any) -> None:
        """At each address that the user's list has for it, and in that spelling: it may have a twin."""
        for listed in subscription.as_listed:
            self.say(without_password(listed.feed_url), exactly=True, **fields)

    def unsay(self, urls: Iterable[Url], *keys: str) -> None:
        for url in urls:
            self.corrections[url] = replace(
                self.corrections[url], **{key: getattr(NOTHING, key) for key in keys}
            )

    def lines_at(self, *urls: str) -> list[Url]:
        return [line for url in urls for line in self._by_key.get(address_key(url), ())]

    def withdraw(self, blog: Blog, *keys: str) -> None:
        """`drop` counts only at one of a blog's own addresses, and the others at any of its pages too."""
        self.unsay(self.lines_at(*self.directory.addresses_of(blog)), *keys)
        self.unsay(self._lines_by_blog.get(blog, ()), *(key for key in keys if key != "drop"))

    def say_of_site(self, blog: Blog, **fields: Any) -> None:
        """Matching heeds only one of these, so each takes the place of the others."""
        self.unsay(self.lines_at(blog.root), "ignore", "own", "same_as", "feed")
        self.say(blog.root, **fields)

    @cached_property
    def _lines_by_blog(self) -> dict[Blog, list[Url]]:
        lines = defaultdict[Blog, list[Url]](list)
        for url in self.corrections:
            for blog in self.directory.blogs_at(url):
                lines[blog].append(url)
        return lines


def apply_action(action: Action, directory: Directory, corrections: Corrections) -> Corrections:
    if action.name not in ACTIONS:
        raise WrongUsage(f"There is no action {action.name!r}.")
    draft = Draft(dict(corrections), directory, action)
    for blog_id in action.blogs:
        ACTIONS[action.name](draft, _listed(directory, blog_id))
    return draft.corrections


def follow(draft: Draft, blog: Blog) -> None:
    draft.withdraw(blog, "drop")
    draft.unsay(draft.lines_at(blog.root), "ignore", "own")
    draft.say(blog.root, follow=True)


def drop(draft: Draft, blog: Blog) -> None:
    """Dismiss a suggestion, or drop a subscription."""
    draft.withdraw(blog, "follow", "keep")
    if blog.subscription:
        draft.say_of_feed(blog.subscription, drop=True)
    else:
        draft.say(blog.root, drop=True)


def keep(draft: Draft, blog: Blog) -> None:
    """Take back a drop. A feed that seems gone or moved stays as it is, and is not asked about again."""
    draft.withdraw(blog, "drop")
    if blog.subscription and blog.health in ("gone", "moved"):
        draft.say(without_password(blog.subscription.feed_url), exactly=True, keep=True)


def undecide(draft: Draft, blog: Blog) -> None:
    draft.withdraw(blog, "follow", "drop", "keep")


def set_kind(draft: Draft, blog: Blog) -> None:
    if draft.action.value not in get_args(Kind):
        raise WrongUsage(f"The kinds are {', '.join(get_args(Kind))}.")
    draft.withdraw(blog, "kind")
    draft.say(_own_address(blog), kind=draft.action.value)


def rename(draft: Draft, blog: Blog) -> None:
    """With no name, it has its own again."""
    if len(title := one_line(draft.action.value)) > LONGEST_TITLE:
        raise WrongUsage(f"A name may have {LONGEST_TITLE} characters, and this has {len(title):,}.")
    draft.withdraw(blog, "title")
    draft.say(_own_address(blog), title=title)


def place_in_blogroll(draft: Draft, blog: Blog) -> None:
    """With no value, its folder and citations decide. Said of a site's address, it lets that be published."""
    if (place := draft.action.value) not in ("in", "out", "public", ""):
        raise WrongUsage("A blog is in the blogroll or out of it.")
    url = blog.root if place == "public" else _own_address(blog)
    is_secret = blog.citations and all(citation.post.members_only for citation in blog.citations)
    if place == "in" and url == blog.root and is_secret and address(url) != host_of(url):
        raise WrongUsage("Only posts for members cite it, so its address may hold a key.")
    draft.withdraw(blog, "blogroll")
    if place:
        draft.say(url, blogroll=place != "out")


def set_note(draft: Draft, blog: Blog) -> None:
    if len(note := one_line(draft.action.value)) > LONGEST_NOTE:
        raise WrongUsage(f"A note may have {LONGEST_NOTE} characters, and this has {len(note):,}.")
    draft.withdraw(blog, "note")
    draft.say(_own_address(blog), note=note)


def merge(draft: Draft, blog: Blog) -> None:
    other = _listed(draft.directory, draft.action.value)
    if address_key(other.root) == address_key(blog.root):
        raise WrongUsage("The two have one address already.")
    if not other.feed_url and (blog.feed_url or other.status != "no-feed"):
        raise WrongUsage(f"{address(other.root)} has no feed. Merge it into {address(blog.root)} instead.")
    is_read = bool(blog.followed or blog.subscription) and not blog.dropped
    if is_read and other.has_lapsed and not blog.has_lapsed:
        raise WrongUsage(
            f"The feed of {address(other.root)} has lapsed. Merge it into {address(blog.root)} instead."
        )
    # Or these would pass to the other blog.
    draft.unsay(draft.lines_at(blog.root, *blog.moved_from), "drop", "kind", "title", "blogroll")
    draft.say_of_site(blog, same_as=_typed_url(other.root))
    if is_read:
        draft.withdraw(other, "drop")
    if is_read and blog.subscription:
        _replace_feed(draft, blog, blog.subscription, without_password(other.feed_url))


def set_feed(draft: Draft, blog: Blog) -> None:
    """What is typed may be relative to the blog, as feed.xml is."""
    typed = one_line(draft.action.value)
    url = (_RELATIVE_FEED.match(typed) and absolute(f"{blog.root.rstrip('/')}/", typed)) or typed
    if blog.subscription:
        _replace_feed(draft, blog, blog.subscription, url)
    else:
        draft.say_of_site(blog, feed=_typed_url(url))


def accept_move(draft: Draft, blog: Blog) -> None:
    known = blog.subscription and draft.directory.subscriptions[blog.subscription]
    if not (known and known.moved_to):
        raise WrongUsage(f"No new feed of {address(blog.root)} is known.")
    _replace_feed(draft, blog, known.subscription, without_password(known.moved_to))


def accept_found(draft: Draft, blog: Blog) -> None:
    """A new home and the old one become one blog. The value is the feed that the page showed."""
    found = draft.directory.found_for(blog)
    if not found or found.feed_url != draft.action.value:
        raise WrongUsage(f"What was found for {address(blog.root)} has changed. Look at it again.")
    if blog.now_at:
        draft.withdraw(blog, "follow")
        draft.unsay(draft.lines_at(blog.root, *blog.moved_from, found.root), "drop")
        draft.say_of_site(blog, same_as=_typed_url(found.root))
    if blog.subscription:
        _replace_feed(draft, blog, blog.subscription, found.feed_url)
    else:
        draft.say(found.root, follow=True)


def reject_found(draft: Draft, blog: Blog) -> None:
    draft.say(without_password(_own_address(blog)), exactly=bool(blog.subscription), keep=True)


def fetch_history(draft: Draft, blog: Blog) -> None:
    draft.say(_own_address(blog), history=True)


def _replace_feed(draft: Draft, blog: Blog, subscription: Subscription, url: str) -> None:
    """The user wants the new feed, whatever they once said of it."""
    feed = _typed_url(url)
    draft.withdraw(blog, "drop", "keep")
    draft.unsay(draft.lines_at(feed), "drop", "feed")
    for listed in subscription.as_listed:
        if feed != without_password(listed.feed_url):
            draft.say_of_feed(listed, feed=feed)


def set_root(draft: Draft, blog: Blog) -> None:
    root = _typed_url(without_password(draft.action.value).strip().rstrip("/"))
    if address_key(root) == address_key(blog.root):
        return
    if not (is_under(root, blog.root) or is_under(blog.root, root)):
        raise WrongUsage(
            f"{address(root)} is neither above nor below {address(blog.root)}. Merge them instead."
        )
    if is_under(root, blog.root) and not blog.subscription:  # or these would stay with the rest of the host
        decided = {key: getattr(blog.said, key) for key in ("follow", "title", "kind", "note", "blogroll")}
        draft.withdraw(blog, *decided)
        draft.say(root, **decided)
    draft.say(root if is_under(root, blog.root) else blog.root, root=root)


def mark_as_own(draft: Draft, blog: Blog) -> None:
    draft.withdraw(blog, "follow")
    draft.say_of_site(blog, own=True)


def ignore(draft: Draft, blog: Blog) -> None:
    draft.withdraw(blog, "follow")
    draft.say_of_site(blog, ignore=True)


def accept_new_owner(draft: Draft, blog: Blog) -> None:
    draft.say(blog.feed_url or blog.root, accept=True)


def remove_correction(draft: Draft, blog: Blog) -> None:
    if draft.action.key not in vars(NOTHING):
        raise WrongUsage(f"There is no correction {draft.action.key!r}.")
    draft.unsay(draft.lines_at(draft.action.value), draft.action.key)


ACTIONS: dict[str, Callable[[Draft, Blog], None]] = {
    "follow": follow,
    "drop": drop,
    "keep": keep,
    "undecide": undecide,
    "kind": set_kind,
    "title": rename,
    "blogroll": place_in_blogroll,
    "note": set_note,
    "merge": merge,
    "feed": set_feed,
    "move": accept_move,
    "found": accept_found,
    "not found": reject_found,
    "history": fetch_history,
    "root": set_root,
    "own": mark_as_own,
    "ignore": ignore,
    "accept": accept_new_owner,
    "remove": remove_correction,
}


def _listed(directory: Directory, blog_id: str) -> Blog:
    if blog_id not in directory.blogs:
        raise WrongUsage("That blog is no longer listed.")
    return directory.blogs[blog_id]


def _own_address(blog: Blog) -> str:
    """A site may have several subscriptions, so one of them goes by its feed."""
    return blog.subscription.feed_url if blog.subscription else blog.root


def _typed_url(text: str) -> Url:
    if len(text) > LONGEST_ADDRESS:
        raise WrongUsage(f"An address may have {LONGEST_ADDRESS:,} characters, and this has {len(text):,}.")
    try:
        return Url(one_line(text))
    except ValueError as error:
        raise WrongUsage(f"The address {error}.") from None

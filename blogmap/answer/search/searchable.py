"""Whose entries a search may show. It needs none of the user's posts, so it is quick to work out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from blogmap.answer.decisions import Decisions
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.stored_feeds import shown_keys
from blogmap.answer.subscription_rows import is_ignored
from blogmap.answer.titles import site_to_show, title_for
from blogmap.errors import WrongUsage
from blogmap.feeds.copies import Copy
from blogmap.items.parsed_feeds import Origin
from blogmap.search.words import folded
from blogmap.store.entries import LISTINGS, feed_numbers
from blogmap.text import one_line
from blogmap.urls import host_of, is_under, web_address
from blogmap.workspace import Workspace


@dataclass(slots=True)
class _Feed:
    origin: Origin
    titles: list[str]
    addresses: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)  # of a planet: a post of each

    def is_named(self, blog: str) -> bool:
        """A title such as "Node.js" looks like an address, and then only the whole of it counts."""
        name, titles = folded(blog), [folded(title) for title in self.titles]
        if web_address(blog):
            return name in titles or _holds(blog, self.addresses)
        return any(name in title for title in [*titles, host_of(self.origin.site)])


class SearchableFeeds:
    """Every feed and listing with stored entries, less what is ignored or is held as a new owner's."""

    def __init__(self, workspace: Workspace) -> None:
        self._matcher = matcher = Matcher(workspace)
        numbers, decisions = feed_numbers(workspace.db), Decisions(workspace.config, matcher)
        listed = {subscription.feed_url: subscription for subscription in workspace.subscriptions}
        listings = {key.removeprefix(LISTINGS): key for key in numbers if key.startswith(LISTINGS)}
        self._feeds = {numbers[key]: _Feed(Origin(name), [name]) for name, key in listings.items()}
        for url, state in matcher.states.items():
            subscription = listed.get(url)
            addresses = [state.site, subscription.site if subscription else "", url]
            if is_ignored(matcher, *addresses):
                continue
            site = site_to_show(state.site, url)
            # A feed's address may be secret, and is often the label of a feed that has no title.
            titles = [decisions.about(*addresses).title, state.title, subscription and subscription.title]
            known_as = [one_line(title) for title in titles if title and "://" not in title]
            origin = Origin(title_for(host_of(site or url), *known_as), site, host_of(url))
            feed = _Feed(origin, known_as, [*addresses, state.home], list(state.members.values()))
            self._feeds |= {numbers[key]: feed for key in shown_keys(state, matcher) if key in numbers}

    def origins(self, blog: str = "") -> dict[int, Origin]:
        """By number: all, or those of the blogs with this address or title and of planets that carry one."""
        chosen = {
            number: feed.origin
            for number, feed in self._feeds.items()
            if not blog or feed.is_named(blog) or _holds(blog, feed.members)
        }
        if blog and not chosen:
            raise WrongUsage(f"No blog with stored entries has the address or the title {blog!r}.")
        return chosen

    def shows(self, copy: Copy, blog: str) -> bool:
        """A planet also carries blogs that are ignored, or that were not asked for."""
        feed, link = self._feeds[copy.feed], copy.kept.entry.link
        if not (feed.members or copy.kept.entry.source_site):
            return True
        is_asked_for = not blog or feed.is_named(blog) or _holds(blog, [link])
        return is_asked_for and not is_ignored(self._matcher, link)


def _holds(blog: str, urls: Iterable[str]) -> bool:
    """Whether `blog` is an address, and any of `urls` is at it or below it."""
    site = web_address(blog)
    return bool(site) and any(is_under(url, site) for url in urls if url)

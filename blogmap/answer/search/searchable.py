"""Whose entries a search may show, and by which names. It needs no links, so it is quick to work out."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from blogmap.answer.decisions import Decisions
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.stored_feeds import shown_keys
from blogmap.answer.subscription_rows import is_ignored
from blogmap.answer.titles import site_to_show, title_for
from blogmap.errors import WrongUsage
from blogmap.feeds.copies import Copy
from blogmap.feeds.state import FeedState
from blogmap.items.parsed_feeds import Origin
from blogmap.posts.counting import PostChoices
from blogmap.search.forms import stemming_language
from blogmap.search.words import words_of
from blogmap.store.caches.search_index import OWN_FEED
from blogmap.store.entries import LISTINGS, feed_numbers
from blogmap.store.post_texts import PostText
from blogmap.text import one_line
from blogmap.urls import address, host_of, is_under, web_address
from blogmap.workspace import Workspace

OWN_TITLE = "My blog"


@dataclass(slots=True)
class _Feed:
    origin: Origin
    titles: list[str]
    addresses: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)  # of a planet: a post of each
    language: str = "en"
    merged_into: Origin | None = None

    @property
    def blog(self) -> Origin:
        return self.merged_into or self.origin

    def has_name(self, name: str) -> bool:
        """Whether it is the whole of a title, or an address that the blog is at or below."""
        return _words(name) in map(_words, self.titles) or _holds(name, [*self.addresses, *self.members])

    def has_in_a_name(self, part: str) -> bool:
        """An address names the hosts below it too, and may be part of a title, as in "Node.js Weekly"."""
        if site := web_address(part):
            hosts = host_of(self.origin.site), host_of(self.blog.site)
            if address(site) == host_of(site) and any(host.endswith(f".{host_of(site)}") for host in hosts):
                return True
            return any(f" {_words(part)} " in f" {_words(title)} " for title in self.titles)
        names = [*self.titles, host_of(self.origin.site), host_of(self.blog.site)]
        return bool(words := _words(part)) and any(words in _words(name) for name in names)


class SearchableFeeds:
    """The user's blog and all that has stored entries, less what is ignored or is held as a new owner's."""

    def __init__(self, workspace: Workspace) -> None:
        self._matcher = matcher = Matcher(workspace)
        self._decisions, numbers = Decisions(workspace.config, matcher), feed_numbers(workspace.db)
        self._listed = {subscription.feed_url: subscription for subscription in workspace.subscriptions}
        self.own_sources = {source.start for source in workspace.config.source}
        self._choices = PostChoices(workspace.config.corrections)
        listings = {key.removeprefix(LISTINGS): key for key in numbers if key.startswith(LISTINGS)}
        self._feeds = {numbers[key]: _Feed(Origin(name), [name]) for name, key in listings.items()}
        for state in matcher.states.values():
            if not is_ignored(matcher, *(feed := self._feed(state)).addresses):
                self._take_in_its_survivor(feed)
                feed.addresses.append(state.home)
                self._feeds |= {numbers[key]: feed for key in shown_keys(state, matcher) if key in numbers}
        if self.own_sources:
            home = next(iter(matcher.homes), "")
            languages = (feed.language for feed in self._feeds.values() if _holds(home, [feed.origin.site]))
            self._feeds[OWN_FEED] = _Feed(
                Origin(OWN_TITLE, home), [OWN_TITLE], matcher.homes, language=next(languages, "en")
            )

    def _feed(self, state: FeedState) -> _Feed:
        subscription = self._listed.get(state.url)
        addresses = [state.site, subscription.site if subscription else "", state.url]
        site = site_to_show(state.site, state.url)
        # A feed's address may be secret, and is often the label of a feed that has no title.
        titles = [self._decisions.about(*addresses).title, state.title, subscription and subscription.title]
        known_as = [one_line(title) for title in titles if title and "://" not in title]
        origin = Origin(title_for(host_of(site or state.url), *known_as), site, host_of(state.url))
        members = list(state.members.values())
        return _Feed(origin, known_as, addresses, members, stemming_language(state.language))

    def _take_in_its_survivor(self, feed: _Feed) -> None:
        """The entries of a blog that the user has merged into another are shown and found as that one's."""
        site = feed.origin.site
        if not (site and (said := self._matcher.correction_for(site)) and said.same_as):
            return
        match = self._matcher.match_url(site)
        survivor = self._feed(self._matcher.states.get(match.feed_url) or FeedState("", site=match.root))
        feed.merged_into = survivor.origin
        feed.titles += survivor.titles
        feed.addresses += survivor.addresses

    def names(self) -> list[str]:
        """What the blogs are called, in alphabetical order."""
        return sorted({feed.blog.title for feed in self._feeds.values()}, key=str.casefold)

    def origins(self, blog: str = "") -> dict[int, Origin]:
        """By number: all, or those of the blogs with this name and of planets that carry one.

        Part of a name counts only where no blog has the whole of it.
        """
        feeds = self._feeds.items()
        chosen = {number: feed.origin for number, feed in feeds if not blog or feed.has_name(blog)}
        chosen = chosen or {number: feed.origin for number, feed in feeds if feed.has_in_a_name(blog)}
        if blog and not chosen:
            raise WrongUsage(f"No blog with stored entries has the address or the title {blog!r}.")
        return chosen

    def by_language(self, numbers: Collection[int] | None) -> dict[str, list[int]]:
        """These feeds, or all."""
        languages = defaultdict[str, list[int]](list)
        for number in self._feeds if numbers is None else numbers:
            languages[self._feeds[number].language].append(number)
        return languages

    def blog_of(self, number: int, copy: Copy | None = None) -> tuple[str, str]:
        """The title and the address to show for a feed, or for this entry of it."""
        feed = self._feeds[number]
        return copy.blog if copy and not feed.merged_into else (feed.blog.title, feed.blog.site)

    def counts(self, post: PostText) -> bool:
        """Whether it is one of the user's posts."""
        return post.source in self.own_sources and self._choices.counts(
            post.url, by_itself=not post.is_left_out
        )

    def shows(self, copy: Copy, blog: str) -> bool:
        """A planet also carries blogs that are ignored, or that were not asked for."""
        feed, link = self._feeds[copy.feed], copy.kept.entry.link
        if not (feed.members or copy.kept.entry.source_site):
            return True
        is_for_a_member = _holds(blog, feed.members) and not _holds(blog, feed.addresses)
        return (not is_for_a_member or _holds(blog, [link])) and not is_ignored(self._matcher, link)


def _words(name: str) -> str:
    """Without case, accents or punctuation, so that any apostrophe will do. A name of signs alone stays."""
    return " ".join(words_of(name)) or name


def _holds(blog: str, urls: Iterable[str]) -> bool:
    """Whether `blog` is an address, and any of `urls` is at it or below it."""
    site = web_address(blog)
    return bool(site) and any(is_under(url, site) for url in urls if url)

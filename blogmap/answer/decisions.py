"""What the user has decided about one blog or subscription: to follow it, to drop it, its kind, its title."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from blogmap.answer.matching.current import current_matcher
from blogmap.answer.matching.match import Match
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import NOTHING
from blogmap.blogs.subscription_lists import Subscription
from blogmap.config import Config, Correction
from blogmap.items.posts import Link, Post
from blogmap.text import one_line
from blogmap.urls import address_key, host_of
from blogmap.workspace import Workspace


class Decisions:
    """Each is about one blog, and not about the others below its address."""

    def __init__(self, config: Config, matcher: Matcher, posts: Sequence[Post] = ()) -> None:
        self._matcher, self._posts = matcher, posts
        self._by_address = defaultdict[str, list[Correction]](list)
        self._sites_of_dropped_feeds: set[str] = set()
        self._vouched_for: set[str] = set()
        self._followed_by_merging: set[str] = set()
        self.chosen: list[Match] = []  # followed or put in the blogroll, and not cited
        self.warnings: list[str] = []
        self.successors = {
            subscription: feed_url
            for subscription in (matcher.subscribed.sites if matcher.corrections else ())
            if (feed_url := matcher.successor_of(subscription))
        }
        for url, said in config.corrections.items():
            self._by_address[address_key(url)].append(said)
            if said.drop:  # which must name its very feed or site, since a site may have several feeds
                if state := matcher.states.get(url):
                    self._sites_of_dropped_feeds.add(address_key(state.home or state.site))
            elif _is_about_a_blog(said) and not self._names_a_known_blog(url):
                match = _blog_at(url, matcher)
                self._by_address[address_key(match.root)].append(said)
                self.chosen += [match] * bool(said.follow or said.blogroll)
                if said.follow and (steering := matcher.correction_for(url)) and steering.same_as:
                    self._followed_by_merging.add(address_key(match.root))
            if said.root:
                self._vouched_for.add(address_key(said.root))
            if said.same_as:
                self._note_same_as(url, matcher.match_url(url), matcher.match_url(said.same_as))

    def _names_a_known_blog(self, url: str) -> bool:
        """Matched as a link, a cited blog's front page that was never visited may seem another blog."""
        return bool(self._matcher.subscribed.with_feed(url)) or address_key(url) in self._cited_roots

    @cached_property
    def _cited_roots(self) -> set[str]:
        return {address_key(self._matcher.match(link).root) for post in self._posts for link in post.links}

    def _note_same_as(self, url: str, match: Match, other: Match) -> None:
        self._vouched_for.add(address_key(other.root))
        if match.feed_url != other.feed_url and self._matcher.has_ended(other):
            self.warnings.append(
                f"{host_of(url)} is said to be the same as {host_of(other.root)}, whose feed is gone or "
                f"dropped. So {host_of(url)} keeps its own."
            )
        elif other.status in ("unvisited", "unreachable", "not-a-blog") or match.feed_url != other.feed_url:
            self.warnings.append(
                f"{host_of(url)} is said to be the same as {host_of(other.root)}, which is no known blog: "
                f"{one_line(other.reason)}. Until it is, {host_of(url)} keeps any feed of its own."
            )

    def vouches_for(self, root: str) -> bool:
        """Whether a correction names this as a blog's address, which confirms it."""
        return address_key(root) in self._vouched_for

    def has_dropped_a_feed_of(self, root: str) -> bool:
        return address_key(root) in self._sites_of_dropped_feeds

    def about_subscription(self, subscription: Subscription, *urls: str) -> Correction:
        """`urls` are its blog's other addresses. Dismissing one of those never unsubscribes."""
        url, decided = subscription.feed_url, self._matcher.decided
        said = self._merged(
            self._lines_at(url, *subscription.former_feeds, *urls), dropped=decided.is_dropped(url)
        )
        return replace(said, keep=True) if decided.is_kept(url) and not said.drop else said

    def about(self, *urls: str) -> Correction:
        """All that is said of any of a blog's addresses. The first address has the last word."""
        lines = self._lines_at(*urls)
        is_dismissed = any(said.drop for said in lines)
        said = self._merged(
            lines, dropped=is_dismissed and self._followed_by_merging.isdisjoint(map(address_key, urls))
        )
        return replace(said, keep=True) if any(line.keep for line in lines) and not said.drop else said

    def _lines_at(self, *urls: str) -> list[Correction]:
        if not self._by_address:
            return []
        return [said for url in urls if url for said in self._by_address.get(address_key(url), ())]

    @staticmethod
    def _merged(lines: list[Correction], *, dropped: bool) -> Correction:
        if not lines:
            return NOTHING
        return Correction(
            follow=not dropped and any(said.follow for said in lines),
            drop=dropped,
            history=any(said.history for said in lines),
            blogroll=next((said.blogroll for said in lines if said.blogroll is not None), None),
            note=next((said.note for said in lines if said.note), ""),
            kind=next((said.kind for said in lines if said.kind), None),
            title=next((said.title for said in lines if said.title), ""),
        )


def _is_about_a_blog(said: Correction) -> bool:
    return (
        bool(said.follow or said.kind or said.title or said.note or said.history) or said.blogroll is not None
    )


def _blog_at(url: str, matcher: Matcher) -> Match:
    """Any of a blog's pages will do, and so will a feed that none of them advertises."""
    match, state = matcher.match_url(url), matcher.states.get(url)
    if match.feed_url or not (state and state.has_entries):
        return match
    root = state.site.rstrip("/") or match.root
    return Match(url, root, "new", "your correction in blogmap.toml", "you gave its feed", url)


def addresses_to_visit(workspace: Workspace, posts: list[Post], now: float) -> list[str]:
    """Those that the user follows or gives in `same_as`, and whose feed is not known."""
    corrections = workspace.config.corrections
    urls: list[str] = [url for url, said in corrections.items() if said.follow]
    urls += [said.same_as for said in corrections.values() if said.same_as]
    if not urls:
        return []
    matches = zip(urls, map(current_matcher(workspace, posts).match_url, urls), strict=True)
    return [
        url
        for url, match in matches
        if match.open_to_visit
        and not match.feed_url
        and not (match.visit and match.visit.at <= now < match.visit.due)
    ]


def posts_linking_to(urls: list[str], workspace: Workspace) -> list[Post]:
    """Addresses from blogmap.toml in the shape that visits take. One with a path may hold a key."""
    posts = []
    for url in urls:
        target = workspace.table.clean(url)
        if root := workspace.table.root(target):
            public_root = root.url if root.kind == "platform" else host_of(target)
            is_public = address_key(target) == address_key(public_root)
            link = Link(url, target=target, root=root.url, by_table=root)
            posts.append(Post(url, links=[link], members_only=not is_public))
    return posts

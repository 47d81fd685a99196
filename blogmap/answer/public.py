"""Which feed addresses any visitor can learn. Only those, and their entries, are ever published."""

import re

from blogmap.answer.matching.matcher import Matcher
from blogmap.blogs.subscription_lists import Subscription
from blogmap.items.observations import Visit
from blogmap.items.posts import Post
from blogmap.urls import address, address_key, without_password

_PLAIN_SITE = re.compile(r"https?://[^/@?]+(?:/(?:(?:we)?blog|journal|posts|notes|~\w{1,20}))?/?")


def is_public_site(matcher: Matcher, site: str) -> bool:
    """A host, a platform's blog or a usual folder. Any other folder might be a key."""
    root = matcher.root_of(site)
    is_a_platforms = root.kind == "platform" and address_key(root.url) == address_key(site)
    return is_a_platforms or bool(_PLAIN_SITE.fullmatch(site))


def public_front(matcher: Matcher, subscription: Subscription) -> str:
    """Its blog's front page; empty if that address may hold a key."""
    root = matcher.root_of(site := matcher.subscribed.site(subscription))
    front = root.url if root.kind == "platform" else site
    return front if is_public_site(matcher, front) else ""


def members_only_targets(matcher: Matcher, posts: list[Post]) -> set[str]:
    """Where the links lead that no public post has. Such a link may hold a key."""

    def targets(members_only: bool) -> set[str]:
        chosen = (post for post in posts if post.members_only == members_only)
        return {matcher.match(link).target for post in chosen for link in post.links}

    return secret - targets(False) if (secret := targets(True)) else set()


class PublicFeeds:
    def __init__(self, matcher: Matcher, posts: list[Post]) -> None:
        self._states, self._secret = matcher.states, members_only_targets(matcher, posts)
        visits = filter(self.is_public_visit, matcher.visits.values())
        self._addresses = {address(feed) for visit in visits for feed in visit.advertised}
        for state in matcher.states.values():  # a public address sends everyone to its new one
            if state.moved_to and state.url in self:
                self._addresses.add(address(state.moved_to))

    def __contains__(self, feed_url: str) -> bool:
        return feed_url == without_password(feed_url) and address(feed_url) in self._addresses

    def is_public_visit(self, visit: Visit) -> bool:
        return not visit.members_only and visit.url not in self._secret

    def advertised_by(self, visit: Visit | None) -> str:
        """The present address of the feed that this visit found advertised, if it may be published."""
        if not (visit and visit.feed_url in visit.advertised and self.is_public_visit(visit)):
            return ""
        state = self._states.get(visit.feed_url)
        return state.address if state else visit.feed_url

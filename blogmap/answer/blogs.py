"""From matched links to blogs."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from blogmap.answer.decisions import Decisions
from blogmap.answer.feed_facts import FeedFacts
from blogmap.answer.health import health_of, health_of_site
from blogmap.answer.matching.match import Match
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Blog, Citation
from blogmap.answer.subscription_rows import SUCCEEDED
from blogmap.answer.titles import title_for
from blogmap.blogs.subscription_lists import Subscription
from blogmap.items.posts import Post
from blogmap.store.polls import pages_key
from blogmap.store.subscriptions import ever_subscribed
from blogmap.urls import address_key


@dataclass(slots=True)
class LinksToBlog:
    """The links that lead to one blog."""

    matches: list[Match] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)

    @property
    def best(self) -> Match:
        """The match with the most behind it."""
        return max(self.matches, key=_strength)


def _strength(match: Match) -> tuple[bool, bool, bool]:
    return bool(match.subscription), bool(match.visit and match.visit.post_survives), bool(match.visit)


def group_links(matcher: Matcher, posts: list[Post], decisions: Decisions, *, own: bool) -> list[LinksToBlog]:
    """A blog that the user follows or puts in the blogroll has a group even with no citation."""
    groups = defaultdict[object, LinksToBlog](LinksToBlog)
    predecessors = {address_key(url): subscription for subscription, url in decisions.successors.items()}

    def add(match: Match) -> LinksToBlog:
        name: object = match.subscription
        if not name:
            state = matcher.states.get(match.feed_url)
            feed_url = state.address if state else match.feed_url  # two feeds may have moved to one
            if feed_url != match.feed_url and (name := matcher.subscribed.with_feed(feed_url)):
                match = _as_subscribed(match, name, "its feed has moved to one in your subscription list")
            elif name := predecessors.get(address_key(match.feed_url)):
                match = _as_subscribed(match, name, "it is in your subscription list under another feed")
            else:
                name = address_key(feed_url or match.root), match.status
        groups[name].matches.append(match)
        return groups[name]

    for post in posts:
        for link in post.links:
            match = matcher.match(link)
            add(match).citations.append(Citation(post, link, match.why))
    for match in decisions.chosen if own else ():
        add(match)
    return [group for group in groups.values() if group.citations or not group.best.subscription]


def _as_subscribed(match: Match, subscription: Subscription, reason: str) -> Match:
    return replace(
        match, status="subscribed", reason=reason, feed_url=subscription.feed_url, subscription=subscription
    )


class BlogBuilder:
    def __init__(self, matcher: Matcher, facts: FeedFacts, decisions: Decisions, now: float) -> None:
        self.matcher, self.facts, self.decisions, self.now = matcher, facts, decisions, now
        listed = [*ever_subscribed(matcher.db)]
        moved = [state.moved_to for url in listed if (state := matcher.states.get(url)) and state.moved_to]
        self.ever_subscribed = set(map(address_key, listed + moved))

    def blog(self, group: LinksToBlog) -> Blog:
        match = group.best
        state = self.matcher.states.get(match.feed_url)
        moved_from = {address_key(found.moved_from): found.moved_from for found in group.matches}
        blog = Blog(
            match.root,
            match.status,
            title_for(
                match.root, *(named.title for named in (match.subscription, state, match.visit) if named)
            ),
            match.reason,
            match.feed_url,
            subscription=match.subscription,
            citations=group.citations,
            moved_from=sorted(filter(None, moved_from.values())),
        )
        self._add_feed_state(blog, match)
        if match.subscription in self.decisions.successors:
            blog.new_feed = self.decisions.successors[match.subscription]
            blog.health, blog.health_reason = SUCCEEDED
        self._add_decisions(blog, match)
        if blog.is_read_from_pages:
            self._add_state_of_pages(blog)
        return blog

    def _add_feed_state(self, blog: Blog, match: Match) -> None:
        visit = match.visit
        url = match.feed_url or (visit.feed_url if visit else "")  # a feed that is gone is no longer offered
        state = self.matcher.states.get(url)
        if match.status == "unreachable" and visit and visit.failure:
            blog.health, blog.health_reason = health_of_site(visit)
        elif url:
            accepted = bool(state and state.new_owner) and self.matcher.accepts_new_owner(url)
            blog.health, blog.health_reason = health_of(state, self.now, accepted=accepted)
        if not state:
            return
        blog.description, blog.activity, blog.polled = (
            state.description,
            self.facts.activity(url),
            state.polled,
        )
        blog.dormant = bool(blog.feed_url) and state.is_dormant(self.now)
        if blog.feed_url and not blog.has_lapsed:
            blog.new_feed = state.moved_to
        elif state.gone and visit and visit.post_survives and address_key(visit.feed_url) != address_key(url):
            blog.new_feed = visit.feed_url

    def _add_state_of_pages(self, blog: Blog) -> None:
        state = self.matcher.states.get(key := pages_key(blog.root))
        if state and state.failure:
            blog.health, blog.health_reason = "failing", state.failure
            blog.reason += f", and its posts could not be read from its pages: {state.failure}"
        else:
            blog.reason += ", so its posts are read from its pages daily"
        blog.activity = self.facts.activity(key)

    def _add_decisions(self, blog: Blog, match: Match) -> None:
        """The user's word comes before the evidence."""
        if blog.subscription:
            said = self.decisions.about_subscription(blog.subscription, *blog.addresses)
        else:
            said = self.decisions.about(*blog.addresses)
        blog.said = said
        blog.followed, blog.dropped, blog.title = said.follow, said.drop, said.title or blog.title
        if not blog.feed_url:
            return
        if not (blog.subscription or blog.followed):  # it may advertise another feed than the dropped one
            blog.dropped |= self.decisions.has_dropped_a_feed_of(blog.root)
        visit = match.visit
        blog.once_subscribed = not self.ever_subscribed.isdisjoint(
            map(address_key, (blog.feed_url, blog.feed_to_add))
        )
        if blog.status == "new" and match.open_to_visit and not (visit and visit.post_survives):
            is_vouched_for = blog.followed or bool(said.kind) or self.decisions.vouches_for(blog.root)
            blog.confirmed = is_vouched_for or blog.once_subscribed
            if blog.confirmed:
                blog.reason = (
                    f"it has a feed, and you {'vouch for' if is_vouched_for else 'once subscribed to'} it"
                )
        blog.confirmed &= bool(blog.subscription) or not blog.has_lapsed
        if said.kind:
            blog.kind, blog.kind_reason = said.kind, "you said so"
        else:
            cited = (citation.link.target or citation.link.url for citation in blog.citations)
            blog.kind, blog.kind_reason, blog.is_kind_known = self.facts.kind(
                blog.feed_url, blog.root, visit.marks if visit else (), cited
            )

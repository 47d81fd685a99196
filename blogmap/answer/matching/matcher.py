"""The order in which corrections, subscriptions and visits are weighed for a link.

The first that applies decides. A wrong match is worse than none: two authors on one host are two blogs.

1. The user's correction.
2. A subscribed feed carries that very permalink as its own post, behind its feed proxy too.
3. The longest subscribed site that is a prefix of the link. A site does not own a person's folder below it.
4. The link and a subscription have the same root by a rule of the table, or the same channel.
5. A visit: redirects, and the feed that the page advertises. Only links that 1 to 4 leave open are visited.
6. The only subscription on a host that is not shared.
"""

from collections.abc import Sequence
from dataclasses import replace

from blogmap.answer.matching.corrections import Corrections
from blogmap.answer.matching.evidence import Evidence
from blogmap.answer.matching.match import Match, as_subscribed, as_visited
from blogmap.answer.matching.subscribed import FoundSubscription
from blogmap.blogs.decided_feeds import DecidedFeeds
from blogmap.blogs.general import is_sites_own_blog
from blogmap.blogs.moves import move_between
from blogmap.blogs.subscription_lists import Subscription
from blogmap.config import Correction
from blogmap.feeds.state import FeedState
from blogmap.items.observations import Visit
from blogmap.items.posts import Link, Post, Root
from blogmap.store.own_posts import last_read
from blogmap.store.polls import carries_posts_below
from blogmap.store.subscriptions import ever_subscribed
from blogmap.store.visits import one_link_key
from blogmap.urls import address_key, host_of, is_under
from blogmap.workspace import Workspace

LONGEST_CHAIN = 5  # of redirects and same_as corrections, so that a circle of them ends
_UNPOLLED = FeedState("")
_ONE_BLOG = "the other links to its host show one blog"
_WITHOUT_A_FEED = ("no-feed", "unreachable", "unvisited")


class Matcher:
    """A snapshot of the evidence."""

    def __init__(self, workspace: Workspace, posts: Sequence[Post] = ()) -> None:
        """The links of `posts` help to tell each other's blogs."""
        self.db, self.table, config = workspace.db, workspace.table, workspace.config
        self.evidence = evidence = Evidence(workspace, posts)
        self.states, self.visits, self.subscribed = evidence.states, evidence.visits, evidence.subscribed
        self.roots, self.visit_for = evidence.roots, evidence.visit_for
        self.corrections = Corrections(config.corrections, evidence)
        listed = [each for subscription in workspace.subscriptions for each in subscription.as_listed]
        self.decided = DecidedFeeds(
            config.corrections, listed, ever_subscribed(self.db) if config.corrections else ()
        )
        reads = (last_read(self.db, source.start) for source in config.source)
        self.reads = [read for read in reads if read]
        self.homes = [read.home for read in self.reads if read.home]
        self._own_hosts = set(map(host_of, self.homes))

        self.planets: dict[str, list[Subscription]] = {}
        self._matches: dict[tuple[str, str], Match] = {}
        for planet in workspace.subscriptions:
            copies = self.subscribed.state(planet).members.values()
            for member in {address_key(self.match_url(url).root) for url in copies}:
                self.planets.setdefault(member, []).append(planet)

    def match(self, link: Link) -> Match:
        """A link that has been through the pipelines. Matching starts from the root that they gave it."""
        target = link.target or link.url
        if not (match := self._matches.get((target, link.root))):
            match = self._matches[target, link.root] = self._with_planets(self._match_from_root(target, link))
        return match

    def match_url(self, url: str) -> Match:
        """An address that was never an item, such as a feed's entry or the end of a redirect."""
        return self._with_planets(self._match(self.table.clean(url), 0))

    def _match_from_root(self, target: str, link: Link) -> Match:
        if link.by_table and link.root == link.by_table.url:
            self.evidence.given_roots[target] = link.by_table
            return self._match(target, 0)
        root = Root((link.root or target).rstrip("/"), "platform", "by your pipelines")
        target = target if is_under(target, root.url) else root.url
        self.evidence.given_roots[target] = root
        match = self._match(target, 0)
        return match if match.subscription or match.moved_from else replace(match, root=root.url)

    def _with_planets(self, match: Match) -> Match:
        if match.status in ("new", *_WITHOUT_A_FEED) and (
            planets := self.planets.get(address_key(match.root))
        ):
            return replace(match, status="aggregated", reason=f"its posts arrive in {planets[0].title}")
        return match

    def root_of(self, target: str) -> Root:
        """The best guess at a link's blog before any visit."""
        if (said := self.correction_for(target)) and said.root:
            return Root(said.root.rstrip("/"), "platform", "your correction")
        return self.evidence.root_of(target)

    def correction_for(self, *urls: str) -> Correction | None:
        """What the user says of the first of these addresses of which they say anything."""
        return self.corrections.about(*urls)

    def accepts_new_owner(self, feed_url: str) -> bool:
        return bool((correction := self.correction_for(feed_url)) and correction.accept)

    def successor_of(self, subscription: Subscription) -> str:
        """The feed that a correction gives to this subscription's site, by `feed` or by `same_as`."""
        site, url = self.subscribed.site(subscription), subscription.feed_url
        if not (site and (said := self.correction_for(site)) and (said.feed or said.same_as)):
            return ""
        is_decided = subscription.listed_as or self.decided.is_dropped(url) or self.decided.is_kept(url)
        if is_decided or self.subscribed.by_site[address_key(site)][0] is not subscription:
            return ""
        match = self.match_url(site)
        is_in_place = match.subscription is subscription or (said.feed and match.subscription)
        return "" if is_in_place else match.feed_url

    def has_ended(self, match: Match) -> bool:
        """Whether it is a subscription that is gone or dropped."""
        return bool(match.subscription) and (
            self.decided.is_dropped(match.feed_url) or self.states.get(match.feed_url, _UNPOLLED).gone
        )

    def _match(self, target: str, depth: int) -> Match:
        root = self.root_of(target)
        if match := self._corrected(target, root, depth):
            return match
        match = self._with_its_host(self._by_evidence(target, root, depth), root, depth)
        if self.corrections and address_key(match.root) != address_key(root.url):
            # A correction to the blog that the link turned out to belong to applies to the link too.
            return self._corrected(target, Root(match.root, root.kind, root.rule), depth) or match
        return match

    def _corrected(self, target: str, root: Root, depth: int) -> Match | None:
        if not self.corrections:
            return None
        # Above the link, only the link itself shows whether a separate blog lies between.
        urls = [target] if is_under(target, root.url) else [target, root.url]
        if not (said := self.correction_for(*urls)):
            return None
        why = "your correction in blogmap.toml"
        url = (said.root or root.url).rstrip("/")
        if said.ignore or said.own:
            return Match(target, url, "ignored" if said.ignore else "own", why, "you said so")
        if said.same_as and depth < LONGEST_CHAIN:
            other, itself = self._match(said.same_as, depth + 1), self._by_evidence(target, root, depth)
            is_read = (said.follow or itself.subscription) and not self.has_ended(itself)
            if _would_lose(itself, other) or (is_read and self.has_ended(other)):
                return itself
            return replace(other, why=why, moved_from=root.url)
        if said.feed and (subscription := self.subscribed.with_feed(said.feed)):
            return as_subscribed(self.evidence, target, root, (subscription, why))
        if said.feed:
            visit = self.visit_for(target, root)
            return Match(target, url, "new", why, "you pinned its feed", said.feed, visit=visit)
        if said.root:
            pinned = Root(url, "platform", why)
            return replace(self._by_evidence(url, pinned, depth), root=url, why=why)
        return None

    def _by_evidence(self, target: str, root: Root, depth: int) -> Match:
        if home := self._own_home(target, root):
            return Match(target, home, "own", "it is on your own site", "it is yours")
        visit = self.visit_for(target, root)
        if found := self.evidence.subscription_for(target, root):
            # A blog whose feed has gone missing may have a new one.
            lost = bool(self.subscribed.state(found[0]).seems_lost)
            return as_subscribed(self.evidence, target, root, found, visit, open_to_visit=lost)
        why = f"its address ({root.rule})"
        if root.kind == "not-a-blog":
            return Match(target, root.url, "not-a-blog", why, "the table says so")
        if visit and visit.landed and not visit.root and depth < LONGEST_CHAIN:
            return self._as_redirected(target, root, visit, depth)
        if (found := self._only_subscription_on_host(target, root)) and (
            not (visit and visit.feed_url) or self._has_the_posts_of(visit, self.subscribed.site(found[0]))
        ):
            return as_subscribed(self.evidence, target, root, found, visit, open_to_visit=True)
        if not visit:
            return Match(
                target, root.url, "unvisited", why, "it has not been visited yet", open_to_visit=True
            )
        return as_visited(self.evidence, target, root, visit, why)

    def _only_subscription_on_host(self, target: str, root: Root) -> FoundSubscription | None:
        found = self.subscribed.alone_on_host(target, root)
        return None if found and self.roots.has_neighbours(self.subscribed.site(found[0])) else found

    def _with_its_host(self, match: Match, root: Root, depth: int) -> Match:
        """One blog is one row, though its links give it two roots, such as a host and its /weeknotes."""
        if root.kind != "general" or not match.open_to_visit or match.subscription or match.redirect:
            return match
        if (head := self.roots.head_of(root)) and not self.correction_for(head.url):
            whole = self._by_evidence(head.url, head, depth)
            are_alike = match.status == whole.status and match.status in _WITHOUT_A_FEED
            holds_it = whole.status == "new" and self._has_the_posts_of(whole.visit, match.root)
            if (are_alike or holds_it) and not whole.redirect:
                visit = whole.visit if match.feed_url else match.visit
                return replace(whole, target=match.target, why=_ONE_BLOG, visit=visit)
        if match.status == "no-feed" and len(sections := self.roots.sections_of(root)) == 1:
            blog = self._by_evidence(sections[0].url, sections[0], depth)
            if blog.status == "new" and not blog.redirect:
                return replace(blog, target=match.target, why=_ONE_BLOG, visit=match.visit)
        return match

    def _has_the_posts_of(self, visit: Visit | None, folder: str) -> bool:
        """Whether the feed that was found is a whole site's, and `folder` that site's own blog."""
        state = self.states.get(visit.feed_url) if visit and not visit.members_only else None
        if not (state and is_sites_own_blog(folder)) or state.members:
            return False
        return carries_posts_below(self.db, state.url, folder)

    def _as_redirected(self, target: str, root: Root, visit: Visit, depth: int) -> Match:
        move = move_between(visit.url, visit.landed) if target != visit.url else None
        match = self._match((move and move.apply(target)) or visit.landed, depth + 1)
        match = replace(match, redirect=visit)
        if visit.key == one_link_key(target):
            return replace(match, why=f"it leads to {visit.landed}")
        return replace(match, why=f"{root.url} redirects to {match.root}", moved_from=root.url)

    def _own_home(self, target: str, root: Root) -> str:
        for home in self.homes if host_of(target) in self._own_hosts else ():
            # The rest of a host of one's own is one's own too, but on a shared host others live beside.
            owns_host = address_key(home).count("/") <= 1 and not ("/~" in home or self.table.is_shared(home))
            if is_under(target, home) or (owns_host and address_key(root.url) == host_of(home)):
                return home.rstrip("/")
        return ""


def _would_lose(itself: Match, other: Match) -> bool:
    """Whether a `same_as` would trade a feed, or the chance of one, for what may be a mistyped address."""
    if other.feed_url or other.status in ("own", "ignored"):
        return False
    return bool(itself.feed_url) or (
        itself.status == "unvisited" and other.status in ("unreachable", "not-a-blog")
    )

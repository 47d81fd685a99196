"""The blog and the status of a link. The stages and the exporter both ask here, and nowhere else."""

from dataclasses import dataclass, replace

from blogmap.answer.roots import Roots
from blogmap.answer.subscribed import Found, Subscribed
from blogmap.blogs.moves import move_between
from blogmap.blogs.subscriptions import Subscription
from blogmap.config import Correction, Status
from blogmap.items.observations import Visit
from blogmap.items.posts import Link, Root
from blogmap.replies.verdicts import Obstacle
from blogmap.store.polls import all_states, feeds_carrying
from blogmap.store.posts import last_read
from blogmap.store.visits import all_visits
from blogmap.urls import address, address_key, host_of, is_under, prefixes
from blogmap.workspace import Workspace

LONGEST_CHAIN = 5  # of shorteners and same_as corrections


@dataclass(frozen=True, slots=True)
class Match:
    target: str  # the link, unwrapped, and followed if it is a shortened one
    root: str
    status: Status
    why: str  # the evidence that ties the link to this blog
    reason: str = ""  # why the blog has this status
    feed_url: str = ""
    subscription: Subscription | None = None
    visit: Visit | None = None
    open_to_visit: bool = False  # what a visit finds, or found, decides it
    moved_from: str = ""
    redirect: Visit | None = None  # the visit which found that the link leads elsewhere


class Matcher:
    """A snapshot of the evidence. docs/matching.md gives the order in which it is weighed."""

    def __init__(self, workspace: Workspace) -> None:
        self.db, self.table, config = workspace.db, workspace.table, workspace.config
        self.states, self.visits = all_states(self.db), all_visits(self.db)
        self.subscribed = Subscribed(workspace.subscriptions, self.states, self.visits, self.table)
        self.corrections = {
            address_key(place): correction
            for place, correction in config.corrections.items()
            if correction.steers_matching
        }
        reads = (last_read(self.db, source.start) for source in config.source)
        self.reads = [read for read in reads if read]
        self.homes = [read.home for read in self.reads if read.home]

        known = {address_key(visit.root) for visit in self.visits.values() if visit.feed_url}
        known |= {address_key(self.subscribed.site(one)) for one in workspace.subscriptions}
        self.roots = Roots(known)

        self.planets: dict[str, list[Subscription]] = {}
        self._matches: dict[tuple[str, str], Match] = {}
        self._given_roots: dict[str, Root] = {}  # by target, as the pipelines gave them
        for planet in workspace.subscriptions:
            posts = self.subscribed.state(planet).members.values()
            for member in {address_key(self.match_url(post).root) for post in posts}:
                self.planets.setdefault(member, []).append(planet)

    def match(self, link: Link) -> Match:
        """A link that has been through the pipelines. Matching starts from the root that they gave it."""
        target = link.target or link.url
        if not (match := self._matches.get((target, link.root))):
            match = self._matches[target, link.root] = self._match_from_root(target, link)
        return self._with_planets(match)

    def match_url(self, url: str) -> Match:
        """An address that was never an item, such as a feed's entry or the end of a redirect."""
        return self._with_planets(self._match(self.table.clean(url), 0))

    def _match_from_root(self, target: str, link: Link) -> Match:
        if link.by_table and link.root == link.by_table.url:
            self._given_roots[target] = link.by_table
            return self._match(target, 0)
        root = Root((link.root or target).rstrip("/"), "platform", "by your pipelines")
        target = target if is_under(target, root.url) else root.url
        self._given_roots[target] = root
        match = self._match(target, 0)
        return match if match.subscription or match.moved_from else replace(match, root=root.url)

    def _with_planets(self, match: Match) -> Match:
        if match.status in ("new", "no-feed", "unreachable", "unvisited") and (
            planets := self.planets.get(address_key(match.root))
        ):
            return replace(match, status="aggregated", reason=f"its posts arrive in {planets[0].title}")
        return match

    def root_of(self, target: str) -> Root:
        """The best guess at a link's blog before any visit."""
        if (said := self.correction_for(target)) and said.root:
            return Root(said.root.rstrip("/"), "platform", "your correction")
        root = self._given_roots.get(target) or self.table.root(target)
        return self.roots.refined(target, root or Root(target, "not-a-blog", "not being a web address"))

    def visit_for(self, target: str, root: Root) -> Visit | None:
        if visit := self.visits.get(one_link_key(target)):
            return visit
        places = (place for place in prefixes(address_key(target)) if len(place) > len(address_key(root.url)))
        return next(
            (self.visits[place] for place in (*places, address_key(root.url)) if place in self.visits), None
        )

    def correction_for(self, *urls: str) -> Correction | None:
        places = (place for url in urls for place in prefixes(address_key(url))) if self.corrections else ()
        return next((self.corrections[place] for place in places if place in self.corrections), None)

    def accepts_new_owner(self, feed_url: str) -> bool:
        return bool((correction := self.correction_for(feed_url)) and correction.accept)

    def _match(self, target: str, depth: int) -> Match:
        root = self.root_of(target)
        match = self._corrected(target, root, depth) or self._by_evidence(target, root, depth)
        if address_key(match.root) != address_key(root.url) and not self.correction_for(target, root.url):
            # A correction to the blog that the link turned out to belong to applies to the link too.
            return self._corrected(target, Root(match.root, root.kind, root.rule), depth) or match
        return match

    def _corrected(self, target: str, root: Root, depth: int) -> Match | None:
        if not (said := self.correction_for(target, root.url)):
            return None
        why = "your correction in blogmap.toml"
        url = (said.root or root.url).rstrip("/")
        if said.ignore or said.own:
            return Match(target, url, "ignored" if said.ignore else "own", why, "you said so")
        if said.same_as and depth < LONGEST_CHAIN:
            other, itself = self._match(said.same_as, depth + 1), self._by_evidence(target, root, depth)
            return itself if _would_lose(itself, other) else replace(other, why=why, moved_from=root.url)
        if said.feed and (subscription := self.subscribed.with_feed(said.feed)):
            return self._as_subscribed(target, root, (subscription, why))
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
        if found := self._by_permalink(target) or self.subscribed.above(target, root):
            # A blog whose feed has gone missing may have a new one.
            lost = bool(self.subscribed.state(found[0]).seems_lost)
            return replace(self._as_subscribed(target, root, found), visit=visit, open_to_visit=lost)
        why = f"its address ({root.rule})"
        if root.kind == "not-a-blog":
            return Match(target, root.url, "not-a-blog", why, "the table says so")
        if visit and visit.landed and not visit.root and depth < LONGEST_CHAIN:
            return self._as_redirected(target, root, visit, depth)
        if not (visit and visit.feed_url) and (found := self.subscribed.alone_on_host(root)):
            return replace(self._as_subscribed(target, root, found), visit=visit, open_to_visit=True)
        if not visit:
            return Match(
                target, root.url, "unvisited", why, "it has not been visited yet", open_to_visit=True
            )
        return self._as_visited(target, root, visit, why)

    def _by_permalink(self, target: str) -> Found | None:
        carriers = filter(None, map(self.subscribed.with_feed, feeds_carrying(self.db, target)))
        best = min(carriers, key=self.subscribed.rank, default=None)
        return (best, "a subscribed feed carries this very post") if best else None

    def _as_redirected(self, target: str, root: Root, visit: Visit, depth: int) -> Match:
        move = move_between(visit.url, visit.landed) if target != visit.url else None
        match = self._match((move and move.apply(target)) or visit.landed, depth + 1)
        match = replace(match, redirect=visit)
        if visit.key == one_link_key(target):
            return replace(match, why=f"it leads to {visit.landed}")
        return replace(match, why=f"{root.url} redirects to {match.root}", moved_from=root.url)

    def _as_visited(self, target: str, root: Root, visit: Visit, why: str) -> Match:
        for feed in filter(None, (visit.feed_url, *visit.advertised)):
            if (subscription := self.subscribed.with_feed(feed)) and (
                feed == visit.feed_url or not self.subscribed.state(subscription).members
            ):
                found = subscription, "its page advertises a subscribed feed"
                return replace(self._as_subscribed(target, root, found), visit=visit)
        match = Match(target, visit.root or root.url, "no-feed", why, visit=visit, open_to_visit=True)
        if address_key(match.root) != address_key(root.url):
            moved = host_of(match.root) != host_of(root.url)
            why = f"{root.url} redirects to {match.root}" if moved else "its feed names this site"
            match = replace(match, why=why, moved_from=root.url if moved else "")
        if visit.failure:
            return replace(match, status="unreachable", reason=visit.failure)
        if not visit.feed_url:
            return replace(match, reason="it answers, but has no feed")
        state = self.states.get(visit.feed_url)
        if state and state.obstacle == Obstacle.PARKED:
            return replace(match, status="unreachable", reason=state.failure)
        if state and state.gone:
            return replace(match, reason=f"its feed is gone: {state.failure}")
        doubt = "" if visit.post_survives else "; unconfirmed, since no post that you cite survives there"
        return replace(match, status="new", reason=f"it has a feed{doubt}", feed_url=visit.feed_url)

    def _as_subscribed(self, target: str, root: Root, found: Found) -> Match:
        subscription, why = found
        site = (self.subscribed.site(subscription) or root.url).rstrip("/")
        moved = root.kind in ("general", "platform") and host_of(site) != host_of(root.url)
        reason, feed_url = "it is in your subscription list", subscription.feed_url
        return Match(
            target,
            site,
            "subscribed",
            why,
            reason,
            feed_url,
            subscription,
            moved_from=root.url if moved else "",
        )

    def _own_home(self, target: str, root: Root) -> str:
        for home in self.homes:
            # The rest of a host of one's own is one's own too, but on a shared host others live beside.
            rest_of_host = address_key(root.url) == host_of(home) and not self.table.is_shared(home)
            if is_under(target, home) or (
                rest_of_host and address_key(home).count("/") <= 1 and "/~" not in home
            ):
                return home.rstrip("/")
        return ""


def _would_lose(itself: Match, other: Match) -> bool:
    """Whether a `same_as` would trade a feed, or the chance of one, for what may be a mistyped address."""
    if other.feed_url or other.status in ("own", "ignored"):
        return False
    return bool(itself.feed_url) or (
        itself.status == "unvisited" and other.status in ("unreachable", "not-a-blog")
    )


def one_link_key(url: str) -> str:
    """The key of a visit that speaks for one link alone. Case matters in a shortener's codes."""
    return f"link {address(url)}"

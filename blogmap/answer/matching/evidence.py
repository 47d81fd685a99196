"""What the store and the subscription list know about a link, before any of it is weighed."""

from collections.abc import Sequence

from blogmap.answer.matching.host_roots import Roots
from blogmap.answer.matching.subscribed import Channels, FoundSubscription, Subscribed
from blogmap.items.observations import Visit
from blogmap.items.posts import Post, Root
from blogmap.store.polls import all_states
from blogmap.store.visits import all_visits, one_link_key
from blogmap.urls import address_key, prefixes
from blogmap.workspace import Workspace


class Evidence:
    def __init__(self, workspace: Workspace, posts: Sequence[Post]) -> None:
        db, self.table, subscriptions = workspace.db, workspace.table, workspace.subscriptions
        self.states, self.visits = all_states(db), all_visits(db)
        self.subscribed = Subscribed(subscriptions, self.states, self.visits, self.table, db)
        self.channels = Channels(self.subscribed, self.visits, self.table)
        found = [visit for visit in self.visits.values() if visit.feed_url]
        self.roots = Roots(
            (link for post in posts for link in post.links),
            known_blogs=[*(visit.root for visit in found), *map(self.subscribed.site, subscriptions)],
            visited_folders=[visit.root for visit in found if address_key(visit.root) == visit.key],
        )
        self.given_roots: dict[str, Root] = {}  # by target, as the pipelines gave them

    def root_of(self, target: str) -> Root:
        root = self.given_roots.get(target) or self.table.root(target)
        return self.roots.refined(target, root or Root(target, "not-a-blog", "not being a web address"))

    def visit_for(self, target: str, root: Root) -> Visit | None:
        """The visit that speaks for this link: its own, else that to the nearest folder up to its root."""
        if visit := self.visits.get(one_link_key(target)):
            return visit
        root_key = address_key(root.url)
        for key in prefixes(address_key(target)):
            if len(key) > len(root_key) and (visit := self.visits.get(key)):
                return visit
        return self.visits.get(root_key)

    def subscription_for(self, target: str, root: Root) -> FoundSubscription | None:
        """The subscription that a link belongs to, whatever a visit to it would find."""
        return (
            self.subscribed.carrying(target)
            or (self.channels.subscription_for(target) if root.kind == "not-a-blog" else None)
            or self.subscribed.above(target, root)
        )

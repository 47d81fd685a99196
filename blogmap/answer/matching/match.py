"""What is decided about one link, and how a subscription or a visit decides it."""

from dataclasses import dataclass

from blogmap.answer.matching.evidence import Evidence
from blogmap.answer.matching.subscribed import FoundSubscription
from blogmap.blogs.subscription_lists import Subscription
from blogmap.config import Status
from blogmap.items.observations import Visit
from blogmap.items.posts import Root
from blogmap.replies.verdicts import Obstacle
from blogmap.urls import address_key, host_of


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


def as_subscribed(
    evidence: Evidence,
    target: str,
    root: Root,
    found: FoundSubscription,
    visit: Visit | None = None,
    *,
    open_to_visit: bool = False,
) -> Match:
    subscription, why = found
    site = (evidence.subscribed.site(subscription) or root.url).rstrip("/")
    moved = root.may_be_a_blog and host_of(site) != host_of(root.url)
    reason, feed_url = "it is in your subscription list", subscription.feed_url
    return Match(
        target,
        site,
        "subscribed",
        why,
        reason,
        feed_url,
        subscription,
        visit,
        open_to_visit,
        moved_from=root.url if moved else "",
    )


def as_visited(evidence: Evidence, target: str, root: Root, visit: Visit, why: str) -> Match:
    """By what a visit found. `why` is the evidence for `root`, which stands unless the visit has better."""
    for feed in filter(None, (visit.feed_url, *visit.advertised)):
        if (subscription := evidence.subscribed.with_feed(feed)) and (
            feed == visit.feed_url or not evidence.subscribed.state(subscription).members
        ):
            found = subscription, "its page advertises a subscribed feed"
            return as_subscribed(evidence, target, root, found, visit)
    url, moved_from = visit.root or root.url, ""
    if host_of(url) != host_of(root.url):
        why, moved_from = f"{root.url} redirects to {url}", root.url
    elif address_key(url) != address_key(root.url):
        why = "its feed names this site"
    status, reason = _status_after(evidence, visit)
    feed_url = visit.feed_url if status == "new" else ""
    return Match(
        target, url, status, why, reason, feed_url, visit=visit, open_to_visit=True, moved_from=moved_from
    )


def _status_after(evidence: Evidence, visit: Visit) -> tuple[Status, str]:
    if visit.failure:
        return "unreachable", visit.failure
    if not visit.feed_url:
        return "no-feed", "it answers, but has no feed"
    state = evidence.states.get(visit.feed_url)
    if state and state.obstacle == Obstacle.PARKED:
        return "unreachable", state.failure
    if state and state.gone:
        return "no-feed", f"its feed is gone: {state.failure}"
    doubt = "" if visit.post_survives else "; unconfirmed, since no post that you cite survives there"
    return "new", f"it has a feed{doubt}"

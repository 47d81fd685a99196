"""Each subscription, with its health and its citations."""

from collections import defaultdict
from collections.abc import Iterator

from blogmap.answer.decisions import Decisions
from blogmap.answer.feed_facts import FeedFacts
from blogmap.answer.health import health_of
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Blog, Citation, Health, KnownSubscription
from blogmap.answer.titles import title_for
from blogmap.blogs.subscription_lists import Subscription
from blogmap.dates import iso_day
from blogmap.urls import address_key, host_of, is_under

SUCCEEDED: tuple[Health, str] = "moved", "you gave its blog another feed"


def describe_subscriptions(
    subscriptions: list[Subscription],
    blogs: list[Blog],
    matcher: Matcher,
    facts: FeedFacts,
    decisions: Decisions,
    now: float,
) -> Iterator[KnownSubscription]:
    cited = _citations_by_subscription(matcher, blogs)
    new_feeds = {blog.subscription: blog.new_feed for blog in blogs if blog.new_feed}
    for subscription in subscriptions:
        url, citations = subscription.feed_url, cited.get(subscription, [])
        state, site = matcher.subscribed.state(subscription), matcher.subscribed.site(subscription)
        health, reason = health_of(matcher.states.get(url), now, accepted=matcher.accepts_new_owner(url))
        moved_to = new_feeds.get(subscription, "" if state.gone else state.moved_to)
        if subscription in decisions.successors:
            moved_to, (health, reason) = decisions.successors[subscription], SUCCEEDED
            citations = citations or cited.get(matcher.subscribed.with_feed(moved_to) or subscription, [])
        said = decisions.about_subscription(subscription, moved_to, site, subscription.site)
        yield KnownSubscription(
            subscription,
            health,
            reason,
            title=said.title or title_for(site or host_of(url), subscription.title, state.title),
            description=state.description,
            activity=facts.activity(url),
            site=site,
            moved_to=moved_to,
            newest=iso_day(state.newest) if state.newest else "",
            aggregate=bool(state.members),
            links=len(citations),
            posts=len({citation.post.url for citation in citations}),
            last_cited=max((citation.post.published[:10] for citation in citations), default=""),
            dropped=said.drop,
            said=said,
            ignored=is_ignored(matcher, site, subscription.site, url),
        )


def is_ignored(matcher: Matcher, site: str, *others: str) -> bool:
    """A list may name only the host of a blog that lives in a folder. That host is another blog."""
    urls = [site, *(url for url in others if not is_under(site, url))]
    return any((said := matcher.correction_for(url)) and said.ignore for url in urls if url)


def _citations_by_subscription(matcher: Matcher, blogs: list[Blog]) -> dict[Subscription, list[Citation]]:
    """A citation counts for each feed of its blog, and for each planet that carries the blog."""
    cited = defaultdict[Subscription, list[Citation]](list)
    for blog in blogs:
        key = address_key(blog.root)
        same_site = matcher.subscribed.by_site.get(key, []) if blog.subscription else []
        for subscription in {*same_site, *matcher.planets.get(key, []), *filter(None, [blog.subscription])}:
            cited[subscription] += blog.citations
    return cited

"""From matched links to blogs, subscriptions and feeds with their counts."""

import time
from collections import defaultdict
from collections.abc import Iterator

from blogmap.answer.decisions import Decisions
from blogmap.answer.health import health_of
from blogmap.answer.matching import Match, Matcher
from blogmap.answer.model import Answer, Blog, Citation, Followed
from blogmap.answer.posts import chosen_posts
from blogmap.answer.public import PublicFeeds
from blogmap.answer.stored_feeds import stored_feeds
from blogmap.blogs.subscriptions import Subscription
from blogmap.dates import iso_moment
from blogmap.items.posts import Post
from blogmap.urls import address, address_key, without_password
from blogmap.workspace import Workspace


def build_answer(workspace: Workspace, posts: list[Post] | None = None) -> Answer:
    """The answer for the user's own posts, or for `posts` instead."""
    return _answer(workspace, chosen_posts(workspace) if posts is None else posts)


def build_public_answer(workspace: Workspace, private: Answer) -> Answer:
    """What may be published: by the saved configuration alone, and from the posts that anyone can read."""
    saved = workspace.as_saved()
    posts = private.posts if saved is workspace else chosen_posts(saved)
    if saved is workspace and not any(post.members_only for post in posts):
        return private
    return _answer(saved, posts, public_only=True)


def _answer(workspace: Workspace, posts: list[Post], *, public_only: bool = False) -> Answer:
    matcher, now = Matcher(workspace), time.time()
    public = PublicFeeds(matcher, posts)
    posts = [post for post in posts if not (public_only and post.members_only)]
    blogs = _blogs(matcher, posts, public, now)
    followed = list(_followed(matcher, workspace.subscriptions, blogs, now))
    _apply(Decisions(workspace.config.corrections), blogs, followed)
    answer = Answer(workspace.config, matcher.reads, posts, blogs, workspace.subscription_list, followed, [])
    answer.feeds = list(stored_feeds(matcher, answer, public))
    return answer


def _apply(decisions: Decisions, blogs: list[Blog], subscriptions: list[Followed]) -> None:
    for blog in blogs:
        said = decisions.about(blog.root, blog.feed_url, blog.new_feed, *blog.moved_from)
        blog.followed, blog.title = said.follow, said.title or blog.title
        if blog.feed_url:
            blog.kind = said.kind or "person"
            blog.kind_reason = "you said so" if said.kind else "nothing suggests otherwise"
    for followed in subscriptions:
        said = decisions.about(followed.subscription.feed_url, followed.moved_to, followed.site)
        followed.dropped = said.drop


def _blogs(matcher: Matcher, posts: list[Post], public: PublicFeeds, now: float) -> list[Blog]:
    groups = defaultdict[object, list[tuple[Citation, Match]]](list)
    for post in posts:
        for link in post.links:
            match = matcher.match(link)
            name = match.subscription or (address_key(match.feed_url or match.root), match.status)
            groups[name].append((Citation(post, link, match.why), match))
    blogs = [_blog(matcher, group, public, now) for group in groups.values()]
    return sorted(blogs, key=lambda blog: (-blog.posts, -len(blog.citations), blog.root))


def _blog(matcher: Matcher, group: list[tuple[Citation, Match]], public: PublicFeeds, now: float) -> Blog:
    matches = [match for _, match in group]
    match = max(matches, key=lambda one: (bool(one.visit and one.visit.post_survives), bool(one.visit)))
    visit, subscription, state = match.visit, match.subscription, matcher.states.get(match.feed_url)
    titles = (without_password(one.title) for one in (subscription, state, visit) if one)
    lapsed = bool(state and (state.gone or (state.new_owner and not matcher.accepts_new_owner(state.url))))
    unproven = match.status == "new" and match.open_to_visit and not (visit and visit.post_survives)
    blog = Blog(
        match.root,
        match.status,
        title=next(filter(None, titles), address(match.root)),
        reason=match.reason,
        feed_url=match.feed_url,
        subscription=subscription,
        citations=[citation for citation, _ in group],
        confirmed=not (unproven or (lapsed and not subscription)),
        dormant=bool(state and state.is_dormant(now)),
        moved_from=sorted(
            {address_key(one.moved_from): one.moved_from for one in matches if one.moved_from}.values()
        ),
    )
    if (
        state
        and state.gone
        and visit
        and visit.post_survives
        and address_key(visit.feed_url) != address_key(state.url)
    ):
        blog.new_feed, lapsed = visit.feed_url, False
    elif state and not lapsed:
        blog.new_feed = state.moved_to
    for match in matches if blog.feed_url and not lapsed else ():
        if match.visit and (feed := public.advertised_by(match.visit)):
            blog.public_root, blog.public_title = match.visit.root, match.visit.title
            blog.public_feed = blog.new_feed if blog.new_feed and blog.new_feed in public else feed
            break
    return blog


def _followed(
    matcher: Matcher, subscriptions: list[Subscription], blogs: list[Blog], now: float
) -> Iterator[Followed]:
    cited = defaultdict[Subscription, list[Citation]](list)
    for blog in blogs:
        same_site = matcher.subscribed.by_site.get(address_key(blog.root), []) if blog.subscription else []
        planets = matcher.planets.get(address_key(blog.root), [])
        for subscription in {*same_site, *planets, *filter(None, [blog.subscription])}:
            cited[subscription] += blog.citations
    new_feeds = {blog.subscription: blog.new_feed for blog in blogs if blog.new_feed}
    for subscription in subscriptions:
        url, state = subscription.feed_url, matcher.subscribed.state(subscription)
        health, reason = health_of(matcher.states.get(url), now, accepted=matcher.accepts_new_owner(url))
        yield Followed(
            subscription,
            health,
            reason,
            site=matcher.subscribed.site(subscription),
            moved_to=new_feeds.get(subscription, "" if state.gone else state.moved_to),
            newest=iso_moment(state.newest)[:10] if state.newest else "",
            aggregate=bool(state.members),
            links=len(cited[subscription]),
            posts=len({citation.post.url for citation in cited[subscription]}),
        )

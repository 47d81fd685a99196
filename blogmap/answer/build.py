"""From matched links to blogs, subscriptions and feeds with their counts."""

import time
from collections import defaultdict
from collections.abc import Iterator

from blogmap.answer.health import health_of
from blogmap.answer.matching import Match, Matcher
from blogmap.answer.model import Answer, Blog, Citation, Followed, StoredFeed
from blogmap.answer.posts import chosen_posts
from blogmap.answer.subscribed import key_of
from blogmap.blogs.subscriptions import Subscription
from blogmap.dates import iso_moment
from blogmap.items.posts import Post
from blogmap.store.polls import held_key
from blogmap.urls import address, without_password
from blogmap.workspace import Workspace


def build_answer(workspace: Workspace, posts: list[Post] | None = None) -> Answer:
    """The answer for the user's own posts, or for `posts` instead."""
    matcher, now = Matcher(workspace), time.time()
    posts = chosen_posts(workspace) if posts is None else posts
    blogs = _blogs(matcher, posts, now)
    followed = list(_followed(matcher, workspace.subscriptions, blogs, now))
    answer = Answer(workspace.config, matcher.reads, posts, blogs, workspace.subscription_list, followed, [])
    answer.feeds = list(_feeds(matcher, answer))
    return answer


def _blogs(matcher: Matcher, posts: list[Post], now: float) -> list[Blog]:
    groups = defaultdict[object, list[tuple[Citation, Match]]](list)
    for post in posts:
        for link in post.links:
            match = matcher.match(link)
            name = match.subscription or (key_of(match.feed_url or match.root), match.status)
            groups[name].append((Citation(post, link, match.why), match))
    blogs = [_blog(matcher, group, now) for group in groups.values()]
    return sorted(blogs, key=lambda blog: (-blog.posts, -len(blog.citations), blog.root))


def _blog(matcher: Matcher, group: list[tuple[Citation, Match]], now: float) -> Blog:
    matches = [match for _, match in group]
    match = max(matches, key=lambda one: (bool(one.visit and one.visit.post_survives), bool(one.visit)))
    visit, subscription, state = match.visit, match.subscription, matcher.states.get(match.feed_url)
    titles = (without_password(one.title) for one in (subscription, state, visit) if one)
    lapsed = bool(state and (state.gone or (state.new_owner and not _is_accepted(matcher, state.url))))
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
            {key_of(one.moved_from): one.moved_from for one in matches if one.moved_from}.values()
        ),
    )
    if state and state.gone and visit and visit.post_survives and key_of(visit.feed_url) != key_of(state.url):
        blog.new_feed, lapsed = visit.feed_url, False
    elif state and not lapsed:
        blog.new_feed = state.moved_to
    if visit and visit.feed_url in visit.advertised and blog.feed_url and not lapsed:
        blog.public_root, blog.public_title, blog.public_feed = visit.root, visit.title, visit.feed_url
        if blog.new_feed and _is_public(blog.feed_url, {address(visit.feed_url)}):
            blog.public_feed = blog.new_feed  # where the advertised address sends everyone
    return blog


def _followed(
    matcher: Matcher, subscriptions: list[Subscription], blogs: list[Blog], now: float
) -> Iterator[Followed]:
    cited = defaultdict[Subscription, list[Citation]](list)
    for blog in blogs:
        same_site = matcher.subscribed.by_site.get(key_of(blog.root), []) if blog.subscription else []
        planets = matcher.planets.get(key_of(blog.root), [])
        for subscription in {*same_site, *planets, *filter(None, [blog.subscription])}:
            cited[subscription] += blog.citations
    new_feeds = {blog.subscription: blog.new_feed for blog in blogs if blog.new_feed}
    for subscription in subscriptions:
        url, state = subscription.feed_url, matcher.subscribed.state(subscription)
        health, reason = health_of(matcher.states.get(url), now, accepted=_is_accepted(matcher, url))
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


def _feeds(matcher: Matcher, answer: Answer) -> Iterator[StoredFeed]:
    """Every feed that has entries: one that is no longer subscribed to keeps its place in the archive."""
    blogs = {blog.feed_url: blog for blog in answer.blogs}
    followed = {one.subscription.feed_url: one for one in answer.followed}
    to_import = {blog.feed_url for blog in answer.to_import}
    advertised = {address(feed) for visit in matcher.visits.values() for feed in visit.advertised}
    for url, state in matcher.states.items():
        blog, one, said = blogs.get(url), followed.get(url), matcher.correction_for(state.site or url)
        if not state.has_entries or (said and said.ignore and not one):
            continue
        public = _is_public(url, advertised) and (not blog or blog.confirmed)
        for key in (url, held_key(url)) if _is_accepted(matcher, url) else (url,):
            yield StoredFeed(
                key,
                url,
                title=state.title or address(state.site or url).partition("/")[0],
                site=state.site,
                status="subscribed" if one else blog.status if blog else "new",
                folders=one.subscription.folders if one else [],
                posts=blog.posts if blog else 0,
                cited=url in to_import,
                advertised=public,
            )


def _is_public(feed_url: str, advertised: set[str]) -> bool:
    return feed_url == without_password(feed_url) and address(feed_url) in advertised


def _is_accepted(matcher: Matcher, feed_url: str) -> bool:
    said = matcher.correction_for(feed_url)
    return bool(said and said.accept)

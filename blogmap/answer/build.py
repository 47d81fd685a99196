"""Building the answer from the store, the subscription list and the configuration."""

import time

from blogmap.answer.blogs import BlogBuilder, group_links
from blogmap.answer.counted_posts import all_posts, chosen_posts
from blogmap.answer.decisions import Decisions
from blogmap.answer.entry_links.mentions import find_mentions, mark_links_back
from blogmap.answer.entry_links.recommendations import Recommendations
from blogmap.answer.feed_facts import FeedFacts
from blogmap.answer.former_addresses import OwnSlugs
from blogmap.answer.matching.current import current_matcher
from blogmap.answer.model import Answer, Blog
from blogmap.answer.own_pages import add_own_pages
from blogmap.answer.public import PublicFeeds
from blogmap.answer.ranking import rank
from blogmap.answer.stored_feeds import StoredFeeds
from blogmap.answer.subscription_rows import describe_subscriptions
from blogmap.answer.traces import Traces
from blogmap.config import Config
from blogmap.items.looked_up import HistoryRead
from blogmap.items.posts import Post
from blogmap.store.look_up_results import look_ups
from blogmap.workspace import Workspace


def build_answer(workspace: Workspace, posts: list[Post] | None = None, *, own: bool = True) -> Answer:
    """`posts` are the user's chosen posts, if they are at hand, or others that are not the user's `own`."""
    answer = build_base_answer(workspace, chosen_posts(workspace) if posts is None else posts, own=own)
    return with_entries_links(workspace, answer) if own else answer


def with_entries_links(workspace: Workspace, answer: Answer) -> Answer:
    """Complete a base answer with the user's pages, the mentions and the recommendations."""
    matcher, posts = current_matcher(workspace, answer.posts), all_posts(workspace, answer.posts)
    add_own_pages(workspace, answer, posts)
    answer.mentions = find_mentions(answer, posts, matcher)
    mark_links_back(answer, matcher)
    answer.history_reads = look_ups(workspace.db, HistoryRead)
    answer.recommendations = Recommendations(answer, matcher).best_first(posts, time.time())
    return answer


def build_saved_answer(saved: Workspace, answer: Answer) -> Answer:
    """`answer` as it is without the arguments of one run."""
    if saved.config == answer.config:
        return answer
    has_same_posts = _choice_of_posts(saved.config) == _choice_of_posts(answer.config)
    return build_answer(saved, answer.posts if has_same_posts else chosen_posts(saved))


def build_public_answer(saved: Workspace, answer: Answer) -> Answer:
    """What may be published of the saved answer: all that comes from posts that anyone can read."""
    if any(post.members_only for post in answer.posts):
        return build_base_answer(saved, answer.posts, public_only=True)
    return answer


def _choice_of_posts(config: Config) -> object:
    return config.source, config.title, config.since, config.until


def build_base_answer(
    workspace: Workspace, posts: list[Post], *, own: bool = True, public_only: bool = False
) -> Answer:
    """All but what the links in entries tell, which no choice of what to poll or to publish needs."""
    config, matcher, now = workspace.config, current_matcher(workspace, posts), time.time()
    public = PublicFeeds(matcher, posts)
    posts = [post for post in posts if not (public_only and post.members_only)]
    decisions = Decisions(config, matcher, posts)
    groups = group_links(matcher, posts, decisions, own=own)

    unlisted = matcher.states.keys() - {subscription.feed_url for subscription in workspace.subscriptions}
    facts = FeedFacts(matcher, to_judge=unlisted | {group.best.feed_url for group in groups})
    blogs = list(map(BlogBuilder(matcher, facts, decisions, now).blog, groups))
    if own:
        own_slugs = OwnSlugs(workspace)
        blogs = [
            _as_former_address(blog) if _may_be_own(blog) and own_slugs.are_at(blog) else blog
            for blog in blogs
        ]
    traces = Traces(matcher)
    traces.add_to_blogs(blogs)
    rank(blogs, posts, now)
    blogs.sort(key=lambda blog: (-blog.posts, -len(blog.citations), blog.root))

    subscriptions = list(
        describe_subscriptions(workspace.subscriptions, blogs, matcher, facts, decisions, now)
    )
    traces.add_to_subscriptions(subscriptions)
    answer = Answer(config, matcher.reads, posts, blogs, workspace.subscription_list, subscriptions, [])
    answer.warnings, answer.other_feeds = decisions.warnings, list(decisions.successors.values())
    answer.feeds = list(StoredFeeds(matcher, facts, answer, public))
    return answer


def _may_be_own(blog: Blog) -> bool:
    return blog.is_a_neighbour and not (blog.subscription or blog.followed)


def _as_former_address(blog: Blog) -> Blog:
    reason = "it was your address: the links to it end in the names of your own posts"
    return Blog(blog.root, "own", blog.title, reason, citations=blog.citations, moved_from=blog.moved_from)

"""The new homes and new feeds that were found, as long as they still hold."""

from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Blog, KnownSubscription
from blogmap.items.looked_up import NewHome, Trace
from blogmap.store.look_up_results import look_ups
from blogmap.urls import address_key


def trace_key(blog: Blog) -> str:
    return blog.subscription.feed_url if blog.subscription else address_key(blog.root)


class Traces:
    """A blog that has posted since has not left, and a feed that is back needs no other."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher, self._traces = matcher, look_ups(matcher.db, Trace)

    def add_to_blogs(self, blogs: list[Blog]) -> None:
        for blog in blogs if self._traces else ():
            trace = self._traces.get(trace_key(blog))
            if (
                trace
                and trace.last_posted == blog.activity.last_posted
                and blog.is_a_neighbour
                and not blog.said.keep
            ):
                blog.now_at = self._home(trace)

    def add_to_subscriptions(self, subscriptions: list[KnownSubscription]) -> None:
        for known in subscriptions:
            trace = self._traces.get(known.subscription.feed_url)
            if (
                trace
                and trace.last_posted == known.activity.last_posted
                and not (known.ignored or known.said.keep)
            ):
                known.now_at, state = self._home(trace), self._matcher.subscribed.state(known.subscription)
                if not trace.was_lost or state.failure:
                    known.found_feed = trace.new_feed

    def _home(self, trace: Trace) -> NewHome | None:
        is_unwanted = trace.home and self._matcher.match_url(trace.home.blog.root).status in (
            "ignored",
            "own",
        )
        return None if is_unwanted else trace.home

"""My list: the subscriptions, plus the followed, less the dropped. All that the user takes away reads it."""

from dataclasses import dataclass

from blogmap.answer.model import Answer, Blog, KnownSubscription, best_first


@dataclass(slots=True)
class MyList:
    kept: list[KnownSubscription]  # an accepted replacement stands in its predecessor's place
    dropped: list[KnownSubscription]
    followed: list[Blog]  # and not subscribed to yet, best first
    waiting: list[tuple[Blog, str]]  # followed, but with no feed to add; each with the reason


def my_list(answer: Answer) -> MyList:
    mine = MyList([], [], [], [])
    for known in answer.subscriptions:
        (mine.dropped if known.dropped else mine.kept).append(known)
    for blog in best_first(blog for blog in answer.blogs if blog.followed and not blog.subscription):
        if not blog.feed_url:
            mine.waiting.append((blog, f"no feed of it is known: {blog.reason}"))
        elif blog.has_lapsed and not blog.new_feed:
            mine.waiting.append((blog, f"its feed {'is' if blog.health == 'gone' else 'has'} {blog.health}"))
        elif not blog.dropped:
            mine.followed.append(blog)
    return mine

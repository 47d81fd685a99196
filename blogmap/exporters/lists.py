"""The OPML files, for importing into a feed reader."""

from collections.abc import Iterable

from blogmap.answer.model import Answer, Blog
from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscriptions import Subscription

NEW_FOLDER = ("Found by blogmap",)


def cited_opml(answer: Answer) -> bytes:
    cited = {blog.subscription for blog in answer.to_import}
    added = as_subscriptions(answer.to_add)
    return write_opml("Blogs that I cite", answer.subscription_list, cited.__contains__, added=added)


def new_opml(answer: Answer) -> bytes:
    return write_opml("Blogs that I cite and do not subscribe to", added=as_subscriptions(answer.to_add))


def uncited_opml(answer: Answer) -> bytes:
    uncited = {one.subscription for one in answer.uncited}
    return write_opml("Subscriptions that I never cite", answer.subscription_list, uncited.__contains__)


def proposed_opml(answer: Answer) -> bytes:
    gone = {one.subscription for one in answer.followed if one.health == "gone" and not one.moved_to}
    gone |= {one.subscription for one in answer.followed if one.dropped}
    return write_opml(
        "My subscriptions, brought up to date",
        answer.subscription_list,
        keep=lambda subscription: subscription not in gone,
        moved={one.subscription.feed_url: one.moved_to for one in answer.followed if one.moved_to},
        added=as_subscriptions(blog for blog in answer.to_add if blog.confirmed or blog.followed),
        whole=True,
    )


def as_subscriptions(blogs: Iterable[Blog]) -> list[Subscription]:
    return [Subscription(blog.feed_to_add, blog.title, blog.root, [NEW_FOLDER]) for blog in blogs]

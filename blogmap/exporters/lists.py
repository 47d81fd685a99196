"""The OPML files, for importing into a feed reader. Each gives a moved feed its new address."""

from collections.abc import Iterable

from blogmap.answer.model import Answer, Blog
from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscription_lists import Subscription

NEW_FOLDER = "Found by blogmap"
OTHER_FOLDERS = {"person": "People", "publication": "Publications", "organisation": "Organisations"}
UNCONFIRMED_FOLDER = "Unconfirmed"


def cited_opml(answer: Answer) -> bytes:
    blogs = answer.to_import
    cited = {blog.subscription for blog in blogs}
    added = as_subscriptions(blog for blog in blogs if not blog.subscription)
    return write_opml("Blogs that I cite", answer.subscription_list, cited.__contains__, moves(answer), added)


def new_opml(answer: Answer) -> bytes:
    return write_opml("Blogs that I cite and do not subscribe to", added=as_subscriptions(answer.to_add))


def others_opml(answer: Answer) -> bytes:
    added = [
        _as_subscription(blog, OTHER_FOLDERS[blog.kind or "person"] if blog.confirmed else UNCONFIRMED_FOLDER)
        for blog in answer.others
    ]
    return write_opml("Other sites that I cite", added=sorted(added, key=lambda other: other.folders))


def uncited_opml(answer: Answer) -> bytes:
    uncited = {known.subscription for known in answer.uncited}
    title = "Subscriptions that I never cite"
    return write_opml(title, answer.subscription_list, uncited.__contains__, moves(answer))


def proposed_opml(answer: Answer) -> bytes:
    leaving = {
        known.subscription
        for known in answer.subscriptions
        if known.dropped or (known.health == "gone" and not known.moved_to)
    }
    return write_opml(
        "My subscriptions, brought up to date",
        answer.subscription_list,
        keep=lambda subscription: subscription not in leaving,
        moved=moves(answer),
        added=as_subscriptions(answer.to_add),
        whole=True,
    )


def moves(answer: Answer) -> dict[str, str]:
    return {known.subscription.feed_url: known.moved_to for known in answer.subscriptions if known.moved_to}


def as_subscriptions(blogs: Iterable[Blog]) -> list[Subscription]:
    return [_as_subscription(blog, NEW_FOLDER) for blog in blogs]


def _as_subscription(blog: Blog, folder: str) -> Subscription:
    return Subscription(blog.feed_to_add, blog.title, blog.root, [(folder,)])

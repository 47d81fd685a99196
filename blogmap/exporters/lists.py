"""The OPML files, for importing into a feed reader. Each gives a moved feed its new address."""

from collections.abc import Iterable

from blogmap.answer.model import Answer, Blog, KnownSubscription
from blogmap.answer.my_list import my_list
from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscription_lists import Subscription

NEW_FOLDER = "Found by blogmap"
OTHER_FOLDERS = {"person": "People", "publication": "Publications", "organisation": "Organisations"}
UNCONFIRMED_FOLDER = "Unconfirmed"


def cited_opml(answer: Answer) -> bytes:
    blogs = answer.to_import
    cited = {blog.subscription for blog in blogs}
    kept = [known for known in answer.subscriptions if known.subscription in cited]
    return _part_of_list("Blogs that I cite", answer, kept, (blog for blog in blogs if not blog.subscription))


def new_opml(answer: Answer) -> bytes:
    return write_opml("Blogs that I cite and do not subscribe to", added=as_subscriptions(answer.to_add))


def others_opml(answer: Answer) -> bytes:
    added = [
        _as_subscription(blog, OTHER_FOLDERS[blog.kind or "person"] if blog.confirmed else UNCONFIRMED_FOLDER)
        for blog in answer.others
    ]
    return write_opml("Other sites that I cite", added=sorted(added, key=lambda other: other.folders))


def uncited_opml(answer: Answer) -> bytes:
    return _part_of_list("Subscriptions that I never cite", answer, answer.uncited)


def proposed_opml(answer: Answer) -> bytes:
    mine = my_list(answer)
    return _part_of_list("My list", answer, mine.kept, mine.followed, whole=True)


def _part_of_list(
    title: str,
    answer: Answer,
    kept: list[KnownSubscription],
    added: Iterable[Blog] = (),
    *,
    whole: bool = False,
) -> bytes:
    """Each subscription stands where the user's own list has it, or has its predecessor."""
    by_url = {listed.feed_url: known for known in kept for listed in known.subscription.as_listed}
    return write_opml(
        title,
        answer.subscription_list,
        keep=lambda listed: listed.feed_url in by_url,
        moved={url: known.present_feed for url, known in by_url.items() if known.present_feed != url},
        added=as_subscriptions(added),
        whole=whole,
        titles={url: known.said.title for url, known in by_url.items() if known.said.title},
    )


def as_subscriptions(blogs: Iterable[Blog]) -> list[Subscription]:
    return [_as_subscription(blog, NEW_FOLDER) for blog in blogs]


def _as_subscription(blog: Blog, folder: str) -> Subscription:
    return Subscription(blog.feed_to_add, blog.title, blog.root, [(folder,)])

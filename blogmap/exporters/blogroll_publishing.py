"""Putting the blogroll's files in public/ and on the user's site."""

import json

from blogmap.answer.matching.current import current_matcher
from blogmap.answer.model import Blog
from blogmap.answer.subscription_rows import is_ignored
from blogmap.blogs.subscription_lists import Subscription, read_subscriptions
from blogmap.config import Blogroll
from blogmap.exporters.output import Export
from blogmap.exporters.publishing import Publication
from blogmap.exporters.seals import has_whole_seal, sealed
from blogmap.text import counted
from blogmap.urls import address_key

OPML, JSON = "blogroll.opml", "blogroll.json"


def write_blogroll(files: dict[str, bytes], wanted: Blogroll, export: Export) -> list[str]:
    """`files` are by name. Gives lines for the summary."""
    written = [export.output.write(f"public/{name}", sealed(name, body)) for name, body in files.items()]
    if not all(written):
        return []
    lines = _publish(files, OPML, wanted.publish, export) if wanted.publish else []
    return lines + (_publish({JSON: files[JSON]}, JSON, wanted.data, export) if wanted.data else [])


def _publish(files: dict[str, bytes], index: str, target: str, export: Export) -> list[str]:
    """`index` names the file that tells which blogs are there already."""
    publication = Publication(
        "the blogroll" if index == OPML else "the blogroll's data",
        export.output.folder / "public",
        target,
        workspace=export.workspace,
        settings=export.settings,
        output=export.output,
        files=list(files),
    )
    for published in publication.unknown_files(index):
        if lost := _lost_blogs(published, files[JSON], export):
            return [
                f"Warning: the blogroll in {publication.target_name} was left as it is. It has "
                f"{counted(len(lost), 'blog')} that this workspace would leave out, such as {lost[0].title}. "
                f"Run `blogmap update`, or delete {index} there to publish without them."
            ]
    return publication.send()


def _lost_blogs(published: bytes, new: bytes, export: Export) -> list[Subscription]:
    """Those that another store has published and this one would leave out, with no reason that it knows."""
    answer, is_sealed = export.saved_answer, has_whole_seal(published)
    accounted_for = [url for listed in _listed(new) for url in (listed.feed_url, listed.site)]
    for blog in answer.blogs:
        # Before there were seals, a blogroll also had the blogs that nobody had decided on.
        if _is_taken_off(blog) or (blog.citations and blog.status != "unvisited" and not is_sealed):
            accounted_for += blog.addresses
    for known in answer.subscriptions:
        if known.dropped or known.said.blogroll is False:
            accounted_for += [known.site, known.subscription.feed_url]
    keys, matcher = (
        set(map(address_key, filter(None, accounted_for))),
        current_matcher(export.workspace, answer.posts),
    )
    return [
        listed
        for listed in _listed(published)
        if keys.isdisjoint(map(address_key, (listed.feed_url, listed.site)))
        and not is_ignored(matcher, listed.site)
    ]


def _is_taken_off(blog: Blog) -> bool:
    is_unsubscribed = blog.once_subscribed and not blog.subscription
    return blog.dropped or blog.said.blogroll is False or is_unsubscribed or blog.has_lapsed


def _listed(blogroll: bytes) -> list[Subscription]:
    if blogroll.startswith(b"{"):
        return [
            Subscription(blog["feed"], blog["title"], blog["url"]) for blog in json.loads(blogroll)["blogs"]
        ]
    return read_subscriptions(blogroll, OPML, may_be_empty=True).subscriptions

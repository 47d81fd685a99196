"""The user's posts that count: each once, filtered, with the links that leave the blog."""

import re

from blogmap.config import Day
from blogmap.items.posts import Post
from blogmap.link_health.wayback import may_hold_key
from blogmap.posts.counting import PostChoices
from blogmap.store.judged_pages import left_out_posts
from blogmap.store.own_posts import last_read, posts_of
from blogmap.urls import address, is_under, web_parts
from blogmap.workspace import Workspace

_THIS_COMPUTER = re.compile(r"(?<=//)(?:localhost|127\.0\.0\.1|\[::1])(?=[:/]|$)")


def in_period(published: str, since: Day | None, until: Day | None) -> bool:
    """Both ends are included, so until=2020 takes in December. An undated post is in no period."""
    if not published:
        return not (since or until)
    return published >= (since or "") and published[: len(until or "")] <= (until or "")


def chosen_posts(workspace: Workspace) -> list[Post]:
    config = workspace.config
    posts = [
        post
        for post in _distinct_posts(workspace)
        if in_period(post.published, config.since, config.until)
        and (not config.title or config.title.search(post.title))
    ]
    return sorted(posts, key=lambda post: (post.published, post.url), reverse=True)


def all_posts(workspace: Workspace, chosen: list[Post]) -> list[Post]:
    """Whatever the filters. The `chosen` ones are all of them if there is none."""
    config = workspace.config
    return _distinct_posts(workspace) if config.since or config.until or config.title else chosen


def _counted_posts(workspace: Workspace, source: str) -> list[Post]:
    """As the user has corrected them. The links of a page that they count in go by the table alone."""
    choices = PostChoices(workspace.config.corrections)
    counted_in = left_out_posts(workspace.db, source, choices.said_of) if choices.counted_in else []
    for post in counted_in:
        post.links = list({link.url: link for link in post.links}.values())
        for link in post.links:
            link.target = workspace.table.clean(link.url)
            link.by_table = workspace.table.root(link.target)
            link.root = link.by_table.url if link.by_table else ""
    return [post for post in posts_of(workspace.db, source) if choices.counts(post.url)] + counted_in


def is_read_in_private(start: str) -> bool:
    """Whether a blog is read with a password or a key, or on a closed network. A local preview is not."""
    return bool(web_parts(start)) and may_hold_key(_THIS_COMPUTER.sub("preview.example", start))


def _distinct_posts(workspace: Workspace) -> list[Post]:
    """A post in two sources has one address, or else one title and day. The copy with more links is kept."""
    posts: list[Post] = []
    earlier: dict[object, int] = {}
    for source in workspace.config.source:
        read, names = last_read(workspace.db, source.start), dict[object, int]()
        is_private = is_read_in_private(source.start)
        for post in _counted_posts(workspace, source.start):
            post.members_only |= is_private
            if read and read.home:
                links, post.links = post.links, []
                for link in links:
                    (post.inner_links if is_under(link.url, read.home) else post.links).append(link)
            known_as: list[object] = [address(post.url)]
            if post.title and post.published:
                known_as.append((post.title.casefold(), post.published[:10]))
            index = next((earlier[name] for name in known_as if name in earlier), len(posts))
            if index == len(posts):
                posts.append(post)
            else:
                kept, other = sorted((posts[index], post), key=lambda copy: -len(copy.links))
                kept.other_urls += [other.url, *other.other_urls]
                posts[index] = kept
            names |= dict.fromkeys(known_as, index)
        earlier |= names
    return posts

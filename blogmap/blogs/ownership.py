"""Whose posts a feed carries: its own blog's, those of a planet's members, or nobody's, as in a link blog."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from blogmap.blogs.table import Table
from blogmap.feeds.atom import GENERATOR
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.urls import address, host_of, is_under

# Shares of a feed's entries.
SHARE_AT_HOME = 0.8  # in one blog, for that to be the feed's home; the rest may be guest posts
MOST_ON_NO_BLOG = 0.2  # in a planet; a link blog also points at videos, shops and encyclopedias
SHARE_WITH_COPIED_IDS = 1 / 3  # that shows a planet; many engines' ids are only the permalink

_COMMENT_LINK = re.compile(r"#comment|[?&](?:showComment|replytocom)=|#c\d+$", re.IGNORECASE)


@dataclass(slots=True)
class Ownership:
    home: str = ""  # where its posts are, when that is not the site that it names
    permalinks: list[str] = field(default_factory=list)  # its own posts, behind its proxy too
    members: list[str] = field(default_factory=list)  # a post of each blog that it republishes


def is_comments_feed(feed: Feed) -> bool:
    comments = sum(bool(_COMMENT_LINK.search(entry.link)) for entry in feed.entries)
    return 2 * comments > len(feed.entries) or feed.title.lower().startswith(("comments on", "comments for"))


def ownership_of(feed: Feed, feed_url: str, table: Table) -> Ownership:
    if is_comments_feed(feed) or feed.generator == GENERATOR:  # blogmap's own feeds are not evidence
        return Ownership()
    host = host_of(feed.site or feed_url)
    own: list[Entry] = []
    by_blog = defaultdict[str, list[Entry]](list)
    not_blogs = 0
    for entry in feed.entries:
        if not (root := table.root(table.clean(entry.link))):
            continue
        if host_of(entry.link) == host or root.only_redirects:
            own.append(entry)
        elif _is_a_link_post(entry, host):
            continue
        if root.may_be_a_blog:
            by_blog[root.url].append(entry)
        not_blogs += root.kind == "not-a-blog"

    elsewhere = {root: entries for root, entries in by_blog.items() if host_of(root) != host}
    if _is_planet(feed, elsewhere, not_blogs) or _is_feed_of_all_authors(by_blog, feed.site, table):
        return Ownership(members=[entry.link for entries in by_blog.values() for entry in entries])

    is_at_its_site = feed.site and any(is_under(entry.link, feed.site) for entry in own)
    home = "" if is_at_its_site else _home_of(feed, feed_url, by_blog, table)
    own += by_blog.get(home, [])
    return Ownership(home, [link for entry in own for link in (entry.link, entry.proxy_link) if link])


def _home_of(feed: Feed, feed_url: str, by_blog: dict[str, list[Entry]], table: Table) -> str:
    """A link blog or a planet may be all about one site for a while. That site is not its home."""
    commonest = max(by_blog, key=lambda root: len(by_blog[root]), default="")
    if not commonest or len(by_blog[commonest]) < SHARE_AT_HOME * len(feed.entries):
        return ""
    names_a_site = "." in host_of(feed.site) and address(feed.site) != address(feed_url)
    is_near = host_of(commonest) in (host_of(feed.site), host_of(feed_url)) and not table.is_shared(commonest)
    return commonest if is_near or not names_a_site else ""


def _is_a_link_post(entry: Entry, host: str) -> bool:
    """A link post has no id, or an id or a discussion on its own host. A planet's copy keeps its author's."""
    if entry.source_site or not entry.id:
        return not entry.source_site
    return host in entry.id or bool(re.search(rf"href=.https?://(?:www\.)?{re.escape(host)}/", entry.summary))


def _is_planet(feed: Feed, by_blog: dict[str, list[Entry]], not_blogs: int) -> bool:
    total = len(feed.entries)
    entries = [entry for posts in by_blog.values() for entry in posts]
    if len(by_blog) < 2 or 2 * len(entries) < total or not_blogs > MOST_ON_NO_BLOG * total:
        return False
    if 2 * sum(bool(entry.source_site) for entry in entries) > len(entries):
        return True
    authors = {entry.author for entry in entries}
    if len(authors) == 1 and "" not in authors:  # one person's bookmarks
        return False
    if re.search(r"\b(?:planeta?|venus|pluto|moonmoon)\b", f"{feed.title} {feed.generator}".lower()):
        return True
    regulars = [len(posts) for posts in by_blog.values() if len(posts) > 1]
    steady = sum(regulars) if len(regulars) > 1 else 0
    # An id such as the author's own ?p=123 can only have been copied from the author's feed.
    copied = sum(
        host_of(entry.link) in entry.id and address(entry.id) != address(entry.link) for entry in entries
    )
    return 2 * steady >= len(entries) or copied >= SHARE_WITH_COPIED_IDS * len(entries)


def _is_feed_of_all_authors(by_blog: dict[str, list[Entry]], site: str, table: Table) -> bool:
    """On a shared host each folder has an author of its own. One writer's sections all have the same."""
    below = {
        root: posts
        for root, posts in by_blog.items()
        if address(root) != address(site) and is_under(root, site)
    }
    if len(below) < 2 or 2 * len(below) < len(by_blog):
        return False
    if table.is_shared(site):
        return all((root := table.root(url)) and root.kind == "platform" for url in below)
    roots_of_author = Counter(
        author for posts in below.values() for author in {post.author for post in posts}
    )
    return "" not in roots_of_author and set(roots_of_author.values()) == {1}

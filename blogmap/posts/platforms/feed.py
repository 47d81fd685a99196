"""The entries of the user's own feed as posts, and whether they are whole."""

import re

from blogmap.dates import iso_moment
from blogmap.feeds.parse import parse_feed
from blogmap.html.markup import parse_html
from blogmap.items.feeds import Entry, Feed
from blogmap.items.posts import Link, Post
from blogmap.posts.exports.documents import Document
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.text import one_line
from blogmap.urls import absolute, address, host_of

_FEED_START = re.compile(r"<(?:\w+:)?(?:rss|feed|RDF)\b|^\s*\{")
_FEED_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>")
_ELLIPSES = ("…", "...", "[…]", "[...]")
_PASSWORD_FORM = re.compile(r"""<input[^<>]* name=["']post_password["']""")


def feed_in(file: Document, base: str) -> Feed | None:
    """The feed in a file. Relative addresses start from `base`, or else from the feed's own site."""
    if not _FEED_START.search(file.head):
        return None
    content = file.content()
    if (
        (feed := parse_feed(content, base))
        and feed.site
        and not base
        and not all(e.link for e in feed.entries)
    ):
        feed = parse_feed(content, feed.site)
    is_json = file.head.lstrip().startswith("{")
    if feed and not is_json and not _FEED_END.search(content[-10_000:].replace(b"\0", b"")):
        file.cut_short()
    return feed


def feed_posts(feed: Feed) -> list[Served]:
    served = []
    for entry in feed.entries:
        post = _post(entry, feed.site)
        served.append(Served(address(post.url if post else entry.link), version_of(entry), post))
    return served


def _post(entry: Entry, site: str) -> Post | None:
    body = entry.content or entry.summary
    if _PASSWORD_FORM.search(body):
        return None
    url, cited = entry.link or entry.id or entry.title, entry.external_url
    if site and host_of(entry.link) != host_of(entry.id) == host_of(site):  # a link blog points elsewhere
        url, cited = entry.id, cited or entry.link
    moment = entry.published or entry.updated
    post = served_post(url, entry.title, iso_moment(moment) if moment else "", body)
    if url == entry.link and post.base == url:
        post.base = entry.base
    if cited:
        post.links.append(Link(cited, post.title))
    return post


def has_full_text(feed: Feed) -> bool:
    """Whether the entries are whole posts. In doubt they are not: the pages can always be read instead."""
    bodies = [(entry, entry.content or entry.summary) for entry in feed.entries]
    texts = [one_line(parse_html(body[-2000:]).text()) for _, body in bodies]
    return not (
        not any("<" in entry.content for entry in feed.entries)
        or sum(text.endswith(_ELLIPSES) for text in texts) > len(texts) / 2
        or any(text.endswith(_ELLIPSES[2:]) for text in texts)
        or any(_is_folded(entry, body) for entry, body in bodies)
    )


def _is_folded(entry: Entry, body: str) -> bool:
    """Whether the body sends its reader on to the post itself, in whatever language."""
    for anchor in parse_html(body).css("a[href]"):
        href, text = anchor.attrs.sget("href"), one_line(anchor.text())
        if address(absolute(entry.link, href) or "") == address(entry.link):
            fragment = href.partition("#")[2]
            if fragment.startswith("more") or (not fragment and len(text) > 2 and text != entry.title):
                return True
    return False

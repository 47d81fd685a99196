"""The entries of the user's own feed as posts, and whether they are whole."""

import re
from collections.abc import Iterator

from blogmap.dates import iso_moment
from blogmap.feeds.parse import parse_feed
from blogmap.html.markup import parse_html
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.items.posts import Link, Post
from blogmap.posts.local_copies.documents import Document
from blogmap.posts.platforms.served import Served, served_post, version_of
from blogmap.text import one_line
from blogmap.urls import absolute, address_key, host_of

_FEED_START = re.compile(r"<(?:\w+:)?(?:rss|feed|RDF)\b|^\s*\{")
_FEED_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>")
# Some authors like to trail off. Few end a post on a shortened quotation, as software ends an excerpt.
_USUAL_SHARE_OF_ENDINGS = {("…", "..."): 0.5, ("[…]", "[...]"): 0.1}
_LONGEST_PERMALINK_MARK = 2  # characters, as in # or ¶
_PASSWORD_FORM = re.compile(r"""<input[^<>]* name=["']post_password["']""")


def feed_in(file: Document, base: str) -> Feed | None:
    """The feed in a file. Relative addresses start from `base`, or else from the feed's own site."""
    if not _FEED_START.search(file.head):
        return None
    content = file.content()
    feed = parse_feed(content, base)
    if feed and feed.site and not base and not all(entry.link for entry in feed.entries):
        feed = parse_feed(content, feed.site)
    is_json = file.head.lstrip().startswith("{")
    if feed and not is_json and not _FEED_END.search(content[-10_000:].replace(b"\0", b"")):
        file.cut_short()
    return feed


def feed_posts(feed: Feed) -> list[Served]:
    served = []
    for entry in feed.entries:
        post = _post(entry, feed.site)
        served.append(Served(address_key(post.url if post else entry.link), version_of(entry), post))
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
    post.other_urls = [other for other in (entry.id, entry.proxy_link) if other != url and host_of(other)]
    if url == entry.link and post.base == url:
        post.base = entry.base
    if cited:
        post.links.append(Link(cited, post.title))
    return post


def has_full_text(feed: Feed) -> bool:
    """Whether the entries are whole posts. In doubt they are not: the pages can always be read instead."""
    has_markup = any("<" in entry.content for entry in feed.entries)
    links_on = any(is_cut_at_fold(entry) or _invites_to_read_on(entry) for entry in feed.entries)
    return has_markup and not links_on and not _trail_off(feed.entries)


def is_cut_at_fold(entry: Entry) -> bool:
    return any(fragment.startswith("more") for fragment, _ in _links_to_itself(entry))


def _invites_to_read_on(entry: Entry) -> bool:
    """Whether the body sends its reader to the post itself, in whatever language."""
    return any(
        not fragment and len(text) > _LONGEST_PERMALINK_MARK and text != entry.title
        for fragment, text in _links_to_itself(entry)
    )


def _links_to_itself(entry: Entry) -> Iterator[tuple[str, str]]:
    """The fragment and the text of each."""
    for anchor in parse_html(entry.content or entry.summary).css("a[href]"):
        href = anchor.attrs.sget("href")
        if address_key(absolute(entry.link, href) or "") == address_key(entry.link):
            yield href.partition("#")[2], one_line(anchor.text())


def _trail_off(entries: list[Entry]) -> bool:
    """Whether more entries end in an ellipsis than an author's habit explains. A single one never does."""
    endings = [one_line(parse_html((entry.content or entry.summary)[-2000:]).text()) for entry in entries]
    return any(
        sum(ending.endswith(marks) for ending in endings) > max(1, share * len(entries))
        for marks, share in _USUAL_SHARE_OF_ENDINGS.items()
    )

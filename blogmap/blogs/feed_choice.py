"""Whether a feed is the blog's own, or a part of it, or more than it: by its address and its entries."""

import re
from collections.abc import Collection

from blogmap.blogs.general import is_sites_own_blog, named_folder_of
from blogmap.blogs.ownership import is_comments_feed
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.urls import address_key, host_of, is_under, origin_of, split
from blogmap.urls.vocabulary import SUBJECT_FOLDER, SUBJECT_PARAMETER

LONGEST_PATH = 500  # characters that are looked at, since _FEED_NAME is slow on a very long path

_FEED_NAME = re.compile(r"(?:/(?:feeds?|rss\d*|atom|posts/default|[^/]*\.\w+))*/?(?:[?#].*)?$", re.IGNORECASE)
_ACCOUNTS_FEED = re.compile(r"/@[^/?.]+(?=\.(?:rss|atom)\b)")
_NARROW = re.compile(rf"/(?:{SUBJECT_FOLDER}|search|default/-)/|[?&]{SUBJECT_PARAMETER}=", re.IGNORECASE)

NEWEST_ENTRIES = 5  # that show where a blog is now; older ones may be at an address that it has left
DEPTH_OF_A_TOPIC = 2  # folders below its blog, as in /topics/pears; a blog's own index is at most one


def folder_of(feed_url: str) -> str:
    """The folder that a feed would be the feed of: its address without the usual names of feeds."""
    if not (parts := split(feed_url)):
        return ""
    path = parts.rest[:LONGEST_PATH]
    account = _ACCOUNTS_FEED.match(path)
    return origin_of(feed_url) + (account[0] if account else _FEED_NAME.sub("", path))


def is_narrow(url: str) -> bool:
    """Whether this is the address of a tag, a category or a search, or of the feed of one."""
    return bool(_NARROW.search(url))


def is_of_comments(feed: Feed, cited: Collection[str]) -> bool:
    """A post's own feed, of comments that it has yet to get, names the post as its site."""
    names_a_post = address_key(feed.site) in map(address_key, cited)
    return is_comments_feed(feed) or (names_a_post and not feed.entries)


def is_of_a_tag(url: str, blog: str) -> bool:
    """By the address of a feed, or of the page that it names."""
    return is_narrow(url) and not is_narrow(f"{blog}/")


def is_of_a_topic(feed: Feed, feed_url: str, blog: str) -> bool:
    """In any language, a topic's feed lies in the topic's folder and names it. Its posts lie elsewhere."""
    depth = address_key(feed.site).count("/") - address_key(blog).count("/")
    return (
        depth >= DEPTH_OF_A_TOPIC
        and address_key(folder_of(feed_url)) == address_key(feed.site)
        and not (is_sites_own_blog(feed.site) or has_posts_below(feed, feed.site))
        and bool(feed.entries)
    )


def is_plainly_for(post: str, feed: Feed, feed_url: str) -> bool:
    """Whether a feed that a post names covers a folder above it, so that the front page need not be asked."""
    if host_of(feed_url) != host_of(post):
        return True
    names_a_folder = "/" in address_key(feed.site) and is_under(post, feed.site)
    is_a_sites_name = "/feeds/" not in feed_url and is_under(post, folder_of(feed_url))
    return names_a_folder or is_a_sites_name


def is_near(feed: Feed, blog: str) -> bool:
    """A guess that redirects to another site's feed, or an anchor to one, is not this blog speaking."""
    links = (feed.site, *(entry.link for entry in feed.entries[:NEWEST_ENTRIES]))
    return any(is_under(link, blog) for link in links) or is_under(blog, feed.site)


def names_no_address(feed: Feed) -> bool:
    return not (feed.site or any(entry.link for entry in feed.entries))


def has_posts_below(feed: Feed, folder: str) -> bool:
    return any(is_under(entry.link, folder) for entry in feed.entries)


def entries_beside(feed: Feed, blog: str) -> list[Entry]:
    """Entries on the blog's host but outside it, as a feed of all the host's authors has."""
    if is_under(feed.site, blog):
        return []
    on_host = (entry for entry in feed.entries if host_of(entry.link) == host_of(blog))
    return [entry for entry in on_host if not is_under(entry.link, blog)]


def may_be_neighbours(beside: list[Entry], blog: str) -> bool:
    """Whether most of these sit in named folders as deep as the blog's, and no one author signs them."""
    depth = address_key(blog).count("/")

    def is_in_a_folder(link: str) -> bool:
        path = address_key(link).split("/")
        return (
            bool(named_folder_of(link)) if depth == 1 else len(path) > depth + 1 and not path[depth].isdigit()
        )

    authors = {entry.author for entry in beside}
    in_folders = sum(is_in_a_folder(entry.link) for entry in beside)
    return 2 * in_folders > len(beside) and (len(authors) > 1 or "" in authors)


def is_section_of(whole: Feed, part: Feed, folder: str) -> bool:
    """Whether `part`, the feed of a folder, is one section of the blog whose feed is `whole`."""
    beside = entries_beside(whole, folder)
    own, others = ({entry.author for entry in entries} - {""} for entries in (part.entries, beside))
    if not beside or (own and others and own.isdisjoint(others)):
        return False
    if part.title.endswith(f" on {whole.title}"):  # Hugo's title for a section
        return True
    return has_posts_below(whole, folder) and not may_be_neighbours(beside, folder)

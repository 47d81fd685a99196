"""The entries that link to the user's posts."""

from collections.abc import Iterator

from blogmap.answer.entry_links.own_addresses import OwnAddresses
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer, Mention
from blogmap.answer.subscription_rows import is_ignored
from blogmap.dates import iso_moment
from blogmap.feeds.contents import points_elsewhere
from blogmap.feeds.copies import Copy
from blogmap.items.parsed_feeds import Origin
from blogmap.items.posts import Post
from blogmap.store.entries import feed_numbers, is_old
from blogmap.store.entry_copies import copies_of
from blogmap.store.links_in_entries import links_to
from blogmap.text import one_line
from blogmap.urls import address, address_key, host_of, is_under


def find_mentions(answer: Answer, posts: list[Post], matcher: Matcher) -> list[Mention]:
    """Those of any of `posts`, newest first. Only the links that lead to the user's sites are read."""
    mentions: dict[tuple[str, object], Mention] = {}
    for mention, is_at_home in _each_link(answer, OwnAddresses(posts, answer, matcher), matcher):
        # A copy that has been retitled and cut is still at its author's address.
        is_on_a_page = address(mention.entry_url) != address(mention.blog_url)
        page = address(mention.entry_url), mention.entry_url.partition("#")[2]
        name = mention.post.url, page if mention.entry_url and is_on_a_page else mention.number
        if name not in mentions or (is_at_home and mention.feed_url != mentions[name].feed_url):
            mentions[name] = mention
    return sorted(mentions.values(), key=lambda mention: (mention.published, mention.number), reverse=True)


def mark_links_back(answer: Answer, matcher: Matcher) -> None:
    """A blog's entry may be known only from a planet, which itself links back to nobody."""
    feeds, roots = set[str](), set[str]()
    for mention in answer.mentions:
        match = matcher.match_url(mention.entry_url or mention.blog_url)
        roots.add(address_key(match.root))
        feeds.add(match.feed_url)
        if not matcher.states[mention.feed_url].members and is_under(mention.entry_url, mention.blog_url):
            feeds.add(mention.feed_url)
    feeds.discard("")
    for blog in answer.blogs if answer.mentions else ():
        blog.links_back = blog.is_a_neighbour and (blog.feed_url in feeds or address_key(blog.root) in roots)
    for known in answer.subscriptions:
        known.links_back = known.subscription.feed_url in feeds


def _each_link(answer: Answer, own: OwnAddresses, matcher: Matcher) -> Iterator[tuple[Mention, bool]]:
    """With whether the entry is in its own blog's feed."""
    if not (links := list(links_to(matcher.db, own.site_keys()))):
        return
    numbers = feed_numbers(matcher.db)
    feeds = {numbers[feed.key]: feed for feed in answer.feeds if feed.key in numbers}
    origins = {
        number: Origin(feed.title, feed.shown_site, host_of(feed.url), feed.advertised)
        for number, feed in feeds.items()
    }
    linking = {link.feed for link in links} & feeds.keys()
    others = {number for number in linking if not own.is_own(feeds[number].site or feeds[number].url)}
    for link in links:
        if link.feed not in others or not (post := own.post_at(link.target, link.root)):
            continue
        copies = copies_of(matcher.db, link.entry, origins)
        shown, feed = copies[0], feeds[copies[0].feed]
        url = _address_of(shown, own, is_planet=bool(matcher.states[feed.url].members))
        if url is None or is_ignored(matcher, url):
            continue
        title, (blog, blog_url) = one_line(shown.kept.entry.title), shown.blog
        number = min(copy.number for copy in copies)
        published = iso_moment(shown.kept.date) if shown.kept.is_dated else ""
        mention = Mention(
            post, link.target, url, title, published, one_line(blog), blog_url, feed.url, number
        )
        mention.is_old = is_old(matcher.db, number)
        yield mention, is_under(url, feed.site)


def _address_of(copy: Copy, own: OwnAddresses, *, is_planet: bool) -> str | None:
    """None for a copy of the user's own post. A link blog's entry may also bear that post's address."""
    entry = copy.kept.entry
    if not own.is_own(entry.link):
        return entry.link
    if is_planet or not points_elsewhere(entry, copy.kept.site):
        return None
    return entry.id if host_of(entry.id) else copy.origin.site

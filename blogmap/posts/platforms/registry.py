"""The short cuts to a blog's archive. A new platform is a module beside this one and a line in ARCHIVES."""

from blogmap.posts.platforms.blogger import BloggerFeed
from blogmap.posts.platforms.dev_to import DevToArticles
from blogmap.posts.platforms.feed_archives import FeedChain
from blogmap.posts.platforms.ghost import GhostApi
from blogmap.posts.platforms.medium import GuessedMediumFeed, MediumFeed
from blogmap.posts.platforms.platform_archive import Archive, FrontPage, Offer
from blogmap.posts.platforms.substack import SubstackArchive
from blogmap.posts.platforms.tumblr import TumblrApi
from blogmap.posts.platforms.wordpress import WordPressApi, WordPressFeed

# By kind, in the order in which they are tried.
ARCHIVES: dict[str, type[Archive]] = {
    archive.kind: archive
    for archive in (
        BloggerFeed,
        WordPressApi,
        WordPressFeed,
        GhostApi,
        SubstackArchive,
        TumblrApi,
        DevToArticles,
        MediumFeed,
        GuessedMediumFeed,
        FeedChain,
    )
}


def offers(front: FrontPage) -> list[Offer]:
    """The short cuts that are worth trying from this page. A plain feed is for blogs on no known platform."""
    found = [offer for archive in ARCHIVES.values() for offer in archive.offers(front)]
    return [offer for offer in found if offer.kind != FeedChain.kind] or found

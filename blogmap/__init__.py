"""Find the people your blog links to, compare them with your subscriptions, and follow them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from blogmap.blogs.table import blog_root
    from blogmap.errors import BlogmapError
    from blogmap.feeds.merging.file_merge import merge_feeds
    from blogmap.listings.client.python_api import Listing
    from blogmap.listings.paging.next_page import next_page

__version__ = "3.0.0"
__all__ = ["BlogmapError", "Listing", "blog_root", "merge_feeds", "next_page"]

# Loaded on first use, so that each caller pays only for the libraries that it needs.
_MODULES = {
    "BlogmapError": "errors",
    "Listing": "listings.client.python_api",
    "blog_root": "blogs.table",
    "merge_feeds": "feeds.merging.file_merge",
    "next_page": "listings.paging.next_page",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'blogmap' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"blogmap.{_MODULES[name]}"), name)
    return value

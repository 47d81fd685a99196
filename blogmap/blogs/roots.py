"""`blogmap.blog_root`."""

from blogmap.blogs.table import Table

_TABLE = Table()


def blog_root(url: str) -> str | None:
    """The address of the blog that a link belongs to, by the shipped table; None if it is no web address.

    >>> blog_root("https://notes.example/blog/2020/01/a-post/?utm_source=feed")
    'https://notes.example/blog'
    """
    root = _TABLE.root(_TABLE.clean(url), stable=True) if isinstance(url, str) else None
    return root.url if root else None

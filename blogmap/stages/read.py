"""Reading one source of the user's posts, by the best way that it offers."""

from importlib import import_module
from pathlib import Path

from scrapy.http import Response

from blogmap.config import Source
from blogmap.dates import iso_moment
from blogmap.errors import BlogmapError
from blogmap.items.feeds import Feed
from blogmap.items.posts import SourceRead
from blogmap.middlewares.failures import Unreachable
from blogmap.pages.links import post_with_body
from blogmap.stages.run import Run
from blogmap.urls import host_of, web_parts, without_password


async def read_source(run: Run, source: Source, *, full: bool) -> None:
    """Record the posts of `source`, and then how they were read."""
    path = Path(source.start)
    if web_parts(source.start):
        home = await _fetch_home(run, source.start)
        await import_module("blogmap.stages.walk").walk_blog(run, source, home, full=full)
    elif path.is_dir():
        await import_module("blogmap.stages.walk").walk_folder(run, source, full=full)
    elif not path.exists():
        raise BlogmapError(f"There is no file or folder {path}. A web address starts with https://.")
    elif feed := import_module("blogmap.feeds.parse").parse_feed(path.read_bytes(), source.base):
        await _read_feed(run, source, feed)
    else:
        raise BlogmapError(f"{path} is in no format that blogmap reads.")


async def _fetch_home(run: Run, url: str) -> Response:
    run.typed(url, own=True)
    try:
        home = await run.fetch(url)
        if home.status >= 300:
            raise Unreachable(f"it answers with status {home.status}")
    except Unreachable as failure:
        raise BlogmapError(
            f"Cannot read {without_password(url)}: {failure}. Check the address, or start from an export."
        ) from None
    run.own_hosts.add(host_of(home.url))
    return home


async def _read_feed(run: Run, source: Source, feed: Feed) -> None:
    for entry in feed.entries:
        published = iso_moment(entry.published) if entry.published else ""
        post = post_with_body(entry.link or entry.id, entry.title, published, entry.content or entry.summary)
        post.source = source.start
        await run.record(post)
    await run.record(SourceRead(source.start, "a feed", source.base or feed.site))

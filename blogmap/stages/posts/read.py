"""Reading one source of the user's posts, by the best way that it offers."""

from collections import Counter
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from blogmap import __version__
from blogmap.config import Source
from blogmap.errors import BlogmapError
from blogmap.feeds.parse import parse_feed
from blogmap.items.parsed_feeds import Feed
from blogmap.items.posts import SourceNotes, SourceRead
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Document, Documents, open_documents
from blogmap.posts.platforms.own_feed import feed_in, feed_posts
from blogmap.posts.platforms.served import version_of
from blogmap.replies.landing import Landing
from blogmap.replies.reply import Reply
from blogmap.stages.posts.from_pages import read_blog_pages, read_built_folder
from blogmap.stages.posts.front_page import cannot_read, fetch_front_page
from blogmap.stages.posts.post_recording import record_posts, record_read
from blogmap.stages.posts.short_cuts import read_typed_feed, take_short_cut, take_short_cut_past_refusal
from blogmap.stages.run import Run
from blogmap.store.own_posts import last_read, post_count
from blogmap.urls import is_under, web_parts, without_password

if TYPE_CHECKING:
    from blogmap.posts.local_copies.formats import BlogExport

SAMPLE = 50  # posts enough to tell where a blog is


async def read_source(run: Run, source: Source, *, full: bool) -> None:
    """Record the posts of `source`, and then how they were read."""
    if not source.render:
        await (_read_address if source.start.is_web else _read_path)(run, source, full=full)
        return
    if not source.start.is_web:
        raise BlogmapError("render=yes needs a web address. Serve the folder, and give its address as start.")
    from blogmap.stages.posts.rendered_blog import RenderingRun

    rendering = RenderingRun(run, source.start)
    try:
        await _read_address(rendering, source, full=full)
    finally:
        await rendering.site.close()


async def _read_address(run: Run, source: Source, *, full: bool) -> None:
    home, db = await fetch_front_page(run, source.start), run.workspace.db
    blog, name = ExportedBlog(source.base), without_password(source.start)
    needs_pages = source.body or source.render
    if not home.answered:
        if needs_pages or not await take_short_cut_past_refusal(run, source, home, full=full):
            raise cannot_read(source.start, home)
    # An export that was left on a server is a feed too, but one with drafts in it.
    elif not _is_page(home) and (
        export := _find_export({"": Document(name, lambda: BytesIO(home.body))}, "", blog)
    ):
        await _read_export(run, source, export, blog)
    elif feed := _as_feed(home):
        _refuse_selector(source, "a feed")
        urls = [served.post.url for served in feed_posts(feed) if served.post]
        await read_typed_feed(run, source, home, feed, _home(run, urls, source.base, feed.site), full=full)
    else:
        last = None if full else last_read(db, source.start)
        if last and last.notes.is_a_file:
            raise BlogmapError(
                f"{name} is not itself: it was {last.how}, and is now a page. Try again later."
            )
        short_cuts_due = 0 if needs_pages else await take_short_cut(run, source, home, full=full)
        if short_cuts_due is not None:
            await read_blog_pages(run, source, home, short_cuts_due, full=full)
            if not source.render:
                _tell_of_scripts(run, source, Landing.of(home.url, home))


def _tell_of_scripts(run: Run, source: Source, home: Landing) -> None:
    """An empty frame has no links. A page with a menu may be waiting for its posts too, if none are found."""
    remedy = "Its start page seems to be drawn by scripts: add -a render=yes to read it in a browser."
    if not post_count(run.workspace.db, source.start):
        if home.is_shell or (home.has_own_script and not home.is_long):
            raise BlogmapError(f"No posts were found at {without_password(source.start)}. {remedy}")
    elif home.is_shell and home.leads_nowhere:
        run.warn(f"Posts or links may be missing from {without_password(source.start)}. {remedy}")


def _is_page(reply: Reply) -> bool:
    return b"<html" in reply.body[:300].lower() or b"<!doctype html" in reply.body[:300].lower()


def _as_feed(reply: Reply) -> Feed | None:
    return None if _is_page(reply) else parse_feed(reply.body, reply.url, reply.header("Content-Type"))


def _find_export(documents: Documents, name: str, blog: ExportedBlog) -> "BlogExport | None":
    from blogmap.posts.local_copies.formats import find_export  # with a reader for every format and generator

    return find_export(documents, name, blog)


async def _read_path(run: Run, source: Source, *, full: bool) -> None:
    path, blog = Path(source.start), ExportedBlog(source.base)
    if not path.exists():
        if last_read(run.workspace.db, source.start):
            run.warn(f"{path} is missing, so the posts that were stored from it are used.")
            return
        raise BlogmapError(
            f"There is no file or folder {source.start.shown}. A web address starts with https://."
        )
    with open_documents(path, without=run.workspace.folder) as documents:
        stamp = version_of(__version__, source.base, [(name, one.stamp) for name, one in documents.items()])
        last = last_read(run.workspace.db, source.start)
        if last and last.notes.stamp == stamp and not (full or source.body):
            await run.record(last)
        elif export := _find_export(documents, path.name, blog):
            await _read_export(run, source, export, blog, stamp)
        elif not path.is_dir():
            await _read_feed_file(run, source, documents)
        elif any(name.lower().endswith((".html", ".htm")) for name in documents):
            await read_built_folder(run, source, full=full)
        else:
            raise BlogmapError(f"{path} holds no export, no HTML and no Markdown with front matter.")


async def _read_export(
    run: Run, source: Source, export: "BlogExport", blog: ExportedBlog, stamp: str = ""
) -> None:
    _refuse_selector(source, export.how)
    await record_posts(run, source, export.posts)
    if not (home := _home(run, blog.urls, blog.base, blog.site)) and blog.urls:
        blog.warnings.append(
            "The export does not say where the blog is, so links to your own posts may count as citations. "
            'Give its address as base = "https://…" under this source in blogmap.toml.'
        )
    notes = SourceNotes(is_a_file=True, stamp="" if blog.has_scheduled else stamp)
    await record_read(run, SourceRead(source.start, export.how, home, blog.urls, blog.warnings, notes))


async def _read_feed_file(run: Run, source: Source, documents: Documents) -> None:
    file = documents.get(Path(source.start).name)
    if not file:
        raise BlogmapError(
            f"{source.start} holds no export. If it holds HTML, unpack it and give the folder."
        )
    if not (feed := feed_in(file, source.base)):
        file.refuse(
            "is in no format that blogmap reads. Give a feed, a CSV of posts, or an export of WordPress, "
            "Blogger, Ghost, Movable Type, Substack or Medium."
        )
    _refuse_selector(source, "a feed")
    posts = [served.post for served in feed_posts(feed) if served.post]
    await record_posts(run, source, posts)
    home = _home(run, [post.url for post in posts], source.base, feed.site)
    await run.record(SourceRead(source.start, "a feed", home))


def _refuse_selector(source: Source, how: str) -> None:
    if source.body:
        raise BlogmapError(
            f"body={source.body} names a part of a web page, and {source.start.shown} is {how}, "
            "which holds only the posts' bodies. Leave body out, or start from the blog's address or from "
            "the folder that it is built into."
        )


def _home(run: Run, urls: list[str], *claims: str) -> str:
    """The first claimed address that the posts lie under, or else the blog that most of them belong to."""
    for claim in claims:
        if web_parts(claim) and any(is_under(url, claim) for url in urls[:SAMPLE]):
            return claim
    roots = Counter(root.url for url in urls[:SAMPLE] if (root := run.workspace.table.root(url)))
    return roots.most_common(1)[0][0] if roots else claims[0]

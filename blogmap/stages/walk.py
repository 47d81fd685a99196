"""Reading a blog by crawling its pages."""

from pathlib import Path

from scrapy.http import HtmlResponse, Response
from selectolax.lexbor import LexborHTMLParser

from blogmap.config import Source
from blogmap.dates import iso_date
from blogmap.items.posts import Post, SourceRead
from blogmap.middlewares.failures import Unreachable
from blogmap.pages.links import link_of
from blogmap.stages.run import Run, together
from blogmap.store.posts import posts_of
from blogmap.urls import absolute, address, is_under


async def _read(run: Run, source: Source, url: str, page: LexborHTMLParser) -> None:
    bodies, title = page.css(source.body or ".entry-content, .post-content"), page.css_first("h1")
    if len(bodies) == 1 and title:
        time = page.css_first("time[datetime]")
        published = iso_date(time.attrs.sget("datetime")) if time else ""
        links = [link_of(anchor) for anchor in bodies[0].css("a[href]")]
        await run.record(Post(url, title.text(), published, links, source.start))


async def walk_blog(run: Run, source: Source, home: Response, *, full: bool) -> None:
    stored = [] if full else posts_of(run.workspace.db, source.start)
    seen = {address(home.url), *(address(post.url) for post in stored)}

    async def follow(url: str) -> None:
        try:
            await read(await run.fetch(url, stay=lambda to: is_under(to, home.url)))
        except Unreachable as error:
            run.fall_short(f"Cannot read {url}: {error}.")

    async def read(response: Response) -> None:
        if response.status != 200 or not isinstance(response, HtmlResponse):
            return
        page, fresh = LexborHTMLParser(response.text), []
        await _read(run, source, response.url, page)
        for anchor in page.css("a[href]"):
            url = absolute(response.url, anchor.attrs.sget("href"))
            if url and is_under(url, home.url) and address(url) not in seen:
                seen.add(address(url))
                fresh.append(url)
        del page
        await together(*map(follow, fresh))

    await read(home)
    await run.record(SourceRead(source.start, "its pages", home.url))


async def walk_folder(run: Run, source: Source, *, full: bool) -> None:
    folder = Path(source.start)
    for file in sorted(folder.rglob("*.html")):
        url = f"{source.base.rstrip('/')}/{file.relative_to(folder).as_posix()}"
        await _read(run, source, url, LexborHTMLParser(file.read_bytes()))
    await run.record(SourceRead(source.start, "a folder of pages", source.base))

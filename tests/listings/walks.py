"""Reads a listing's pages inside the test's own process, so that a case costs milliseconds."""

import asyncio
import json
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from scrapy import Request
from scrapy.responsetypes import responsetypes

from blogmap.errors import BlogmapError
from blogmap.listings.page_rows import Extractor
from blogmap.listings.paging.stops import Stop
from blogmap.listings.recipe import Recipe
from blogmap.stages.listing.page_walk import PageReader
from blogmap.stages.responses import reply_of_response
from blogmap.urls import Secrets
from tests import web
from tests.listings.sites import story

SITE = "https://site.example"
LAST = "that was the last page"


@dataclass
class Walk:
    site: object  # a dict of pages by path, or a function of a Hit. A list or a dict as a page is JSON
    asked: list = field(default_factory=list)  # paths
    read: list = field(default_factory=list)  # those whose rows were used
    rows: list = field(default_factory=list)
    end: str = ""
    failed: bool = False
    secrets: Secrets = field(default_factory=Secrets)

    @property
    def numbers(self):
        return [int(row["title"].split()[1]) for row in self.rows]

    def typed(self, url):
        pass

    async def fetch(self, url, headers=None, secret=False):
        self.asked.append(path := url.removeprefix(SITE))
        assert len(self.asked) < 200
        hit = web.Hit(url, {name.lower(): value for name, value in (headers or {}).items()}, 0)
        page = self.site(hit) if callable(self.site) else self.site.get(path)
        if isinstance(page, list | dict):
            page = web.Reply(json.dumps(page), type="application/json")
        page = web.Reply("", 404) if page is None else web.Reply(page) if isinstance(page, str) else page
        if "Location" in page.headers:
            return await self.fetch(SITE + page.headers["Location"])
        sent = {"Content-Type": f"{page.type}; charset=utf-8"} | page.headers
        body = page.body.encode()
        kind = responsetypes.from_args(headers={b"Content-Type": page.type.encode()}, url=url, body=body)
        return reply_of_response(kind(url, page.status, sent, body, request=Request(url)))


def walk(site, start="/", **arguments):
    recipe, done = Recipe(SITE + start, **arguments), Walk(site)
    pages = PageReader(done, recipe, Extractor(recipe))

    async def read():
        page, rows = await pages.first()
        if not rows:
            raise BlogmapError(pages.extractor.why_none(page))
        pages.pager.arrive(page, rows)
        while True:
            done.read.append(page.url.removeprefix(SITE))
            done.rows += rows
            page, rows = await pages.after(page, rows)

    try:
        asyncio.run(read())
    except (Stop, BlogmapError) as end:
        done.end, done.failed = str(end), isinstance(end, BlogmapError)
    return done


def query(hit):
    return dict(parse_qsl(urlsplit(hit.url).query))


def path(hit):
    return urlsplit(hit.url).path


def three(page):
    """The stories of one of three pages, which count from 1."""
    return "".join(story(n) for n in range(3 * page - 2, 3 * page + 1) if 1 <= n <= 9)


def document(body, title="The list"):
    return f"<!doctype html><title>{title}</title><main>{body}</main>"


ALL = list(range(1, 10))

"""Counting pages of the user's blog in or out. data/report/review/counting.js is the other side."""

from dataclasses import dataclass, replace
from functools import partial

from aiohttp import web

from blogmap.answer.model import Answer
from blogmap.config import Url
from blogmap.config.corrections_file import NOTHING, Corrections
from blogmap.errors import WrongUsage
from blogmap.posts.counting import PostChoices
from blogmap.review.routing import Review, read_request
from blogmap.urls import address, web_parts, without_password


@dataclass(frozen=True)
class Counting:
    """As the page sends it: of a group, or of one page."""

    counts: bool
    group: str = ""
    url: str = ""


def page_routes(review: Review) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    @routes.post("/pages")
    async def decide(request: web.Request) -> web.Response:
        said, snapshot = await read_request(request, Counting), await review.snapshots.latest()
        return await review.save(partial(with_counting, said, snapshot.directory.answer))

    return routes


def with_counting(said: Counting, answer: Answer, corrections: Corrections) -> Corrections:
    """No other page's count changes. A post that is only taken back needs no line."""
    choices, pages = PostChoices(corrections), {without_password(page.url): page for page in answer.pages}
    chosen = {url for url, page in pages.items() if url == said.url or page.group == said.group != ""}
    if not chosen:
        raise WrongUsage("That page is no longer listed.")
    if not all(map(web_parts, chosen)):
        raise WrongUsage("These posts have no web addresses. Give the source a base in blogmap.toml.")
    now = {url: choices.counts(url, by_itself=not page.judged) for url, page in pages.items()}
    if said.counts and not any(pages[url].judged for url in chosen):
        own = set(map(address, chosen))
        cleared = _changed(corrections, {url: None for url in choices.lines if address(url) in own})
        counts = PostChoices(cleared).counts
        if all(
            counts(url, by_itself=not page.judged) == (url in chosen or now[url])
            for url, page in pages.items()
        ):
            return cleared
    return _changed(corrections, choices.changes_for(chosen, said.counts, now))


def _changed(corrections: Corrections, changes: dict[str, bool | None]) -> Corrections:
    lines = {Url(url): counts for url, counts in changes.items()}
    return corrections | {url: replace(corrections.get(url, NOTHING), post=lines[url]) for url in lines}

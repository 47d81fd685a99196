"""Leaving links as they are, and the patch for the rest. data/report/review/mending.js is the other side."""

import asyncio
from base64 import b64encode
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from aiohttp import web

from blogmap.answer.link_patch import Patch, link_patch
from blogmap.config import Url
from blogmap.config.corrections_file import NOTHING, Corrections
from blogmap.errors import WrongUsage
from blogmap.review.routing import Review, json_reply, read_request
from blogmap.urls import address_key, web_parts
from blogmap.workspace import Workspace


@dataclass(frozen=True)
class Mending:
    """As the page sends it."""

    addresses: list[str]
    mend: bool


def link_routes(review: Review) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    @routes.post("/links")
    async def decide(request: web.Request) -> web.Response:
        return await review.save(partial(_with_mending, await read_request(request, Mending)))

    @routes.get("/links.patch")
    async def patch(request: web.Request) -> web.Response:
        if not (folder := request.query.get("folder", "").strip()):
            raise WrongUsage("Give the folder that holds your blog's source files.")
        patch = await asyncio.to_thread(_patch, review.folder, folder)
        # A file may be in any encoding, and each of its bytes must stay.
        return json_reply(patch._asdict() | {"content": b64encode(patch.content).decode()})

    return routes


def _with_mending(said: Mending, corrections: Corrections) -> Corrections:
    """On an address's own line if it has one, however that is spelt."""
    changed = dict(corrections)
    for typed in said.addresses:
        if not web_parts(typed):
            raise WrongUsage("That is not a web address.")
        url = Url(typed)
        for line in [line for line in changed if address_key(line) == address_key(url)] or [url]:
            changed[line] = replace(changed.get(line, NOTHING), mend=said.mend)
    return changed


def _patch(workspace_folder: Path, folder: str) -> Patch:
    with closing(Workspace(workspace_folder)) as workspace:
        return link_patch(workspace, folder)

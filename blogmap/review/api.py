"""What the page may ask for. data/report/review/server.js is the other side."""

import asyncio
from functools import partial
from itertools import count
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from blogmap.blogs.opml import write_opml
from blogmap.errors import WrongUsage, as_failure
from blogmap.exporters.lists import as_subscriptions
from blogmap.exporters.report.assembly import review_page, shown_json
from blogmap.review.actions import Action, apply_action
from blogmap.review.corrections_file import Saved, save_change, undo_change
from blogmap.review.entry_search import EntrySearch
from blogmap.review.guard import guard
from blogmap.review.outputs import Outputs
from blogmap.review.snapshots import Snapshots
from blogmap.workspace import Workspace

UNDO_STEPS = 200  # each holds a copy of blogmap.toml
LONGEST_REQUEST = 2**20  # bytes: the ids of 60,000 blogs


class Api:
    def __init__(self, workspace: Workspace, snapshots: Snapshots, outputs: Outputs) -> None:
        self._config_file, self._snapshots, self._outputs = workspace.config_file, snapshots, outputs
        self._history: dict[int, Saved] = {}
        self._numbers = count(1)
        self._search = EntrySearch(workspace.folder)
        self._saving, self._searching = asyncio.Lock(), asyncio.Lock()

    def application(self, token: str) -> web.Application:
        app = web.Application(middlewares=[guard(token), _failures_as_json], client_max_size=LONGEST_REQUEST)
        app.add_routes(
            [
                web.get("/", self.page),
                web.get("/answer", self.answer),
                web.get("/status", self.status),
                web.get("/search", self.search),
                web.get("/followed.opml", self.followed_opml),
                web.post("/actions", self.act),
                web.post(r"/actions/{number:\d{1,9}}/undo", self.undo),
                web.post("/export", self.export),
            ]
        )
        return app

    async def page(self, request: web.Request) -> web.Response:
        return web.Response(body=review_page(), content_type="text/html", charset="utf-8")

    async def answer(self, request: web.Request) -> web.Response:
        """A page that has nothing to show yet may get one with no version, and so asks again."""
        if "first" in request.query and (stand_in := self._snapshots.stand_in()):
            return web.json_response(body=stand_in)
        snapshot = await self._snapshots.fresh()
        return web.json_response(body=snapshot.json, headers={"Answer-Version": snapshot.version})

    async def status(self, request: web.Request) -> web.Response:
        outputs = self._outputs
        return _json(
            {"version": self._snapshots.version, "outputs": outputs.state, "failure": outputs.failure}
        )

    async def search(self, request: web.Request) -> web.Response:
        async with self._searching:
            found = await asyncio.to_thread(self._search.find, request.query, self._snapshots.version)
        return _json(found)

    async def followed_opml(self, request: web.Request) -> web.Response:
        answer = (await self._snapshots.fresh()).directory.answer
        followed = as_subscriptions(blog for blog in answer.to_add if blog.followed)
        return web.Response(
            body=write_opml("Blogs that I follow", added=followed), content_type="text/x-opml"
        )

    async def act(self, request: web.Request) -> web.Response:
        action, snapshot = await _read_action(request), await self._snapshots.latest()
        async with self._saving:
            change = partial(apply_action, action, snapshot.directory)
            saved = await asyncio.to_thread(save_change, self._config_file, change)
        number = next(self._numbers)
        self._history[number] = saved
        self._history.pop(number - UNDO_STEPS, None)
        return _json({"number": number})

    async def undo(self, request: web.Request) -> web.Response:
        if not (saved := self._history.get(number := int(request.match_info["number"]))):
            raise WrongUsage(f"Only the last {UNDO_STEPS} actions can be undone, and each only once.")
        async with self._saving:
            await asyncio.to_thread(undo_change, self._config_file, saved)
        self._history.pop(number, None)
        return _json({})

    async def export(self, request: web.Request) -> web.Response:
        self._outputs.try_again()
        return _json({})


@web.middleware
async def _failures_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPException as refusal:
        return _json({"failure": refusal.text}, refusal.status)
    except Exception as error:
        return _json({"failure": str(as_failure(error))}, 400 if isinstance(error, WrongUsage) else 409)


async def _read_action(request: web.Request) -> Action:
    try:
        action = Action(**await request.json())
        texts = [action.name, action.value, action.key, *action.blogs]
        if all(isinstance(text, str) for text in texts):
            return action
    except (ValueError, TypeError, RecursionError):
        pass
    raise WrongUsage("That is not an action.")


def _json(value: Any, status: int = 200) -> web.Response:
    return web.json_response(value, status=status, dumps=shown_json)

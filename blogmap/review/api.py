"""What the page may ask for. data/report/review/server.js is the other side."""

import asyncio
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from blogmap.answer.my_list import my_list
from blogmap.blogs.opml import write_opml
from blogmap.errors import WrongUsage, as_failure
from blogmap.exporters.lists import as_subscriptions, proposed_opml
from blogmap.exporters.report.assembly import first_run_page, review_page
from blogmap.review.actions import Action, apply_action
from blogmap.review.blogroll_choices import blogroll_routes
from blogmap.review.entry_search import search_routes
from blogmap.review.first_run import first_run_routes
from blogmap.review.guard import guard
from blogmap.review.link_fixes import link_routes
from blogmap.review.news import news_routes
from blogmap.review.page_counting import page_routes
from blogmap.review.routing import Review, json_reply
from blogmap.review.updates import update_routes

LONGEST_REQUEST = 2**20  # bytes: the ids of 60,000 blogs


def application(review: Review, token: str) -> web.Application:
    """Every route is behind the guard, and what it raises reaches the page in words."""
    app = web.Application(middlewares=[guard(token), _failures_as_json], client_max_size=LONGEST_REQUEST)
    app.add_routes(_answer_routes(review))
    app.add_routes(_action_routes(review))
    app.add_routes(news_routes(review))
    app.add_routes(search_routes(review))
    app.add_routes(link_routes(review))
    app.add_routes(page_routes(review))
    app.add_routes(blogroll_routes(review))
    app.add_routes(first_run_routes(review))
    app.add_routes(update_routes(review))
    return app


def _answer_routes(review: Review) -> web.RouteTableDef:
    routes, snapshots, outputs = web.RouteTableDef(), review.snapshots, review.outputs

    @routes.get("/")
    async def page(request: web.Request) -> web.Response:
        body = review_page() if review.is_set_up else first_run_page()
        return web.Response(body=body, content_type="text/html", charset="utf-8")

    @routes.get("/answer")
    async def answer(request: web.Request) -> web.Response:
        """A page that has nothing to show yet may get one with no version, and so asks again."""
        if "first" in request.query and (stand_in := snapshots.stand_in()):
            return web.json_response(body=stand_in)
        snapshot = await snapshots.fresh()
        return web.json_response(body=snapshot.json, headers={"Answer-Version": snapshot.version})

    @routes.get("/status")
    async def status(request: web.Request) -> web.Response:
        return json_reply(
            {"version": snapshots.version, "outputs": outputs.state, "failure": outputs.failure}
        )

    @routes.get("/followed.opml")
    async def followed_opml(request: web.Request) -> web.Response:
        answer = (await snapshots.fresh()).directory.answer
        followed = as_subscriptions(my_list(answer).followed)
        return web.Response(
            body=write_opml("Blogs that I follow", added=followed), content_type="text/x-opml"
        )

    @routes.get("/my-list.opml")
    async def my_list_opml(request: web.Request) -> web.Response:
        answer = (await snapshots.fresh()).directory.answer
        return web.Response(body=await asyncio.to_thread(proposed_opml, answer), content_type="text/x-opml")

    @routes.post("/export")
    async def export(request: web.Request) -> web.Response:
        outputs.try_again()
        return json_reply({})

    return routes


def _action_routes(review: Review) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    @routes.post("/actions")
    async def act(request: web.Request) -> web.Response:
        action, snapshot = await _read_action(request), await review.snapshots.latest()
        return await review.save(partial(apply_action, action, snapshot.directory))

    @routes.post(r"/actions/{number:\d{1,9}}/undo")
    async def undo(request: web.Request) -> web.Response:
        await review.undo(int(request.match_info["number"]))
        return json_reply({})

    return routes


@web.middleware
async def _failures_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPException as refusal:
        return json_reply({"failure": refusal.text}, refusal.status)
    except Exception as error:
        return json_reply({"failure": str(as_failure(error))}, 400 if isinstance(error, WrongUsage) else 409)


async def _read_action(request: web.Request) -> Action:
    try:
        action = Action(**await request.json())
        texts = [action.name, action.value, action.key, *action.blogs]
        if all(isinstance(text, str) for text in texts):
            return action
    except (ValueError, TypeError, RecursionError):
        pass
    raise WrongUsage("That is not an action.")

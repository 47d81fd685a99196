"""Updating from the page: now, every hour, and in the user's feed reader."""

import asyncio
import json
import time
from dataclasses import replace
from typing import Any

import msgspec
from aiohttp import web

from blogmap.config.editing import save_subscriptions
from blogmap.errors import WrongUsage
from blogmap.middlewares.example import EXAMPLE_FOLDER
from blogmap.readers.passwords import keep_password_for_the_job
from blogmap.review.routing import Review, json_reply, read_request
from blogmap.schedule.installing import install_schedule, remove_schedule
from blogmap.schedule.run_records import installed_schedule, last_run, run_progress, trouble_with_updates
from blogmap.workspace import Workspace


class Switch(msgspec.Struct):
    on: bool


def update_routes(review: Review) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    @routes.get("/updates")
    async def updates(request: web.Request) -> web.Response:
        return json_reply(_how_updates_go(review))

    @routes.post("/jobs/{name:map|update|links|plan|apply}")
    async def start(request: web.Request) -> web.Response:
        review.start_job(request.match_info["name"])
        return json_reply(_how_updates_go(review))

    @routes.post("/jobs/stop")
    async def stop(request: web.Request) -> web.Response:
        await review.stop_job()
        return json_reply(_how_updates_go(review))

    @routes.get("/plan")
    async def plan(request: web.Request) -> web.Response:
        """What `sync` last printed, which it does even if the reader refused a change."""
        job = review.job if review.job_name in ("plan", "apply") else None
        return json_reply(json.loads(job.printed) if job and job.printed else None)

    @routes.post("/schedule")
    async def schedule(request: web.Request) -> web.Response:
        switch = await read_request(request, Switch)
        async with review.saving:
            await asyncio.to_thread(_switch_schedule, review, switch.on)
        return json_reply(_how_updates_go(review))

    @routes.post("/sync-by-itself")
    async def sync_by_itself(request: web.Request) -> web.Response:
        switch = await read_request(request, Switch)
        async with review.saving:
            if not (reader := Workspace(review.folder).config.reader):
                raise WrongUsage("No feed reader is configured.")
            save_subscriptions(review.config_file, replace(reader, sync=switch.on))
        return json_reply(_how_updates_go(review))

    return routes


def _how_updates_go(review: Review) -> dict[str, Any]:
    folder, job = review.folder, review.job
    progress, trouble = run_progress(folder), trouble_with_updates(folder, time.time())
    ended = [run for command in ("update", "archive", "feeds") if (run := last_run(folder, command))]
    last, installed = max(ended, key=lambda run: run.finished, default=None), installed_schedule(folder)
    return {
        "isSetUp": review.is_set_up,
        "isExample": folder.name == EXAMPLE_FOLDER,
        "job": job and {"name": review.job_name, "state": job.state, "failure": job.failure},
        "progress": progress and {"counts": progress.counts, "waiting": progress.waiting},
        "last": last and {"at": last.finished, "failed": bool(last.exit_status), "message": last.message},
        "isScheduled": bool(installed and not installed.has_moved_to(folder)),
        "trouble": trouble and {"title": trouble.title, "detail": trouble.detail},
    }


def _switch_schedule(review: Review, on: bool) -> None:
    if not on:
        remove_schedule(review.folder)
        return
    workspace = Workspace(review.folder)
    workspace.require_store()
    workspace.require_privacy()
    if reader := workspace.config.reader:
        keep_password_for_the_job(reader)
    install_schedule(review.folder, review.settings)

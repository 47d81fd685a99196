"""Starting and stopping the app."""

import asyncio
import os
import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress

from aiohttp import web

from blogmap.errors import BlogmapError
from blogmap.relocation import follow_move
from blogmap.review.api import application
from blogmap.review.guard import HOST
from blogmap.review.outputs import QUIET_SECONDS
from blogmap.review.routing import Review
from blogmap.review.signpost import put_up_signpost
from blogmap.workspace import Workspace


def review(workspace: Workspace, settings: Sequence[str], *, port: int, open_browser: bool) -> None:
    """Serve until Ctrl-C. `settings` are those of the command line, which each job gets too."""
    _prepare(Workspace(workspace.folder))
    app = Review(workspace, settings)
    outputs = app.outputs
    with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait for the outputs
        asyncio.run(_serve(app, port, open_browser))
    if outputs.state == "failed":
        raise BlogmapError(f"Your decisions are saved, but the outputs are not up to date. {outputs.failure}")
    if app.is_set_up and outputs.state != "written":
        print(
            "Your decisions are saved. The next run, or `blogmap export`, writes the outputs.",
            file=sys.stderr,
        )


def _prepare(workspace: Workspace) -> None:
    """Upgrade the store and follow a move, as any run does first. Otherwise it waits for no run."""
    with closing(workspace):
        _ = workspace.config  # names any mistake in the file
        if not (workspace.store_file.exists() or workspace.has_had_a_store):
            workspace.require_privacy()
            return
        workspace.lock_if_upgrade_is_due()
        if workspace.try_lock():
            follow_move(workspace)


async def _serve(app: Review, port: int, open_browser: bool) -> None:
    token, stopping = secrets.token_urlsafe(24), asyncio.Event()
    runner = web.AppRunner(application(app, token), access_log=None)
    port = await _listen(runner, port)
    await put_up_signpost(app.folder, port)
    address = f"http://{HOST}:{port}/?token={token}"
    _stop_on_signals(stopping)
    doing = "Reviewing" if app.is_set_up else "Setting up"
    print(f"{doing} {app.folder} at the address below. Press Ctrl-C to stop.", file=sys.stderr)
    print(address, flush=True)
    if open_browser:  # which may not return while the browser is open
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    finished = asyncio.Event()
    writing = asyncio.create_task(_keep_in_step(app, finished))
    await stopping.wait()
    await runner.cleanup()
    await app.stop_job()
    if app.is_set_up and app.outputs.state == "writing":
        print("Writing the outputs before stopping.", file=sys.stderr)
    finished.set()
    await writing


async def _keep_in_step(app: Review, finished: asyncio.Event) -> None:
    while not app.is_set_up:
        with suppress(TimeoutError):
            await asyncio.wait_for(finished.wait(), QUIET_SECONDS)
            return
    with suppress(Exception):  # the page asks too, and shows the failure
        await app.snapshots.fresh()
    await app.outputs.keep_in_step(finished)


async def _listen(runner: web.AppRunner, port: int) -> int:
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port).start()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise BlogmapError(
            f"Cannot listen on port {port}: {reason}. Leave --port out to get a free one."
        ) from None
    return int(runner.addresses[0][1])


def _stop_on_signals(stopping: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)

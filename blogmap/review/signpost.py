"""Telling a tab of the last start where the app now is. Each start has a port and a token of its own."""

import asyncio
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from blogmap.review.guard import HEADERS, HOST

PORT_FILE = ".review-port"


async def put_up_signpost(folder: Path, port: int) -> None:
    """At the last start's port, until the event loop ends. Anyone may ask there, so it gives no token."""
    words = (
        f"blogmap review has been started again, at {HOST}:{port}. "
        "Go on in the tab that it opened, or open the address that it printed."
    )

    async def point(request: web.BaseRequest) -> web.Response:
        return web.Response(status=403, text=words, headers=HEADERS)

    file, last_port = folder / PORT_FILE, 0
    with suppress(OSError, ValueError):  # this is the first start
        last_port = int(file.read_text())
    with suppress(OSError, OverflowError):  # the port is in use, or there is no workspace yet
        file.write_text(str(port))
        if last_port:
            await asyncio.get_running_loop().create_server(
                web.Server(point, access_log=None), HOST, last_port
            )

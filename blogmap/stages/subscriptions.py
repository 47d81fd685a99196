"""Getting hold of the user's subscription list."""

import json
import logging
from dataclasses import replace

from blogmap.blogs.subscriptions import read_subscriptions
from blogmap.errors import BlogmapError
from blogmap.items.observations import Download
from blogmap.middlewares.failures import Unreachable
from blogmap.stages.run import Run
from blogmap.text import one_line
from blogmap.urls import web_parts, without_password
from blogmap.workspace import located

logger = logging.getLogger(__name__)


async def use_subscriptions(run: Run, given: str | None) -> None:
    """Load the list that was given, or else the configured one. The first one given is saved."""
    workspace = run.workspace
    configured = workspace.config.opml
    opml = located(given) if given else configured
    workspace.config = replace(workspace.config, opml=opml)
    if web_parts(opml):
        await _download(run, opml)
    if not (subscription_list := workspace.subscription_list):
        return
    for warning in subscription_list.warnings:
        logger.warning("Warning: %s", one_line(warning))
    if not configured:
        workspace.remember(opml=opml)
    elif opml != configured:
        line = f"opml = {json.dumps(without_password(opml), ensure_ascii=False)}"
        logger.info(
            "This list applies to this run alone. To keep it, put in %s: %s", workspace.config_file, line
        )


async def _download(run: Run, url: str) -> None:
    run.typed(url)
    name = without_password(url).partition("?")[0]
    try:
        response = await run.fetch(url, robots=False)
    except Unreachable as error:
        raise BlogmapError(f"Cannot download the subscription list {name}: {error}.") from None
    if response.status != 200:
        raise BlogmapError(f"Cannot download the subscription list {name}: it answers {response.status}.")
    read_subscriptions(response.body, name)  # an error page must not replace the stored list
    await run.record(Download(url, response.body))

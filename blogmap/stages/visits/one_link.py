"""Visits that speak for one link alone: following a short link, and asking whose a video or a channel is."""

import json
import time
from contextlib import suppress

from blogmap.blogs.table import Channel
from blogmap.html.advertised import advertised_feeds
from blogmap.html.markup import parse_html
from blogmap.items.observations import Visit
from blogmap.stages.run import Run
from blogmap.stages.visits.visit_recording import Outcome
from blogmap.store.visits import one_link_key
from blogmap.urls import host_of, web_address


async def follow_short_link(run: Run, url: str) -> Outcome:
    table, visit = run.workspace.table, Visit(one_link_key(url), url, time.time())

    def is_still_short(hop: str) -> bool:
        """A platform's short link leads to a blog on the same host."""
        root = table.root(hop)
        return host_of(hop) == host_of(url) and not (root and root.kind == "platform")

    reply = await run.fetch(url, stay=is_still_short)
    if reply.led_away:
        visit.landed = table.clean(reply.url)
    else:
        visit.failure, visit.due = reply.reason or "it leads nowhere", visit.at + reply.wait
    return Outcome(visit)


async def look_up_owner(run: Run, channel: Channel) -> Outcome:
    """The answer is a page that advertises the channel's feed, or oEmbed data that names the channel."""
    visit = Visit(one_link_key(channel.url), channel.url, time.time())
    reply = await run.fetch(channel.lookup)
    if reply.answered and reply.is_html:
        visit.advertised = advertised_feeds(parse_html(reply.text), reply.url)[:1]
    elif reply.answered:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            visit.landed = web_address(json.loads(reply.body)["author_url"])
    if not (visit.advertised or visit.landed):
        visit.failure, visit.due = reply.reason or "it does not say whose it is", visit.at + reply.wait
    return Outcome(visit)

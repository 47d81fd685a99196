"""Choosing the blogroll, and its preview. data/report/review/blogroll.js is the other side."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from blogmap.answer.blogroll_rows import BlogrollRow, PublicBlog, front_page_of, in_order
from blogmap.blogs.subscription_lists import folders_named
from blogmap.config import Blogroll
from blogmap.config.corrections_file import save_edit
from blogmap.config.editing import save_blogroll
from blogmap.errors import WrongUsage
from blogmap.exporters.blogroll import blogroll_html, blogroll_style, link_tag
from blogmap.review.actions import LONGEST_TITLE
from blogmap.review.routing import Review, json_reply, read_request
from blogmap.review.snapshots import Snapshot
from blogmap.text import one_line
from blogmap.urls import Location
from blogmap.workspace import Workspace

MOST_PREVIEWED = 200  # blogs; it is drawn again at each tick


@dataclass(frozen=True)
class Choices:
    """As the page sends them. What is left out stays as it is."""

    title: str | None = None
    folders: list[str] | None = None
    suggestions: bool | None = None
    publish: str | None = None


def blogroll_routes(review: Review) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    @routes.get("/blogroll")
    async def shown(request: web.Request) -> web.Response:
        snapshot = await review.snapshots.fresh()
        wanted = snapshot.directory.answer.config.blogroll
        return json_reply(wanted and _shown(snapshot, wanted))

    @routes.post("/blogroll")
    async def choose(request: web.Request) -> web.Response:
        edit = partial(_save, await read_request(request, Choices), review.folder)
        return await review.save_with(partial(save_edit, edit=edit))

    return routes


def _save(choices: Choices, folder: Path, file: Path) -> None:
    given = {name: value for name, value in asdict(choices).items() if value is not None}
    if choices.title is not None:
        given["title"] = one_line(choices.title) or Blogroll.title
        if len(given["title"]) > LONGEST_TITLE:
            raise WrongUsage(f"A title may have {LONGEST_TITLE} characters.")
    if choices.publish is not None:
        given["publish"] = _checked_target(one_line(choices.publish), folder)
    save_blogroll(file, given)


def _checked_target(typed: str, folder: Path) -> str:
    """A mistyped folder would be made, and nobody would see the blogroll there."""
    target = Location(typed).absolute(folder)
    if typed and not (typed.startswith("s3://") or (target.path and target.path.is_dir())):
        raise WrongUsage(f"There is no folder {target.shown}. Give one of your site's, on this computer.")
    workspace = Workspace(folder)
    workspace.config = replace(workspace.config, blogroll=Blogroll(publish=target))
    workspace.require_privacy()
    return typed


def _shown(snapshot: Snapshot, wanted: Blogroll) -> dict[str, Any]:
    ids: dict[object, str] = {
        blog.subscription or blog: key for key, blog in snapshot.directory.blogs.items()
    }
    rows = snapshot.blogroll
    blogs = in_order([blog for row in rows if (blog := row.public or _as_expected(row))], wanted)
    return {
        "title": wanted.title,
        "publish": wanted.publish,
        "suggestions": wanted.suggestions,
        "folders": wanted.folders,
        "allFolders": _folders(snapshot, wanted),
        "rows": {
            ids[row.member.subscription or row.member]: {
                "isInByRule": row.is_in_by_rule,
                "obstacle": row.obstacle,
                "awaitsAVisit": row.awaits_a_visit,
                "mayHoldAKey": row.may_hold_a_key,
            }
            for row in rows
        },
        "count": len(blogs),
        "previewed": min(len(blogs), MOST_PREVIEWED),
        "html": blogroll_html(blogs[:MOST_PREVIEWED], wanted.title).decode(),
        "style": blogroll_style(),
        "linkTag": link_tag(wanted),
    }


def _as_expected(row: BlogrollRow) -> PublicBlog | None:
    """For the preview alone: a blog that the next update will visit, by what is known of it in private."""
    if not row.awaits_a_visit:
        return None
    member = row.member
    posts = [post for post in member.activity.latest if Location(post.url).is_web]
    return PublicBlog(
        member.title, front_page_of(member), "", member.description, posts, row.folder, member.said.note
    )


def _folders(snapshot: Snapshot, wanted: Blogroll) -> list[dict[str, Any]]:
    """Each with the names that would choose it, and those of the folders around it.

    A name in [blogroll] that chooses no folder is listed too, to be taken out.
    """
    kept = (known.subscription for known in snapshot.directory.answer.subscriptions if not known.dropped)
    counts = Counter(
        above for each in kept for above in {path[: n + 1] for path in each.folders for n in range(len(path))}
    )
    folders = {}
    for path in sorted(counts, key=lambda path: [part.casefold() for part in path]):
        outer = [name for name in wanted.folders if folders_named([name], [path[:-1]])]
        names = ["/".join(path), *(name for name in wanted.folders if folders_named([name], [path]))]
        folders[names[0]] = {"count": counts[path], "names": names, "outerNames": outer}
    for name in wanted.folders:
        if not folders_named([name], counts):
            folders[name] = {"count": 0, "names": [name], "outerNames": []}
    return [{"name": name, **folder} for name, folder in folders.items()]

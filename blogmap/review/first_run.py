"""The form that asks for the user's blog and subscriptions. The run that follows is `crawl archive`."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import msgspec
from aiohttp import web

from blogmap.blogs.subscription_lists import read_subscriptions
from blogmap.config import Reader, Source, Url
from blogmap.config.conversion import convert
from blogmap.config.editing import replace_first_source, save_subscriptions
from blogmap.errors import BlogmapError, WrongUsage
from blogmap.readers.passwords import password_of, save_password
from blogmap.readers.reader_api import PASSWORD_VARIABLE
from blogmap.review.routing import Review, json_reply, read_request
from blogmap.review.uploads import LARGEST, keep_upload, remove_other_uploads
from blogmap.store.database import needs_upgrade
from blogmap.store.subscriptions import stored_list
from blogmap.urls import Location
from blogmap.workspace import Workspace, read_list_file

Mistakes = dict[str, str]  # in words, by the field of the form


class Form(msgspec.Struct):
    blog: str = ""  # an address, a folder or a file
    base: str = ""
    subscriptions: Literal["list", "reader", "none"] = "none"
    list: str = ""  # an address or a file
    api: str = ""
    url: str = ""
    user: str = ""
    password: str = ""
    render: bool = False  # the blog is drawn by scripts


def first_run_routes(review: Review) -> web.RouteTableDef:
    routes = web.RouteTableDef()

    @routes.get("/setup")
    async def setup(request: web.Request) -> web.Response:
        return json_reply(await asyncio.to_thread(_as_saved, review))

    @routes.post("/setup")
    async def save(request: web.Request) -> web.Response:
        form = await read_request(request, Form)
        async with review.saving:
            if review.is_set_up:
                raise WrongUsage("This workspace is set up already. Reload the page.")
            await review.stop_job()
            mistakes = await asyncio.to_thread(save_form, Workspace(review.folder), form)
        return json_reply({"mistakes": mistakes})

    @routes.post("/setup/list")
    async def replace_list(request: web.Request) -> web.Response:
        """A list that was uploaded is a copy, so the user brings a newer one now and then."""
        form = await read_request(request, Form)
        async with review.saving:
            await asyncio.to_thread(_replace_list, Workspace(review.folder), form.list)
        return json_reply({})

    @routes.post("/uploads/{purpose:blog|subscriptions}")
    async def upload(request: web.Request) -> web.Response:
        if request.content_length is None or "Content-Encoding" in request.headers:
            raise WrongUsage("An upload must say how large it is.")
        Workspace(review.folder).require_privacy()
        purpose, name = request.match_info["purpose"], request.query.get("name", "")
        file = await keep_upload(
            review.folder, purpose, name, request.content_length, request.content.iter_any()
        )
        return json_reply({"path": str(file)})

    return routes


def _as_saved(review: Review) -> dict[str, Any]:
    """With the field that is to blame if the run has failed. It reads the list before the blog."""
    with closing(Workspace(review.folder)) as workspace:
        config = workspace.config
        has_list = not needs_upgrade(workspace.store_file) and stored_list(workspace.db, config.opml)
    source, reader = next(iter(config.source), Source(Location())), config.reader
    form = Form(
        source.start, source.base, "none" if source.start and not config.opml else "list", config.opml
    )
    if reader:
        form = Form(source.start, source.base, "reader", "", reader.api, reader.url, reader.user)
    form.render = source.render
    return {
        "folder": str(review.folder),
        "form": msgspec.to_builtins(form, enc_hook=str),
        "blamed": form.subscriptions if config.opml and not has_list else "blog",
        "syncsByItself": bool(reader and reader.sync),
        "largest": LARGEST,
    }


def save_form(workspace: Workspace, form: Form) -> Mistakes:
    """Nothing is saved unless all is sound, as far as can be told without a request."""
    mistakes = Mistakes()
    start, base = Location(), ""
    subscriptions: Reader | str = ""
    with _noting(mistakes, "blog"):
        start = _location(form.blog, Location.of_a_blog, "your blog")
        workspace.require_privacy(start)
    with _noting(mistakes, "base"):
        base = _address(form.base) if form.base.strip() and not start.is_web else ""
    with _noting(mistakes, form.subscriptions):
        if form.subscriptions == "list":
            subscriptions = _list_at(form.list)
        elif form.subscriptions == "reader":
            subscriptions = _reader(form, workspace.config.reader)
    if not mistakes:
        if isinstance(subscriptions, Reader) and form.password:
            save_password(subscriptions, form.password)
            os.environ.pop(PASSWORD_VARIABLE, None)  # which the run would prefer
        replace_first_source(workspace.config_file, Source(start, base, render=form.render and start.is_web))
        save_subscriptions(workspace.config_file, subscriptions)
        _remove_unused_uploads(workspace)
    return mistakes


def _replace_list(workspace: Workspace, typed: str) -> None:
    if workspace.config.reader or (location := _list_at(typed)).is_web:
        raise WrongUsage(f"To change where your subscriptions come from, edit {workspace.config_file}.")
    save_subscriptions(workspace.config_file, location)
    _remove_unused_uploads(workspace)


def _remove_unused_uploads(workspace: Workspace) -> None:
    config = workspace.saved_config()
    for purpose in LARGEST:
        remove_other_uploads(workspace.folder, purpose, [config.opml, *(one.start for one in config.source)])


@contextmanager
def _noting(mistakes: Mistakes, field: str) -> Iterator[None]:
    try:
        yield
    except BlogmapError as mistake:
        mistakes[field] = str(mistake)


def _location(typed: str, read: Callable[[str], Location], what: str) -> Location:
    if not (typed := typed.strip().strip("\"'")):  # a path that is copied from a file manager has quotes
        raise WrongUsage(f"Give the address of {what}, or choose a file.")
    try:
        location = read(typed)
        if location.is_web or Path(location).exists():
            return location
    except (OSError, ValueError, RuntimeError):  # too long, with a null, or in the home of nobody
        raise WrongUsage("That is neither a web address nor a path.") from None
    raise WrongUsage(f"There is no file or folder {location.shown}. A web address starts with https://.")


def _address(typed: str) -> Url:
    try:
        return Url(typed)
    except ValueError as error:
        raise WrongUsage(f"The address {error}.") from None


def _list_at(typed: str) -> Location:
    if not (location := _location(typed, Location.of_a_list, "your subscription list")).is_web:
        read_subscriptions(read_list_file(location), Path(location).name)
    return location


def _reader(form: Form, saved: Reader | None) -> Reader:
    given = {"api": form.api, "url": form.url.strip() and _address(form.url), "user": form.user.strip()}
    try:
        reader: Reader = convert(Reader, {name: str(value) for name, value in given.items() if value}, "")
    except ValueError as error:
        raise WrongUsage(f"The reader {str(error).strip()}") from None
    if not (form.password or password_of(reader)):
        raise WrongUsage("Give the password too.")
    return replace(reader, sync=bool(saved and saved.sync))

"""A session with the user's feed reader. Its password and tokens are only ever in the requests to it."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from blogmap.config import Reader
from blogmap.readers.feedbin import Feedbin
from blogmap.readers.greader import GoogleReader
from blogmap.readers.passwords import password_of
from blogmap.readers.reader_api import PASSWORD_VARIABLE, LoginRefused, ReaderApi
from blogmap.readers.ttrss import TinyTinyRss
from blogmap.replies.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import host_of, origin_of
from blogmap.urls.sites import looks_public

APIS: dict[str, type[ReaderApi]] = {"greader": GoogleReader, "ttrss": TinyTinyRss, "feedbin": Feedbin}


@asynccontextmanager
async def logged_in(run: Run, settings: Reader) -> AsyncIterator[ReaderApi]:
    async def send(url: str, headers: Mapping[str, str], body: bytes | None, method: str = "") -> Reply:
        return await run.fetch(
            url,
            robots=False,
            subscribed=True,
            secret=True,
            signed_in=True,
            headers=headers,
            post=body,
            method=method,
        )

    if not (password := password_of(settings)):
        raise LoginRefused(f"Set {PASSWORD_VARIABLE} to the password of your feed reader's API.")
    if origin_of(settings.url).startswith("http:") and looks_public(host_of(settings.url).strip("[]")):
        run.warn("Your feed reader's password travels unencrypted. Give an https:// url under [reader].")
    reader = APIS[settings.api](send, settings)
    await reader.log_in(password)
    yield reader
    await reader.log_out()

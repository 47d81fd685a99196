"""Where published files go: a folder or a bucket. A stamp is a text that changes whenever a file does."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import md5
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blogmap.errors import BlogmapError
from blogmap.files import replace_file
from blogmap.text import one_line

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

MEDIA_TYPES = {
    ".atom": "application/atom+xml",
    ".opml": "text/xml",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".md": "text/markdown; charset=utf-8",
}
# Only files that are named like ours are ever removed.
_PAGE = re.compile(r"\d{4}-\d\d-\d\d(?:(?:-[0-9a-f]{16})?\.atom|\.md|\.html)")
_BUCKET = re.compile(r"(?i)s3://([^/]*@)?[\w.-]+(/[^@]*)?")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def stamps(self, name: str) -> dict[str, str]:
        """Those of the files of the feed `name` that are there."""
        stamps = {}
        with suppress(FileNotFoundError), os.scandir(self.path / name) as files:
            stamps = {
                f"{name}/{file.name}": _stamp(file.stat()) for file in files if _PAGE.fullmatch(file.name)
            }
        if head := self.stamp(f"{name}.atom"):
            stamps[f"{name}.atom"] = head
        return stamps

    def stamp(self, file: str) -> str:
        """Empty if the file is not there."""
        with suppress(FileNotFoundError):
            return _stamp((self.path / file).stat())
        return ""

    def read(self, file: str) -> bytes:
        return (self.path / file).read_bytes()

    def put(self, file: str, content: bytes, stamp: str | None) -> tuple[bool, str]:
        """Give the file that has `stamp` this content. Says whether it changed, and its new stamp."""
        return replace_file(self.path / file, content), self.stamp(file)

    def remove(self, file: str) -> None:
        (self.path / file).unlink(missing_ok=True)


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


class Bucket:
    """Scrapy's S3 storage, with its settings. Its client is used directly, because `store` can neither
    list, remove nor set a media type, and needs a running reactor."""

    def __init__(self, uri: str, settings: "BaseSettings") -> None:
        from scrapy.extensions.feedexport import S3FeedStorage

        storage = S3FeedStorage(
            uri,
            access_key=settings["AWS_ACCESS_KEY_ID"],
            secret_key=settings["AWS_SECRET_ACCESS_KEY"],
            session_token=settings["AWS_SESSION_TOKEN"],
            endpoint_url=settings["AWS_ENDPOINT_URL"] or None,
            region_name=settings["AWS_REGION_NAME"] or None,
        )
        self.client: Any = storage.s3_client
        self.bucket, self.prefix = storage.bucketname, f"{storage.keyname.strip('/')}/".lstrip("/")
        self.options = {"ACL": acl} if (acl := settings["FEED_STORAGE_S3_ACL"]) else {}

    def stamps(self, name: str) -> dict[str, str]:
        return {
            file: stamp
            for file, stamp in self._starting_with(name).items()
            if file == f"{name}.atom"
            or (file.startswith(f"{name}/") and _PAGE.fullmatch(file, len(name) + 1))
        }

    def stamp(self, file: str) -> str:
        return self._starting_with(file).get(file, "")

    def _starting_with(self, start: str) -> dict[str, str]:
        pages = self.client.get_paginator("list_objects_v2").paginate(
            Bucket=self.bucket, Prefix=self.prefix + start
        )
        return {
            file["Key"].removeprefix(self.prefix): file["ETag"] for file in pages.search("Contents") if file
        }

    def read(self, file: str) -> bytes:
        return bytes(self.client.get_object(Bucket=self.bucket, Key=self.prefix + file)["Body"].read())

    def put(self, file: str, content: bytes, stamp: str | None) -> tuple[bool, str]:
        if stamp and stamp.strip('"') == md5(content, usedforsecurity=False).hexdigest():
            return False, stamp
        media_type = MEDIA_TYPES[Path(file).suffix]
        reply = self.client.put_object(
            Bucket=self.bucket, Key=self.prefix + file, Body=content, ContentType=media_type, **self.options
        )
        return True, reply["ETag"]

    def remove(self, file: str) -> None:
        self.client.delete_object(Bucket=self.bucket, Key=self.prefix + file)


def target_name(target: str) -> str:
    """What messages call a `publish` target. A secret key may hold slashes."""
    return re.sub(r"://.*@", "://", target)


def destination_of(target: str, workspace_folder: Path, settings: "BaseSettings") -> Folder | Bucket:
    if _BUCKET.fullmatch(target):
        return Bucket(target, settings)
    if "://" in target:
        raise ValueError("publish must be a folder or s3://BUCKET/PREFIX")
    return Folder(workspace_folder / Path(target).expanduser())


@contextmanager
def failing_clearly(name: str, target: str) -> Iterator[None]:
    """Whatever goes wrong with a destination becomes one clear error."""
    faults: tuple[type[Exception], ...] = (OSError, ValueError)
    try:
        if _BUCKET.fullmatch(target):
            from botocore.exceptions import BotoCoreError, ClientError

            faults += (BotoCoreError, ClientError)
        yield
    except ImportError:
        raise BlogmapError(f"Publishing {name} to S3 needs boto3. Run: pip install boto3") from None
    except faults as error:
        cause = one_line(getattr(error, "strerror", None) or str(error)).rstrip(".")
        raise BlogmapError(f"Cannot publish {name} to {target_name(target)}: {cause}.") from None

"""The places that hold a merged feed's files. A stamp is a short text that changes whenever a file does."""

import os
import re
from contextlib import suppress
from hashlib import md5
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blogmap.files import replace_file

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

# Only files that are named like ours are ever removed.
_PAGE = re.compile(r"\d{4}-\d\d-\d\d(-[0-9a-f]{16})?\.atom")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def stamps(self, name: str) -> dict[str, str]:
        """Those of the files of the feed `name` that are there."""
        stamps = {}
        with suppress(FileNotFoundError), os.scandir(self.path / name) as files:
            stamps = {f"{name}/{one.name}": _stamp(one.stat()) for one in files if _PAGE.fullmatch(one.name)}
        with suppress(FileNotFoundError):
            stamps[f"{name}.atom"] = self.stamp(f"{name}.atom")
        return stamps

    def stamp(self, file: str) -> str:
        return _stamp((self.path / file).stat())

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
        self.options = {"ContentType": "application/atom+xml"}
        if acl := settings["FEED_STORAGE_S3_ACL"]:
            self.options["ACL"] = acl

    def stamps(self, name: str) -> dict[str, str]:
        listing = self.client.get_paginator("list_objects_v2").paginate(
            Bucket=self.bucket, Prefix=self.prefix + name
        )
        files = {
            one["Key"].removeprefix(self.prefix): one["ETag"] for one in listing.search("Contents") if one
        }
        return {
            file: stamp
            for file, stamp in files.items()
            if file == f"{name}.atom"
            or (file.startswith(f"{name}/") and _PAGE.fullmatch(file, len(name) + 1))
        }

    def read(self, file: str) -> bytes:
        return bytes(self.client.get_object(Bucket=self.bucket, Key=self.prefix + file)["Body"].read())

    def put(self, file: str, content: bytes, stamp: str | None) -> tuple[bool, str]:
        if stamp and stamp.strip('"') == md5(content, usedforsecurity=False).hexdigest():
            return False, stamp
        reply = self.client.put_object(
            Bucket=self.bucket, Key=self.prefix + file, Body=content, **self.options
        )
        return True, reply["ETag"]

    def remove(self, file: str) -> None:
        self.client.delete_object(Bucket=self.bucket, Key=self.prefix + file)

"""blogmap.toml: what it may hold, and reading it with every mistake named by its key."""

import re
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, NoReturn, TypeVar, get_args, get_origin, get_type_hints

from blogmap.dates import parse_date
from blogmap.errors import BlogmapError, suggestion
from blogmap.files import read_toml
from blogmap.urls import address_key, prefixes, typed_address, without_password

Status = Literal[
    "subscribed", "aggregated", "new", "no-feed", "unreachable", "not-a-blog", "own", "ignored", "unvisited"
]
Kind = Literal["person", "publication", "organisation"]
DigestFormat = Literal["markdown", "html"]
Shape = TypeVar("Shape")

_SPELLINGS = {
    **dict.fromkeys(("organization", "organizations", "organisations"), "organisation"),
    **{"people": "person", "publications": "publication", "md": "markdown"},
}


class Day(str):
    """A year, a month or a day in ISO 8601, so that it compares with the start of any ISO date."""

    def __new__(cls, value: object) -> "Day":
        text = str(value).strip()
        if partial := re.fullmatch(r"(\d{4})(?:[-/.](0?[1-9]|1[0-2]))?", text):
            return super().__new__(cls, "-".join(part.zfill(2) for part in partial.groups() if part))
        if not (moment := parse_date(text, day_first=None)):  # 01/02/2020 could be in either month
            raise ValueError("must be a date such as 2020, 2020-06 or 2020-06-30")
        return super().__new__(cls, moment.date().isoformat())


class Url(str):
    """A web address. People leave the scheme out."""

    def __new__(cls, value: object) -> "Url":
        return super().__new__(cls, typed_address(str(value)))


@dataclass(frozen=True)
class Source:
    start: str  # a web address or an absolute path
    base: str = ""
    body: str = ""


@dataclass(frozen=True)
class Correction:
    """What the user says of an address and of its pages."""

    ignore: bool = False
    own: bool = False
    accept: bool = False  # a feed that changed hands is still wanted
    root: Url | None = None
    feed: Url | None = None
    same_as: Url | None = None
    # These four are about one blog or subscription, and not about others below its address.
    follow: bool = False
    drop: bool = False
    kind: Kind | None = None
    title: str = ""

    def __post_init__(self) -> None:
        if self.follow and (opposite := "drop" if self.drop else "ignore" if self.ignore else ""):
            raise ValueError(f"has both follow and {opposite}. Keep one of them.")

    @property
    def steers_matching(self) -> bool:
        """One that does not must not hide a correction to an address above it."""
        return any((self.ignore, self.own, self.accept, self.root, self.feed, self.same_as, self.follow))


@dataclass(frozen=True)
class MergedFeed:
    name: str
    title: str = ""
    folders: list[str] = field(default_factory=list)
    statuses: list[Status] = field(default_factory=list)
    min_posts: int = 0
    keywords: list[str] = field(default_factory=list)
    sort: Literal["date", "blog", "title"] = "date"
    digest: Literal["daily", "weekly"] | None = None
    group: Literal["blog", "folder"] = "blog"
    since: Day | None = None  # where digests begin, if not at the first poll
    formats: list[DigestFormat] = field(default_factory=list)  # in which each digest is also written
    publish: str = ""  # a folder, or s3://bucket/prefix

    def __post_init__(self) -> None:
        if not self.digest and (key := "formats" if self.formats else "since" if self.since else ""):
            raise ValueError(f'has {key}, which only a digest takes. Add digest = "weekly" or "daily".')


@dataclass(frozen=True)
class Blogroll:
    title: str = "Blogroll"
    url: str = "/blogroll.opml"
    min_posts: int = 1
    since: Day | None = None
    until: Day | None = None
    folders: list[str] = field(default_factory=list)
    publish: str = ""


@dataclass(frozen=True)
class Reader:
    """The user's feed reader. Its password is in the environment, so that no file holds it."""

    api: Literal["greader", "ttrss"]
    url: Url
    user: str

    @property
    def list_url(self) -> str:
        """What stands in for `opml`, and names this account's list in the store."""
        return f"{without_password(self.url).rstrip('/')}#{self.user}"


@dataclass(frozen=True)
class Config:
    source: list[Source] = field(default_factory=list)
    opml: str = ""
    reader: Reader | None = None
    title: re.Pattern[str] | None = None
    since: Day | None = None
    until: Day | None = None
    min_posts: int = 1
    skip_dormant: bool = False
    kinds: list[Kind] = field(default_factory=lambda: ["person"])
    blogroll: Blogroll | None = None
    feed: list[MergedFeed] = field(default_factory=list)
    rule: list[dict[str, Any]] = field(default_factory=list)  # checked by the table
    corrections: dict[Url, Correction] = field(default_factory=dict)


def read_config(path: Path) -> Config:
    return parse_config(read_toml(path), path)


def parse_config(document: dict[str, Any], path: Path) -> Config:
    config = _parse_as(Config, document, path)
    if not config.kinds:
        raise BlogmapError(f'{path}: kinds is empty, which would list no blog. The default is ["person"].')
    if loop := _same_as_loop(config.corrections):
        problem = (
            "names that address itself" if len(loop) == 1 else f"makes a loop: {' → '.join([*loop, loop[0]])}"
        )
        remedy = "Keep same_as only on the addresses that the blog has left."
        raise BlogmapError(f'{path}: corrections."{loop[0]}".same_as {problem}. {remedy}')
    return config


def _same_as_loop(corrections: dict[Url, Correction]) -> list[str]:
    """Addresses that are each said to be the next. A site may be said to be one of its own folders."""
    targets = {
        address_key(url): (url, address_key(said.same_as))
        for url, said in corrections.items()
        if said.same_as
    }
    cleared: set[str] = set()
    for start in targets:
        chain, key = dict[str, str](), start
        while key in targets and key not in cleared:
            if key in chain:
                return list(chain.values())[list(chain).index(key) :]
            chain[key], target = targets[key]
            above = next((prefix for prefix in prefixes(target) if prefix in targets), "")
            key = "" if above == key != target else above
        cleared |= chain.keys()
    return []


def read_kinds(text: str) -> list[Kind]:
    """Such as "person, publication", or "all"."""
    kinds = get_args(Kind)
    try:
        words = list(kinds) if text.strip().lower() == "all" else re.findall(r"\w+", text)
        return list(_convert(list[Kind], words or [text], ""))
    except ValueError:
        raise ValueError(f"must be all, or any of {', '.join(kinds)} with commas between") from None


def any_case(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE)
    except re.error as error:
        raise ValueError(f"is not a regular expression: {error}") from None


def read_as(shape: type[Shape], path: Path) -> Shape:
    """A TOML file as the dataclass `shape`."""
    return _parse_as(shape, read_toml(path), path)


def _parse_as(shape: type[Shape], document: dict[str, Any], path: Path) -> Shape:
    try:
        result: Shape = _convert(shape, document, "")
    except ValueError as error:
        raise BlogmapError(f"{path}: {error}") from None
    return result


def _convert(kind: Any, value: Any, key: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:
        return value
    if origin is UnionType or type(None) in arguments:
        return None if value is False else _convert(arguments[0], value, key)
    if origin is list:
        if isinstance(value, dict):
            _refuse(key, f"must be written [[{key}]], with two brackets, since there may be several.")
        values = value if isinstance(value, list) else [value]
        return [_convert(arguments[0], item, f"{key}[{n}]") for n, item in enumerate(values, 1)]
    if origin is dict and isinstance(value, dict):
        pairs = ((name, item, f'{key}."{name}"') for name, item in value.items())
        return {
            _convert(arguments[0], name, at): _convert(arguments[1], item, at) for name, item, at in pairs
        }
    if origin is Literal:
        word = str(value).strip().lower()
        if (word := _SPELLINGS.get(word, word)) not in arguments:
            _refuse(key, f"cannot be {value!r}; {suggestion(word, arguments)}")
        return word
    if is_dataclass(kind) and (isinstance(value, dict) or value is True):
        return _table(kind, {} if value is True else value, key)
    if (kind in (Day, Url) or origin is re.Pattern) and not isinstance(value, dict | list):
        try:
            return any_case(str(value)) if origin else kind(value)
        except ValueError as error:
            _refuse(key, f"{error}.")
    if kind is int and isinstance(value, str) and value.strip().isdecimal():
        return int(value)
    if type(value) is not kind:
        wanted = {int: "a whole number", bool: "true or false"}.get(kind, "text in quotes")
        wanted = "a table" if origin is dict or is_dataclass(kind) else wanted
        _refuse(key, f"must be {wanted}, not {value!r}.")
    return value.strip() if isinstance(value, str) else value


def key_name(written: str) -> str:
    """A key may be written in any case, and with hyphens."""
    return written.strip().lower().replace("-", "_")


@cache
def _field_types(shape: type) -> dict[str, Any]:
    return get_type_hints(shape)


def _table(kind: Any, table: dict[str, Any], key: str) -> Any:
    kinds, prefix, values = _field_types(kind), f"{key}." if key else "", {}
    for written, value in table.items():
        if (name := key_name(written)) not in kinds:
            _refuse(prefix + written, f"is not a known key; {suggestion(name, kinds)}")
        values[name] = _convert(kinds[name], value, prefix + written)
    for declared in fields(kind):
        if (
            declared.name not in values
            and declared.default is MISSING
            and declared.default_factory is MISSING
        ):
            _refuse(prefix + declared.name, "is missing.")
    try:
        return kind(**values)
    except ValueError as error:
        _refuse(key, str(error))


def _refuse(key: str, problem: str) -> NoReturn:
    raise ValueError(f"{key} {problem}")

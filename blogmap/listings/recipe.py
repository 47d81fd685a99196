"""All that defines a listing, and the file in which it is kept under its name."""

import hashlib
import re
from dataclasses import asdict, dataclass, replace
from dataclasses import field as default
from pathlib import Path
from typing import Any, Literal

from blogmap.config import MergedFeed, read_as
from blogmap.dates import DAY, HOUR
from blogmap.errors import BlogmapError, WrongUsage, suggestion
from blogmap.files import is_device_name, replace_file
from blogmap.urls import Location, address, host_of, typed_address

FOLDER, FILE = "listings", "listing.toml"
Frequency = Literal["hourly", "daily", "weekly", "never"]
_INTERVALS = {"hourly": HOUR, "daily": DAY, "weekly": 7 * DAY, "never": 0}
_MADE_UP_NAME = re.compile(r".+-[\da-f]{6}")  # see Recipe.own_name


@dataclass(frozen=True)
class Recipe:
    start: str = ""
    next: str = ""
    pages: str = ""
    max_pages: int = 0
    rows: str = ""
    field: dict[str, str] = default(default_factory=dict)
    detail: dict[str, str] = default(default_factory=dict)
    regex: str = ""
    where: str = ""
    limit: int = 0
    queries: str = ""
    tally: str = ""
    visit: bool = False
    opml: str = ""
    update: Frequency | None = default(default=None, repr=False)  # out of the repr, and so of the digest
    render: bool = default(default=False, repr=False)
    # Of its feed, as for a merged one.
    publish: str = default(default="", repr=False)
    content: Literal["full", "excerpt"] | None = default(default=None, repr=False)
    newest: int = default(default=0, repr=False)

    def feed(self, name: str, title: str = "") -> MergedFeed:
        content, newest = self.content or "full", self.newest or None
        try:
            return MergedFeed(
                name, title or name, content=content, newest=newest, publish=Location(self.publish)
            )
        except ValueError as error:
            raise WrongUsage(f"The listing {name} {error}") from None

    @property
    def interval(self) -> float:
        """Seconds between the reads that `update` makes; 0 if it makes none."""
        return _INTERVALS[self.update or "daily"]

    @property
    def own_name(self) -> str:
        """For a listing that the user did not name. Other rows or another filter make another listing."""
        what = repr((address(self.start), self.rows, self.field, self.regex, self.where, self.queries))
        what += repr(self.detail) if self.detail else ""
        host = re.sub(r"\W+", "-", host_of(self.start))[:50].strip("-")
        return f"{host}-{hashlib.sha256(what.encode(errors='replace')).hexdigest()[:6]}"

    @property
    def digest(self) -> str:
        """Equal for two runs that would take the same rows from the same pages."""
        queries = Path(self.queries).read_bytes() if self.queries else b""
        what = repr(replace(self, tally="", visit=False, opml="")) + "render" * self.render
        return hashlib.sha256(what.encode(errors="replace") + queries).hexdigest()


def listing_name(text: str) -> str:
    name = text.strip().lower()  # some file systems do not tell Cars from cars
    if not re.fullmatch(r"\w(?:[\w .-]{0,62}\w)?", name) or is_device_name(name):
        raise ValueError("must be a folder's name, of up to 64 letters, digits and hyphens")
    return name


def how_often(text: str) -> str:
    if (word := text.strip().lower()) not in _INTERVALS:
        raise ValueError("must be hourly, daily, weekly or never")
    return word


def how_much(text: str) -> str:
    if (word := text.strip().lower()) not in ("full", "excerpt"):
        raise ValueError("must be full or excerpt")
    return word


def saved_listings(workspace: Path) -> list[str]:
    return sorted(file.parent.name for file in (workspace / FOLDER).glob(f"*/{FILE}"))


def named_listings(workspace: Path) -> list[str]:
    """Those that the user saved under a name. The others were questions that were asked once."""

    def is_named(name: str) -> bool:
        if not _MADE_UP_NAME.fullmatch(name):
            return True
        try:
            return name[:-6] != load_recipe(workspace, name).own_name[:-6]
        except BlogmapError:
            return False

    return list(filter(is_named, saved_listings(workspace)))


def with_arguments(recipe: Recipe, given: dict[str, Any]) -> Recipe:
    def family(prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): value for name, value in given.items() if name.startswith(prefix)}

    others = {name: value for name, value in given.items() if name in vars(recipe)}
    return replace(
        recipe, **others, field=recipe.field | family("field."), detail=recipe.detail | family("detail.")
    )


def choose_recipe(workspace: Path, given: dict[str, Any]) -> tuple[str, Recipe]:
    """The listing that the arguments define or, if they give no start, the saved one that they name."""
    name = given.get("name", "")
    if "start" not in given:
        if not name:
            raise WrongUsage("Give -a start=URL, the listing's first page, or -a name= for a saved listing.")
        return name, with_arguments(load_recipe(workspace, name), given)
    recipe = with_arguments(Recipe(), given)
    path = workspace / FOLDER / name / FILE
    start = load_recipe(workspace, name).start if name and path.exists() else recipe.start
    if address(start) != address(recipe.start):
        raise WrongUsage(
            f"The name {name} belongs to another page of {host_of(start)}. Choose another, or edit {path}."
        )
    if (recipe.update or recipe.publish) and not name:
        raise WrongUsage("update and publish are for a saved listing. Add -a name=NAME.")
    return name or recipe.own_name, recipe


def load_recipe(workspace: Path, name: str) -> Recipe:
    path = workspace / FOLDER / name.strip().lower() / FILE
    if not path.exists():
        names = saved_listings(workspace)
        remedy = suggestion(name, names) if names else "add -a start=URL to make it."
        raise WrongUsage(f"There is no listing named {name}; {remedy}")
    recipe = read_as(Recipe, path)
    try:
        recipe = replace(recipe, start=typed_address(recipe.start))
    except ValueError as error:
        raise BlogmapError(f"{path}: start {error}.") from None
    if min(recipe.limit, recipe.max_pages) < 0:
        raise BlogmapError(f"{path}: limit and max_pages cannot be negative.")
    files = {
        key: Location(file).absolute(path.parent)
        for key in ("queries", "opml", "publish")
        if (file := vars(recipe)[key])
    }
    return with_arguments(recipe, files)


def save_recipe(workspace: Path, name: str, recipe: Recipe) -> None:
    import tomlkit

    text = tomlkit.dumps({key: value for key, value in asdict(recipe).items() if value})
    replace_file(workspace / FOLDER / name / FILE, text.encode(errors="replace"))

"""A spider's -a arguments: declared once, for checking and for --help."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from blogmap.config import Blogroll, Config, Day, any_case, read_kinds
from blogmap.errors import WrongUsage, suggestion
from blogmap.urls import without_keys

_USAGE_WIDTH = 34  # columns of --help


@dataclass(frozen=True)
class Argument:
    name: str  # "field.NAME" stands for every name that starts with "field."
    example: str
    help: str
    read: Callable[[str], Any] = str  # raises ValueError with words that follow the argument's name


def yes_or_no(text: str) -> bool:
    if (word := text.strip().lower()) not in ("yes", "y", "true", "on", "1", "no", "n", "false", "off", "0"):
        raise ValueError("must be yes or no")
    return word in ("yes", "y", "true", "on", "1")


def positive_number(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ValueError("must be a whole number, 1 or more")
    return int(text)


def read_arguments(declared: Iterable[Argument], given: Mapping[str, object]) -> dict[str, Any]:
    known, values = {argument.name: argument for argument in declared}, {}
    for name, text in given.items():
        family, dot, _ = name.partition(".")
        if not (argument := known.get(f"{family}.NAME" if dot else name)):
            raise WrongUsage(f"There is no argument named {without_keys(name)}; {suggestion(name, known)}")
        try:
            if not str(text).strip():
                raise ValueError("needs a value")
            values[name] = argument.read(str(text))
        except ValueError as error:
            raise WrongUsage(f"-a {name} {error}. For example: -a {name}={argument.example}") from None
    return values


def arguments_help(declared: Iterable[Argument]) -> str:
    usages = {f"{argument.name}={argument.example}": argument.help for argument in declared}
    return "\n".join(f"  -a {usage:<{_USAGE_WIDTH}} {meaning}" for usage, meaning in usages.items())


OPML = Argument("opml", "feeds.opml", "your subscriptions: an OPML or FOAF file or address")
CHOICES = (
    Argument(
        "title", "Interesting", "count only posts whose title matches this regex, in any case", any_case
    ),
    Argument("since", "2015", "count only posts from this year, month or day on", Day),
    Argument("until", "2020-06", "count only posts up to and including this year, month or day", Day),
    Argument("min_posts", "2", "list only blogs cited in this many posts", positive_number),
    Argument("skip_dormant", "yes", "list no blog that has been silent for two years", yes_or_no),
    Argument(
        "kinds", "person,publication", "list these kinds of blog, or all; by default person", read_kinds
    ),
    Argument("blogroll", "yes", "also write public/blogroll.opml and public/blogroll.html", yes_or_no),
)
CHOICE_NAMES = [argument.name for argument in CHOICES]


def with_choices(config: Config, given: dict[str, Any]) -> Config:
    chosen = {name: given[name] for name in CHOICE_NAMES if name in given}
    if "blogroll" in chosen:
        chosen["blogroll"] = (config.blogroll or Blogroll()) if chosen["blogroll"] else None
    return replace(config, **chosen)

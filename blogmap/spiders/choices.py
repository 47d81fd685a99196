"""The arguments that narrow the outputs. Each overrides the same key of blogmap.toml for one run."""

from dataclasses import replace
from typing import Any

from blogmap.config import Blogroll, Config, Day, any_case, read_kinds
from blogmap.spiders.arguments import Argument, positive_number, yes_or_no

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

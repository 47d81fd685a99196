"""One rule of the domain-regex table, and finding the rules for a host."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

from blogmap.blogs.general import FOLDER, NAME
from blogmap.errors import suggestion
from blogmap.items.posts import RootKind

_KINDS = (*get_args(RootKind), "wrapper", "channel")
_KEYS = ("name", "domain", "kind", "pattern", "root", "feed", "lookup", "examples")
_DOMAIN = re.compile(r"(\*\.)?[\w-]+(\.[\w-]+)*|[\w-]+\.\*")
# The label of a site's edition for a language, a country or a device. Its ai. is a research blog.
_EDITION = re.compile(r"(?!ai$)[a-z]{2}(?:-[a-z]{2,4})?|m|mobile|mbasic|touch|amp|old|new|web|www\d")
LONGEST_HOST = 253  # characters, as DNS allows


@dataclass(frozen=True)
class Rule:
    name: str
    domain: list[str]
    kind: RootKind | Literal["wrapper", "channel"]
    pattern: str
    root: str
    feed: str
    lookup: str
    examples: list[str]

    @cached_property
    def regex(self) -> re.Pattern[str]:
        pattern = self.pattern.replace("{name}", f"(?:{NAME})").replace("{folder}", f"(?:{FOLDER})")
        return re.compile(pattern, re.IGNORECASE)

    @property
    def is_shared(self) -> bool:
        return bool(self.pattern) and self.kind in ("platform", "feed-proxy")


def fill(template: str, host: str, groups: Iterable[str], root: str = "") -> str:
    """A rule's `root`, `feed` or `lookup` for one link."""
    return template.format(*groups, host=host, sub=host.removeprefix("www.").partition(".")[0], root=root)


def read_rule(written: Mapping[str, Any]) -> Rule:
    """Raises ValueError, saying what is wrong. Patterns are left to `check_rule`: compiling is slow."""
    values = {key.strip().lower(): value for key, value in written.items()}
    for key, value in values.items():
        if key not in _KEYS:
            raise ValueError(f"{key} is not a known key; {suggestion(key, _KEYS)}")
        many = key in ("domain", "examples")
        texts = value if many and isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            raise ValueError(f"{key} must be text in quotes{', or a list of such' if many else ''}.")
        values[key] = texts if many else value.strip()
    words = " ".join(values.get("domain", [])).lower().replace(",", " ").split()
    if not (domains := [word.split("://")[-1].rstrip("/").removeprefix("www.") for word in words]):
        raise ValueError("domain is missing.")
    for domain in domains:
        if not _DOMAIN.fullmatch(domain):
            raise ValueError(f"domain cannot be {domain!r}; write example.org, *.example.org or blogs.*.")
    if (kind := values.get("kind", "platform").lower()) not in _KINDS:
        raise ValueError(f"kind cannot be {kind!r}; {suggestion(kind, _KINDS)}")
    pattern, root, feed, lookup = (values.get(key, "") for key in ("pattern", "root", "feed", "lookup"))
    name, examples = values.get("name") or domains[0], values.get("examples", [])
    return Rule(name, domains, kind, pattern, root, feed, lookup, examples)


def check_rule(rule: Rule) -> None:
    try:
        groups = rule.regex.groups
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"pattern is not a regular expression: {getattr(error, 'msg', error)}.") from None
    if re.match(r"\^?\w", rule.pattern):
        raise ValueError("pattern is matched against the path, so it must start with /.")
    if rule.kind == "wrapper" and not groups:
        raise ValueError("a wrapper's pattern needs a group, in brackets, around the wrapped address.")
    fields = ["{host}", "{sub}", *(f"{{{number}}}" for number in range(groups + 1))]
    _check_template("root", rule.root, fields)
    for key, template, kinds in (
        ("feed", rule.feed, ("platform", "general")),
        ("lookup", rule.lookup, ("channel",)),
    ):
        _check_template(key, template, [*fields, "{root}"])
        if template and rule.kind not in kinds:
            raise ValueError(f"{key} is only for a rule of kind {' or '.join(kinds)}.")
        if template and not template.startswith(("{root}", "http://", "https://")):
            raise ValueError(f"{key} must start with {{root}} or https://.")


def _check_template(key: str, template: str, fields: list[str]) -> None:
    if not set(re.findall(r"\{\w*\}|[{}]", template)) <= set(fields):
        raise ValueError(f"{key} may use only {', '.join(fields)}.")


class RulesByDomain:
    """Rules by domain. A look-up costs the same however many there are."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules: dict[str, list[Rule]] = {}
        for rule in rules:
            for domain in rule.domain:
                self._rules.setdefault(domain, []).append(rule)

    def rules_for(self, host: str) -> list[Rule]:
        """Those of the closest domain: the host itself, else the longest *.suffix, else prefix.*."""
        host = host.removeprefix("www.")
        if rules := self._rules.get(host):
            return rules
        label, _, suffix = host[-LONGEST_HOST:].partition(".")
        while suffix:
            if rules := self._rules.get("*." + suffix):
                return rules
            suffix = suffix.partition(".")[2]
        if host.count(".") < 2:
            return []
        return self._rules.get(label + ".*") or self._rules_for_edition(host[-LONGEST_HOST:])

    def _rules_for_edition(self, host: str) -> list[Rule]:
        """de.social.example and m.social.example are no blogs if social.example is none."""
        label, _, site = host.partition(".")
        rules = self.rules_for(site) if _EDITION.fullmatch(label) else []
        return rules if any(rule.kind == "not-a-blog" and not rule.pattern for rule in rules) else []

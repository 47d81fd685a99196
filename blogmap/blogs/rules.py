"""One rule of the domain-regex table, and finding the rules for a host."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

from blogmap.blogs.general import FOLDER, NAME
from blogmap.errors import suggestion
from blogmap.items.posts import RootKind

_KINDS = (*get_args(RootKind), "wrapper")
_KEYS = ("name", "domain", "kind", "pattern", "root", "examples")
_DOMAIN = re.compile(r"(\*\.)?[\w-]+(\.[\w-]+)*|[\w-]+\.\*")


@dataclass(frozen=True)
class Rule:
    name: str
    domain: list[str]
    kind: RootKind | Literal["wrapper"]
    pattern: str
    root: str
    examples: list[str]

    @cached_property
    def regex(self) -> re.Pattern[str]:
        pattern = self.pattern.replace("{name}", f"(?:{NAME})").replace("{folder}", f"(?:{FOLDER})")
        return re.compile(pattern, re.IGNORECASE)

    @property
    def is_shared(self) -> bool:
        return bool(self.pattern) and self.kind in ("platform", "feed-proxy")

    def fill(self, host: str, groups: Iterable[str]) -> str:
        """The `root` template for one link."""
        return self.root.format(*groups, host=host, sub=host.removeprefix("www.").partition(".")[0])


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
    pattern, root = values.get("pattern", ""), values.get("root", "")
    return Rule(values.get("name") or domains[0], domains, kind, pattern, root, values.get("examples", []))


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
    if not set(re.findall(r"\{\w*\}|[{}]", rule.root)) <= set(fields):
        raise ValueError(f"root may use only {', '.join(fields)}.")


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
        label, _, suffix = host[-253:].partition(".")  # no longer name exists
        while suffix:
            if rules := self._rules.get("*." + suffix):
                return rules
            suffix = suffix.partition(".")[2]
        return self._rules.get(label + ".*", []) if host.count(".") > 1 else []

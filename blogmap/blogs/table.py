"""The domain-regex table: what a link leads to behind its wrappers, and which blog that belongs to."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from typing import Any
from urllib.parse import unquote

from blogmap import __version__
from blogmap.blogs.general import general_root
from blogmap.blogs.rules import Rule, RulesByDomain, check_rule, read_rule
from blogmap.errors import BlogmapError
from blogmap.files import shipped
from blogmap.items.posts import Root
from blogmap.text import one_line, printable
from blogmap.urls import Parts, address, split, web_address, without_tracking

TABLE_FILE = "blog_roots.toml"
MAX_WRAPPERS = 10


@cache
def shipped_rules() -> list[Rule]:
    return [
        read_rule(rule) for rule in tomllib.loads(shipped(TABLE_FILE).read_text(encoding="utf-8"))["rule"]
    ]


class Table:
    def __init__(self, own_rules: Sequence[Rule] = ()) -> None:
        self._own_rules = own_rules
        self._own = RulesByDomain(own_rules)
        self._rules_for = lru_cache(maxsize=4096)(self._find_rules)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever a rule or blogmap's version does."""
        rules = shipped(TABLE_FILE).read_bytes() + ascii((__version__, list(self._own_rules))).encode()
        return sha256(rules).hexdigest()[:16]

    def clean(self, url: str) -> str:
        """Without wrappers and tracking parameters."""
        for _ in range(MAX_WRAPPERS):
            if not (link := split(url)) or not (target := self._unwrap(link)):
                break
            url = target
        return without_tracking(url)

    def root(self, url: str) -> Root | None:
        """The blog of a cleaned link; None if it is no web address."""
        if not (link := split(url)):
            return None
        host = link.host + link.port
        origin, path = f"{link.scheme}://{host}", "/" + link.rest.partition("#")[0].lstrip("/")
        rules = self._rules_for(link.host)
        for rule in rules:
            if rule.kind == "wrapper" or not (match := rule.regex.match(path)):
                continue
            if not rule.root:
                return Root(origin + match[0].rstrip("/"), rule.kind, rule.name)
            filled = rule.fill(host, (match[0], *match.groups(""))).split("://", 1)[-1]
            if root := split(f"{link.scheme}://{filled}"):
                return Root(
                    f"{root.scheme}://{root.host}{root.port}{root.rest.rstrip('/')}", rule.kind, rule.name
                )
        for rule in rules:
            if rule.is_shared:
                return Root(origin, "not-a-blog", f"{rule.name}: not in any one blog")
        folder, shape = general_root(path)
        return Root(origin + folder, "general", f"general rule: {shape}")

    def is_shared(self, url: str) -> bool:
        """Whether a rule says that this host holds many people's blogs, each under a path or query."""
        link = split(url)
        return link is not None and any(rule.is_shared for rule in self._rules_for(link.host))

    def _unwrap(self, link: Parts) -> str:
        for rule in self._rules_for(link.host):
            if rule.kind == "wrapper" and (match := rule.regex.match(link.rest)) and (target := match[1]):
                if link.rest.endswith("=", 0, match.start(1)) or re.match(r"(?i)https?%3a", target):
                    target = printable(unquote(target))
                if url := web_address(
                    rule.fill(link.host, (match[0], target, *match.groups("")[1:])) or target
                ):
                    return url
        return ""

    @cached_property
    def _shipped(self) -> RulesByDomain:
        return RulesByDomain(shipped_rules())

    def _find_rules(self, host: str) -> list[Rule]:
        """The user's rules come first, and one that takes the whole host hides the shipped ones."""
        own = self._own.rules_for(host) if self._own_rules else []
        return own if own and not all(rule.pattern for rule in own) else own + self._shipped.rules_for(host)


def load_table(own_rules: Sequence[Mapping[str, Any]] = ()) -> Table:
    """The shipped table under the `[[rule]]` rules of blogmap.toml, whose examples must hold."""
    rules: list[Rule] = []
    place = ""
    try:
        for number, written in enumerate(own_rules, 1):
            place = f"rule {number}" + (
                f" ({name})" if (name := written.get("name", written.get("domain"))) else ""
            )
            rule = read_rule({"name": f"blogmap.toml, rule {number}", **written})
            check_rule(rule)
            rules.append(rule)
            if rule.examples:
                check_examples(rule, Table(rules))
    except ValueError as error:
        raise BlogmapError(one_line(f"blogmap.toml, {place}: {error}")) from None
    return Table(rules)


def check_examples(rule: Rule, table: Table) -> None:
    for example in rule.examples:
        link, wanted = (web_address(side) for side in re.split("->|→", example + "->")[:2])
        if not (link and wanted):
            raise ValueError(f'write the example {example!r} as "link -> root".')
        got = table.clean(link)
        if rule.kind != "wrapper" and (root := table.root(got)):
            got = root.url
        if address(got) != address(wanted):
            raise ValueError(f"the example {link} gives {got}, not {wanted}.")

"""The domain-regex table: what a link leads to behind its wrappers, and which blog that belongs to."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, cast, get_args
from urllib.parse import unquote

from blogmap import __version__
from blogmap.blogs.general import general_root
from blogmap.blogs.rules import Rule, RulesByDomain, check_rule, fill, read_rule
from blogmap.errors import BlogmapError
from blogmap.files import shipped
from blogmap.items.posts import Root, RootKind
from blogmap.text import one_line, printable
from blogmap.urls import Parts, address, host_of, split, web_address, without_fragment, without_tracking

TABLE_FILE = "blog_roots.toml"
MOST_WRAPPERS = 10  # around one link; real ones have two or three
_ROOT_KINDS = get_args(RootKind)


@cache
def shipped_rules() -> list[Rule]:
    return [
        read_rule(rule) for rule in tomllib.loads(shipped(TABLE_FILE).read_text(encoding="utf-8"))["rule"]
    ]


class Channel(NamedTuple):
    """What one can subscribe to on a site that is no blog, such as a repository; or one item of it."""

    url: str
    lookup: str  # an address that tells whose it is, where `url` does not


class _Applied(NamedTuple):
    """A rule, and what it made of one link."""

    rule: Rule
    root: str
    host: str
    groups: tuple[str, ...]

    def fill(self, template: str) -> str:
        return web_address(fill(template, self.host, self.groups, self.root))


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
        for _ in range(MOST_WRAPPERS):
            if not (link := split(url)) or not (target := self._unwrap(link)):
                break
            url = target
        return without_tracking(url)

    def root(self, url: str, *, stable: bool = False) -> Root | None:
        """The blog of a cleaned link; None if it is no web address.

        A `stable` root is its own root. That costs a little accuracy: see `general_root`.
        """
        if not (link := split(url)):
            return None
        rules = self._rules_for(link.host)  # most hosts have none
        if rules and (applied := next(self._apply_rules(link, _ROOT_KINDS), None)):
            return Root(applied.root, cast(RootKind, applied.rule.kind), applied.rule.name)
        origin = f"{link.scheme}://{link.host}{link.port}"
        for rule in rules:
            if rule.is_shared:
                return Root(origin, "not-a-blog", f"{rule.name}: not in any one blog")
        folder, shape = general_root(_path_of(link), stable=stable)
        return Root(origin + folder, "general", f"general rule: {shape}")

    def feed(self, url: str) -> str:
        """Where the platform keeps the feed of this link's blog, if its rule says."""
        applied = next(self._apply_rules(link, _ROOT_KINDS), None) if (link := split(url)) else None
        return applied.fill(applied.rule.feed) if applied else ""

    def channels(self, url: str) -> list[Channel]:
        """The parts of a site that is no blog to which this link belongs, the narrowest first."""
        matching = self._apply_rules(link, ("channel",)) if (link := split(url)) else ()
        return [Channel(applied.root, applied.fill(applied.rule.lookup)) for applied in matching]

    def has_channels(self, url: str) -> bool:
        return any(rule.kind == "channel" for rule in self._rules_for(host_of(url)))

    def is_shared(self, url: str) -> bool:
        """Whether a rule says that this host holds many people's blogs, each under a path or query."""
        link = split(url)
        return link is not None and any(rule.is_shared for rule in self._rules_for(link.host))

    def _apply_rules(self, link: Parts, kinds: tuple[str, ...]) -> Iterator[_Applied]:
        for rule in self._rules_for(link.host):
            if rule.kind not in kinds or not (match := rule.regex.match(_path_of(link))):
                continue
            host, groups = link.host + link.port, (match[0], *match.groups(""))
            if not rule.root:
                yield _Applied(rule, f"{link.scheme}://{host}{match[0].rstrip('/')}", host, groups)
            elif root := split(f"{link.scheme}://{fill(rule.root, host, groups).split('://', 1)[-1]}"):
                url = f"{root.scheme}://{root.host}{root.port}{root.rest.rstrip('/')}"
                yield _Applied(rule, url, host, groups)

    def _unwrap(self, link: Parts) -> str:
        for rule in self._rules_for(link.host):
            if rule.kind == "wrapper" and (match := rule.regex.match(link.rest)) and (target := match[1]):
                if link.rest.endswith("=", 0, match.start(1)) or re.match(r"(?i)https?%3a", target):
                    target = printable(unquote(target))
                if url := web_address(
                    fill(rule.root, link.host, (match[0], target, *match.groups("")[1:])) or target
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


def _path_of(link: Parts) -> str:
    """What a pattern is matched against: the path and the query."""
    return "/" + without_fragment(link.rest).lstrip("/")


def load_table(own_rules: Sequence[Mapping[str, Any]] = ()) -> Table:
    """The shipped table under the `[[rule]]` rules of blogmap.toml, whose examples must hold."""
    rules: list[Rule] = []
    label = ""
    try:
        for number, written in enumerate(own_rules, 1):
            label = f"rule {number}" + (
                f" ({name})" if (name := written.get("name", written.get("domain"))) else ""
            )
            rule = read_rule({"name": f"blogmap.toml, rule {number}", **written})
            check_rule(rule)
            rules.append(rule)
            if rule.examples:
                check_examples(rule, Table(rules))
    except ValueError as error:
        raise BlogmapError(one_line(f"blogmap.toml, {label}: {error}")) from None
    return Table(rules)


def check_examples(rule: Rule, table: Table) -> None:
    for example in rule.examples:
        link, wanted = (web_address(side) for side in re.split("->|→", example + "->")[:2])
        if not (link and wanted):
            raise ValueError(f'write the example {example!r} as "link -> root".')
        got = table.clean(link)
        if rule.kind == "channel":
            got = next((channel.url for channel in table.channels(got)), "no channel")
        elif rule.kind != "wrapper" and (root := table.root(got, stable=True)):
            got = root.url
        if address(got) != address(wanted):
            raise ValueError(f"the example {link} gives {got}, not {wanted}.")


_TABLE = Table()


def blog_root(url: str) -> str | None:
    """The address of the blog that a link belongs to, by the shipped table; None if it is no web address.

    >>> blog_root("https://notes.example/blog/2020/01/a-post/?utm_source=feed")
    'https://notes.example/blog'
    """
    root = _TABLE.root(_TABLE.clean(url), stable=True) if isinstance(url, str) else None
    return root.url if root else None

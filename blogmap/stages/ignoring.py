"""Which addresses the user wants never contacted."""

from functools import cached_property

from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.subscription_rows import is_ignored
from blogmap.link_health.cited_pages import Addresses, ignored_sites
from blogmap.urls import likely_keys, possible_keys
from blogmap.workspace import Workspace


class IgnoredAddresses:
    """An `ignore` speaks for an address and all below it, but not for the separate blogs that live there."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def __contains__(self, url: str) -> bool:
        if not (above := self._named.above(url)):
            return False
        return is_ignored(self._matcher, url) and not self._may_be_anothers_feed(url, above)

    def _may_be_anothers_feed(self, url: str, above: list[str]) -> bool:
        """A subscription whose address has a name, such as /feeds/ann.xml, until a poll shows whose."""
        subscription = self._matcher.subscribed.with_feed(url)
        if not subscription or self._matcher.subscribed.state(subscription).answered:
            return False
        return bool(possible_keys(url).difference(likely_keys(url), *map(possible_keys, above)))

    @cached_property
    def _named(self) -> Addresses:
        return ignored_sites(self._workspace.config)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._workspace)

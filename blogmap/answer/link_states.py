"""The health of each link and picture of each post, and whether the patch replaces it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from blogmap.items.link_checks import CaptureSearch, LinkCheck, LinkKind, LinkState
from blogmap.items.posts import Link, Post
from blogmap.link_health.cited_pages import (
    ignored_sites,
    is_within_blog,
    left_as_they_are,
    links_of,
    page_url,
    with_fragment_of,
)
from blogmap.link_health.wayback import is_in_the_archive, may_hold_key
from blogmap.store.checked_links import all_capture_searches, all_link_checks
from blogmap.urls import without_tracking
from blogmap.workspace import Workspace


@dataclass(slots=True)
class LinkHealth:
    post: Post
    link: Link
    kind: LinkKind
    state: LinkState
    reason: str
    replacement: str = ""  # the new address or a capture, with the link's own fragment
    left_because: str = ""  # why the patch does not replace a link that has moved or died
    left_by: Sequence[str] = ()  # the addresses at which the user has said to leave it in any case
    is_ignored: bool = False

    @property
    def is_mended(self) -> bool:
        return bool(self.replacement) and not self.why_left

    @property
    def why_left(self) -> str:
        has_ailed = self.state in (LinkState.MOVED, LinkState.DEAD)
        return "you said to leave it" if self.left_by and has_ailed else self.left_because


def link_health(workspace: Workspace, posts: list[Post]) -> list[LinkHealth]:
    """In the order of the posts and their links. Empty until links have been checked."""
    return list(_link_health(workspace, posts))


def _link_health(workspace: Workspace, posts: list[Post]) -> Iterator[LinkHealth]:
    checks, searches = all_link_checks(workspace.db), all_capture_searches(workspace.db)
    ignored, left = ignored_sites(workspace.config), left_as_they_are(workspace.config)
    for post in posts if checks else ():
        for link, kind in links_of(post):
            row = LinkHealth(post, link, kind, LinkState.UNSURE, "it has not been checked yet")
            if ignored.cover(link.url, link.target):
                row.reason, row.is_ignored = "you ignore its site, so it is not checked", True
            elif check := _check_of(link.url, checks):
                row.state, row.reason = check.state, check.reason
                if check.state in (LinkState.MOVED, LinkState.DEAD):
                    _add_replacement(row, check, searches.get(check.url))
            elif kind != LinkKind.OUTWARD:
                continue
            row.left_by = left.above(link.url) or left.above(link.target)
            yield row


def _check_of(url: str, checks: dict[str, LinkCheck]) -> LinkCheck | None:
    """Until it has been checked as written, the same page without tracking parameters gives a hint."""
    if check := checks.get(page_url(url)):
        return check
    return (hint := checks.get(page_url(without_tracking(url)))) and replace(hint, is_confirmed=False)


def _add_replacement(row: LinkHealth, check: LinkCheck, search: CaptureSearch | None) -> None:
    new = check.moved_to or (search.captures.get(row.post.published[:10]) if search else None)
    row.replacement = with_fragment_of(row.link.url, new) if new else ""
    if is_within_blog(row.post, row.link, row.kind):
        row.left_because = "it is within your blog, so it is yours to mend"
    elif not new:
        row.left_because = _why_no_capture(row, was_searched=new is not None)
    elif row.kind == LinkKind.PICTURE:
        row.left_because = "a picture is better saved on your own site"
    elif not check.is_confirmed:
        row.left_because = _why_unconfirmed(check)


def _why_no_capture(row: LinkHealth, *, was_searched: bool) -> str:
    url = without_tracking(row.link.url)
    if was_searched or is_in_the_archive(url):
        return "the Wayback Machine has no good capture"
    if row.post.members_only or may_hold_key(url):
        return "its address may hold a key, so the Wayback Machine is not asked"
    return "the Wayback Machine has not been asked yet"


def _why_unconfirmed(check: LinkCheck) -> str:
    if check.state == LinkState.MOVED:
        return "nothing shows that this is the same page"
    return "it has yet to be checked again" if check.has_held else "it has been found dead on one day only"

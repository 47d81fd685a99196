"""The marks in front matter that keep a post from the public.

A mark is honoured whichever generator or theme it comes from, because a private link that gets out cannot be
called back. Names are in the spelling of `settings.folded`.
"""

from blogmap.posts.local_copies.blog import NO
from blogmap.posts.local_copies.generators.common.site_settings import Settings, as_word

# With any value but a no, since some hold a password.
_PRIVATE_IF_SET = (
    "draft", "isdraft", "unpublished", "private", "isprivate", "hidden", "ishidden", "unlisted", "isunlisted",
    "headless", "secret", "password", "postpassword", "passphrase", "encrypt", "encrypted", "protected",
    "passwordprotected", "eleventyexcludefromcollections",
)  # fmt: skip
_PRIVATE_IF_OFF = (
    "published", "ispublished", "publish", "public", "ispublic", "visible", "listed", "render", "permalink",
)  # fmt: skip
_STATE_SETTINGS = ("status", "poststatus", "state", "visibility", "access", "audience", "published")
_PRIVATE_STATES = {
    "draft", "autodraft", "unpublished", "pending", "review", "future", "scheduled", "trash", "deleted",
    "skip", "private", "hidden", "unlisted", "secret", "protected", "password", "passwordprotected", "direct",
}  # fmt: skip
_FOR_MEMBERS = {
    "member", "members", "memberonly", "membersonly", "subscribers", "subscriberonly", "subscribersonly",
    "paid", "ispaid", "onlypaid", "paidonly", "onlyfree", "founding", "premium", "ispremium", "paywall",
    "paywalled", "patrons", "patronsonly", "supporters", "tiers",
}  # fmt: skip
_OPEN_VISIBILITY = {"", "public", "visible", "everyone", "all", "published", "listed", "true"}


def is_private(matter: Settings) -> bool:
    return any(
        any(_is_set(table, name) for name in _PRIVATE_IF_SET)
        or any(map(table.is_off, _PRIVATE_IF_OFF))
        or table.is_on("hide")  # a list there names parts of the page
        or not _PRIVATE_STATES.isdisjoint(_states(table))
        for table in _with_custom_settings(matter)
    ) or _is_never_shown(matter.table("build"))


def is_for_members(matter: Settings) -> bool:
    return any(
        any(_is_set(table, name) for name in _FOR_MEMBERS - {"member", "members"})
        or any(map(table.is_on, ("member", "members")))  # other values there name people
        or not _FOR_MEMBERS.isdisjoint(_states(table))
        or as_word(table.text("visibility")) not in _OPEN_VISIBILITY
        for table in _with_custom_settings(matter)
    )


def _with_custom_settings(matter: Settings) -> list[Settings]:
    """Hugo and Zola keep what they do not know themselves in a table of its own."""
    return [matter, *(matter.table(name) for name in ("params", "extra") if name in matter)]


def _is_set(table: Settings, name: str) -> bool:
    return bool(table.get(name)) and not table.is_off(name)


def _states(table: Settings) -> set[str]:
    return {as_word(state) for name in _STATE_SETTINGS for state in table.texts(name)}


def _is_never_shown(build: Settings) -> bool:
    """Hugo's build options: the page is not written, or no list leads to it."""
    render, listing = as_word(build.text("render")), as_word(build.text("list"))
    return render in ("never", "link", *NO) or listing in ("never", *NO)

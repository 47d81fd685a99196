"""What a new sighting changes in a kept entry. An author's edit applies; a poorer copy does not."""

import re
from dataclasses import fields, replace
from html import unescape
from os.path import commonprefix

from blogmap.feeds.field_values import as_text
from blogmap.items.parsed_feeds import Entry, KeptEntry
from blogmap.urls import address, without_tracking

# Lengths of text, in characters.
LONGEST_STUB = 600  # of a summary or a paywall's notice, with the feed's footer
SHORTEST_POST = 200  # below this, a rewrite easily loses most of the text
LEAST_CUT = 20  # less is a correction, however the text then ends
TEASER_SHARE = 1 / 3  # authors seldom cut a post to less

_FIELDS = [field.name for field in fields(Entry)]
_PICTURE = re.compile(r'<(?:img|audio|video|source)\b[^<>]*? src="([^"]*)"[^<>]*>')
_ADDRESS = re.compile(r'(?<==")https?://[^"]*')
_MORE_ELSEWHERE = re.compile(
    r"…|\.\.\.|read more|continue reading|subscri|members|premium|paywall|(?:sign|log) ?in\b", re.IGNORECASE
)
_NO_TEXT = "<p></p>"
_UNDECODED = "\ufffd"


def edited(kept: KeptEntry, entry: Entry, site: str, now: int) -> KeptEntry | None:
    """The kept entry after this sighting, or None if nothing that a reader sees has changed."""
    old = kept.entry
    if entry == old:
        return None
    if entry.updated and old.updated and entry.updated < old.updated <= kept.updated:
        return None  # a stale copy of the feed
    # What a sighting lacks is not deleted: the feed may have been cut short.
    new = Entry(**{name: getattr(entry, name) or getattr(old, name) for name in _FIELDS})
    new.coauthors = entry.coauthors if entry.author else old.coauthors
    if _has_only_a_teaser(entry, old):
        new.content, new.summary = old.content, old.summary
    is_all_shown = (new.content, new.summary) == (entry.content, entry.summary)
    new.stub = "" if is_all_shown else entry.content or entry.summary or _NO_TEXT
    for name in ("title", "content", "summary", "author", "stub"):
        if _is_garbled(getattr(new, name), getattr(old, name)):
            setattr(new, name, getattr(old, name))
    if is_stub_new := _without_tracking_in(new.stub) != _without_tracking_in(old.stub):
        new.stub_seen = now
    if as_read(new) == as_read(old):
        return replace(kept, entry=replace(old, stub=new.stub, stub_seen=now)) if is_stub_new else None
    updated = int(entry.updated) if entry.updated and kept.updated < entry.updated <= now else now
    return KeptEntry(kept.id, kept.date, max(updated, kept.updated), site, new)


def as_now_shown(kept: KeptEntry) -> KeptEntry:
    """For publishing. No rule tells a paywall's notice from a retraction, and either withdraws the text."""
    entry = kept.entry
    if entry.stub:
        entry = replace(entry, content=entry.stub, summary="")
    return replace(kept, updated=max(kept.updated, entry.stub_seen), entry=entry)


def as_read(entry: Entry) -> Entry:
    """Without the values whose change is no edit, because a reader never sees them."""
    return replace(
        entry,
        id="",
        link=without_tracking(entry.link),
        proxy_link="",
        content=_without_tracking_in(entry.content),
        summary=_without_tracking_in(entry.summary),
        published=None,
        updated=None,
        source_site="",
        source_title="",
        stub="",
        stub_seen=0,
    )


def _without_tracking_in(html: str) -> str:
    return _ADDRESS.sub(lambda url: without_tracking(unescape(url[0])), html)


def _is_garbled(new: str, old: str) -> bool:
    """Whether `new` is `old` with some characters that could not be decoded."""
    if new.count(_UNDECODED) <= old.count(_UNDECODED):
        return False
    return new.encode("ascii", "ignore") == old.encode("ascii", "ignore")


def _has_only_a_teaser(entry: Entry, old: Entry) -> bool:
    if not entry.content:
        return _is_teaser(entry.summary, old.summary, old.link)
    if old.content and old.summary and _substance(entry.content) == _substance(old.summary):
        return len(entry.content) < len(old.content)
    return _is_teaser(entry.content, old.content or old.summary, old.link)


def _is_teaser(html: str, old_html: str, link: str) -> bool:
    """Whether it is at most the old text's opening and a stub, and is far shorter or says that it is cut."""
    if html == old_html:
        return False
    text, old_text = _substance(html), _substance(old_html)
    if not text:
        return bool(old_text)
    cut = len(commonprefix([text, old_text]))  # noqa: RUF071
    stub = text[cut:]
    if len(old_text) - len(text) < LEAST_CUT or len(stub) > LONGEST_STUB:
        return False
    far_shorter = len(old_text) >= SHORTEST_POST and len(text) <= TEASER_SHARE * len(old_text)
    if not stub:
        return far_shorter or old_text[cut - 1 : cut + 1].isalnum()  # it ends in the middle of a word
    ending = len(stub) + 10  # the stub's first letters may by chance be those that it replaces
    says_so = len(_MORE_ELSEWHERE.findall(text[-ending:])) > len(_MORE_ELSEWHERE.findall(old_text[-ending:]))
    return far_shorter or says_so or _links_to(link, html) > _links_to(link, old_html)


def _substance(html: str) -> str:
    """Its words, and the addresses of its pictures."""
    return as_text(_PICTURE.sub(r" \1 ", html))


def _links_to(link: str, html: str) -> int:
    post = address(without_tracking(link))
    return sum(address(without_tracking(unescape(url))) == post for url in _ADDRESS.findall(html))

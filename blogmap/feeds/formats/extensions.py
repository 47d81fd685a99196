"""What Dublin Core, iTunes and Media RSS add to a feed. Both readers of XML hand their elements here."""

from collections.abc import Iterable, Mapping
from mimetypes import types_map
from posixpath import splitext
from typing import NamedTuple

from blogmap.feeds.field_values import as_html, as_text, people, whole_number
from blogmap.items.parsed_feeds import Enclosure, Entry
from blogmap.urls import address, host_of, without_query

DESCRIPTIONS = ("dc:description", "itunes:summary", "media:description")
CREDITS = ("dc:creator", "itunes:author")
MOST_MEDIA = 500  # in one entry, since each is looked for in its text
FULLER = 2  # times the summary's length: a description that long says more, and is not the summary retyped


class Extension(NamedTuple):
    name: str  # with its customary prefix
    attributes: Mapping[str, str]
    text: str = ""
    group: int = 0  # the same number for the sizes or formats of one thing, in a media:group


def authors_of(atom_names: Iterable[str], extensions: list[Extension], rss_names: Iterable[str]) -> list[str]:
    """From the best kind of element that names any, since the kinds spell one person in different ways."""
    credited = ([extension.text for extension in extensions if extension.name == name] for name in CREDITS)
    return next(filter(None, map(people, (atom_names, *credited, rss_names))), [])


def extend(entry: Entry, extensions: list[Extension]) -> None:
    """Give the entry the text and the media that only its extensions hold."""
    for name in DESCRIPTIONS:
        described = (extension for extension in extensions if extension.name == name and extension.text)
        if not (extension := next(described, None)):
            continue
        is_plain = extension.attributes.get("type") in ("plain", "text")
        html = as_html(extension.text) if is_plain else extension.text
        if not entry.summary:
            entry.summary = html
        elif not entry.content and len(as_text(html)) > FULLER * len(as_text(entry.summary)) > 0:
            entry.content = html
    add_media(entry, [extension for extension in extensions if extension.name == "media:content"])


def add_media(entry: Entry, media: list[Extension]) -> None:
    """One enclosure for each picture, recording or film that the entry does not show or enclose already."""
    versions: dict[int | str, list[Extension]] = {}
    for medium in media[:MOST_MEDIA]:
        url = medium.attributes.get("url", "")
        # WordPress lists its author's avatar, and YouTube a player that no browser runs.
        if url and not host_of(url).endswith("gravatar.com") and "flash" not in _type(medium):
            versions.setdefault(medium.group or _file(url), []).append(medium)
    # An episode is often listed again, at another address.
    enclosed = {enclosure.type.partition("/")[0] for enclosure in entry.enclosures} & {"audio", "video"}
    files = {_file(enclosure.url) for enclosure in entry.enclosures}
    for same_thing in versions.values():
        names = {_file(medium.attributes["url"]) for medium in same_thing}
        best = max(same_thing, key=_quality)
        shown = any(name in entry.content or name in entry.summary for name in names)
        if not (shown or names & files or _type(best).partition("/")[0] in enclosed):
            size = whole_number(best.attributes.get("filesize", ""))
            entry.enclosures.append(Enclosure(best.attributes["url"], _type(best), size))


def _file(url: str) -> str:
    """A query on a file's name only picks a size, but on a script it picks the file."""
    path = without_query(address(url))
    return path if _type_by_name(path).startswith(("image/", "audio/", "video/")) else address(url)


def _type_by_name(path: str) -> str:
    return types_map.get(splitext(path)[1].lower(), "")


def _type(medium: Extension) -> str:
    stated, kind = medium.attributes.get("type", ""), medium.attributes.get("medium", "")
    named = _type_by_name(without_query(medium.attributes.get("url", "")))
    return stated.lower() or (named if named.startswith(kind) else f"{kind}/*")


def _quality(medium: Extension) -> tuple[bool, int]:
    return medium.attributes.get("isdefault") == "true", whole_number(medium.attributes.get("width", "")) or 0

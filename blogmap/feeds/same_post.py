"""Whether an entry that has changed is still the post that was kept."""

import re
from collections.abc import Iterator
from enum import IntEnum

from blogmap.dates import DAY
from blogmap.feeds.field_values import as_text
from blogmap.feeds.marks import Marks, original_id, without_host, without_scheme
from blogmap.feeds.prepare import Sighting
from blogmap.items.parsed_feeds import Entry
from blogmap.urls import host_of

SAME_DAY = 2 * DAY  # from a day's midnight in one zone to its evening in another
OPENING = 60  # letters: less than any excerpt, and more than two posts share by chance

_WRITING = {"title", "text", "date"}
_TYPED = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--", "…": "...", "\xa0": " "})
_TYPESET = [
    (r"(?<![^\s(])'", "‘"), ("'", "’"), (r'(?<![^\s(])"', "“"), ('"', "”"),
    ("--", "—"), (" - ", " – "), (r"\.\.\.", "…"),
]  # fmt: skip
# What differs from post to post in an address: a number, a query's value, and the last name but for .html.
_VARIABLE = re.compile(r"(?<==)[^&#]*|(?<![^/:?&#])(?:[^/:?&#=]*?\d[^/:?&#=]*+(?=[/:])|[^/:?&#=.]++(?=\.|$))")


class Likeness(IntEnum):
    DIFFERENT = 0
    IF_IMPORTED = 1  # the same only if the whole blog has been given new addresses and dates
    SAME = 2


def other_spellings(sighting: Sighting) -> Iterator[tuple[str, str]]:
    """Marks, each after its kind, that the same entry may have been kept under."""
    entry, title = sighting.entry, sighting.marks.title
    yield "id", without_scheme(original_id(entry.id))
    yield "link", without_scheme(entry.link)
    yield "text", sighting.bare_text
    yield "title", title.translate(_TYPED)  # engines differ in whether they curl quotes
    for typed, typeset in _TYPESET:
        title = re.sub(typed, typeset, title)
    yield "title", title


def likeness(sighting: Sighting, old: Entry, old_marks: Marks, shared: set[str], site: str) -> Likeness:
    """`shared` are the kinds of mark that these two entries of one feed, and no others, have in common."""
    new, marks = sighting.entry, sighting.marks
    pairs = zip(Marks._fields, marks, old_marks, strict=True)
    differing = {kind for kind, mark, old_mark in pairs if mark and old_mark and mark != old_mark} - shared
    gap = abs(int(marks.date) - int(old_marks.date)) if "date" in differing else 0
    if _is_edited(marks, old_marks, shared, differing, gap):
        return Likeness.SAME

    # A new engine changes ids, links, times of day and excerpts at once. The form of its addresses shows it.
    same_name = "title" in shared or ("text" in shared and "title" not in differing)
    at_home = host_of(new.link) in (host_of(old.link), host_of(site))
    if not (same_name and at_home and _has_new_form(marks, old_marks)):
        return Likeness.DIFFERENT
    if marks.date and old_marks.date and gap < SAME_DAY:
        return Likeness.SAME
    if not _open_alike(new, old):
        return Likeness.DIFFERENT
    return Likeness.IF_IMPORTED if gap else Likeness.SAME


def _is_edited(new: Marks, old: Marks, shared: set[str], differing: set[str], gap: int) -> bool:
    """Whether enough has stayed the same. `gap` is the seconds between their dates."""
    writing = shared & _WRITING
    if writing == {"date"} and int(new.date) % DAY == 0:
        writing = set()  # a day without a time is easily shared
    if shared - {"date"} and not differing - {"path"}:
        return True  # one of them was cut short
    if "id" in shared:
        return bool(writing) or "link" in shared or (new.link == old.link != "")
    if "link" in shared:  # a new id and a new date make a new post, unless the date only changed its zone
        return bool(writing) and not (gap >= DAY and {"id", "path"} <= differing)
    if "path" in shared:  # the blog has moved to another host
        return "text" in writing or (bool(writing) and gap < DAY)
    return len(writing) >= 2 and not (gap and differing & {"id", "link"})


def _has_new_form(new: Marks, old: Marks) -> bool:
    pairs = (new.id, old.id), (new.link, old.link)
    return any(_form(name) != _form(old_name) for name, old_name in pairs if name and old_name)


def _form(name: str) -> str:
    """`/*/*/*.html` for `blog.example/2020/06/pears.html`, and `?p=*` for `blog.example?p=7`."""
    return _VARIABLE.sub("*", without_host(name)[:300])


def _open_alike(new: Entry, old: Entry) -> bool:
    """Whether the start of the shorter text, which may be an excerpt, is in the longer."""
    texts = (re.sub(r"\W+", "", as_text(entry.content or entry.summary)) for entry in (new, old))
    shorter, longer = sorted(texts, key=len)
    return bool(shorter) and shorter[:OPENING] in longer

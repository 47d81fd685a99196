"""The clues in a feed: its rate, its authors, its voice, its subjects, and what it calls itself."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from os.path import commonprefix

from blogmap.config import Kind
from blogmap.feeds.activity import Activity
from blogmap.feeds.field_values import as_text
from blogmap.items.parsed_feeds import Entry, Feed
from blogmap.kinds.clues import DECISIVE, FAIR, STRONG, WEAK, Clue, word_from
from blogmap.kinds.voice import voice_of
from blogmap.urls import address_key, host_of, path_segments

# Characters of each entry. Its opening is enough, and its foot may be a platform's and not the writer's.
HTML_READ, TEXT_READ = 6000, 2000
FEWEST_ENTRIES = 6  # from which a rate or a way of filing can be told; anyone may post five in an evening

# Posts a day.
DAILY = 1  # many people keep this up, so it needs a second clue
BUSY = 3  # few do, and those few sign or say "I"
NEWSROOM = 10  # a byline no longer makes it one person's

SEVERAL_AUTHORS = 3  # two may be a couple, or two spellings of one name
MANY_AUTHORS = 5  # a staff, though each of them says "I"
OWNERS_SHARE = 0.7  # of the entries; the rest are by guests

# Shares of the entries.
PITCHING_SHARE = 0.1  # that address customers; a person writes "join us" once in a while
TECHNICAL_SHARE = 0.3  # that hold code
SELF_NAMING_SHARE = 0.3  # whose titles name their own site; a person's do when it is rebuilt
USUAL_SHARE = 0.6  # that have a thing in common, for it to be the site's way and not one of its subjects
FEWEST_PITCHES, FEWEST_FOR_A_HABIT = 2, 3  # entries, since in a short feed one or two are a large share
SHORTEST_NAME = 3  # letters of a host's label; "my" and "en" are words as well

# Uses of a pronoun for each word of text. A diary has 30 of "I" in a thousand words, a technical blog 10.
OFTEN = 0.008  # it is the voice of the whole blog
SOMETIMES = 0.003  # more than a reporter's asides come to
HARDLY = 0.002  # less than a reserved essayist's
FEWEST_USES = 3  # so that a headline or two in someone else's words are no voice
MANY_USES = 8  # of "we"; fewer may all be from one family outing
SOME_TEXT, MUCH_TEXT = 100, 1500  # words, in which the lack of "I" is a weak and a fair clue
TECHNICAL_WE = 0.5  # the share of "we" that speaks for a group where posts hold code

# Times as much "we" as "I".
MOSTLY = 1.5  # a parent says both alike
FAR_MORE = 2.5  # more than a couple's blog does
NEARLY_ONLY = 5  # a byline no longer makes it one person's

_NOT_THE_WRITERS = re.compile(r"<(blockquote|pre|code|q)\b.*?(?:</\1>|$)", re.DOTALL)
_CODE = re.compile(r"<(?:pre|code|math)\b")
_VERSION = re.compile(r"(?<![\w.$])v?\d{1,3}\.(?!0\d)\d{1,3}(?:\.\d{1,3})?(?![.\d%])")


def feed_clues(feed: Feed, activity: Activity) -> list[Clue]:
    """`feed` holds a feed's newest entries."""
    entries = feed.entries
    bodies = [(entry.content or entry.summary)[:HTML_READ] for entry in entries]
    texts = [as_text(_NOT_THE_WRITERS.sub(" ", body))[:TEXT_READ] for body in bodies]
    prose = "\n".join([*(entry.title[:TEXT_READ] for entry in entries), *texts])
    is_technical = sum(bool(_CODE.search(body)) for body in bodies) >= TECHNICAL_SHARE * len(entries)
    has_columnists = _regular_authors(entries) > SEVERAL_AUTHORS
    return [
        *_rate(entries, activity),
        *_authors(feed),
        *_voice(prose, is_technical=is_technical, has_columnists=has_columnists),
        *_subjects(entries, texts),
        *_self_description(feed),
    ]


def posts_folder(feed: Feed) -> str:
    """The address key that all its entries lie below, whatever their dates."""
    keys = [address_key(entry.link) for entry in feed.entries if entry.link]
    shared = commonprefix(keys) if len(keys) >= FEWEST_ENTRIES else ""  # noqa: RUF071
    return re.sub(r"/\d.*|/[^/]*$", "", shared)


def _rate(entries: list[Entry], activity: Activity) -> Iterator[Clue]:
    rate = activity.posts_a_day
    if len(entries) >= FEWEST_ENTRIES and rate >= DAILY:
        weight = DECISIVE if rate >= NEWSROOM else STRONG if rate >= BUSY else FAIR
        yield Clue("publication", weight, f"it has {activity.how_often}")


def _bylines(entries: list[Entry]) -> Counter[str]:
    return Counter(name for entry in entries for name in sorted({name.lower() for name in entry.authors}))


def _regular_authors(entries: list[Entry]) -> int:
    """How many write it. One who writes nearly all of it has only guests, and may not sign."""
    bylines, unsigned = _bylines(entries), sum(not entry.author for entry in entries)
    return 1 if max([unsigned, *bylines.values()]) >= OWNERS_SHARE * len(entries) else len(bylines)


def _authors(feed: Feed) -> Iterator[Clue]:
    if (authors := _regular_authors(feed.entries)) > 1:
        weight = DECISIVE if authors >= MANY_AUTHORS else STRONG if authors >= SEVERAL_AUTHORS else WEAK
        yield Clue(None, weight, f"its last {len(feed.entries)} posts have {authors} authors")
    elif bylines := _bylines(feed.entries) or Counter(feed.authors):
        name, posts = bylines.most_common(1)[0]
        if word_from("staff", name) and "@" not in name:
            yield Clue(None, FAIR, "its posts are signed by a team")
        elif len(bylines) == 1 and (posts == len(feed.entries) or name in feed.authors):
            yield Clue("person", WEAK, "it has one author")


def _voice(prose: str, *, is_technical: bool, has_columnists: bool) -> Iterator[Clue]:
    """A programmer's notes may have no "I", and walk the reader through "our" code."""
    words, singular, plural = voice_of(prose)
    as_a_group = plural * TECHNICAL_WE if is_technical else plural
    if as_a_group >= max(FEWEST_USES, SOMETIMES * words) and plural >= MOSTLY * singular:
        if as_a_group < MANY_USES:
            weight = WEAK
        elif as_a_group < OFTEN * words or plural < FAR_MORE * singular:
            weight = FAIR
        else:
            weight = DECISIVE if plural >= NEARLY_ONLY * singular else STRONG
        yield Clue("organisation", weight, "it says “we” rather than “I”")
    elif singular >= max(FEWEST_USES, SOMETIMES * words):
        weight = DECISIVE if singular >= OFTEN * words else FAIR
        yield Clue("person", WEAK if has_columnists else weight, "it is written in the first person")
    elif words >= SOME_TEXT and singular < HARDLY * words and not is_technical:
        yield Clue("publication", FAIR if words >= MUCH_TEXT else WEAK, "it hardly ever says “I”")


def _subjects(entries: list[Entry], texts: list[str]) -> Iterator[Clue]:
    def share(holds: Callable[[Entry], object]) -> float:
        count = sum(bool(holds(entry)) for entry in entries)
        return count / len(entries) if count >= FEWEST_FOR_A_HABIT else 0

    pitches = sum(bool(word_from("company_talk", text)) for text in texts)
    if pitches >= FEWEST_PITCHES and pitches > PITCHING_SHARE * len(texts):
        yield Clue("organisation", FAIR, "it addresses its customers or members")
    parts = Counter(part for entry in entries for part in set(_title_parts(entry)))
    template = {part for part, count in parts.items() if count >= USUAL_SHARE * len(entries)}
    if share(lambda entry: _names_its_site(entry, template)) >= SELF_NAMING_SHARE:
        yield Clue("organisation", FAIR, "its posts are about itself")
    if share(lambda entry: _VERSION.search(entry.title)) >= USUAL_SHARE:
        yield Clue("organisation", FAIR, "its posts announce releases")
    if len(entries) < FEWEST_ENTRIES:
        return
    if share(lambda entry: word_from("publication", _folders(entry.link))) >= USUAL_SHARE:
        yield Clue("publication", FAIR, "its posts are filed as news")
    elif share(lambda entry: word_from("organisation", _folders(entry.link))) >= USUAL_SHARE:
        yield Clue("organisation", STRONG, "its posts are filed as a business files them")


def _names_its_site(entry: Entry, template: set[str]) -> bool:
    """As "Acme now runs offline" does on blog.acme.example, and "A good day | Acme" does not."""
    names = {label for label in host_of(entry.link).split(".")[:-1] if len(label) >= SHORTEST_NAME} - {"blog"}
    own_words = " ".join(part for part in _title_parts(entry) if part not in template)
    return not names.isdisjoint(re.findall(r"\w+", own_words))


def _title_parts(entry: Entry) -> list[str]:
    return re.split(r" [|·«»–—-] |: ", entry.title[:TEXT_READ].lower())


def _folders(url: str) -> str:
    return "/".join(path_segments(address_key(url))[:-1])


def _self_description(feed: Feed) -> Iterator[Clue]:
    kinds: tuple[Kind, ...] = ("person", "publication", "organisation")
    for kind in kinds:
        if word := word_from(kind, f"{feed.title}\n{feed.description}"):
            yield Clue(kind, FAIR, f"its title or description says “{word}”")
    _, singular, plural = voice_of(feed.description)
    if singular:
        yield Clue("person", FAIR, "it describes itself as “I”")
    elif plural:
        yield Clue("organisation", WEAK, "it describes itself as “we”")
    if re.search(r"\w['’]s (?:we)?blog\b", feed.title, re.IGNORECASE):
        yield Clue("person", FAIR, "its title calls it someone's blog")

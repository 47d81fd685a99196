"""Whether two pages are the same, in any language, though adverts rotate and text is generated."""

from collections.abc import Set

from blogmap.replies.wording import Wording

STRAY_TERMS = 3  # by which two servings of one page may differ: a weekday, a server's name
SHARE_CHANGING = 0.25  # of a page's terms; a quotation of the day or a few teasers change fewer
SHARE_KEPT = 0.5  # of a page's phrases, which outlast edits and a new theme


def is_one_of(page: Wording, first: Wording, second: Wording, echo: Set[str] = frozenset()) -> bool:
    """Whether `page` differs from the replies to two made-up addresses no more than they do from each other.

    So it sees through random adverts and generated text. `echo` holds the terms of the three addresses.
    """
    heading, *headings = (wording.heading_terms - echo for wording in (page, first, second))
    if heading not in headings and not (headings[0] != headings[1] and could_be_one_of(page, first, echo)):
        return False
    terms, firsts, seconds = (wording.terms - echo for wording in (page, first, second))
    usually_lacking = max(len(terms & firsts - seconds), len(terms & seconds - firsts))
    return (
        len(firsts & seconds - terms) <= 2 * usually_lacking + min(len(firsts ^ seconds), STRAY_TERMS)
        and _adds_little(terms, firsts, seconds)
        and _adds_little(page.link_terms - echo, first.link_terms - echo, second.link_terms - echo)
        and page.length <= 2 * max(first.length, second.length) + len(echo)  # a table of numbers has no terms
    )


def could_be_one_of(page: Wording, other: Wording, echo: Set[str] = frozenset()) -> bool:
    """Whether a second made-up address is worth asking for, after the first gave `other`."""
    if page.heading_terms - echo == other.heading_terms - echo:
        return True
    differs_in_heading_alone = page.terms - echo <= page.heading_terms | other.terms
    return differs_in_heading_alone or not (page.is_short or other.is_short)


def are_different_texts(first: Wording, second: Wording, echo: Set[str] = frozenset()) -> bool:
    """Whether these are two articles, and not one page with something that changes on it."""
    firsts, seconds = first.terms - echo, second.terms - echo
    return not (first.is_short or second.is_short) and len(firsts ^ seconds) > SHARE_CHANGING * len(firsts)


def resembles(page: Wording, earlier: Wording) -> bool:
    """Whether `page` could be `earlier` some years on: with most of its phrases, or rewritten in place."""
    if (
        page.heading_terms
        and page.heading_terms == earlier.heading_terms
        and 2 * page.length >= earlier.length
    ):
        return True
    phrases = _phrases(earlier)
    return len(phrases & _phrases(page)) > SHARE_KEPT * len(phrases) or page.terms == earlier.terms


def _adds_little(terms: Set[str], firsts: Set[str], seconds: Set[str]) -> bool:
    return len(terms - firsts - seconds) <= 2 * len(firsts ^ seconds) + STRAY_TERMS


def _phrases(wording: Wording) -> set[tuple[str, ...]]:
    """Any two texts in a language share many words, but few runs of three."""
    return set(zip(wording.prose, wording.prose[1:], wording.prose[2:], strict=False))

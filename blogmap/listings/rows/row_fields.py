"""The title, address, date and summary of one record."""

import re
from itertools import groupby, islice

from selectolax.lexbor import LexborHTMLParser

from blogmap.dates import iso_date
from blogmap.html.hyperlinks import link_of
from blogmap.items.listing_rows import Row
from blogmap.listings.rows.blocks import BREAK, Block, LinkKind, Measured
from blogmap.listings.rows.link_kinds import measure
from blogmap.listings.rows.records import Record
from blogmap.listings.rows.row_dates import day_in, is_date, unix_date
from blogmap.text import one_line, shortened
from blogmap.urls import absolute

FIELDS = ("title", "url", "date", "summary")
TITLE_LENGTH, SUMMARY_LENGTH = 200, 500  # characters, at which they are cut
SHORTEST_PARAGRAPH = 40  # characters of one that can be a summary; a byline has fewer
MOST_TRIED = 5  # elements of a record, for its title or its summary; a paragraph after so many is no opening

_TITLE_CLASS = re.compile(r"title|name|headline", re.IGNORECASE)
_SUMMARY_CLASS = re.compile(r"summary|excerpt|desc|teaser|snippet", re.IGNORECASE)
_NO_TITLE = re.compile(r"[\W\d]*|permalink|read more", re.IGNORECASE)
_EDGES = " \t|·•–—-:,»"


def row_of(record: Record, page: Measured, base: str) -> Row:
    (html, runs, blocks), link = record.contents(page), record.best.link
    title = _title(record, page, runs, blocks)
    rest = one_line("".join(runs)).replace(title, "", 1)
    date, written = _stated_date(page, blocks) or _written_date(runs, title, rest) or ("", "")
    if not date and record.dateline:
        date, written = _written_date([], title, page.text_of(record.dateline)) or ("", "")
    summary = one_line(_summary(page, blocks, title) or rest.replace(written, "", 1)).strip(_EDGES)
    url = (link and absolute(base, link.href)) or ""
    links = [link_of(block.node) for block in blocks if block.tag == "a" and "href" in block.attributes]
    fields = {"title": title, "url": url, "date": date, "summary": shortened(summary, SUMMARY_LENGTH)}
    return Row(fields, base, html, links)


def row_from(html: str, base: str) -> Row:
    """The row of an element that the user chose."""
    document = LexborHTMLParser(f"<table>{html}</table>" if re.match(r"<t(?:[rdh]|body)\b", html) else html)
    if not document.body:
        return Row(dict.fromkeys(FIELDS, ""), base, html)
    page = measure(document.body)
    row = row_of(Record(page.blocks[:1]), page, base)
    row.html = html
    return row


def _title(record: Record, page: Measured, runs: list[str], blocks: list[Block]) -> str:
    link, kind = record.best.link, record.best.link_kind
    heading = next((block.heading for block in record.blocks if block.heading), None)
    heading = None if heading and heading.is_dateline else heading
    if link and (title := _title_in_card(link, page)):
        return title
    is_worded = kind in (LinkKind.WORD, LinkKind.PHRASE)
    if link and (kind >= LinkKind.TITLE or (is_worded and (link.in_heading or not heading))):
        return _whole_label(link, page)
    if heading:
        return page.text_of(heading)
    described = link_of(link.node).text if link and kind is LinkKind.PICTURE else ""
    return _named_title(blocks, page) or described or _first_line(runs)


def _title_in_card(link: Block, page: Measured) -> str:
    """For a link around a whole card, or around a title and its date. Empty for any other."""
    if link.parts == 1 or link.in_heading:
        return ""
    inside = page.inside(link)
    if link.heading:
        return page.text_of(link.heading)
    has_lines = link.dated or any(block.tag in ("div", "p") for block in inside)
    runs = page.runs[link.first_run : link.end_run]
    return _named_title(inside[1:], page) or (_first_line(runs) if has_lines else "")


def _whole_label(link: Block, page: Measured) -> str:
    """One that is cut short may stand in full in the link's title."""
    label, whole = page.text_of(link), one_line(link.attributes.get("title") or "")
    return whole if label.endswith(("...", "…")) and whole.startswith(label.rstrip(".… ")) else label


def _named_title(blocks: list[Block], page: Measured) -> str:
    texts = map(page.text_of, islice(filter(_is_named_title, blocks), MOST_TRIED))
    return next((text for text in texts if 0 < len(text) < TITLE_LENGTH), "")


def _is_named_title(block: Block) -> bool:
    return _has_class(block, _TITLE_CLASS) or block.attributes.get("itemprop") == "name"


def _has_class(block: Block, names: re.Pattern[str]) -> bool:
    return bool(names.search(block.attributes.get("class") or ""))


def _first_line(runs: list[str]) -> str:
    """The first that is more than a date or a row's number, if there is one."""
    lines = [one_line("".join(line)) for is_break, line in groupby(runs, BREAK.__eq__) if not is_break]
    wordy = (line for line in lines if not (is_date(line) or _NO_TITLE.fullmatch(line)))
    return shortened(next(wordy, next(filter(None, lines), "")), TITLE_LENGTH)


def _stated_date(page: Measured, blocks: list[Block]) -> tuple[str, str] | None:
    """One that is marked up for machines, in ISO 8601, and the text that shows it."""
    for block in blocks:
        if (stated := _date_attribute(block)) and (moment := unix_date(stated) or iso_date(stated)):
            return moment, page.text_of(block)
    return None


def _date_attribute(block: Block) -> str | None:
    attributes = block.attributes
    if block.tag == "time" and "datetime" in attributes:
        return attributes["datetime"]
    if attributes.get("itemprop") == "datePublished":
        return attributes.get("content")
    return attributes.get("title") if "published" in (attributes.get("class") or "").split() else None


def _written_date(runs: list[str], title: str, rest: str) -> tuple[str, str] | None:
    """The first beside the title, in ISO 8601 where possible, and the text that says only that."""
    texts = [" ".join(run.split()) for run in runs if run is not BREAK]
    for text in (*texts, rest):
        if (day := day_in(text)) and (text is rest or text not in title or is_date(title)):
            return day, text if is_date(text) else ""
    return None


def _summary(page: Measured, blocks: list[Block], title: str) -> str:
    named = [block for block in blocks if _has_class(block, _SUMMARY_CLASS)]
    paragraphs = [block for block in blocks if block.tag == "p"]
    for candidates, shortest in ((named, 1), (paragraphs, SHORTEST_PARAGRAPH)):
        for text in map(page.text_of, candidates[:MOST_TRIED]):
            if len(text) >= shortest and not text.startswith(title) and not day_in(text):
                return text
    return ""

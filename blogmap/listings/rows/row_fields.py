"""The title, address, date and summary of one record."""

import re
from itertools import groupby, islice

from selectolax.lexbor import LexborHTMLParser

from blogmap.dates import iso_date
from blogmap.html.hyperlinks import link_of
from blogmap.items.listing_rows import Row
from blogmap.listings.rows.blocks import (
    BREAK,
    PHRASE_RANK,
    PICTURE_RANK,
    PLAIN_RANK,
    TITLE_RANK,
    Block,
    Measured,
    measure,
)
from blogmap.listings.rows.records import Record
from blogmap.listings.rows.row_dates import day_in, is_date, unix_date
from blogmap.text import one_line, shortened
from blogmap.urls import absolute

FIELDS = ("title", "url", "date", "summary")
TITLE_LENGTH, SUMMARY_LENGTH = 200, 500
SHORTEST_PARAGRAPH = 40  # characters of one that can be a summary
_MOST_TRIED = 5  # elements of a record, for its title or its summary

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
    summary = rest and one_line(_summary(page, blocks, title) or rest.replace(written, "", 1)).strip(_EDGES)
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
    link, rank = record.best.link, record.best.rank
    heading = next((block.heading for block in record.blocks if block.heading), None)
    heading = None if heading and heading.is_dateline else heading
    if link and link.parts > 1 and not link.in_heading:  # a whole card, or a title and its date
        titles = (block for block in page.inside(link) if block.tag != "a" and _is_named_title(block))
        if named := link.heading or next(titles, None):
            return page.text_of(named)
        if link.dated or any(block.tag in ("div", "p") for block in page.inside(link)):
            return _first_line(page.runs[link.first_run : link.end_run])
    is_plain = rank in (PLAIN_RANK, PHRASE_RANK) and link and (link.in_heading or not heading)
    if link and (rank >= TITLE_RANK or is_plain):
        text = page.text_of(link)
        whole = one_line(link.attributes.get("title") or "") if text.endswith(("...", "…")) else ""
        return whole if whole and whole.startswith(text.rstrip(".… ")) else text
    if heading:
        return page.text_of(heading)
    named_texts = map(page.text_of, islice(filter(_is_named_title, blocks), _MOST_TRIED))
    described = link_of(link.node).text if link and rank == PICTURE_RANK else ""
    return (
        next((text for text in named_texts if 0 < len(text) < TITLE_LENGTH), "")
        or described
        or _first_line(runs)
    )


def _is_named_title(block: Block) -> bool:
    return _has_class(block, _TITLE_CLASS) or block.attributes.get("itemprop") == "name"


def _has_class(block: Block, names: re.Pattern[str]) -> bool:
    return bool(block.names and names.search(block.attributes.get("class") or ""))


def _first_line(runs: list[str]) -> str:
    """The first that is more than a date or a row's number, if there is one."""
    lines = [one_line("".join(line)) for is_break, line in groupby(runs, BREAK.__eq__) if not is_break]
    wordy = (line for line in lines if not (is_date(line) or _NO_TITLE.fullmatch(line)))
    return shortened(next(wordy, next(filter(None, lines), "")), TITLE_LENGTH)


def _stated_date(page: Measured, blocks: list[Block]) -> tuple[str, str] | None:
    """One that is marked up for machines, in ISO 8601, and the text that shows it."""
    for block in blocks:
        if (stated := block.attributes and _date_attribute(block)) and (
            moment := unix_date(stated) or iso_date(stated)
        ):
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
        for text in map(page.text_of, candidates[:_MOST_TRIED]):
            if len(text) >= shortest and not text.startswith(title) and not day_in(text):
                return text
    return ""

"""A CSV dump of a posts table, whatever the engine called its columns."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from html import unescape
from unicodedata import normalize

from blogmap.dates import find_day, iso_date, puts_day_first, resolved_day
from blogmap.html.hyperlinks import plain_text
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import NO, YES, ExportedBlog, stored_date
from blogmap.posts.local_copies.csv_rows import rows_of
from blogmap.posts.local_copies.documents import Document
from blogmap.posts.local_copies.markdown import markdown_as_html
from blogmap.posts.local_copies.wordpress_markup import has_paywall, with_embeds_as_links

# The names that each column goes by, best first. "post", "entry" or "article" may come before any of them.
COLUMNS = {
    "title": "title subject headline",
    "body": "html contenthtml bodyhtml htmlcontent htmlbody content body text introtext markdown description",
    "more": "textmore extended extendedbody fulltext",
    "link": "permalink url link guid",
    "slug": "slug name basename",
    "id": "id",
    "date": "publisheddate publishdate datepublished pubdate date posted dateadded "
    "authoredon createdat createdon datecreated created timestamp",
    "status": "status state",
    "visibility": "visibility",
    "audience": "audience",
    "published": "ispublished published isactive active public ispublic",
    "since": "publishedat publishedon",
    "hidden": "draft isdraft private isprivate deleted isdeleted hidden",
    "password": "password",
    "type": "type",
}
_PREFIXES = ("post", "entry", "article", "")
_FOR_MEMBERS = {
    "members", "member", "members-only", "subscribers", "subscribers-only", "paid", "paid-only", "premium",
    "tiers", "only-paid", "only-free", "founding",
}  # fmt: skip
_SHOWN = {"publish", "published", "live", "public", "active", "everyone", "all", *_FOR_MEMBERS, *YES}
_NOT_SHOWN = {
    "draft", "auto-draft", "private", "pending", "future", "scheduled", "trash", "deleted", "inherit",
    "hidden", "unpublished", "protected", "review", "hold", "sent", "spam", *NO,
}  # fmt: skip
_NOT_POSTS = {"page", "attachment", "revision", "comment", "nav_menu_item"}
_WORDPRESS_BODY = "postcontent"  # the column of wp_posts, which holds shortcodes and blocks
_SPREADSHEET_DAY = re.compile(r"([34][0-9]{4}|5[0-4][0-9]{3})([.,][0-9]+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)

Cells = dict[str, str]  # one row's, by the roles in COLUMNS; and the name of its "body column"


def read_posts_table(document: Document, blog: ExportedBlog) -> Iterator[Post]:
    """Two passes, because the whole column says how to read a date, and which types are posts."""
    outline = [(line, row["date"], row["type"].lower()) for line, row in _rows(document)]
    day_first = _is_day_first(document, {written: line for line, written, _ in reversed(outline)})
    types = {kind for _, _, kind in outline}
    types = {"post", ""} if "post" in types else types - _NOT_POSTS
    for line, row in _rows(document):
        if row["type"].lower() not in types or not _is_published(document, line, row):
            continue
        published = _date(row["date"], day_first)
        if not published and row["date"].strip("0-: "):
            document.refuse(f'has "{row["date"][:40]}" for a date on line {line}. Write it as 2020-06-30.')
        if not blog.is_scheduled(published):
            yield _post(row, published, blog)


def _post(row: Cells, published: str, blog: ExportedBlog) -> Post:
    link = row["link"].replace("&#038;", "&") if re.search(r"[/?]", row["link"]) else row["slug"] or row["id"]
    title = plain_text(row["title"]) if "</" in row["title"] else unescape(row["title"])
    body = f"{row['body']}\n{row['more']}"
    is_markdown = "</p>" not in body and ("](" in body or "]: " in body or "<http" in body)
    html = markdown_as_html(body) if is_markdown else body
    members_only = not _FOR_MEMBERS.isdisjoint(_states(row, "status", "visibility", "audience"))
    if row["body column"] == _WORDPRESS_BODY:
        html, members_only = with_embeds_as_links(html), members_only or has_paywall(body)
    return blog.post(link, title, published, html, members_only=members_only)


def _rows(document: Document) -> Iterator[tuple[int, Cells]]:
    def is_header(names: set[str]) -> bool:
        return bool(_column("title", names) and _column("body", names))

    columns: dict[str, str | None] = {}
    for line, cells in rows_of(document, is_header, "a title column and an html, content or body column"):
        columns = columns or {role: _column(role, set(cells)) for role in COLUMNS}
        row = {role: cells[name] if name else "" for role, name in columns.items()}
        row["body column"] = columns["body"] or ""
        if columns["published"] and row["published"].lower() not in YES:  # a flag, or else the date
            is_date = row["published"].lower() not in {"", *NO}
            row |= {"date": row["published"]} if is_date else {"hidden": "yes"}
        if columns["since"]:  # a draft has none
            row |= {"date": row["since"]} if row["since"] or row["status"] else {"hidden": "yes"}
        yield line, row


def _column(role: str, names: set[str]) -> str | None:
    spellings = (prefix + name for name in COLUMNS[role].split() for prefix in _PREFIXES)
    return next((name for name in spellings if name in names), None)


def _states(row: Cells, *roles: str) -> set[str]:
    words = (normalize("NFKC", row[role]).lower().strip(".") for role in roles)
    return {re.sub(r"[\s_]+", "-", word) for word in words if word}


def _is_published(document: Document, line: int, row: Cells) -> bool:
    # An audience may be any word, such as "beginners".
    states = _states(row, "status", "visibility") | (_states(row, "audience") & _NOT_SHOWN)
    for state in states - _SHOWN - _NOT_SHOWN:
        document.refuse(f'has the status "{state[:40]}" on line {line}. Change it to published or draft.')
    return states <= _SHOWN and row["hidden"].lower() in {"", *NO} and not row["password"]


def _is_day_first(document: Document, lines: dict[str, int]) -> bool:
    """`lines` has the first line of each way that a date is written."""
    days = {written: found.day for written in lines if (found := find_day(written[:80]))}
    day_first = puts_day_first(days.values(), strays=0)
    ambiguous = [
        written for written, day in days.items() if resolved_day(day, True) != resolved_day(day, False)
    ]
    if ambiguous and day_first is None:
        written = min(ambiguous, key=lines.__getitem__)
        document.refuse(
            f'has "{written[:40]}" on line {lines[written]}, and its dates do not settle whether the day or '
            "the month comes first. Write them as 2020-06-30."
        )
    return bool(day_first)


def _date(written: str, day_first: bool) -> str:
    if serial := _SPREADSHEET_DAY.fullmatch(written):
        return (_SPREADSHEET_EPOCH + timedelta(int(serial[1]))).isoformat()
    return stored_date(written) if written.isdecimal() else iso_date(written, day_first=day_first)

"""The blogs that each feed's newest entries cite. It is a cache, whose size does not grow with the years."""

from collections.abc import Collection, Iterator
from sqlite3 import Connection
from typing import NamedTuple

from blogmap.blogs.citing import blog_key, is_like_a_post, page_key, template_pages
from blogmap.dates import DAY
from blogmap.store.writing import from_json, to_json

FORMAT_2 = """
create table cited_blogs (
    feed integer, blog text,
    date integer not null, root text not null, target text not null, -- of the newest citation
    entries text not null, -- JSON: the numbers of the newest entries that cite it
    cites_a_post integer not null,
    primary key (feed, blog)
) without rowid;
"""
ENTRIES_COUNTED = 200  # of each feed: four years of a weekly blog
ENTRIES_KEPT = 3  # as evidence, for each blog that a feed cites
HALF_WORTH_AFTER = 2 * 365 * DAY  # so that two people last year outweigh one today, and three in 2009 do not
LONE_PAGE_WORTH = 0.25  # of a blog that one person cites, and by no post: it is most often a product's site
LISTING_WORTH = 0.5  # of a place in a blogroll, which is a choice, but may have been made years ago

_WORTH = f"1.0 / (1 + max(0, :now - date) / {HALF_WORTH_AFTER}.0)"
_SHARE = f"case when count(*) > 1 or max(cites_a_post) then 1 else {LONE_PAGE_WORTH} end"


class FeedCitation(NamedTuple):
    """What one feed says of one blog."""

    feed: int
    worth: float  # 1 for a citation of today
    root: str
    target: str
    cites_a_post: bool
    entries: list[int]  # newest first


def recount_cited_blogs(db: Connection, feed: int) -> None:
    """An entry that is dated by the poll that found it may be of any age, and so is worth half."""
    rows = db.execute(
        """select number, date - :undated * (date = cast(changed as integer)), root, target
        from (
            select number, date, changed from entries where feed = :feed order by date desc, number desc
            limit :most
        )
        left join entry_links on entry = number and cites order by date desc, number desc, position""",
        {"feed": feed, "most": ENTRIES_COUNTED, "undated": HALF_WORTH_AFTER},
    ).fetchall()
    pages: dict[int, set[str]] = {number: set() for number, *_ in rows}
    links = [(number, date, root, target, page_key(target)) for number, date, root, target in rows if target]
    for number, *_, page in links:
        pages[number].add(page)
    template = template_pages(list(pages.values()))

    blogs: dict[str, tuple[int, str, str, list[int]]] = {}
    with_a_post = set[str]()
    for number, date, root, target, page in links:
        if page not in template:
            entries = blogs.setdefault(blog := blog_key(root), (date, root, target, []))[-1]
            if blog not in with_a_post and is_like_a_post(target, root):
                with_a_post.add(blog)
            if len(entries) < ENTRIES_KEPT and number not in entries:
                entries.append(number)
    db.execute("delete from cited_blogs where feed = ?", (feed,))
    db.executemany(
        "insert into cited_blogs values (?, ?, ?, ?, ?, ?, ?)",
        (
            (feed, blog, *newest, str(entries), blog in with_a_post)
            for blog, (*newest, entries) in sorted(blogs.items())
        ),
    )


def most_cited(
    db: Connection, feeds: Collection[int], listed: list[tuple[str, int]], now: float
) -> Iterator[tuple[str, float, set[int]]]:
    """Each blog that these feeds cite, best first: its key, the citations' worth, and the feeds.

    `listed` has the key of each blog in a blogroll, with the feed of that blogroll's owner.
    """
    rows = db.execute(
        f"""select blog, sum(one) * {_SHARE} as worth, group_concat(feed) from (
            select blog, feed, {_WORTH} as one, cites_a_post from cited_blogs
            where feed in (select value from json_each(:feeds))
            union all
            select json_extract(value, '$[0]'), json_extract(value, '$[1]'), {LISTING_WORTH}, true
            from json_each(:listed)
        ) group by blog order by worth desc, blog""",
        {"feeds": to_json(list(feeds)), "listed": to_json(listed), "now": now},
    )
    return ((blog, worth, set(map(int, citing.split(",")))) for blog, worth, citing in rows)


def worth_of(citations: Collection[FeedCitation]) -> float:
    """As `most_cited` has it."""
    is_lone_page = len(citations) == 1 and not any(citation.cites_a_post for citation in citations)
    return sum(citation.worth for citation in citations) * (LONE_PAGE_WORTH if is_lone_page else 1)


def citations_of(db: Connection, blog: str, feeds: list[int], now: float) -> list[FeedCitation]:
    """Newest first."""
    rows = db.execute(
        f"""select feed, {_WORTH}, root, target, cites_a_post, entries from cited_blogs
        where blog = :blog and feed in (select value from json_each(:feeds)) order by date desc, feed""",
        {"blog": blog, "feeds": to_json(feeds), "now": now},
    )
    return [FeedCitation._make([*values, from_json(entries)]) for *values, entries in rows]

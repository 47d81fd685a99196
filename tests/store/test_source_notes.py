"""Format 2 noted refusals by their sentences. Their weeks of waiting go on under codes."""

import json
import sqlite3

from blogmap.items.posts import SourceNotes
from blogmap.store import own_posts


def test_the_notes_of_format_2_are_read_as_typed_fields():
    refusals = {
        "it answers 403": 1,
        "it answers with a challenge to programs": 2,
        "its robots.txt answers 503": 3,
        "another page stands in its place": 4,
        "another page stands in its place, without its title or the look of a post": 5,
        "one and the same page stands in for different ones": 6,
    }
    crawled = {"refusals": refusals, "post_count": 9, "judged": {"pages": "2.0.0", "from": 1, "until": 2}}
    db = sqlite3.connect(":memory:")
    db.executescript(own_posts.TABLES + own_posts.FORMAT_2)
    db.executemany(
        "insert into sources values (?, ?, '', '[]', ?)",
        [("crawled", "its sitemap", json.dumps(crawled)), ("file", "a Ghost export", '{"stamp": "abc"}')],
    )
    db.executescript(own_posts.FORMAT_3)
    codes = {"403": 1, "challenge": 2, "robots": 3, "replaced": 4, "notice": 5, "all_alike": 6}
    assert own_posts.notes_of(db, "crawled") == SourceNotes(post_count=9, refusals=codes)
    assert own_posts.notes_of(db, "file") == SourceNotes(is_a_file=True, stamp="abc")

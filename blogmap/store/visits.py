"""The latest visit to each cited blog."""

from sqlite3 import Connection

from blogmap.items.observations import Visit, WithdrawnVisit
from blogmap.store.writing import from_json, save, to_json
from blogmap.urls import address

TABLES = "create table visits (key text primary key, visit text not null /* JSON */);"
# Format 1 could take a stand-in page for a blog with no feed, so such blogs are visited again.
FORMAT_2 = """
update visits set visit = json_remove(visit, '$.failures');
update visits set visit = json_set(visit, '$.due', 0)
    where not json_extract(visit, '$.post_survives') and json_extract(visit, '$.landed') = '';
"""


def one_link_key(url: str) -> str:
    """The key of a visit that speaks for one link alone. Case matters in a shortener's codes."""
    return f"link {address(url)}"


@save.register
def _withdraw_visit(withdrawn: WithdrawnVisit, db: Connection) -> None:
    db.execute("delete from visits where key = ?", (withdrawn.key,))


@save.register
def _save_visit(visit: Visit, db: Connection) -> None:
    db.execute("replace into visits values (?, ?)", (visit.key, to_json(visit)))


def all_visits(db: Connection) -> dict[str, Visit]:
    return {key: Visit(**from_json(visit)) for key, visit in db.execute("select * from visits order by key")}


def visited_roots(db: Connection) -> list[str]:
    return [
        root
        for (root,) in db.execute("select json_extract(cast(visit as text), '$.root') from visits")
        if root
    ]

"""The latest visit to each cited blog."""

import json
from dataclasses import asdict
from sqlite3 import Connection

from blogmap.items.observations import Visit
from blogmap.store.writing import save

TABLES = "create table visits (key text primary key, visit text not null /* JSON */);"
# Format 1 could take a stand-in page for a blog with no feed, so such blogs are visited again.
FORMAT_2 = """
update visits set visit = json_remove(visit, '$.failures');
update visits set visit = json_set(visit, '$.due', 0)
    where not json_extract(visit, '$.post_survives') and json_extract(visit, '$.landed') = '';
"""


@save.register
def _save_visit(visit: Visit, db: Connection) -> None:
    db.execute("replace into visits values (?, ?)", (visit.key, json.dumps(asdict(visit))))


def all_visits(db: Connection) -> dict[str, Visit]:
    return {key: Visit(**json.loads(visit)) for key, visit in db.execute("select * from visits order by key")}

"""When each job that has no clock of its own, as a feed or a link has, was last done without a failure."""

from sqlite3 import Connection

from blogmap.items.observations import JobDone
from blogmap.store.writing import save

FORMAT_3 = "create table job_clocks (job text primary key, done real not null);"


@save.register
def _save_job(done: JobDone, db: Connection) -> None:
    db.execute("replace into job_clocks values (?, ?)", (done.job, done.at))


def is_job_due(db: Connection, job: str, every: float, now: float) -> bool:
    """One that was done in the future was done under a wrong clock."""
    row = db.execute("select done from job_clocks where job = ?", (job,)).fetchone()
    return not (row and row[0] <= now < row[0] + every)

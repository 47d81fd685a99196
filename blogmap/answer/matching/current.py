"""Matching every link is much of a quiet run's work, so a run keeps its matcher for as long as it holds."""

import gc
from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from blogmap.answer.matching.matcher import Matcher
from blogmap.items.posts import Post
from blogmap.store.own_posts import last_read
from blogmap.store.polls import all_states
from blogmap.store.visits import all_visits
from blogmap.workspace import Workspace


@dataclass
class _Kept:
    matcher: Matcher
    inputs: object  # all that it rests on outside the store
    writes: tuple[int, int]  # to the store, by this run and by others


_kept = WeakKeyDictionary[Workspace, _Kept]()


def current_matcher(workspace: Workspace, posts: Sequence[Post]) -> Matcher:
    """The last one again, with all that it has matched, unless something that it rests on has changed."""
    db = workspace.db
    inputs = db, workspace.config, workspace.subscriptions, list(posts)
    writes = db.total_changes, db.execute("pragma data_version").fetchone()[0]
    kept = _kept.pop(workspace, None)
    if kept and kept.inputs == inputs and (kept.writes == writes or _catch_up(kept.matcher, workspace)):
        matcher = kept.matcher
    else:
        if kept:  # free it first, so that two are never in memory
            del kept
            gc.collect()  # the tracebacks of failed visits hold it in cycles
        matcher = Matcher(workspace, posts)
    _kept[workspace] = _Kept(matcher, inputs, writes)
    return matcher


def _catch_up(matcher: Matcher, workspace: Workspace) -> bool:
    """Visits that found nothing new change only their own times, which no match depends on."""
    db, visits = workspace.db, all_visits(workspace.db)
    reads = (last_read(db, source.start) for source in workspace.config.source)
    if visits.keys() != matcher.visits.keys() or list(filter(None, reads)) != matcher.reads:
        return False
    repeated = [(known, visits[key]) for key, known in matcher.visits.items() if known != visits[key]]
    for known, latest in repeated:
        if replace(latest, at=known.at, due=known.due, failing_since=known.failing_since) != known:
            return False
    if all_states(db) != matcher.states:
        return False
    for known, latest in repeated:
        known.at, known.due, known.failing_since = latest.at, latest.due, latest.failing_since
    return True

from dataclasses import replace

from blogmap.answer.matching.current import current_matcher
from blogmap.items.observations import Poll, Visit
from blogmap.store.writing import save
from blogmap.workspace import Workspace


def test_a_matcher_is_kept_until_what_it_rests_on_changes(tmp_path):
    workspace, other_run = Workspace(tmp_path), Workspace(tmp_path)
    matchers = [current_matcher(workspace, [])]
    assert current_matcher(workspace, []) is matchers[0]
    for writer in (workspace, other_run):
        with writer.db as db:
            save(Visit(f"{len(matchers)}.example", "http://a.example/", 1), db)
        matchers.append(current_matcher(workspace, []))
    assert [len(matcher.visits) for matcher in matchers] == [0, 1, 2]
    workspace.config = replace(workspace.config, min_posts=2)
    assert current_matcher(workspace, []) is not matchers[-1]
    workspace.close()
    other_run.close()


def test_a_visit_that_found_nothing_new_keeps_the_matcher(tmp_path):
    workspace, visit = (
        Workspace(tmp_path),
        Visit("a.example", "http://a.example/", 1, failure="it answers 503"),
    )

    def after(item):
        save(item, workspace.db)
        return current_matcher(workspace, [])

    first = after(visit)
    assert after(replace(visit, at=2, due=3)) is first
    assert first.match_url(visit.url).visit.due == 3
    second = after(replace(visit, failure=""))
    assert second.match_url(visit.url).status == "no-feed"
    assert after(Poll("http://a.example/feed", 1, 404, "it answers 404")) is not second
    workspace.close()

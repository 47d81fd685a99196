from contextlib import closing

from blogmap.workspace import Workspace


def test_one_unlock_frees_a_workspace_that_was_taken_twice(tmp_path):
    with closing(Workspace(tmp_path)) as search, closing(Workspace(tmp_path)) as poll:
        search.lock_if_upgrade_is_due()  # there is no store yet
        assert search.try_lock()
        assert not poll.try_lock()
        search.unlock()
        assert poll.try_lock()

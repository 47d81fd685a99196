import asyncio

import pytest

from blogmap.items.observations import Poll
from blogmap.items.parsed_feeds import Feed
from blogmap.pipelines.store import Store
from blogmap.store.polls import all_states
from tests.feeds.samples import NOW, post


@pytest.mark.parametrize(("site", "stored", "commits"), [("http://b.example/", "abc", 1), (None, "ac", 2)])
def test_polls_that_arrive_together_share_a_commit_and_not_a_fault(reader, site, stored, commits):
    async def save(name, site):
        await store.process_item(Poll(name, NOW, 200, feed=Feed(name, site, [post(1, name)])))
        assert not reader.db.in_transaction
        return name

    async def save_all():
        return await asyncio.gather(save("a", ""), save("b", site), save("c", ""), return_exceptions=True)

    store, statements = Store(reader.workspace), []
    reader.db.set_trace_callback(statements.append)
    saved = [name for name in asyncio.run(save_all()) if isinstance(name, str)]
    assert (saved, list(all_states(reader.db)), statements.count("COMMIT")) == ([*stored], [*stored], commits)


def test_a_subclass_need_not_await_anything(reader):
    poll = Poll("a", NOW, 304)
    assert type("Mine", (Store,), {})(reader.workspace).process_item(poll) is poll
    assert list(all_states(reader.db)) == ["a"]

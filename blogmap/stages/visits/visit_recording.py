"""Keeping what a visit found. Only an answer replaces what an earlier visit found."""

from dataclasses import dataclass, replace

from blogmap.answer.matching.matcher import Matcher
from blogmap.feeds.state import LAPSE_OF_A_DOMAIN, FeedState
from blogmap.items.observations import Poll, Visit, WithdrawnVisit
from blogmap.replies.verdicts import ANSWER, Finding, Obstacle, Verdict
from blogmap.stages.run import Run
from blogmap.stages.visits.wanted import MONTH, set_next_visit
from blogmap.store.visits import one_link_key


@dataclass
class Outcome:
    visit: Visit
    poll: Poll | None = None  # of the feed that it found
    finding: Finding = ANSWER  # behind the visit's failure
    is_unsure: bool = False  # something was refused, so another visit may find more

    @property
    def is_an_answer(self) -> bool:
        return not (self.is_unsure or self.visit.failure)


class Recorder:
    def __init__(self, run: Run, matcher: Matcher, secret_links: set[str], *, keep_entries: bool) -> None:
        self.run, self.matcher, self.secret_links, self.keep_entries = (
            run,
            matcher,
            secret_links,
            keep_entries,
        )

    async def record(self, outcome: Outcome, earlier: Visit | None) -> None:
        """`earlier` is the visit that has spoken for these links until now."""
        visit = outcome.visit
        if visit.members_only and visit.landed:  # where a link with a key leads, no public link may follow
            visit.key = one_link_key(visit.url)
        before = earlier or self.matcher.visits.get(visit.key)
        set_next_visit(visit, before, is_unsure=outcome.is_unsure)
        if before and not self._replaces(outcome, before):
            self._hold(replace(before, at=visit.at, due=visit.due, failing_since=visit.failing_since), before)
            return
        if before and before.key == visit.key:
            self._carry_over(outcome, before)
        elif before and _is_outdated_by(visit, before):
            await self.run.record(WithdrawnVisit(before.key))
        if not outcome.poll:
            self._hold(visit, before)
            return
        if self.keep_entries and not self.matcher.subscribed.with_feed(outcome.poll.url):
            await self.run.record(outcome.poll)
        await self.run.record(visit)

    def _replaces(self, outcome: Outcome, before: Visit) -> bool:
        is_now_public = self._was_secret(before) and not outcome.visit.members_only
        state = self.matcher.states.get(before.feed_url)
        return (is_now_public and outcome.is_an_answer) or replaces(outcome, before, state)

    def _was_secret(self, before: Visit) -> bool:
        return before.members_only or before.url in self.secret_links

    def _hold(self, visit: Visit, before: Visit | None) -> None:
        """Until it is clear that the fault was not in our own connection."""
        used_to_answer = not (before.failure or before.failing_since) if before else None
        self.run.network.hold_failure(visit, visit.url, used_to_answer=used_to_answer)

    def _carry_over(self, outcome: Outcome, before: Visit) -> None:
        visit = outcome.visit
        if visit.members_only == self._was_secret(before):
            visit.advertised = list(dict.fromkeys([*visit.advertised, *before.advertised]))
        if outcome.is_unsure and visit.feed_url == before.feed_url:
            visit.post_survives |= before.post_survives


def replaces(outcome: Outcome, before: Visit, state: FeedState | None) -> bool:
    """`state` is that of the feed that was found before. That a feed is gone is told by its polls."""
    visit, is_sure = outcome.visit, outcome.is_an_answer
    failing_for = visit.at - visit.failing_since
    is_parked = outcome.finding.obstacle == Obstacle.PARKED
    if before.failure or (state and state.gone):
        return True
    if visit.feed_url:
        is_lost = bool(state and state.seems_lost)
        return is_sure or is_lost or before.feed_url in ("", visit.feed_url)
    if before.feed_url:
        has_lapsed = outcome.finding.verdict == Verdict.NOT_ITSELF and failing_for > LAPSE_OF_A_DOMAIN
        return (is_sure and bool(visit.landed)) or bool(state and state.failure and (is_parked or has_lapsed))
    if before.landed:
        return is_sure or (visit.landed not in ("", before.landed) and visit.key == before.key)
    return not visit.failure or is_parked or failing_for >= MONTH


def _is_outdated_by(visit: Visit, before: Visit) -> bool:
    """Whether `before` was a redirect that has ended, or would be found for the link before `visit` is."""
    if before.landed:
        return not visit.members_only or before.members_only
    return before.key == one_link_key(visit.url) or before.key.startswith(f"{visit.key}/")

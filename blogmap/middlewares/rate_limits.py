"""What one site's 429s have taught a run: when to ask next, and when to give up until the next run."""

from dataclasses import dataclass

MOST_PAUSES_IN_A_ROW = 2  # with no answer between them
FIRST_PAUSE_SHARE = 1 / 6  # of the longest pause; without Retry-After, a short one is often enough
FIRST_INTERVAL_SHARE = 1 / 50  # of the longest pause: 1.2 s, just under a limit of one request a second
ANSWERS_TO_SPEED_UP = 100  # in a row, after which the interval is halved
PAUSES_FOR_A_STRANGER = 3  # longest pauses, in all; the rest of its queue has its turn in the next run


@dataclass
class RateLimit:
    next_request: float = 0
    interval: float = 0  # between requests
    has_given_up: bool = False
    asked_wait: float = 0  # the last Retry-After
    _last_refusal: float = float("-inf")
    _pauses_in_a_row: int = 0
    _paused_for: float = 0
    _answers_in_a_row: int = 0

    def note_request(self, now: float) -> None:
        self.next_request = now + self.interval

    def note_answer(self, sent: float) -> None:
        if sent > self._last_refusal:
            self._pauses_in_a_row = 0
            self._answers_in_a_row += 1
            if self._answers_in_a_row % ANSWERS_TO_SPEED_UP == 0:
                self.interval /= 2

    def note_refusal(
        self, sent: float, now: float, asked: float, longest: float, *, is_the_job: bool
    ) -> float:
        """The pause that this 429 starts, if any. `is_the_job` when the run is about this very site."""
        if sent <= self._last_refusal and now + asked <= self.next_request + 1:
            return 0  # it was already on its way, and asks for no more than the others did
        pause = asked or longest * (1 if self._pauses_in_a_row else FIRST_PAUSE_SHARE)
        self._last_refusal, self.asked_wait, self._answers_in_a_row = now, asked, 0
        self._paused_for += pause
        if (
            pause > longest
            or self._pauses_in_a_row == MOST_PAUSES_IN_A_ROW
            or (self._paused_for > PAUSES_FOR_A_STRANGER * longest and not is_the_job)
        ):
            self.has_given_up = True
            return 0
        if not self._pauses_in_a_row:
            self.interval = min(2 * self.interval or min(pause, longest * FIRST_INTERVAL_SHARE), longest)
        self._pauses_in_a_row += 1
        self.next_request = now + pause
        return pause

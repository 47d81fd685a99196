"""Telling other people's dead sites from our own dead network."""

from urllib.parse import urlsplit

from blogmap.replies.reply import Reply
from blogmap.urls import host_of

FEWEST_FAILED_IF_NO_REPLY = 3  # hosts that were never tried before; one that used to answer is enough
FEWEST_FAILED_DESPITE_REPLIES = 5  # hosts
FAILED_FOR_EACH_WORKING = 9  # hosts; the links of an old blog fail less often than that


class NetworkWatch:
    """Holds failures back until a stage has ended and it is clear that the fault was not ours."""

    def __init__(self) -> None:
        self.working_hosts: set[str] = set()  # they gave what no captive portal or broken proxy could
        self.failed_hosts: dict[str, bool] = {}  # and whether each used to answer
        self._got_a_reply = False
        self._hosts_reached: set[str] = set()
        self._held_failures: list[object] = []

    def note_reply(self, url: str, reply: Reply) -> None:
        """A captive portal answers 200 or sends everyone to its one page, and a broken proxy 403 or 5xx.

        Real redirects keep their path, or lead to many hosts.
        """
        self._got_a_reply |= bool(reply.status) or reply.led_away
        if reply.led_away or reply.status in (304, 404, 410):
            self._hosts_reached.add(host_of(reply.url))
            if len(self._hosts_reached) > 1 or urlsplit(url).path == urlsplit(reply.url).path:
                self.note_working(url)

    def note_working(self, url: str) -> None:
        self.working_hosts.add(host_of(url))

    def hold_failure(self, observation: object, url: str, *, used_to_answer: bool | None) -> None:
        """`used_to_answer` is None for a first try. A site that was failing already proves nothing."""
        self._held_failures.append(observation)
        if used_to_answer is not False:
            self.failed_hosts[host_of(url)] = bool(used_to_answer)

    @property
    def unreached_hosts(self) -> set[str]:
        return self.failed_hosts.keys() - self.working_hosts

    @property
    def seems_down(self) -> bool:
        unreached = self.unreached_hosts
        if not self._got_a_reply:
            return len(unreached) >= FEWEST_FAILED_IF_NO_REPLY or any(map(self.failed_hosts.get, unreached))
        is_nearly_all = len(unreached) > FAILED_FOR_EACH_WORKING * len(self.working_hosts)
        return is_nearly_all and len(unreached) >= FEWEST_FAILED_DESPITE_REPLIES

    def release_failures(self) -> list[object]:
        held, self._held_failures, self.failed_hosts = self._held_failures, [], {}
        return held

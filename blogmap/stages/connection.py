"""Telling other people's dead sites from our own dead connection."""

from urllib.parse import urlsplit

from blogmap.stages.reply import Reply
from blogmap.urls import host_of

FEW_HOSTS, MANY_HOSTS = 3, 5


class Connection:
    """Holds failures back until a stage has ended and it is clear that the fault was not ours."""

    def __init__(self) -> None:
        self.anything_answered = False
        self.sound_hosts: set[str] = set()
        self.hosts_led_to: set[str] = set()
        self.doubted_hosts: dict[str, bool] = {}  # and whether each used to answer
        self.held: list[object] = []

    def hear(self, url: str, reply: Reply) -> None:
        """A captive portal answers 200 or sends everyone to its one page, and a broken proxy 403 or 5xx.

        Real redirects keep their path, or lead to many hosts.
        """
        self.anything_answered |= bool(reply.status) or reply.led_away
        if reply.led_away or reply.status in (304, 404, 410):
            self.hosts_led_to.add(host_of(reply.url))
            if len(self.hosts_led_to) > 1 or urlsplit(url).path == urlsplit(reply.url).path:
                self.vouch_for(url)

    def vouch_for(self, url: str) -> None:
        self.sound_hosts.add(host_of(url))

    def hold(self, observation: object, url: str, *, used_to_answer: bool | None) -> None:
        """`used_to_answer` is None for a first try. A site that was failing already proves nothing."""
        self.held.append(observation)
        if used_to_answer is not False:
            self.doubted_hosts[host_of(url)] = bool(used_to_answer)

    @property
    def failed(self) -> list[bool]:
        return [used_to for host, used_to in self.doubted_hosts.items() if host not in self.sound_hosts]

    @property
    def seems_down(self) -> bool:
        failed = self.failed
        nearly_all = len(failed) >= MANY_HOSTS and len(failed) > 9 * len(self.sound_hosts)
        return nearly_all or (not self.anything_answered and (len(failed) >= FEW_HOSTS or any(failed)))

    def release(self) -> list[object]:
        held, self.held, self.doubted_hosts = self.held, [], {}
        return held

"""Telling other people's dead sites from our own dead connection."""

from urllib.parse import urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from blogmap.urls import host_of

FEW_HOSTS, MANY_HOSTS = 3, 5


class Connection:
    """Holds bad news back until a stage has ended and it is clear that the fault was not ours."""

    def __init__(self, crawler: Crawler) -> None:
        self.anything_answered = False
        self.sound_hosts: set[str] = set()
        self.hosts_led_to: set[str] = set()
        self.doubted_hosts: dict[str, bool] = {}  # and whether each used to answer
        self.bad_news: list[object] = []
        crawler.signals.connect(self.heard, signals.response_received)

    def heard(self, response: Response, request: Request) -> None:
        self.anything_answered = True
        # A captive portal answers 200 or redirects, and a broken proxy answers 403 or 5xx.
        if response.status in (304, 404, 410):
            self.heard_redirect(request.meta.get("redirect_urls", [request.url])[0], response.url)

    def heard_redirect(self, url: str, to: str) -> None:
        """A portal sends everyone to its one page. Real redirects keep their path, or lead to many hosts."""
        self.anything_answered = True
        self.hosts_led_to.add(host_of(to))
        if len(self.hosts_led_to) > 1 or urlsplit(url).path == urlsplit(to).path:
            self.vouch_for(url)

    def vouch_for(self, url: str) -> None:
        self.sound_hosts.add(host_of(url))

    def hold(self, observation: object, url: str, *, used_to_answer: bool | None) -> None:
        """`used_to_answer` is None for a first try. A site that was failing already proves nothing."""
        self.bad_news.append(observation)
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
        bad_news, self.bad_news, self.doubted_hosts = self.bad_news, [], {}
        return bad_news

"""Where the posts of a local copy belong on the web."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime

from blogmap.dates import iso_date, iso_moment, parse_date
from blogmap.html.links import post_with_body
from blogmap.items.posts import Post
from blogmap.text import one_line
from blogmap.urls import absolute, address, web_parts

YES, NO = {"1", "true", "t", "yes", "y", "on"}, {"0", "false", "f", "no", "n", "off"}


@dataclass
class Blog:
    """What every reader of an export is handed. It makes their posts, and learns what they find out."""

    base: str = ""  # the blog's address, as the user gave it
    site: str = ""  # as the export gives it
    urls: list[str] = field(default_factory=list)
    has_scheduled: bool = False
    warnings: list[str] = field(default_factory=list)
    _seen: dict[str, int] = field(default_factory=dict)

    @property
    def root(self) -> str:
        """What addresses start from, with a final slash."""
        return (self.base or (self.site if web_parts(self.site) else "")).rstrip("/") + "/"

    def post(self, link: str, title: str, published: str, body: str) -> Post:
        """`link` is absolute or starts from the root. Two posts never share an address."""
        link = one_line(link) or slug_of(title) or published or "untitled"
        url = absolute(self.root, link) or "/" + link.lstrip("/")
        turn = self._seen[address(url)] = self._seen.get(address(url), 0) + 1
        if turn > 1:
            url = url.partition("#")[0]
            url += f"{'&' if '?' in url else '?'}post={turn}"
        self.urls.append(url)
        return post_with_body(url, title, published, body)

    def is_scheduled(self, published: str) -> bool:
        moment = parse_date(published)
        now = datetime.now(UTC).astimezone()
        scheduled = bool(moment and moment > (now if moment.tzinfo else now.replace(tzinfo=None)))
        self.has_scheduled |= scheduled
        return scheduled


def slug_of(title: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", title[:200].lower())))


def stored_date(value: str) -> str:
    """A date as databases hold it: text, or Unix time in seconds or milliseconds. Empty if it is neither."""
    if re.fullmatch(r"[0-9]{9,10}|9[0-9]{11}|1[0-9]{12}", value):
        return iso_moment(int(value) // (1000 if len(value) > 10 else 1))
    return iso_date(value)

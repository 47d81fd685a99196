"""Where the posts of a local copy belong on the web."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

from blogmap.dates import iso_date, iso_moment, parse_date
from blogmap.html.comments import without_comments
from blogmap.html.hyperlinks import post_with_body
from blogmap.html.markup import parse_html
from blogmap.items.posts import Post
from blogmap.text import counted, one_line
from blogmap.urls import absolute, address, web_parts, without_fragment

MAX_FILE_WARNINGS = 20
_BUILD_IT = " To get all, build the site, and give its built folder as the start."
YES, NO = {"1", "true", "t", "yes", "y", "on"}, {"0", "false", "f", "no", "n", "off"}


@dataclass
class ExportedBlog:
    """The blog that an export is read into: it gives each post its address, and collects the warnings."""

    base: str = ""  # the blog's address, as the user gave it
    site: str = ""  # as the export gives it
    urls: list[str] = field(default_factory=list)  # of the posts read so far
    has_scheduled: bool = False  # the same files will give other posts on a later day
    warnings: list[str] = field(default_factory=list)
    _uses_of_address: Counter[str] = field(default_factory=Counter)
    _faults: int = 0
    _knows_of_the_build: bool = False

    @property
    def root(self) -> str:
        """What addresses start from, with a final slash."""
        return (self.base or (self.site if web_parts(self.site) else "")).rstrip("/") + "/"

    def url_of(self, link: str) -> str:
        """`link` is absolute or starts from the root. It stays a path if the blog's address is unknown."""
        return absolute(self.root, link) or "/" + link.removeprefix("./").lstrip("/")

    def post(self, link: str, title: str, published: str, body: str, *, members_only: bool = False) -> Post:
        """The post at `link`, with the links in the HTML `body`. Two posts never share an address."""
        url = self.url_of(one_line(link) or slug_of(title) or published or "untitled")
        self._uses_of_address[address(url)] += 1
        if (uses := self._uses_of_address[address(url)]) > 1:
            url = without_fragment(url)
            url += f"{'&' if '?' in url else '?'}post={uses}"
        self.urls.append(url)
        post = post_with_body(url, title, published, parse_html(without_comments(body)))
        post.members_only = members_only
        return post

    def warn_of_file(self, warning: str) -> None:
        """A fault in one file of many. Past a few, they are only counted."""
        self._faults += 1
        if self._faults <= MAX_FILE_WARNINGS:
            self.warnings.append(one_line(warning))
        else:
            self.warnings[MAX_FILE_WARNINGS:] = [
                f"Faults in {counted(self._faults - MAX_FILE_WARNINGS, 'more file')} are not listed."
            ]

    def warn_of_build(self, warning: str) -> None:
        """The site's build does something that blogmap cannot imitate. The remedy is named once."""
        if not any(known.startswith(warning) for known in self.warnings):
            self.warn_of_file(warning + _BUILD_IT * (not self._knows_of_the_build))
        self._knows_of_the_build = True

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

"""Replies made by hand, for judging links with no crawl."""

from blogmap.replies.landing import Landing
from blogmap.replies.verdicts import judge_reply
from blogmap.replies.wording import wording_of

MENU = "<nav>" + "".join(f'<a href="/topic/{n}">Topic</a>' for n in range(5)) + "</nav>"


def article(title, subject=""):
    words = (
        f"{subject or title.split()[0]}{first}{second}"
        for first in "abcdefghijklmn"
        for second in "abcdefghijkl"
    )
    return f"<title>{title}</title>{MENU}<h1>{title}</h1><p>{' '.join(words)}</p>"


def landing(url, html="Not found", status=200, to=""):
    """`to` is where a permanent redirect led."""
    return Landing(
        to or url, judge_reply(to or url, status, {}, html.encode()), url, wording_of(html, to or url), to
    )

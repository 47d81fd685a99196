"""Runs every example in docs/listings.md. A `text` block is what the example before it prints."""

import re
import shlex
import subprocess
import sys

import pytest

from blogmap import settings
from blogmap.listings import listing_page
from blogmap.listings.paging import pager
from blogmap.listings.queries.where import Where
from blogmap.listings.rows import html_extract
from blogmap.stages.listing import feedless_blogs
from tests.conftest import CHECKOUT
from tests.listings.sites import OPML, add_sites, feed_of

MANUAL = (CHECKOUT / "docs" / "listings.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", MANUAL)
EXAMPLES = [
    pytest.param(
        language,
        code,
        printed if kind == "text" else "",
        id=f"{language}-{n}",
        marks=[pytest.mark.other_program] * ("render=yes" in code),
    )
    for n, ((language, code), (kind, printed)) in enumerate(zip(BLOCKS, [*BLOCKS[1:], ("", "")], strict=True))
    if language in ("sh", "python")
]


@pytest.mark.parametrize(("language", "code", "printed"), EXAMPLES)
def test_example(request, web, user, language, code, printed):
    if "render=yes" in code:
        request.getfixturevalue("chromium")
    add_sites(web)
    user.file("feeds.opml", OPML)
    user.file("queries.toml", dict(BLOCKS)["toml"])
    user.env |= {"COLUMNS": "80", "PYTHONIOENCODING": "utf-8"}
    if language == "python":
        del user.env["SCRAPY_SETTINGS_MODULE"]
        command = [sys.executable, "-W", "error", "-c", code]
        done = subprocess.run(command, cwd=user.folder, env=user.env, capture_output=True, encoding="utf-8")
        assert (done.stdout, done.stderr) == (printed, "")
        assert not user.workspace.exists()
        return
    for line in code.replace("\\\n", "").splitlines():
        _, *words = shlex.split(line)
        assert user.scrapy(*words).stdout == printed
        if "-O" in words:
            assert (user.folder / words[words.index("-O") + 1]).read_text(encoding="utf-8").count("\n") > 3
    if "detail.content" in code:
        assert feed_of(user, "news")[0].summary == "What happened on day 9."
        assert user.rows("listings/news/rows.csv")[0]["content"] == "All of day 9."
        assert (user.folder / "site/feeds/news.atom").exists()


def test_the_filters():
    filters = re.findall(r"(?m)^\| `(.*?)` \|", MANUAL.partition("## Filters")[2].partition("\n## ")[0])
    passing = {
        "price": "18.500 €",
        "status": "gold",
        "title": "A Diesel van",
        "sold": "",
        "likes": 10.5,
        "pinned": True,
        "date": "2024-03-01",
    }
    failing = {
        "price": "Ask",
        "status": "Bronze",
        "title": "A diesel van",
        "sold": "yes",
        "likes": 11,
        "pinned": False,
        "date": "2024-02-29",
    }
    tests = [Where(written, list(passing)) for written in filters]
    assert [(test(passing), test(failing)) for test in tests] == [(True, False)] * 5


def test_the_limits():
    for stated in (
        f"{pager.MOST_PAGES:,}, or {pager.MOST_RENDERED_PAGES} pages",
        f"; {pager.MOST_EMPTY_PAGES} empty ones",
        f"{listing_page.MOST_TAGS:,} tags; a row's own page, {listing_page.MOST_TAGS_OF_A_ROWS_PAGE:,} tags",
        f"tags and {listing_page.LARGEST_ROWS_PAGE >> 20} MB",
        f"{settings.BLOGMAP_RENDER_TIMEOUT} seconds (`BLOGMAP_RENDER_TIMEOUT`)",
        f"| {html_extract.REGEX_SECONDS} seconds for a page",
        f"up to {feedless_blogs.MOST_POSTS} posts of a page",
    ):
        assert stated in MANUAL

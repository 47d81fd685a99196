"""Whatever days a workspace has been through, one good run makes it equal to one that saw only good days."""

import shutil
import tempfile
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.conftest import User
from tests.neighbours import blog, days_pass, merged_links, opml, rss
from tests.own_blog import NAMES, OwnBlog, maintenance
from tests.web import Reply, Web, redirect

FRIEND = "http://friend0.example/"
COMPARED = (
    "posts.csv",
    "links.csv",
    "subscriptions.csv",
    "new.opml",
    "proposed.opml",
    "public/blogroll.opml",
)
TROUBLES = {
    "maintenance": maintenance,
    "challenge": lambda hit: Reply("<title>One moment</title>", 403, headers={"cf-mitigated": "challenge"}),
    "diversion": lambda hit: maintenance(hit) if "closed" in hit.url else redirect("/closed.html", 302),
    "missing": lambda hit: Reply("Not found", 404),
    "overload": lambda hit: Reply(status=503),
    "rate limit": lambda hit: Reply(status=429),
    "dropped": lambda hit: Reply(status=0),
}


class GoodAndBadDays(RuleBasedStateMachine):
    @initialize(wordpress=st.booleans())
    def begin(self, wordpress):
        self.folder = Path(tempfile.mkdtemp())
        self.web = Web(self.folder)
        self.own = OwnBlog(self.web, 7, wordpress=wordpress)
        for n in range(len(NAMES)):
            blog(self.web, f"http://friend{n}.example/", title=NAMES[n])
        self.shown, self.archived, self.is_shaken = [f"{FRIEND}2020/01/a-post/"], set(), False
        self.lucky, self.unlucky = (User(self.web, self.folder / name) for name in ("lucky", "unlucky"))
        for user in (self.lucky, self.unlucky):
            feeds = opml(user, f"{FRIEND}feed/")
            config = f'opml = "{feeds}"\nblogroll = true\nsource = [{{ start = "https://own.example/" }}]\n'
            user.file("workspace/blogmap.toml", config)

    def run(self, user, **expecting):
        if (user.workspace / "blogmap.sqlite").exists():
            days_pass(user, 1)
        user.crawl("archive", "-s", "BLOGMAP_LONGEST_PAUSE=0.05", **expecting)
        if user is self.unlucky and (user.workspace / "feeds/all.atom").exists():
            assert self.archived <= set(merged_links(user))
            self.archived = set(merged_links(user))

    def everyone_writes(self):
        self.own.numbers = list(range(min(len(self.own.numbers) + 1, len(NAMES))))
        self.shown.append(f"{FRIEND}2020/02/post-{len(self.own.numbers)}-{len(self.archived)}/")
        self.web[f"{FRIEND}feed/"] = rss(FRIEND, *self.shown, title=NAMES[0])

    @rule(
        trouble=st.sampled_from(sorted(TROUBLES)),
        victims=st.sampled_from(["own.", "friend", "example"]),
        grace=st.sampled_from([0, 2, 6]),
    )
    def a_bad_day(self, trouble, victims, grace):
        """The victims answer `grace` requests well, and the rest badly."""
        self.everyone_writes()
        well = iter(range(grace))
        self.web.instead = lambda hit: (
            victims in hit.url and next(well, None) is None and TROUBLES[trouble](hit)
        )
        self.run(self.unlucky, status=None)
        self.web.instead, self.is_shaken = None, True

    @rule()
    def a_good_day(self):
        self.everyone_writes()
        for user in (self.lucky, self.unlucky):
            self.run(user)
        for name in COMPARED:
            assert (self.unlucky.workspace / name).read_text() == (self.lucky.workspace / name).read_text(), (
                name
            )
        for name in ("all", "cited"):
            assert merged_links(self.unlucky, name) == merged_links(self.lucky, name)
        self.shown, self.is_shaken = self.shown[-1:], False  # the older entries leave the feed

    def teardown(self):
        try:
            if getattr(self, "is_shaken", False):
                self.a_good_day()
        finally:
            if hasattr(self, "web"):
                self.web.close()
                shutil.rmtree(self.folder)


TestGoodAndBadDays = GoodAndBadDays.TestCase
# Each step runs blogmap, so it takes few examples, and does not shrink them.
TestGoodAndBadDays.settings = settings(
    max_examples=max(4, settings().max_examples // 200), stateful_step_count=4, phases=[Phase.generate]
)

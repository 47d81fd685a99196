"""A generated web that looks like a blogger's: circles of blogs, some publications, and a few in trouble."""

import random
import subprocess
from collections import namedtuple
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from html import escape
from itertools import count, product

from tests.neighbours import advertising, rss
from tests.web import Reply, redirect

HOME = "http://kitchen-table.example/"
YEARS = 12
Circle = namedtuple("Circle", "words things doing")  # words for its blogs' names, and what they write about
CIRCLES = [
    Circle(
        "Allotment Compost Orchard Seedling Hedgerow Trowel",
        "broad beans,leaf mould,quinces,cold frames,garlic",
        "growing",
    ),
    Circle(
        "Sourdough Crumb Oven Rye Larder Skillet",
        "rye loaves,marmalade,flatbreads,pickled plums,oatcakes",
        "making",
    ),
    Circle(
        "Bicycle Spoke Saddlebag Towpath Pannier Freewheel",
        "hub gears,dynamo lights,steel frames,old brakes,wheels",
        "mending",
    ),
    Circle(
        "Wren Estuary Heron Marsh Swift Lapwing", "waders,swifts,winter geese,moths,barn owls", "counting"
    ),
    Circle(
        "Bindery Letterpress Inkwell Margin Folio Quire",
        "wood type,marbled paper,old maps,pamphlets,linocuts",
        "collecting",
    ),
    Circle(
        "Solder Terminal Breadboard Kilobyte Valve Plaintext",
        "weather stations,old radios,tiny servers,keyboards,clocks",
        "building",
    ),
]
NAMES = (
    "{} Notes", "The {} Diary", "Slow {}", "{} & Rain", "Northern {}", "The Weekend {}", "{} Almanac",
    "Small {}", "{} Letters", "The Patient {}", "{} Days", "Second {}",
)  # fmt: skip
TITLES = (
    "A year of {thing}", "What I got wrong about {thing}", "{Doing} {thing} in winter", "Notes on {thing}",
    "In praise of {thing}", "{Thing}, again", "Why I keep {doing} {thing}", "{Thing} for beginners",
    "The trouble with {thing}", "Ten years of {doing} {thing}", "{Doing} {thing}, slowly", "Back to {thing}",
)  # fmt: skip
DESCRIPTIONS = (
    "I write about {doing} {thing}, and about what goes wrong.",
    "A notebook on {thing}, kept since the flood.",
    "{Doing} {thing} on a windy hill, mostly at weekends.",
    "Long posts on {thing}, with too many photographs.",
    "An amateur's record of {doing} {thing} in a small flat.",
)
FATES = {"well": 80, "dormant": 8, "publication": 5, "no feed": 3, "gone": 2, "moved": 2}  # per cent


@dataclass
class Blog:
    name: str
    circle: int
    fate: str
    is_subscribed: bool

    @property
    def site(self):
        return (
            f"http://{'-'.join(self.name.lower().replace('&', 'and').removeprefix('the ').split())}.example/"
        )


class Neighbourhood:
    def __init__(self, web, size):
        self.web, self.random, self.now = web, random.Random(size), datetime.now(UTC)
        self.circles = [list(self._blogs(circle, size // len(CIRCLES))) for circle in range(len(CIRCLES))]
        self.blogs = [blog for circle in self.circles for blog in circle]
        self.posts = [self._own_post(number, size) for number in range(size)]

    def crawl(self, user):
        """The user's first run."""
        for blog in self.blogs:
            self._serve(blog)
        outlines = "".join(
            f'<outline text="{escape(blog.name)}" xmlUrl="{blog.site}feed" htmlUrl="{blog.site}"/>'
            for blog in self.blogs
            if blog.is_subscribed
        )
        listed = user.file("feeds.opml", f"<opml><body>{outlines}</body></opml>")
        start = user.file("posts.xml", rss(HOME, *self.posts).body)
        subprocess.run(
            user.command("crawl", "archive", start=start, opml=listed),
            env=user.env,
            capture_output=True,
            check=True,
        )

    def _blogs(self, circle, size):
        names = [pattern.format(word) for pattern, word in product(NAMES, CIRCLES[circle].words.split())]
        self.random.shuffle(names)
        every_name = (f"{name} {round}" if round > 1 else name for round in count(1) for name in names)
        for name, _ in zip(every_name, range(size), strict=False):
            (fate,) = self.random.choices(list(FATES), list(FATES.values()))
            is_subscribed = fate in ("gone", "moved") or (fate != "no feed" and self.random.random() < 0.6)
            yield Blog(f"{name} News" if fate == "publication" else name, circle, fate, is_subscribed)

    def _words(self, patterns, circle):
        thing, doing = self.random.choice(CIRCLES[circle].things.split(",")), CIRCLES[circle].doing
        words = {"thing": thing, "Thing": thing.capitalize(), "doing": doing, "Doing": doing.capitalize()}
        return self.random.choice(patterns).format(**words)

    def _entry(self, site, number, circle, days_ago, cited):
        title = self._words(TITLES, circle)
        links = " ".join(f'See <a href="{url}">{self._words(TITLES, circle).lower()}</a>.' for url in cited)
        return {
            "title": title,
            "link": f"{site}posts/{number}/",
            "pubDate": f"{self.now - timedelta(days=days_ago):%d %b %Y %H:%M:%S} GMT",
            "description": f"<p>{self._words(DESCRIPTIONS, circle)} {links}</p>",
        }

    def _cited(self, circle, number, share=1):
        """A few blogs of a circle are cited often, and most seldom."""
        blogs = self.circles[circle]
        chosen = (blogs[int(share * len(blogs) * self.random.random() ** 2.2)] for _ in range(number))
        return [f"{blog.site}posts/{self.random.randrange(8)}/" for blog in chosen]

    def _own_post(self, number, posts):
        circle = int(len(CIRCLES) * self.random.random() ** 1.2)
        cited = self._cited(circle, self.random.randint(2, 7), share=0.9)
        cited += self._cited(self.random.randrange(len(CIRCLES)), self.random.random() < 0.3, share=0.9)
        return self._entry(HOME, number, circle, 3 + 365 * YEARS * number / posts, cited)

    def _serve(self, blog):
        apart = 0.03 if blog.fate == "publication" else self.random.choice((3, 6, 10, 20, 40))
        silent = self.random.randint(800, 3000) if blog.fate == "dormant" else self.random.random() * apart
        entries = []
        for number in range(12 if blog.fate == "publication" else 6):
            cited = [
                *self._cited(blog.circle, 1),
                f"{self.random.choice(self.circles[blog.circle]).site}posts/1/",
            ]
            if self.random.random() < 0.02:
                cited.append(self.random.choice(self.posts)["link"])
            entries.append(self._entry(blog.site, number, blog.circle, silent + number * apart, cited))
            if blog.fate == "publication":  # which has a staff, and does not say "I"
                entries[-1] |= {"author": f"Desk {number}", "description": "The council met again this week."}
        description = "Daily news." if blog.fate == "publication" else self._words(DESCRIPTIONS, blog.circle)
        about = f"<description>{escape(description)}</description>"
        feed = rss(blog.site, *entries, title=blog.name, extra=about)
        self.web[f"{blog.site}feed"] = {
            "gone": Reply(status=410),
            "moved": redirect(f"{blog.site}atom.xml"),
            "no feed": None,
        }.get(blog.fate, feed)
        if blog.fate == "moved":
            self.web[f"{blog.site}atom.xml"] = feed
        for path in ("", *(f"posts/{number}/" for number in range(7))):  # a link to the eighth is dead
            page = advertising(
                *["/feed"] * (blog.fate != "no feed"), body=f"<h1>{escape(blog.name)} {path}</h1>"
            )
            self.web[blog.site + path] = page.replace("A page", escape(blog.name))

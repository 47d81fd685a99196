"""A generated web of links that have rotted, moved, or only look so.

Every text is made of made-up words, in one of five scripts, so that no vocabulary can tell the kinds apart.
"""

import re
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from urllib.parse import quote, unquote, urlsplit

from tests.link_health.wayback_machine import WaybackMachine
from tests.neighbours import HOME, rss
from tests.web import Reply, redirect

ALPHABETS = (
    ("abdefgiklmnoprstuv", " "),
    ("абвгдежиклмнопрсту", " "),
    ("ابتجدرسعفقكلمنهوي", " "),
    ("あいうえおかきくけこさしすせそたちつてとなにのはまもるれ", ""),
    ("".join(map(chr, range(0x4E00, 0x5000))), ""),
)
PATHS = ("/{year}/03/{slug}/", "/notes/{slug}.html", "/story/{id}/{slug}", "/read.php?id={id}", "/?p={id}")
HTML = "text/html; charset=utf-8"
OWN_SCRIPT, ANALYTICS = '<script src="/app.js"></script>', '<script src="//count.example/a.js"></script>'
LOGIN = '<form method="post"><input name="user"><input type="password" name="key"></form>'


class Site:
    """A site with its own language, theme and shape of address, and three cited pages."""

    def __init__(self, number, seed, paths=PATHS):
        self.random = random = Random(f"{seed} {number}")
        self.host, self.away, self.seed = f"site{number}.example", f"away{number}.example", random.random()
        letters, self.space = random.choice(ALPHABETS)
        self.vocabulary = ["".join(random.choices(letters, k=random.randint(2, 6))) for _ in range(800)]
        self.weights = list(accumulate(1 / rank for rank in range(1, 801)))
        self.is_semantic, self.has_one_title = random.random() < 0.5, random.random() < 0.25
        shape, self.year = paths[number % len(paths)], random.randint(2009, 2018)
        self.paths = [shape.format(year=self.year, id=1200 + n, slug=self.slug()) for n in range(3)]

    def slug(self):
        return "-".join("".join(self.random.choices(ALPHABETS[0][0], k=5)) for _ in range(3))

    def say(self, key, words):
        random = Random(f"{self.seed} {key}")
        return self.space.join(random.choices(self.vocabulary, cum_weights=self.weights, k=words))

    def bare(self, heading, body="", head=""):
        return Reply(f"<title>{heading}</title>{head}<h1>{heading}</h1>{body}", type=HTML)

    def themed(self, heading, body, head=ANALYTICS, status=200):
        name, tag = self.say("name", 2), "h2" if self.has_one_title else "h1"
        menu = "".join(f'<a href="/topic/{n}/">{self.say(n, 1)}</a> ' for n in range(8))
        content, about = f"<{tag}>{heading}</{tag}>{body}", f"<p>{self.say('about', 25)}</p>"
        layout = (
            f"<header><h1>{name}</h1></header><nav>{menu}</nav><main>{content}</main><aside>{about}</aside>"
            if self.is_semantic
            else f"<div>{name}</div><div>{menu}</div><div>{content}</div><div>{about}</div>"
        )
        title = name if self.has_one_title else f"{heading} – {name}"
        return Reply(f"<title>{title}</title>{head}{layout}", status, HTML)

    def article(self, path, words=200):
        return self.themed(self.say(f"title {path}", 5), f"<p>{self.say(path, words)}</p>")

    def live(self, path, words=200):
        return self.article(path, words) if path in self.paths else self.front(path)

    def front(self, path):
        return self.article("/") if path in ("/", "/read.php") else None

    def missing(self, path, extra="", status=200):
        body = f"<p>{self.say('sorry', 8)} {unquote(path)}</p>{extra}"
        return self.themed(self.say("missing", 3), body, status=status)

    def teasers(self, path):
        chosen = Random(path).sample(range(100), 5)
        return "".join(f'<p><a href="/old/{n}/">{self.say(f"teaser {n}", 5)}</a></p>' for n in chosen)

    def parked(self, path):
        adverts = "".join(f'<a href="/?topic={n}">{self.say(f"{path}{n}", 2)}</a> ' for n in range(4))
        return self.bare(self.host, f"<p>{self.say('sale', 6)}</p>{adverts}", ANALYTICS)

    def spam(self, path):
        other = Site(0, self.seed)
        return other.bare(other.say(f"title {path}", 6), f"<p>{other.say(path, 250)}</p>")

    def by_id(self, path):
        return next((self.article(own) for own in self.paths if own[:12] == path[:12]), None)

    def renamed(self, path):
        """The new address of a page, and the page at a new address."""
        new = {own: f"/entry/{7000 + n}" for n, own in enumerate(self.paths)}
        return next((self.article(own) for own in new if new[own] == path), None) or (
            path in new and redirect(new[path])
        )


def by_script(url):
    return Reply(f'<script>window.location.replace("{url}")</script>')


def back_to(path):
    return quote(path, safe="")


WITH_NAMES, WITH_IDS = PATHS[:3], PATHS[2:3]
# By name: the states that are right, the answer for a path, then optionally the second host's, and shapes.
KINDS = {
    "alive": ("ok", Site.live),
    "alive, and short amid soft 404s": ("ok", lambda s, p: s.live(p, 6) or s.missing(p)),
    "alive amid soft 404s with teasers": ("ok", lambda s, p: s.live(p, 15) or s.missing(p, s.teasers(p))),
    "alive, a picture with no words": (
        "ok",
        lambda s, p: (
            s.themed(s.say("comic", 2), f'<img src="/{s.paths.index(p)}.png">' * (p in s.paths))
            if p in s.paths
            else s.themed(s.say("comic", 2), s.say("sorry", 5))
        ),
    ),
    "alive, where the id decides": ("ok", lambda s, p: s.by_id(p) or s.missing(p), None, WITH_IDS),
    "alive, where every id exists": (
        "ok",
        lambda s, p: s.article(p) if re.search(r"\d{4}", p) else s.front(p),
        None,
        PATHS[2:4],
    ),
    "alive, where the rest gives the front page": ("ok", lambda s, p: s.live(p) or s.article("/")),
    "alive, where the rest is refused": ("ok", lambda s, p: s.live(p) or Reply(status=403)),
    "alive, quoting a parking page": (
        "ok",
        lambda s, p: p in s.paths and s.themed(s.say(p, 4), f"This domain is for sale: {s.say(p, 20)}"),
    ),
    "alive on a mirror for now": (
        "ok",
        lambda s, p: redirect(f"http://{s.away}{p}", 302),
        lambda s, p: s.live(p),
    ),
    "an app with a theme": (
        "unsure",
        lambda s, p: s.front(p) or s.themed(s.say("app", 2), '<div id="view"></div>', OWN_SCRIPT),
    ),
    "an app that falls back to its front page": (
        "unsure",
        lambda s, p: s.themed(s.say("app", 2), s.say("pitch", 200), OWN_SCRIPT),
    ),
    "an app sent as the error page": (
        "unsure",
        lambda s, p: Reply(f'{OWN_SCRIPT}<div id="view"></div>', 200 if p == "/" else 404),
    ),
    "a login": (
        "unsure",
        lambda s, p: (
            s.themed(s.say("in", 2), LOGIN)
            if p.startswith("/in?")
            else s.front(p) or redirect(f"/in?to={back_to(p)}", 302)
        ),
    ),
    "a login at the same address": ("unsure", lambda s, p: s.front(p) or s.themed(s.say("in", 2), LOGIN)),
    "a consent wall of links": (
        "unsure",
        lambda s, p: redirect(f"http://{s.away}/ask?then={back_to(f'http://{s.host}{p}')}", 302),
        lambda s, p: s.bare(s.say("ask", 3), f'{s.say("why", 30)} <a href="/yes">{s.say("yes", 1)}</a>'),
    ),
    "an unknown challenge": (
        "unsure",
        lambda s, p: s.bare(s.host, f"<p>{s.say('wait', 15)}</p><script>solve({len(p)})</script>"),
    ),
    "maintenance": ("unsure", lambda s, p: s.bare(s.say("soon", 3), s.say("back", 12))),
    "maintenance in the theme": ("unsure", lambda s, p: s.themed(s.say("soon", 3), s.say("back", 4))),
    "maintenance by redirect": (
        "unsure",
        lambda s, p: s.bare(s.say("soon", 3)) if p == "/soon" else redirect("/soon", 302),
    ),
    "unavailable in this country": ("unsure", lambda s, p: Reply(status=451)),
    "hangs up": ("unsure", lambda s, p: Reply(status=0)),
    "moved to another host": ("moved", lambda s, p: redirect(f"http://{s.away}{p}"), Site.live),
    "moved by a script": ("moved", lambda s, p: by_script(f"http://{s.away}{p}"), Site.live),
    "moved by a Refresh header": (
        "moved",
        lambda s, p: Reply(headers={"Refresh": f"0; url=http://{s.away}{p}"}),
        Site.live,
    ),
    "moved to a new name": ("moved", Site.renamed),
    "gone": ("dead", Site.front),
    "a soft 404 with teasers": ("dead", lambda s, p: s.front(p) or s.missing(p, s.teasers(p))),
    "a soft 404 in plain text": (
        "dead",
        lambda s, p: s.front(p) or Reply(s.say("no", 4), type="text/plain; charset=utf-8"),
    ),
    "a soft 404 that searches for the name": (
        "dead",
        lambda s, p: s.front(p) or s.themed(f"{s.say('found', 2)}: {re.sub('[/-]', ' ', p)}", s.say("no", 5)),
    ),
    "a soft 404 in one section": (
        "dead",
        lambda s, p: s.article(p) if p in ("/", "/notes/") else p.startswith("/notes/") and s.missing(p),
        None,
        PATHS[1:2],
    ),
    "the error page, with status 200": (
        "dead",
        lambda s, p: s.front(p) or s.missing(p, status=200 if p in s.paths else 404),
    ),
    "withdrawn, with a notice": (
        "dead",
        lambda s, p: s.themed(s.say("gone", 3), s.say("why", 6)) if p in s.paths else s.front(p),
        None,
        WITH_NAMES,
    ),
    "sent to an error page that is told why": (
        "dead",
        lambda s, p: (
            s.missing("") if p.startswith("/e?") else s.front(p) or redirect(f"/e?p={back_to(p)}", 302)
        ),
    ),
    "sent to its section": (
        "dead",
        lambda s, p: s.article(p) if p in ("/", "/notes/") else p in s.paths and redirect("/notes/"),
        None,
        PATHS[1:2],
    ),
    "sent home, unlike other addresses": ("dead", lambda s, p: redirect("/") if p in s.paths else s.front(p)),
    "sent to a buyer's site": (
        "dead",
        lambda s, p: redirect(f"http://{s.away}/welcome"),
        lambda s, p: p == "/welcome" and s.article("/"),
    ),
    "sent to a dealer": (
        "dead",
        lambda s, p: redirect(f"http://{s.away}/offer/{s.host}", 302),
        lambda s, p: s.bare(f"{s.say('buy', 1)} {s.host}", '<form method="post"><input name="bid"></form>'),
    ),
    "moved to a soft 404": (
        "dead",
        lambda s, p: redirect(f"http://{s.away}{p}"),
        lambda s, p: s.front(p) or s.missing(p),
    ),
    "the front page for everything": ("dead", lambda s, p: s.article("/")),
    "parked": ("dead", Site.parked),
    "parked behind a script": ("dead", lambda s, p: s.parked(p) if p == "/ads" else by_script("/ads")),
    "suspended for years": ("dead", lambda s, p: s.bare(s.say("closed", 3), s.say("pay", 12))),
    "taken over": ("dead", Site.spam),
}


class RottenWeb:
    """Serves `sites` sites of each kind. `expected` holds each link's kind, state and replacement."""

    def __init__(self, web, seed, sites=1, kinds=KINDS):
        self.web, self.archive, self.expected, self.days = web, WaybackMachine(web), {}, {}
        for number, kind in enumerate([kind for kind in kinds for _ in range(sites)], seed):
            self.add_site(number, seed, kind, *kinds[kind])

    def add_site(self, number, seed, kind, state, here, away=None, paths=PATHS):
        site = Site(number, seed, paths)
        for host, answer in ((site.host, here), (site.away, away)):
            self.web.sites[host] = lambda hit, answer=answer: self.serve(site, answer, hit.url)
        for n, path in enumerate(site.paths):
            url, day = f"http://{site.host}{path}", date(site.year, 6, 1 + n)
            new = {"moved to a new name": f"http://{site.host}/entry/{7000 + n}"}.get(kind)
            today = self.serve(site, here, url)
            today = today if today and today.status == 200 else None
            cited = today if state == "ok" and today else site.article(path)
            good = self.add_captures(site, path, day, cited, state == "dead" and (today or Reply(status=404)))
            replacement = {"dead": good, "moved": new or f"http://{site.away}{path}"}.get(state, "")
            self.expected[url], self.days[url] = (kind, state, replacement), day

    def add_captures(self, site, path, day, cited, rotten):
        """Gives the good one nearest to `day`. A dead page has a bad one, which may be nearer."""
        url, random = f"http://{site.host}{path}", site.random
        ages = [-random.randint(60, 900) for _ in range(2)] + [random.randint(1, 40)] * random.randint(0, 1)
        good = {age: self.archive.keep(url, day + timedelta(age), cited) for age in ages}
        if rotten:
            first = random.choice([rotten, site.parked(path), site.spam(path), site.missing(path)])
            self.archive.keep(url, day + timedelta(50), first)
            self.archive.keep(url, day + timedelta(1500), rotten)
        return good[min(good, key=abs)]

    def serve(self, site, answer, url):
        path = url.partition(urlsplit(url).netloc)[2]
        return None if path == "/robots.txt" else answer(site, path) or None

    def posts(self):
        """The user's blog as a feed, with a post for each link."""
        items = (
            {
                "title": f"Post {n}",
                "link": f"{HOME}{n}/",
                "pubDate": f"{day:%d %b %Y} 12:00:00 GMT",
                "description": f'<a href="{url}">here</a>',
            }
            for n, (url, day) in enumerate(self.days.items())
        )
        return rss(HOME, *items).body

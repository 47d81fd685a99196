"""The user's blog as a small live site, and a page to stand in for it."""

import json
from urllib.parse import parse_qs, urlsplit

from tests.web import Reply, redirect

HOME = "https://own.example/"
NAMES = "apple birch cedar dahlia elder fennel gorse hazel iris juniper kale lupin maple nettle olive".split()  # noqa: SIM905
PER_PAGE = 5


def maintenance(hit):
    """In no language that blogmap knows, with the address and the time in it as such pages have."""
    return f"<title>Huoltokatko</title><h1>Palaamme pian</h1><p>{urlsplit(hit.url).path} x{hit.at:.0f}y</p>"


class OwnBlog:
    """Post N cites friendN.example."""

    def __init__(self, web, posts=12, *, wordpress=False):
        self.numbers, self.wordpress = list(range(posts)), wordpress
        self.folder, self.redirected_folder = "2020/01/", None
        self.home, self.theme, self.edited = HOME, str, set()
        web.sites["own.example"] = self

    def url(self, n):
        return f"{self.home}{self.folder}growing-{NAMES[n]}/"

    def __call__(self, hit):
        path, newest = urlsplit(hit.url).path, self.numbers[::-1]
        if not hit.url.startswith(self.home):
            return redirect(self.home + path[1:])
        if self.redirected_folder and path.startswith(f"/{self.redirected_folder}"):
            return redirect(hit.url.replace(self.redirected_folder, self.folder))
        if path == "/sitemap.xml":
            edits = dict.fromkeys(self.edited, "<lastmod>2021-01-01</lastmod>")
            entries = "".join(f"<url><loc>{self.url(n)}</loc>{edits.get(n, '')}</url>" for n in newest)
            return Reply(f"<urlset>{entries}</urlset>", type="application/xml")
        if self.wordpress and path == "/wp-json/wp/v2/posts":
            return self._api(parse_qs(urlsplit(hit.url).query))
        for page, first in enumerate(range(0, len(newest), PER_PAGE), 1):
            if path == (f"/page/{page}/" if page > 1 else "/"):
                return self._index(
                    newest[first : first + PER_PAGE], page + 1 if newest[first + PER_PAGE :] else 0
                )
        return next((self._post(n) for n in newest if hit.url == self.url(n)), None)

    def _index(self, numbers, older):
        teasers = "".join(
            f'<article><h2><a href="{self.url(n)}">Growing {NAMES[n]}</a></h2></article>' for n in numbers
        )
        pager = f'<a rel="next" href="/page/{older}/">Older</a>' if older else ""
        api = f'<link rel="https://api.w.org/" href="{HOME}wp-json/">' if self.wordpress else ""
        body = self.theme(teasers + pager)
        return f"<html><head><title>My garden</title>{api}</head><body>{body}</body></html>"

    def _body(self, n):
        link = f'<a href="http://friend{n}.example/2020/01/a-post/">{NAMES[n]}</a>'
        return f"<p>All about {NAMES[n]}. See {link}.</p>"

    def _post(self, n):
        title, date = f"Growing {NAMES[n]}", f'<time datetime="2020-01-{n + 1:02}"></time>'
        body = f'<div class="entry-content">{self._body(n)}</div>'
        return self.theme(f"<title>{title}</title><article><h1>{title}</h1>{date}{body}</article>")

    def _api(self, query):
        size, page = int(query["per_page"][0]), int(query["page"][0])
        numbers = sorted(self.numbers, reverse=query["order"] == ["desc"])[size * (page - 1) : size * page]
        posts = [
            {
                "id": n + 1,
                "link": self.url(n),
                "date": f"2020-01-{n + 1:02}T00:00:00",
                "title": {"rendered": f"Growing {NAMES[n]}"},
                "content": {"rendered": self._body(n)},
            }
            for n in numbers
        ]
        return Reply(json.dumps(posts), type="application/json", headers={"X-WP-Total": len(self.numbers)})


def themed(blog):
    """Puts every page of `blog` in a theme, and gives a notice in that same theme."""
    menu = "".join(f'<a href="/{name}/">{name}</a> ' for name in ("about", "contact", "now", "uses"))

    def in_theme(page):
        return f"<nav>{menu}</nav><main>{page}</main><footer>Grown by hand</footer>"

    blog.theme = in_theme
    text = '<div class="entry-content"><p>Palaamme pian. Yritä myöhemmin uudelleen.</p></div>'
    return in_theme(f"<title>Huoltokatko</title><article><h1>Huoltokatko</h1>{text}</article>")

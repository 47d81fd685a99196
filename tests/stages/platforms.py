"""Blog platforms that answer as the real ones do, with switches for the ways in which they differ."""

import json
from dataclasses import dataclass, field
from datetime import date, timedelta
from html import escape
from urllib.parse import parse_qsl, urlsplit

from tests.web import Reply

CHALLENGE = Reply("<title>Just a moment...</title>", 403, headers={"cf-mitigated": "challenge"})


def as_json(value, status=200):
    return Reply(json.dumps(value), status, "application/json")


@dataclass
class Blog:
    size: int
    home: str = "https://own.example/"
    head: str = ""
    most: int = 150  # posts in one answer, however many are asked for
    fold: str = ""  # what its feed has in place of each post's links
    cited: dict = field(default_factory=dict)
    edited: list = field(default_factory=list)

    def __post_init__(self):
        self.cited = {n: f"https://friend.example/{n}" for n in range(self.size)}

    def edit(self, number):
        self.cited[number] = f"https://afterthought.example/{number}"
        self.edited.insert(0, number)

    @property
    def links(self):
        return {(self.url(n), cited) for n, cited in self.cited.items()}

    def url(self, number):
        return f"{self.home}{self.day(number):%Y/%m}/note-{number}/"

    def day(self, number):
        return date(2020, 1, 1) + timedelta(number)

    def body(self, number):
        return f'<p>Note {number} is about <a href="{self.cited[number]}">a piece</a> that I read.</p>'

    def ordered(self, by=""):
        first = [n for n in self.edited if n in self.cited] if by in ("modified", "updated") else []
        return list(dict.fromkeys(first + sorted(self.cited, reverse=by != "id")))

    def front_page(self):
        posts = "".join(f'<h2><a href="{self.url(n)}">Note {n}</a></h2>' for n in self.ordered()[:10])
        return f"<html><head>{self.head}</head><body>{posts}</body></html>"

    def atom(self, numbers, extra=""):
        entries = "".join(
            f"""<entry><id>tag:own.example,2020:{n}</id><title>Note {n}</title><link href="{self.url(n)}"/>
            <published>{self.day(n)}T12:00:00Z</published>
            <content type="html">{escape(self.fold.format(url=self.url(n)) or self.body(n))}</content>
            </entry>"""
            for n in numbers
        )
        xml = f'<feed xmlns="http://www.w3.org/2005/Atom"><link href="{self.home}"/>{extra}{entries}</feed>'
        return Reply(xml, type="application/atom+xml")

    def api(self, query):
        size = min(int(query["per_page"]), self.most)
        rows = [
            {
                "id": n,
                "link": self.url(n),
                "date": f"{self.day(n)}T12:00:00",
                "title": {"rendered": f"Note {n}"},
                "content": {"rendered": self.body(n) + '<p class="sharedaddy"><a href="//share.example">'},
            }
            for n in self.ordered(query["orderby"])[(int(query["page"]) - 1) * size :][:size]
        ]
        headers = {"X-WP-Total": str(len(self.cited))}
        return Reply(json.dumps(rows), 200 if rows else 400, "application/json", headers)

    def paged_feed(self, query):
        numbers = self.ordered(query.get("orderby"))[(int(query.get("paged", 1)) - 1) * 10 :][:10]
        return self.atom(numbers) if numbers else None

    def blogger_feed(self, query):
        numbers = self.ordered(query["orderby"])[int(query["start-index"]) - 1 :]
        total = f'<os:totalResults xmlns:os="urn:search">{len(self.cited)}</os:totalResults>'
        return self.atom(numbers[: min(int(query["max-results"]), self.most)], total)

    def title(self, number):
        return f"Note {number}"

    def substack_post(self, n, with_body=True):
        return {
            "id": n + 1,
            "type": "newsletter",
            "slug": f"note-{n}",
            "title": self.title(n),
            "post_date": f"{self.day(n)}T12:00:00.000Z",
            "canonical_url": self.url(n),
            "audience": "everyone",
            "body_html": self.body(n) if with_body else None,
        }

    def substack_list(self, query, with_bodies=True):
        if int(query["limit"]) > 50:
            return as_json({"error": "limit"}, 400)
        numbers = self.ordered()[int(query["offset"]) :][: min(int(query["limit"]), self.most)]
        return as_json([self.substack_post(n, with_bodies) for n in numbers])

    def ghost_api(self, query):
        by, direction = query["order"].partition(",")[0].split()
        numbers = self.ordered("updated" if by == "updated_at" else "id" if direction == "asc" else "")
        size = min(int(query["limit"]), self.most)
        posts = [
            {
                "id": f"{n:024x}",
                "url": self.url(n),
                "title": self.title(n),
                "published_at": f"{self.day(n)}T12:00:00.000+00:00",
                "visibility": "public",
                "html": self.body(n),
            }
            for n in numbers[(int(query["page"]) - 1) * size :][:size]
        ]
        return as_json({"posts": posts, "meta": {"pagination": {"total": len(numbers)}}})

    def tumblr_api(self, query, unlisted=0):
        posts = [
            {
                "id": str(n),
                "url": f"{self.home}post/{n}",
                "url-with-slug": self.url(n),
                "type": "regular",
                "unix-timestamp": 1577880000 + n * 86400,
                "regular-title": self.title(n),
                "regular-body": self.body(n),
            }
            for n in self.ordered()[int(query["start"]) :][: min(int(query["num"]), 50, self.most)]
        ]
        answer = json.dumps({"posts-total": str(len(self.cited) + unlisted), "posts": posts})
        return Reply(f"var tumblr_api_read = {answer};\n", type="text/javascript")

    def dev_to_list(self, query):
        size = min(int(query["per_page"]), self.most)
        return as_json(
            [
                {
                    "id": n,
                    "url": self.url(n),
                    "title": self.title(n),
                    "published_at": f"{self.day(n)}T12:00:00Z",
                    "edited_at": "2025-01-01T00:00:00Z" if n in self.edited else None,
                }
                for n in self.ordered()[(int(query["page"]) - 1) * size :][:size]
            ]
        )

    def read_by(self, user, web, start="", **arguments):
        """Checks that a run gives exactly the blog's links, and returns what it asked for."""
        web.hits.clear()
        user.crawl("archive", start=start or self.home, visit="no", **arguments)
        assert {(row["post_url"], row["url"]) for row in user.rows("links.csv")} == self.links
        return web.urls

    def serve(self, web, routes):
        """`routes` gives the function of the query that answers at each path."""

        def answer(hit):
            parts = urlsplit(hit.url)
            if parts.path in routes and (parts.query or parts.path != "/"):
                return routes[parts.path](dict(parse_qsl(parts.query)))
            for n in self.cited:
                if hit.url == self.url(n):
                    return f"""<html><body><article><h1>Note {n}</h1><time datetime="{self.day(n)}"></time>
                    <div class="entry-content" id="article-body">{self.body(n)}</div>
                    </article></body></html>"""
            return self.front_page() if hit.url == self.home else None

        web.sites[urlsplit(self.home).hostname] = answer
        return self

"""A Wayback Machine for the test web: its index, and its captures as they were served."""

import json
import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from tests.web import Reply

HOST = "web.archive.org"


class WaybackMachine:
    def __init__(self, web):
        self.web, self.captures = web, {}
        web.sites[HOST] = self.answer

    def keep(self, url, day, page):
        """Gives the capture's address."""
        timestamp = f"{day}".replace("-", "") + "120000"
        self.captures.setdefault(url, {})[timestamp] = page if isinstance(page, Reply) else Reply(page)
        return f"https://{HOST}/web/{timestamp}/{url}"

    @property
    def hits(self):
        return [hit for hit in self.web.hits if urlsplit(hit.url).hostname == HOST]

    def answer(self, hit):
        if "/cdx/search/cdx?" in hit.url:
            return self.index({name: value for name, [value] in parse_qs(urlsplit(hit.url).query).items()})
        asked = re.search(r"/web/(\d{14})(?:id_)?/(.+)", hit.url)
        if page := asked and self.captures.get(asked[2], {}).get(asked[1]):
            headers = {"Memento-Datetime": "Mon, 01 Jun 2020 12:00:00 GMT"}
            if onward := page.headers.get("Location"):
                headers["Location"] = f"https://{HOST}/web/{asked[1]}id_/{onward}"
            return replace(page, headers=headers)
        return None

    def index(self, query):
        statuses, fields = query["filter"].removeprefix("statuscode:"), query["fl"].split(",")
        rows = [
            {"timestamp": timestamp, "original": query["url"], "statuscode": str(page.status)}
            for timestamp, page in sorted(self.captures.get(query["url"], {}).items())
            if re.fullmatch(statuses, str(page.status))
        ]
        table = [fields, *([row[field] for field in fields] for row in rows)] if rows else []
        return Reply(json.dumps(table), type="application/json")

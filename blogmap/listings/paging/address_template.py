"""`pages=`: each page's address, with a gap for its number, its offset or its cursor."""

import re
from urllib.parse import quote, urljoin

from blogmap.errors import WrongUsage
from blogmap.html.pagers.page_numbers import position_of
from blogmap.urls import address, web_parts

_GAP = "{page}"


class AddressTemplate:
    def __init__(self, start: str, written: str) -> None:
        template = re.sub(r"(?i)\{(?:page)?\}|%7Bpage%7D", _GAP, written.strip())
        if "{" in template.replace(_GAP, "", 1):
            raise WrongUsage("pages may hold {page} once, and nothing else in braces.")
        template = template if _GAP in template else template + _GAP
        try:
            self.url = start + template if template.startswith("&") else urljoin(start, template)
        except ValueError:
            self.url = ""
        if not web_parts(self.filled("1")):
            raise WrongUsage("pages must be a web address, or relative to start, such as /page/{page}/.")

    def filled(self, value: str) -> str:
        return self.url.replace(_GAP, quote(value, safe=""))

    def number_in(self, url: str) -> str:
        """As written; empty if the address is not of this form."""
        before, _, after = address(self.url).partition(_GAP)
        found = re.fullmatch(rf"{re.escape(before)}(\d{{1,9}}){re.escape(after)}", address(url))
        return found[1] if found else ""

    def after(self, url: str, rows: int) -> list[str]:
        """To try in turn. A page that has no number may be page 0 or page 1."""
        is_offset, number = position_of(self.filled("1")).is_offset, position_of(url).number
        if not (written := self.number_in(url)) and number is None and not is_offset:
            return [self.filled("1"), self.filled("2")]
        written = written or str(number or 0)
        return [self.filled(str(int(written) + (rows if is_offset else 1)).zfill(len(written)))]

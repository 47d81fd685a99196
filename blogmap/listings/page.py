"""One downloaded page of a listing. Each parser runs at most once, and only if it is needed."""

from functools import cached_property

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from blogmap.html.links import base_of, plain_text
from blogmap.listings.rows.selectors import browser_tree

_LITTLE_TEXT = 300  # characters


class Page:
    def __init__(self, url: str, text: str) -> None:
        self.url, self.text = url, text
        self.html = LexborHTMLParser(text)
        self.base = base_of(self.html, url)

    @cached_property
    def tree(self) -> etree._Element:
        return browser_tree(self.html)

    @property
    def title(self) -> str:
        return plain_text(title.html or "") if (title := self.html.css_first("title")) else ""

    @property
    def needs_javascript(self) -> bool:
        """It has scripts, and either little else or an empty place for them to fill."""
        if not self.html.css_first("script"):
            return False
        page = self.html.clone()
        asks = any("javascript" in note.text().lower() for note in page.css("noscript"))
        page.strip_tags(["script", "style", "noscript", "template", "nav", "header", "footer"])
        mounts = page.css("#root, #app, #__next, #__nuxt, app-root, main")
        text = page.body.text(strip=True) if page.body else ""
        return asks or len(text) < _LITTLE_TEXT or any(not mount.text(strip=True) for mount in mounts)

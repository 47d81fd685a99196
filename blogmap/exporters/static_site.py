"""Other people's text in files that a site generator will read. To a generator, braces are code."""

import re
from urllib.parse import quote

from blogmap.text import one_line

_MEANS_SOMETHING = re.compile(r"[\\`*_\[\]<>{}&#|~$%!^]|^[-+=:]|(?<=\d)[.)](?= |$)")


def inert_html(html: str) -> bytes:
    """Character references also survive a page in any encoding."""
    return html.replace("{", "&#123;").replace("}", "&#125;").encode("ascii", "xmlcharrefreplace")


def markdown_text(text: str) -> str:
    """Character references are the one escape that every dialect and template language leaves alone."""
    return _MEANS_SOMETHING.sub(lambda mark: f"&#{ord(mark[0])};", one_line(text))


def markdown_link(text: str, url: str) -> str:
    return f"[{markdown_text(text)}]({quote(url, safe='%/:?#@!$&*+,;=~')})" if url else markdown_text(text)

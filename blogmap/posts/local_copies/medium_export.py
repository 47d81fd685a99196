"""Medium's export: a file of HTML for each story, draft and response."""

import re
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogmap.dates import iso_date
from blogmap.html.markup import TANGLED, is_tangled
from blogmap.items.posts import Post
from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import Document, Documents
from blogmap.text import one_line


def find(documents: Documents) -> Documents:
    """The stories, in a whole export or in its posts folder."""
    for pattern in (r"(.*/)?posts/[^/]+\.html", r"[^/]+\.html"):
        stories = {name: document for name, document in documents.items() if re.fullmatch(pattern, name)}
        if stories and all('data-field="body"' in story.head for story in islice(stories.values(), 3)):
            return stories
    return {}


def read(documents: Documents, blog: ExportedBlog) -> Iterator[Post]:
    return filter(None, (_post(story, blog) for story in documents.values()))


def _post(story: Document, blog: ExportedBlog) -> Post | None:
    html = story.read()
    if is_tangled(html):
        story.refuse(f"cannot be read: {TANGLED}.")
    page = LexborHTMLParser(html)
    if not (body := page.css_first("[data-field=body]")) or "</html>" not in html[-1000:]:
        story.cut_short()
    title = one_line(heading.text()) if (heading := page.css_first("header .p-name, title")) else ""
    link = _attribute(page, "footer .p-canonical", "href")  # a draft has none
    if not link or _is_response(title, body):
        return None
    blog.site = blog.site or _attribute(page, "footer .p-author", "href")
    published = iso_date(_attribute(page, "footer .dt-published", "datetime"))
    # The export does not say which stories are behind the paywall.
    return blog.post(link, title, published, body.html or "", members_only=True)


def _is_response(title: str, body: LexborNode) -> bool:
    """Medium does not mark responses. They have no heading or picture, and their first words as a title."""
    is_plain = not body.css_first("h1, h2, h3, h4, figure")
    return is_plain and one_line(body.text()).startswith(title.rstrip("…. "))


def _attribute(page: LexborHTMLParser, selector: str, name: str) -> str:
    return node.attrs.sget(name) if (node := page.css_first(selector)) else ""

"""From the outlines of a blog's pages to its posts. The answer depends on the pages, not on their order."""

import re
from collections.abc import Callable, Container

from blogmap import urls
from blogmap.items.crawled_pages import Anchor, Page
from blogmap.items.posts import Link, Post
from blogmap.posts.detect.bylines import find_dates, find_titles
from blogmap.posts.detect.content import Content, body_text, find_pictures, learn_contents, selected_contents
from blogmap.posts.detect.duplicates import originals
from blogmap.posts.detect.labels import is_headline
from blogmap.posts.detect.paths import LATER_PART
from blogmap.posts.detect.post_pages import find_post_pages
from blogmap.posts.detect.site import CrawledSite
from blogmap.text import counted


def judge(
    site: CrawledSite, selector: str = "", warn: Callable[[str], None] = lambda _: None
) -> dict[str, Post]:
    """The posts, by address.

    With a `selector`, a post's body is whatever that matched. If it matched in no post there are none. If it
    did in some, the others that the blog lists are read without it.
    """
    addresses, listed, *_ = find_post_pages(site)
    numbered = filter(None, map(LATER_PART.fullmatch, sorted(site.pages.keys() - listed)))
    later_parts = {found[0]: found[1] for found in numbered if found[1] in addresses}
    pages = addresses | later_parts.keys()
    selected = selected_contents(site, pages) if selector else {}
    if selector:
        pages = (pages - selected.keys()) & (listed | site.fed.keys()) if selected else set()
    contents = selected | learn_contents(site, pages)
    posts = as_posts(site, contents, selected)
    for part, whole in later_parts.items():
        if (later := posts.pop(part, None)) and whole in posts:
            posts[whole].links += later.links
            posts[whole].pictures += later.pictures
            posts[whole].text = f"{posts[whole].text}\n{later.text}"
    posts = {address: posts[address] for address in originals(site, posts, contents, listed)}

    if unmatched := [post.url for address, post in posts.items() if selector and address not in selected]:
        warn(
            f"body={selector} matches nothing in {counted(len(unmatched), 'post')}, such as {unmatched[-1]}, "
            "so their body was found without it. If the theme has changed, name both bodies with a comma "
            "between them, or take body out of blogmap.toml."
        )
    if doubtful := [post.url for address, post in posts.items() if contents[address].is_doubtful]:
        warn(
            f"No link was found in the body of {counted(len(doubtful), 'post')} whose pages have links, "
            f"such as {doubtful[0]}. If the body was mistaken, name it: -a body=SELECTOR."
        )
    return posts


def as_posts(site: CrawledSite, contents: dict[str, Content], selected: Container[str]) -> dict[str, Post]:
    """The `selected` ones cite only what the user's selector matches."""
    titles, dates = find_titles(site, contents), find_dates(site, contents)
    pictures, posts = find_pictures(site, contents), {}
    for address, content in contents.items():
        page, title = site.pages[address], titles[address]
        anchors = content.links if address in selected else _with_linked_title(page, title, content.links)
        contents[address] = content._replace(is_doubtful=content.is_doubtful and anchors == content.links)
        post = posts[address] = Post(_permalink(page, address in site.slashed), title, dates[address])
        post.links = [Link(anchor.url, anchor.text) for anchor in anchors]
        post.pictures, post.text = pictures[address], body_text(page, content)
    return posts


def _with_linked_title(page: Page, title: str, links: list[Anchor]) -> list[Anchor]:
    """The title of a link post is its citation."""
    linked = [
        anchor for anchor in page.anchors if anchor.text == title and not anchor.to and is_headline(anchor)
    ]
    return [anchor for anchor in linked if anchor not in links] + links


def _permalink(page: Page, is_linked_with_a_slash: bool) -> str:
    """One spelling, whichever of them happened to be fetched."""
    url = re.sub(r"/index\.html?$", "/", page.url)
    if "?" in url:
        return url
    if urls.address(page.canonical) == urls.address(url):
        return url.rstrip("/") + "/" * page.canonical.endswith(("/", "/index.html"))
    return f"{url}/" if is_linked_with_a_slash and re.search(r"/[^/.]+$", url) else url

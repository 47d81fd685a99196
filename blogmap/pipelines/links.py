"""From a link as it was written to the blog that it belongs to."""

from itemadapter import ItemAdapter

from blogmap.items.crawled_pages import Page
from blogmap.items.entry_links import EntryLinks
from blogmap.items.listing_rows import Row
from blogmap.items.posts import Link, Post
from blogmap.pipelines.pipeline import WorkspacePipeline
from blogmap.text import printable
from blogmap.urls import absolute


def _links(item: object) -> list[Link]:
    if isinstance(item, Page):  # they are many, and an adapter is slow
        return []
    links = item.links if isinstance(item, Row | Post) else ItemAdapter(item).get("links")
    return links if isinstance(links, list) and links and isinstance(links[0], Link) else []


def _base(item: object) -> str:
    if isinstance(item, Row):
        return item.base
    if isinstance(item, Post):
        return item.base or item.url
    adapter = ItemAdapter(item)
    return str(adapter.get("base") or adapter["url"])


class CleanLinks(WorkspacePipeline):
    """Keeps each distinct web link, made absolute, and finds what it leads to behind any wrapper."""

    def process_item(self, item: object) -> object:
        if isinstance(item, EntryLinks):  # they are many, and already absolute and distinct
            for link in item.links:
                link.target = self.workspace.table.clean(link.url)
        elif links := _links(item):
            base, distinct = _base(item), dict[str, Link]()
            for link in links:
                if url := absolute(base, printable(link.url)):
                    kept = distinct.setdefault(url, Link(url, target=self.workspace.table.clean(url)))
                    kept.text = kept.text or link.text
            links[:] = distinct.values()
        if isinstance(item, Post):
            pictures = (absolute(_base(item), printable(picture)) for picture in item.pictures if picture)
            item.pictures = list(dict.fromkeys(filter(None, pictures)))
        return item


class ReduceToRoots(WorkspacePipeline):
    """Names the blog of each link, by the domain-regex table."""

    def process_item(self, item: object) -> object:
        for link in _links(item):
            link.by_table = self.workspace.table.root(link.target or link.url)
            link.root = link.by_table.url if link.by_table else ""
        return item

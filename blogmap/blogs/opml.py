"""Writing OPML 2.0: part or all of the user's own tree, and new subscriptions."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from types import MappingProxyType

from lxml import etree

from blogmap.blogs.subscriptions import Subscription, SubscriptionList, is_commented
from blogmap.text import one_line, printable
from blogmap.urls import web_address


def everything(subscription: Subscription) -> bool:
    return True


def write_opml(
    title: str,
    kept: SubscriptionList | None = None,
    keep: Callable[[Subscription], bool] = everything,
    moved: Mapping[str, str] = MappingProxyType({}),
    added: Sequence[Subscription] = (),
    *,
    whole: bool = False,
) -> bytes:
    """The subscriptions of `kept` that `keep` accepts, where and as they were written, then `added`.

    `moved` gives the new address for a `feed_url`. Outlines that are not subscriptions (comments, notes,
    includes) stay if `whole` is set or `keep` is left out. The same input gives the same bytes.
    """
    kept = kept or SubscriptionList()
    if kept.tree is None:
        body = etree.Element("body")
        _append(body, kept.subscriptions)
    else:
        body = deepcopy(kept.tree)
    verdicts = {one.feed_url: keep(one) for one in kept.subscriptions}
    _prune(body, verdicts, moved, whole or keep is everything)
    _append(body, added)
    for outline in body.iter("outline"):
        if (site := outline.get("htmlUrl")) is not None and not (
            site.startswith("http") or web_address(site)
        ):
            del outline.attrib["htmlUrl"]  # a reader would make a link of it
        if not outline.get("text", "").strip():
            outline.set("text", outline.get("title") or outline.get("xmlUrl", ""))

    opml = etree.Element("opml", version="2.0", nsmap={str(k): uri for k, uri in body.nsmap.items()})
    etree.SubElement(etree.SubElement(opml, "head"), "title").text = one_line(title)
    opml.append(body)
    etree.cleanup_namespaces(opml)
    return etree.tostring(opml, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _prune(parent: etree._Element, verdicts: dict[str, bool], moved: Mapping[str, str], whole: bool) -> None:
    for outline in list(parent):
        if is_commented(outline):
            if not whole:
                parent.remove(outline)
            continue
        feed, was_empty = web_address(outline.get("xmlUrl", "")), not len(outline)
        wanted = verdicts.get(feed)
        _prune(outline, verdicts, moved, whole and wanted is not False)
        if wanted:
            outline.set("type", "rss")
            if feed in moved:
                outline.set("xmlUrl", printable(moved[feed]))
        elif wanted is False or not (len(outline) or (whole and was_empty)):
            for child in list(outline):  # feeds that were listed inside a dropped one
                outline.addprevious(child)
            parent.remove(outline)


def _append(body: etree._Element, subscriptions: Sequence[Subscription]) -> None:
    folders: dict[tuple[etree._Element | None, str], etree._Element] = {}
    for outline in body.iter("outline"):
        if not outline.get("xmlUrl") and not is_commented(outline):
            label = one_line(outline.get("text", "")) or one_line(outline.get("title", ""))
            folders.setdefault((outline.getparent(), label), outline)
    for one in subscriptions:
        label = one_line(one.title) or printable(one.site or one.feed_url)
        attributes = {"type": "rss", "text": label, "title": label, "xmlUrl": printable(one.feed_url)}
        attributes["htmlUrl"] = printable(one.site)
        for path in one.folders or [()]:
            parent = body
            for name in map(one_line, path):
                if (parent, name) not in folders:
                    folders[parent, name] = etree.SubElement(parent, "outline", text=name, title=name)
                parent = folders[parent, name]
            etree.SubElement(parent, "outline", attributes)

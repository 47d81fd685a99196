"""Writing OPML 2.0: part or all of the user's own tree, and new subscriptions."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from types import MappingProxyType

from lxml import etree

from blogmap.blogs.subscription_lists import Subscription, SubscriptionList, is_commented
from blogmap.text import one_line, printable
from blogmap.urls import address, has_password, web_address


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
    titles: Mapping[str, str] = MappingProxyType({}),
) -> bytes:
    """The subscriptions of `kept` that `keep` accepts, where and as they were written, then `added`.

    `moved` and `titles` give the new address and name for a `feed_url`. Outlines that are not subscriptions
    (comments, notes, includes) stay if `whole` is set or `keep` is left out. Equal input gives equal bytes.
    """
    kept = kept or SubscriptionList()
    if kept.tree is None:
        body = etree.Element("body")
        _append(body, kept.subscriptions)
    else:
        body = deepcopy(kept.tree)
    verdicts, added = _each_feed_once(kept.subscriptions, keep, moved, added)
    for outline in body.iter("outline") if titles else ():
        if name := one_line(titles.get(web_address(outline.get("xmlUrl", "")), "")):
            outline.attrib.update({"text": name, "title": name})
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


def _each_feed_once(
    listed: list[Subscription],
    keep: Callable[[Subscription], bool],
    moved: Mapping[str, str],
    added: Sequence[Subscription],
) -> tuple[dict[str, bool], list[Subscription]]:
    """Whether each listed feed stays, and those to add. Of feeds that lead to one address, one is written:
    the one that was listed under it, or else the first."""
    verdicts = {subscription.feed_url: keep(subscription) for subscription in listed}
    taken = {_identity(url) for url, stays in verdicts.items() if stays and moved.get(url, url) == url}

    def is_first_at(url: str) -> bool:
        is_first = (identity := _identity(url)) not in taken
        taken.add(identity)
        return is_first

    for url, stays in verdicts.items():
        if stays and moved.get(url, url) != url:
            verdicts[url] = is_first_at(moved[url])
    return verdicts, [subscription for subscription in added if is_first_at(subscription.feed_url)]


def _identity(feed_url: str) -> tuple[str, str]:
    """With a password, the same address may give another feed."""
    return address(feed_url), feed_url if has_password(feed_url) else ""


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
    for subscription in subscriptions:
        label = one_line(subscription.title) or printable(subscription.site or subscription.feed_url)
        attributes = {
            "type": "rss",
            "text": label,
            "title": label,
            "xmlUrl": printable(subscription.feed_url),
        }
        attributes["htmlUrl"] = printable(subscription.site)
        if subscription.description:
            attributes["description"] = one_line(subscription.description)
        for path in subscription.folders or [()]:
            parent = body
            for name in map(one_line, path):
                if (parent, name) not in folders:
                    folders[parent, name] = etree.SubElement(parent, "outline", text=name, title=name)
                parent = folders[parent, name]
            etree.SubElement(parent, "outline", attributes)

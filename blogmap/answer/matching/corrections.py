"""Which of the user's corrections speaks for an address."""

from blogmap.answer.matching.evidence import Evidence
from blogmap.blogs.general import is_sites_own_blog
from blogmap.config import Correction, Url
from blogmap.items.posts import Root
from blogmap.urls import address_key, prefixes


class Corrections:
    """Each speaks for its address and all below it, but not for the separate blogs that live there."""

    def __init__(self, corrections: dict[Url, Correction], evidence: Evidence) -> None:
        self._by_key = {address_key(url): said for url, said in corrections.items() if said.steers_matching}
        self._evidence = evidence

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def about(self, *urls: str) -> Correction | None:
        for url in urls if self._by_key else ():
            for key in prefixes(address_key(url)):
                # `root` says where a blog begins, so it is the one way to make several blogs one.
                if (said := self._by_key.get(key)) and (said.root or not self._is_another_blog(url, key)):
                    return said
        return None

    def _is_another_blog(self, url: str, above: str) -> bool:
        """Whether `url` belongs to a blog of its own, which begins below the key `above`."""
        if address_key(url) == above:
            return False
        evidence, url = self._evidence, self._site_of_feed(url, above) or url
        root = evidence.root_of(url)
        if found := evidence.subscription_for(url, root):
            site = evidence.subscribed.site(found[0])
            if _is_below(site, above) or (root.kind == "not-a-blog" and address_key(site) != above):
                return True
        if (visit := evidence.visit_for(url, root)) and visit.feed_url:
            if not _is_below(visit.root, above):
                return False
            hosts = evidence.visits.get(above)
            has_own_feed = bool(hosts and hosts.feed_url and hosts.feed_url != visit.feed_url)
            return has_own_feed or not is_sites_own_blog(visit.root)
        return _is_below(root.url, above) and self._may_be_a_blog(root)

    def _may_be_a_blog(self, root: Root) -> bool:
        """In doubt a folder is listed, which the user can see and mend. Leaving it out would be silent."""
        roots = self._evidence.roots
        if root.kind != "general" or roots.is_someones(root):
            return root.kind not in ("not-a-blog", "shortener")
        return not (is_sites_own_blog(root.url) or roots.has_posts_outside(root))

    def _site_of_feed(self, url: str, above: str) -> str:
        """A shared host may keep a blog's feed outside the blog's folder."""
        subscribed, state = self._evidence.subscribed, self._evidence.states.get(url)
        subscription = subscribed.with_feed(url)
        site = subscribed.site(subscription) if subscription else state.site if state else ""
        return site if _is_below(site, above) else ""


def _is_below(url: str, key: str) -> bool:
    return address_key(url) != key and key in prefixes(address_key(url))

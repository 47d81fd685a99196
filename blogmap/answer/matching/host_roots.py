"""What the links to one host, and the blogs known on it, say about each other's roots."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from blogmap.blogs.general import (
    folders_with_a_name,
    is_personal,
    is_sites_own_blog,
    looks_like_a_post,
    named_folder_of,
)
from blogmap.items.posts import Link, Root
from blogmap.urls import address_key, host_of, origin_of, prefixes, without_fragment, without_query


class Roots:
    def __init__(
        self, links: Iterable[Link], known_blogs: Iterable[str], visited_folders: Iterable[str]
    ) -> None:
        """`links` have been through the pipelines. The blogs and the folders are addresses."""
        known = {address_key(blog) for blog in known_blogs if not is_sites_own_blog(blog)}
        children = Counter(key.rpartition("/")[0] for key in known if "/" in key and "?" not in key)
        self._parents = {parent for parent, count in children.items() if count > 1}

        by_root = defaultdict[Root, list[str]](list)
        for link in links:
            if (root := link.by_table) and root.kind == "general" and link.root == root.url:
                by_root[root].append(link.target)
        folders = [
            *(Root(root.url, "general", "like other links to that folder") for root in by_root),
            *(Root(url, "general", "a visit found a blog there") for url in visited_folders),
        ]
        self._folders = {key: root for root in folders if "/" in (key := address_key(root.url))}
        self._hosts = {host_of(f"http://{key}") for key in (*self._parents, *self._folders)}

        by_host = defaultdict[str, list[tuple[str, Root]]](list)
        for root, targets in by_root.items():
            if host_of(root.url) in self._hosts:
                by_host[_host_key(root.url)] += [(target, self.refined(target, root)) for target in targets]
        self._hosts_with_posts: set[str] = set()
        self._heads: dict[str, Root] = {}  # by the key of a section
        self._sections: dict[str, list[Root]] = {}  # by the key of their head
        for host, cited in by_host.items():
            self._join_sections(host, cited)

    def refined(self, target: str, root: Root) -> Root:
        """The general rule sees one address at a time, so it misses many a blog's folder."""
        if root.kind != "general" or host_of(target) not in self._hosts:
            return root
        depth = len(address_key(root.url))
        for key in prefixes(address_key(target)):
            if len(key) > depth and (folder := self._folders.get(key)):
                return folder
        for key in folders_with_a_name(target):
            if len(key) > depth and key.rpartition("/")[0] in self._parents:
                as_written = target.split("/")[3 : 3 + key.count("/")]
                url = without_fragment(without_query("/".join([origin_of(target), *as_written])))
                return Root(url, "general", "like its neighbours on that host")
        return root

    def has_neighbours(self, url: str) -> bool:
        """Where two known blogs sit side by side, such as host/a and host/b, so may any number of others."""
        return address_key(url).rpartition("/")[0] in self._parents and not is_sites_own_blog(url)

    def is_someones(self, root: Root) -> bool:
        """Whether this is a blog of its own, whatever else is on its host."""
        return is_personal(root) or self.has_neighbours(root.url)

    def head_of(self, root: Root) -> Root | None:
        """The cited blog of which this folder seems to be only a section."""
        return self._heads.get(address_key(root.url))

    def sections_of(self, root: Root) -> list[Root]:
        return self._sections.get(address_key(root.url), [])

    def has_posts_outside(self, folder: Root) -> bool:
        return _host_key(folder.url) in self._hosts_with_posts

    def _join_sections(self, host: str, cited: list[tuple[str, Root]]) -> None:
        """A host with posts of its own is one writer's. So is one where only one folder has any."""
        roots = {address_key(root.url): root for _, root in cited if not self.is_someones(root)}
        own_blogs = sorted(key for key, root in roots.items() if is_sites_own_blog(root.url))
        on_host = [target for target, root in cited if address_key(root.url) == host]
        if own_blogs or any(map(looks_like_a_post, on_host)):
            self._hosts_with_posts.add(host)
        names = {name for target, _ in cited if (name := named_folder_of(target))}
        head = host if host in roots else next(iter(own_blogs), "")
        if not head or host in self._parents:
            return
        if host in self._hosts_with_posts or len(names | (roots.keys() - {host})) == 1:
            self._sections[head] = [root for key, root in roots.items() if key != head]
            self._heads |= {key: roots[head] for key in roots if key != head}


def _host_key(url: str) -> str:
    return address_key(origin_of(url))

"""Matching a few links against a list, stored visits and corrections, with no run."""

from dataclasses import replace

from blogmap.answer.matching.matcher import Matcher
from blogmap.items.observations import Visit
from blogmap.items.posts import Link, Post
from blogmap.pipelines.links import CleanLinks, ReduceToRoots
from blogmap.store.writing import save
from blogmap.urls import Location
from blogmap.workspace import Workspace


def matched(folder, links, subscribed=(), found=(), corrections=None):
    """All addresses lack their scheme. Each `subscribed` or `found` blog has its feed at /feed."""
    outlines = (f'<outline xmlUrl="http://{site}/feed" htmlUrl="http://{site}"/>' for site in subscribed)
    (folder / "feeds.opml").write_text(f"<opml><body>{''.join(outlines)}</body></opml>")
    workspace = Workspace(folder)
    corrections = {f"http://{url}": said for url, said in (corrections or {}).items()}
    opml = Location(folder / "feeds.opml" if subscribed else "")
    workspace.config = replace(workspace.config, opml=opml, corrections=corrections)
    for site in found:
        url = f"http://{site}"
        save(Visit(site, url, 1, root=url, feed_url=f"{url}/feed", post_survives=True), workspace.db)
    post = Post("http://mine.example/1", links=[Link(f"http://{link}") for link in links])
    for pipeline in (CleanLinks, ReduceToRoots):
        pipeline(workspace).process_item(post)
    matches = list(map(Matcher(workspace, [post]).match, post.links))
    workspace.close()
    return matches

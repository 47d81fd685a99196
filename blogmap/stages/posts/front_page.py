"""Getting the start page of the user's blog, and making sure that it is the blog."""

from blogmap.errors import BlogmapError
from blogmap.items.posts import Post
from blogmap.posts.crawl.bounds import teasers
from blogmap.posts.crawl.page_reading import read_html
from blogmap.replies.sameness import Gist, bears_title, gist_of, words_in
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import address, host_of

OVERRIDE_ROBOTS = "It is your own blog, so you may override that with -s ROBOTSTXT_OBEY=0."
POSTS_TRIED = 3  # when the start page shows none of those stored
SHORTEST_TELLING_TITLE = 12  # characters; "Home" or "Hello" may be on any page


async def fetch_front_page(run: Run, url: str) -> Reply:
    run.typed(url, own=True)
    home = await run.fetch(url)
    if home.answered:
        run.own_hosts.add(host_of(home.url))  # but not typed: a redirect cannot name a private address
    return home


def cannot_read(url: str, home: Reply) -> BlogmapError:
    remedy = OVERRIDE_ROBOTS if "robots.txt" in home.reason else "Check the address, or start from an export."
    return BlogmapError(f"Cannot read {url}: {home.reason}. {remedy}")


async def check_it_is_the_blog(
    run: Run, home: Reply, stored: list[Post], *, is_at_a_known_address: bool = True
) -> None:
    """Raise if another page stands in for the blog whose posts are `stored`, in whatever language."""
    posts = [post for post in stored if address(post.url) != address(home.url)]
    posts.sort(key=lambda post: post.published, reverse=True)
    front = gist_of(home.text, home.url)
    if not posts or any(_shows(front, post) for post in posts):
        return
    if is_at_a_known_address or not home.was_diverted:
        if await _serves_a_post(run, home, front, posts):
            return
        reason = "they do not answer there"
    else:
        reason = "your start page redirects there for the time being"
    if not await _leads_to_a_post(run, home, posts):
        raise BlogmapError(
            f"{home.url} is not itself: it shows none of your posts, and {reason}. "
            "Nothing stored is lost. If the blog has really started afresh, add -a full=yes."
        )


async def _serves_a_post(run: Run, home: Reply, front: Gist, posts: list[Post]) -> bool:
    """Whether one of the newest posts answers, at its old address or by a redirect to this host."""
    for post in posts[:POSTS_TRIED]:
        reply = await run.fetch(post.url)
        page = gist_of(reply.text, reply.url)
        is_the_post = page != front and (not post.title or bears_title(page.headings, post.title))
        if reply.answered and host_of(reply.url) == host_of(home.url) and is_the_post:
            return True
    return False


async def _leads_to_a_post(run: Run, home: Reply, posts: list[Post]) -> bool:
    """Whether a page that it lists has a post's links, as after a change of permalinks with no redirects."""
    try:
        outline = read_html(home.text, home.url, "", is_listing=False)
    except BlogmapError:
        return False
    teased = teasers(outline)
    for url in list(dict.fromkeys(link.url for link in outline.anchors if link.to in teased))[-POSTS_TRIED:]:
        reply = await run.fetch(url)
        page = gist_of(reply.text, reply.url)
        if reply.answered and any(_has_links_of(page, post) for post in posts):
            return True
    return False


def _has_links_of(page: Gist, post: Post) -> bool:
    cited = {address(link.url) for link in post.links if host_of(link.url) != host_of(post.url)}
    return bool(cited) and cited <= page.links


def _shows(page: Gist, post: Post) -> bool:
    title = " ".join(words_in(post.title))
    return address(post.url) in page.links or (
        len(title) >= SHORTEST_TELLING_TITLE and title in page.headings
    )

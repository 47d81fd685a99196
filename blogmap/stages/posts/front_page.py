"""Getting the start page of the user's blog, and making sure that it is the blog."""

from blogmap.errors import BlogmapError
from blogmap.items.posts import Post
from blogmap.posts.crawl.bounds import teasers
from blogmap.posts.crawl.page_reading import read_html
from blogmap.replies.landing import Landing
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import ANSWER, Cause
from blogmap.replies.wording import words_in
from blogmap.stages.run import Run
from blogmap.urls import address, host_of

OVERRIDE_ROBOTS = "It is your own blog, so you may override that with -s ROBOTSTXT_OBEY=0."
CHECK_THE_ADDRESS = "Check the address, or start from an export."
POSTS_TRIED = 3  # when the start page shows none of those stored
SHORTEST_TELLING_TITLE = 12  # characters; "Home" or "Hello" may be on any page


async def fetch_front_page(run: Run, url: str) -> Reply:
    run.typed(url, own=True)
    home = await run.fetch(url)
    if home.answered:
        run.own_hosts.add(host_of(home.url))  # but not typed: a redirect cannot name a private address
    return home


def cannot_read(url: str, home: Reply) -> BlogmapError:
    remedy = OVERRIDE_ROBOTS if home.finding.cause == Cause.ROBOTS else CHECK_THE_ADDRESS
    return BlogmapError(f"Cannot read {url}: {home.reason}. {remedy}")


async def check_it_is_the_blog(
    run: Run, home: Reply, stored: list[Post], *, is_at_a_known_address: bool = True
) -> None:
    """Raise if another page stands in for the blog whose posts are `stored`, in whatever language."""
    posts = [post for post in stored if address(post.url) != address(home.url)]
    posts.sort(key=lambda post: post.published, reverse=True)
    front = Landing.of(home.url, home)
    if not posts or _shows_one(front, posts):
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


async def _serves_a_post(run: Run, home: Reply, front: Landing, posts: list[Post]) -> bool:
    """Whether one of the newest posts answers, at its old address or by a redirect to this host."""
    for post in posts[:POSTS_TRIED]:
        page = await run.look(post.url)
        is_the_post = not page.is_like(front) and (not post.title or page.bears_title(post.title))
        if page.finding == ANSWER and host_of(page.url) == host_of(home.url) and is_the_post:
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
        page = await run.look(url)
        if page.finding == ANSWER and _has_links_of_one(page, posts):
            return True
    return False


def _has_links_of_one(page: Landing, posts: list[Post]) -> bool:
    links = page.links
    for post in posts:
        cited = {address(link.url) for link in post.links if host_of(link.url) != host_of(post.url)}
        if cited and cited <= links:
            return True
    return False


def _shows_one(page: Landing, posts: list[Post]) -> bool:
    headings, titles = page.wording.headings if page.wording else "", (words_in(post.title) for post in posts)
    return not page.links.isdisjoint(address(post.url) for post in posts) or any(
        len(title) >= SHORTEST_TELLING_TITLE and title in headings for title in map(" ".join, titles)
    )

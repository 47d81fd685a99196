"""Getting the start page of the user's blog, and making sure that it is the blog."""

from blogmap.errors import BlogmapError
from blogmap.items.posts import Post
from blogmap.replies.likeness import Gist, bears_title, gist_of, words_in
from blogmap.stages.reply import Reply
from blogmap.stages.run import Run
from blogmap.urls import address, host_of

OVERRIDE_ROBOTS = "It is your own blog, so you may override that with -s ROBOTSTXT_OBEY=0."
WITNESSES = 3  # stored posts that are asked for when the start page shows none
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


async def check_it_is_the_blog(run: Run, home: Reply, stored: list[Post]) -> None:
    """Raise if another page stands in for the blog whose posts are `stored`, in whatever language."""
    posts = sorted(
        (post for post in stored if address(post.url) != address(home.url)), key=lambda post: post.published
    )
    front = gist_of(home.text, home.url)
    if not posts or any(_shows(front, post) for post in reversed(posts)):
        return
    for post in posts[: -WITNESSES - 1 : -1]:
        reply = await run.fetch(post.url)
        page = gist_of(reply.text, reply.url)
        if reply.answered and page != front and (not post.title or bears_title(page.headings, post.title)):
            return
    raise BlogmapError(
        f"{home.url} is not itself: it shows none of your posts, and they do not answer at their addresses. "
        "Nothing stored is lost. If the blog has really started afresh, add -a full=yes."
    )


def _shows(page: Gist, post: Post) -> bool:
    title = " ".join(words_in(post.title))
    return address(post.url) in page.links or (
        len(title) >= SHORTEST_TELLING_TITLE and title in page.headings
    )

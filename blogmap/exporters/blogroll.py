"""The blogroll. It is meant for publishing, so it holds only what each blog tells any visitor."""

from html import escape

from blogmap.answer.model import Answer, Blog
from blogmap.answer.posts import in_period
from blogmap.blogs.folders import folders_named
from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscriptions import Subscription
from blogmap.config import Blogroll
from blogmap.urls import address


def chosen_blogs(answer: Answer, wanted: Blogroll) -> list[Blog]:
    def qualifies(blog: Blog) -> bool:
        posts = {
            one.post.url
            for one in blog.citations
            if in_period(one.post.published, wanted.since, wanted.until)
        }
        paths = blog.subscription.folders if blog.subscription else []
        in_folder = not wanted.folders or bool(folders_named(wanted.folders, paths))
        return len(posts) >= max(1, wanted.min_posts) and in_folder

    dormant_too = not answer.config.skip_dormant
    return [
        blog
        for blog in answer.blogs
        if blog.feed_url and blog.confirmed and (dormant_too or not blog.dormant) and qualifies(blog)
    ]


def public_entries(blogs: list[Blog]) -> list[Subscription]:
    entries = {
        blog.public_feed: Subscription(
            blog.public_feed, blog.public_title or address(blog.public_root), blog.public_root
        )
        for blog in blogs
        if blog.public_feed
    }
    return sorted(entries.values(), key=lambda entry: entry.title.casefold())


def blogroll_opml(entries: list[Subscription], wanted: Blogroll) -> bytes:
    return write_opml(wanted.title, added=entries)


def blogroll_html(entries: list[Subscription]) -> bytes:
    items = "".join(
        f'  <li><a href="{escape(entry.site)}">{escape(entry.title)}</a>'
        f' (<a href="{escape(entry.feed_url)}">feed</a>)</li>\n'
        for entry in entries
    )
    # Character references survive a page in any encoding. Braces would be code to a site generator.
    html = f'<ul class="blogroll">\n{items}</ul>\n'.replace("{", "&#123;").replace("}", "&#125;")
    return html.encode("ascii", "xmlcharrefreplace")


def link_tag(wanted: Blogroll) -> str:
    return f'<link rel="blogroll" type="text/xml" href="{escape(wanted.url)}">'

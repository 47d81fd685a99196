"""The blogroll. It is meant for publishing, so it holds only what each blog tells any visitor."""

from html import escape

from blogmap.answer.counted_posts import in_period
from blogmap.answer.model import Answer, Blog
from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscription_lists import Subscription, folders_named
from blogmap.config import Blogroll
from blogmap.exporters.blogroll_publishing import write_blogroll
from blogmap.exporters.output import Export
from blogmap.exporters.static_site import inert_html
from blogmap.text import counted
from blogmap.urls import address


def export_blogroll(export: Export) -> list[str]:
    if not (wanted := export.answer.config.blogroll):
        return []
    blogs = chosen_blogs(export.public_answer, wanted)
    entries = public_entries(blogs)
    files = {
        "blogroll.opml": write_opml(wanted.title, added=entries),
        "blogroll.html": blogroll_html(entries),
    }
    lines = [
        f"Blogroll: {counted(len(entries), 'blog')} in public/blogroll.opml and public/blogroll.html. "
        f"Add to your pages' head: {link_tag(wanted)}"
    ]
    if left_out := sum(not blog.public_feed for blog in blogs):
        lines.append(
            f"  Left out: {counted(left_out, 'blog')} where `crawl archive` has seen no feed advertised."
        )
    return lines + write_blogroll(files, wanted.publish, export)


def chosen_blogs(answer: Answer, wanted: Blogroll) -> list[Blog]:
    def qualifies(blog: Blog) -> bool:
        posts = {
            citation.post.url
            for citation in blog.citations
            if in_period(citation.post.published, wanted.since, wanted.until)
        }
        paths = blog.subscription.folders if blog.subscription else []
        in_folder = not wanted.folders or bool(folders_named(wanted.folders, paths))
        is_skipped = blog.dormant and answer.config.skip_dormant and not blog.followed
        return len(posts) >= max(1, wanted.min_posts) and in_folder and not is_skipped

    return [blog for blog in answer.blogs if answer.is_wanted(blog) and blog.confirmed and qualifies(blog)]


def public_entries(blogs: list[Blog]) -> list[Subscription]:
    entries = {
        blog.public_feed: Subscription(
            blog.public_feed, blog.public_title or address(blog.public_root), blog.public_root
        )
        for blog in blogs
        if blog.public_feed
    }
    return sorted(entries.values(), key=lambda entry: entry.title.casefold())


def blogroll_html(entries: list[Subscription]) -> bytes:
    items = "".join(
        f'  <li><a href="{escape(entry.site)}">{escape(entry.title)}</a>'
        f' (<a href="{escape(entry.feed_url)}">feed</a>)</li>\n'
        for entry in entries
    )
    return inert_html(f'<ul class="blogroll">\n{items}</ul>\n')


def link_tag(wanted: Blogroll) -> str:
    return f'<link rel="blogroll" type="text/xml" href="{escape(wanted.url)}">'

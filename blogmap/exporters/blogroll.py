"""The blogroll's files. None has a time of writing, so none changes unless its content does."""

import json
from html import escape
from itertools import groupby

from blogmap.answer.blogroll_rows import BlogrollRow, PublicBlog, blogroll_rows, in_order
from blogmap.answer.model import Answer
from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscription_lists import Subscription, folders_named
from blogmap.config import Blogroll
from blogmap.exporters.blogroll_publishing import write_blogroll
from blogmap.exporters.output import Export
from blogmap.exporters.static_site import inert_html
from blogmap.feeds.activity import Headline
from blogmap.files import shipped
from blogmap.text import counted, one_line
from blogmap.urls import address


def export_blogroll(export: Export) -> list[str]:
    if not (wanted := export.answer.config.blogroll):
        return []
    rows = blogroll_rows(export.saved_workspace, export.saved_answer, wanted)
    blogs = in_order([row.public for row in rows if row.public], wanted)
    files = {
        "blogroll.opml": blogroll_opml(blogs, wanted.title),
        "blogroll.json": blogroll_json(blogs),
        "blogroll.html": blogroll_page(blogs, wanted.title),
    }
    return [
        f"Blogroll: {counted(len(blogs), 'blog')} in public/blogroll.html, .json and .opml. "
        f"Add to your pages' head: {link_tag(wanted)}",
        *_what_is_missing(rows, export.saved_answer, wanted),
        *write_blogroll(files, wanted, export),
    ]


def _what_is_missing(rows: list[BlogrollRow], answer: Answer, wanted: Blogroll) -> list[str]:
    folders = {path for known in answer.subscriptions for path in known.subscription.folders}
    lines = [
        f'  Your subscription list has no folder "{name}", which [blogroll] names.'
        for name in wanted.folders
        if not folders_named([name], folders)
    ]
    if left_out := [row for row in rows if row.obstacle]:
        first = left_out[0]
        lines.append(
            f"  Left out: {counted(len(left_out), 'blog')}, such as {first.member.title} ({first.obstacle})."
        )
    return lines


def blogroll_opml(blogs: list[PublicBlog], title: str) -> bytes:
    feeds = [
        Subscription(blog.feed, blog.title, blog.url, [blog.folder], description=blog.description)
        for blog in blogs
        if blog.feed
    ]
    return write_opml(title, added=feeds)


def blogroll_json(blogs: list[PublicBlog]) -> bytes:
    records = [
        {
            "title": blog.title,
            "url": blog.url,
            "feed": blog.feed,
            "description": blog.description,
            "folder": "/".join(blog.folder),
            "note": blog.note,
            "latest": [{"title": post.title, "url": post.url, "published": post.day} for post in blog.latest],
        }
        for blog in blogs
    ]
    # Jekyll reads JSON as YAML, which refuses the escapes that an emoji would take.
    return (json.dumps({"blogs": records}, indent=2, ensure_ascii=False) + "\n").encode()


def blogroll_page(blogs: list[PublicBlog], title: str) -> bytes:
    """No line is empty or indented, so that it can be included in Markdown too."""
    viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    return f"{viewport}\n<style>\n{blogroll_style()}</style>\n".encode() + blogroll_html(blogs, title)


def blogroll_style() -> str:
    return shipped("blogroll.css").read_text(encoding="ascii")


def blogroll_html(blogs: list[PublicBlog], title: str) -> bytes:
    lines = ['<div class="blogroll-page">', f"<h1 hidden>{escape(title)}</h1>"]
    for folder, members in groupby(blogs, lambda blog: blog.folder):
        lines += [f"<h2>{escape(' / '.join(folder))}</h2>"] if folder else []
        lines += ['<ul class="blogroll">', *map(_item, members), "</ul>"]
    return inert_html("\n".join([*lines, "</div>\n"]))


def _item(blog: PublicBlog) -> str:
    parts = [f'<a class="blogroll-name" href="{escape(blog.url)}">{escape(blog.title)}</a>']
    if blog.feed:
        parts.append(f' <a class="blogroll-feed" href="{escape(blog.feed)}">feed</a>')
    for name, text in (("note", one_line(blog.note)), ("description", blog.description)):
        parts += [f'<p class="blogroll-{name}">{escape(text)}</p>'] if text else []
    if posts := "".join(map(_post, blog.latest)):
        parts.append(f'<ul class="blogroll-latest">{posts}</ul>')
    return f'<li dir="auto">{"".join(parts)}</li>'


def _post(post: Headline) -> str:
    day = post.day and f" <time>{post.day}</time>"
    return f'<li><a href="{escape(post.url)}">{escape(post.title or address(post.url))}</a>{day}</li>'


def link_tag(wanted: Blogroll) -> str:
    return f'<link rel="blogroll" type="text/xml" href="{escape(wanted.url)}">'

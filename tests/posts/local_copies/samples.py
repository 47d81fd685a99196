"""Small exports of one blog, and reading them as the archive spider does."""

import json
import zipfile
from html import escape

from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import open_documents
from blogmap.posts.local_copies.formats import find_export

BLOG = "https://own.example/"
CITED = "https://friend.example/a?x=1&y=2"
BODY = f'<p>See <a href="{escape(CITED)}">this</a>.</p>'


def read(path, base=""):
    """Each post as (url, title, published, links)."""
    with open_documents(path) as documents:
        export = find_export(documents, path.name, ExportedBlog(base))
        return export and [
            (post.url, post.title, post.published, [link.url for link in post.links]) for post in export.posts
        ]


def read_posts(path, base=""):
    """The posts, and the blog as it is after reading them."""
    with open_documents(path) as documents:
        return list(find_export(documents, path.name, blog := ExportedBlog(base)).posts), blog


def write(path, content):
    """A file, or from a dict of files a folder or a zip."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, dict):
        path.write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
    elif path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in content.items():
                archive.writestr(name, text)
    else:
        for name, text in content.items():
            write(path / name, text)
    return path


def wxr_item(name, title="Café", status="publish", kind="post", password="", body=BODY, more=""):
    return f"""<item><title>{title}</title><link>{BLOG}{name}/</link>
<excerpt:encoded><![CDATA[<a href="https://excerpt.example/">no</a>]]></excerpt:encoded>
<content:encoded><![CDATA[{body}]]></content:encoded>
<wp:post_date>2020-06-30 23:00:00</wp:post_date><wp:post_date_gmt>2020-07-01 06:00:00</wp:post_date_gmt>
<wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type><wp:post_password>{password}</wp:post_password>
<wp:comment><wp:comment_content>&lt;a href="https://reader.example/"&gt;me</wp:comment_content></wp:comment>
{more}</item>"""


def wxr(*items):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"
 xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/" xmlns:wp="http://wordpress.org/export/1.2/">
<channel><title>Own</title><link>{BLOG}</link>{"".join(items)}</channel></rss>"""


def blogger_classic():
    def entry(kind, extra=""):
        return f"""<entry><published>2020-06-30T23:00:00.000-07:00</published>{extra}
<category term="http://schemas.google.com/blogger/2008/kind#{kind}"/><title>Café</title>
<content type="html">{escape(BODY)}</content><link rel="replies" href="{BLOG}comments"/>
<link rel="alternate" href="{BLOG}2020/06/{kind}.html"/></entry>"""

    draft = "<app:control><app:draft>yes</app:draft></app:control>"
    entries = [*map(entry, ["template", "settings", "post", "page", "comment"]), entry("post", draft)]
    return f"""<feed xmlns="http://www.w3.org/2005/Atom"><id>tag:blogger.com,1999:blog-1.archive</id>
<link rel="alternate" href="{BLOG}"/>{"".join(entries)}</feed>"""


def takeout():
    entries = (
        f"""<entry><b:type>{kind}</b:type><b:status>{status}</b:status><title>Café</title>
<author><b:type>BLOGGER</b:type></author><content type="html">{escape(BODY)}</content>
<published>2020-06-30T23:00:00Z</published><b:filename>/2020/06/post.html</b:filename><b:trashed/></entry>"""
        for kind, status in [("COMMENT", "LIVE"), ("POST", "LIVE"), ("POST", "DRAFT"), ("PAGE", "LIVE")]
    )
    return f"""<feed xmlns="http://www.w3.org/2005/Atom" xmlns:b="http://schemas.google.com/blogger/2018">
{"".join(entries)}</feed>"""


def ghost(**changes):
    post = {
        "title": "Café",
        "slug": "cafe",
        "status": "published",
        "published_at": "2020-06-30T23:00:00.000Z",
    }
    post |= {"html": BODY + '<a href="__GHOST_URL__/older/">mine</a>', "tags": [{"slug": "tag"}]} | changes
    others = [{"status": "draft"}, {"status": "scheduled"}, {"status": "sent"}, {"type": "page"}, {"page": 1}]
    return json.dumps({"db": [{"meta": {}, "data": {"posts": [post, *(post | other for other in others)]}}]})


def movable_type():
    return "".join(
        f"""TITLE: Café
BASENAME: cafe
STATUS: {status}

DATE: 06/07/2020 11:00:00 PM
-----
BODY:
Above the rule
--------
{BODY}
-----
EXTENDED BODY:
<a href="https://more.example/">more</a>
-----
COMMENT:
DATE: 01/01/2021 01:00:00 AM
<a href="https://reader.example/">me</a>
-----

--------
"""
        for status in ("Publish", "Draft", "Future")
    )


def substack():
    return {
        "posts.csv": "post_id,post_date,is_published,type,audience,title\n"
        "1.cafe,2020-06-30T23:00:00.000Z,true,newsletter,everyone,Café\n"
        "2.draft,,false,newsletter,everyone,Draft\n"
        "3.about,2020-06-30T23:00:00.000Z,true,page,everyone,About\n",
        **{f"posts/{name}.html": BODY for name in ("1.cafe", "2.draft", "3.about")},
        "email_list.own.csv": "email\n",
    }


def medium():
    def story(title, body, footer):
        return f"""<html><body><article><header><h1 class="p-name">{title}</h1></header>
<section data-field="body">{body}</section><footer>{footer}<a href="https://medium.com">Medium</a></footer>
</article></body></html>"""

    footer = """<a class="p-author" href="https://medium.com/@own">Own</a>
<time class="dt-published" datetime="2020-06-30T23:00:00.000Z"></time>
<a class="p-canonical" href="https://medium.com/@own/cafe-1">Canonical link</a>"""
    return {
        "README.html": "<html></html>",
        "posts/2020-06-30_cafe.html": story("Café", "<h3>Café</h3>" + BODY, footer),
        "posts/2020-07-01_see.html": story("See this.", BODY, footer),
        "posts/draft_later.html": story("Later", BODY, ""),
    }


def _lexical(*cards):
    words = [{"type": "extended-text", "text": "two "}, {"type": "extended-text", "text": "words"}]
    paragraph = {"type": "paragraph", "children": [{"type": "link", "url": CITED, "children": words}]}
    nodes = [paragraph, *({"type": kind} | card for kind, card in cards)]
    return json.dumps({"root": {"type": "root", "children": nodes}})


def _mobiledoc(*cards):
    markers = [[0, [], 0, "See "], [0, [1], 0, "two "], [0, [0], 2, "words"], [1, [], 0, 0], [0, [], 0, "."]]
    sections = [[3, "ul", [markers]], [2, "a.png"], *([10, number] for number in range(len(cards)))]
    markups = [["em"], ["a", ["rel", "me", "href", CITED]], ["a", ["href", "https://no.example/unused"]]]
    return json.dumps({"version": "0.3.1", "markups": markups, "cards": cards, "sections": sections})


GHOST_CARDS = [
    ("markdown", {"markdown": "[a](https://markdown.example/)"}),
    ("html", {"html": '<a href="https://html.example/">a</a>'}),
    ("bookmark", {"url": "https://bookmark.example/", "metadata": {"icon": "https://no.example/"}}),
    ("embed", {"url": "https://embed.example/", "html": '<iframe src="https://no.example/"></iframe>'}),
    ("image", {"src": "https://no.example/", "caption": '<a href="https://caption.example/">a</a>'}),
    ("button", {"buttonUrl": "https://button.example/"}),
    ("codeblock", {"code": '<a href="https://no.example/">a</a>'}),
    ("email", {"html": '<a href="https://no.example/">only by mail</a>'}),
]
LEXICAL, MOBILEDOC = _lexical(*GHOST_CARDS), _mobiledoc(*GHOST_CARDS)

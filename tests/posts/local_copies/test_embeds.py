import json
from html import escape

import pytest

from blogmap.posts.platforms.served import served_post
from tests.posts.local_copies import samples
from tests.posts.local_copies.samples import BLOG, read, write, wxr, wxr_item

URL, OTHER = "https://friend.example/a/", "https://other.example/"
VIDEO = "https://www.youtube.com/watch?v=w7Ft2"


def block(name, inside=f"\n{URL}\n", caption=""):
    figure = f'<figure><div class="wp-block-embed__wrapper">{inside}</div>{caption}</figure>'
    return f"<!-- wp:{name} {json.dumps({'url': URL})} -->\n{figure}\n<!-- /wp:{name} -->"


def card(kind, inside="", **attributes):
    return f'<div class="{kind}" data-attrs="{escape(json.dumps(attributes))}">{inside}</div>'


WORDPRESS = [
    (URL, [URL]),
    (f"Read this:\r\n\r\n  {URL}&nbsp;\r\n{OTHER}\r\nIt is good.", [URL, OTHER]),
    (f'<p class="a">{URL}?a=1&amp;b=2&copy=3</p>', [f"{URL}?a=1&b=2&copy=3"]),
    (f'See [embed width="300"]{URL}[/embed].', [URL]),
    (block("embed"), [URL]),
    (block("embed", ""), [URL]),
    (block("core-embed/youtube", '<iframe src="https://player.example/"></iframe>'), [URL]),
    (block("embed", caption=f'<figcaption><a href="{OTHER}">by</a></figcaption>'), [URL, OTHER]),
    (f'<!-- wp:embed {{"url":"{URL}"}} /--><p>Words</p>', [URL]),
    (f'<div class="wp-block-embed__wrapper">{URL}</div>', [URL]),
    (f"[youtube={VIDEO}&w=640]", [f"{VIDEO}&w=640"]),
    (f"[youtube {VIDEO}] [tweet {URL}]", [VIDEO, URL]),
    ("[youtube]w7Ft2[/youtube] [vimeo 123 w=500]", [VIDEO, "https://vimeo.com/123"]),
    ("[gist id=1a2b] [wpvideo Ab1]", ["https://gist.github.com/1a2b", "https://videopress.com/v/Ab1"]),
    (f'[soundcloud url="{URL}" width="100%" /] [blogcard url={OTHER}]', [URL, OTHER]),
    (f'[button link="{URL}"]Read it[/button]', [URL]),
    (f'[caption id="1"]<a href="{URL}"><img></a> Words[/caption]', [URL]),
    ('<iframe src="//player.example/1"></iframe>', ["https://player.example/1"]),
    (f'<iframe src="about:blank" data-src="{URL}"></iframe>', [URL]),
    (f'<iframe src="https://cdn.embedly.com/widgets/media.html?src=a&url={URL}"></iframe>', [URL]),
    (f'<object><param name="movie" value="{URL}"><embed src="{URL}"></object>', [URL]),
    (f'<blockquote><a href="{URL}">A</a></blockquote><iframe src="{URL}embed/#?secret=a1"></iframe>', [URL]),
    (f'<blockquote class="twitter-tweet"><p>Hi</p><a href="{URL}">May 1</a></blockquote>', [URL]),
    (f'<blockquote class="instagram-media" data-instgrm-permalink="{URL}"></blockquote>', [URL]),
    (f'<blockquote class="tiktok-embed" cite="{URL}"></blockquote>', [URL]),
    ('<script src="https://gist.github.com/ann/1a.js?file=b"></script>', ["https://gist.github.com/ann/1a"]),
    (f'<a href="{OTHER}">\n{URL}\n</a>', [OTHER]),
    (f"In a sentence, {URL}\n{URL} is text. [sic] [x marks the spot] [ted said] [via {URL}]", []),
    (f"<pre>\n{URL}\n</pre><code>[embed]{URL}[/embed]</code><!--\n{URL}\n-->", []),
    (f'[sourcecode language="sh"]\n{URL}\n[/sourcecode] [[embed]{URL}[/embed]]', []),
    (f'<iframe src="{URL}" width="1" height="1"></iframe><script src="{URL}"></script>', []),
]
SUBSTACK = [
    (card("digest-post-embed", canonical_url=URL, cover_image=OTHER), [URL]),
    (card("embedded-post-wrap", f'<a href="{URL}">A</a>', url=URL), [URL]),
    (
        card("embedded-post-wrap", f'<a href="{URL}?utm_source=substack">A</a>', url=URL),
        [f"{URL}?utm_source=substack"],
    ),
    (card("embedded-publication-wrap", base_url=URL), [URL]),
    (card("twitter-embed", url=URL, quoted_tweet={"url": OTHER}), [URL]),
    (card("mention-wrap", name="A letter", id=1, type="pub", url=URL), [URL]),
    (card("mention-wrap", name="Ann", id=12, type="user", url=None), ["https://substack.com/profile/12"]),
    (card("youtube-wrap", '<iframe src="https://player.example/"></iframe>', videoId="w7Ft2"), [VIDEO]),
    (card("instagram-embed-wrap", instagram_id="Ab1"), ["https://www.instagram.com/p/Ab1/"]),
    (
        card("bluesky-wrap", authorHandle="ann.example", postId="3k"),
        ["https://bsky.app/profile/ann.example/post/3k"],
    ),
    (card("apple-podcast-container", f'<iframe src="{URL}"></iframe>'), [URL]),
    (card("subscription-widget-wrap", url=f"{BLOG}subscribe") + card("poll-embed", id=1), []),
    ('<div data-attrs="{broken"></div><div data-attrs="[]"></div><div data-attrs></div>', []),
]


@pytest.mark.parametrize(("body", "links"), WORDPRESS)
def test_wordpress(tmp_path, body, links):
    assert read(write(tmp_path / "own.xml", wxr(wxr_item("a", body=body))))[0][3] == links


@pytest.mark.parametrize(("body", "links"), SUBSTACK)
def test_substack(tmp_path, body, links):
    assert read(write(tmp_path / "own", samples.substack() | {"posts/1.cafe.html": body}))[0][3] == links


@pytest.mark.parametrize(("body", "links"), WORDPRESS + SUBSTACK)
def test_a_served_body_gives_the_same(body, links):
    assert [link.url for link in served_post(BLOG, "A", "", body).links] == links

"""Where a post begins and ends, and which of its links the author wrote."""

from dataclasses import replace

import pytest

from blogmap.items.crawled_pages import ListedPage
from blogmap.posts.detect.judge import judge
from tests.posts.detect.sites import (
    blog,
    box,
    citations,
    cited,
    judged,
    link,
    links_in,
    name,
    prose,
    site_of,
    text,
)
from tests.posts.themes import HOME, PLAIN, THEMES

MAKER = link("https://maker.example/", "Theme by Maker")


@pytest.mark.parametrize("count", [3, 12])
@pytest.mark.parametrize(
    "label",
    ["page-navbar", "sidebar-right", "toc-left", "widget", "comments-open", "newsletter-body", "share"],
)
@pytest.mark.parametrize("around", ["{}", '<div class="entry-content">{}</div>'])
def test_no_name_alone_cuts_most_of_the_prose(around, label, count):
    def post(n):
        words = box(label, f"<section>{prose(n, 2000 if n % 2 else 90)}</section>")
        return around.format(box("description", text(n, 70)) + words)

    assert links_in(blog(count, post)) == citations(count)


def test_one_post_may_be_a_pasted_newsletter():
    pages = blog(6, lambda n: box("words", prose(n) if n else box("newsletter", prose(n))))
    assert links_in(pages) == citations(6)


@pytest.mark.parametrize("label", ["comments", "comment-list", "post-comments", "webmentions"])
def test_a_discussion_is_cut_however_long_it_is(label):
    def post(n):
        talk = text(f"talk {n}", 3000) + link(f"https://visitor{n}.example/", name(n))
        return box("words", text(n, 60) + box(label, talk))

    warnings = []
    assert (links_in(blog(8, post), warn=warnings.append), warnings) == ([[]] * 8, [])


def test_excerpts_of_related_posts_may_be_longer_than_the_post():
    pages = blog(8, lambda n: box("words", prose(n, 60)) + box("related-posts", text(n, 900) + link(name(0))))
    assert links_in(pages) == citations(8)


def test_a_sidebar_that_differs_on_every_page_is_no_prose():
    def post(n):
        return box("words", prose(n, 60)) + box("sidebar", text("me", 900) + text(n, 30) + MAKER)

    assert links_in(blog(8, post)) == citations(8)


@pytest.mark.parametrize(
    "post",
    [
        lambda n: box("words", prose(n).replace("<p>", '<p class="social-text">')),
        lambda n: box("lead", text(n, 30)) + box("menu-open", prose(n, 100)),
    ],
)
def test_posts_without_links_whose_pages_have_them_are_chosen_again(post):
    warnings = []
    assert (links_in(blog(8, post), warn=warnings.append), warnings) == (citations(8), [])


def test_a_blog_that_never_links_is_no_warning():
    warnings = []
    pages = blog(
        8, lambda n: box("words", text(n, 400)) + MAKER + link(f"https://news.example/{n}", "Discuss")
    )
    assert (links_in(pages, warn=warnings.append), warnings) == ([[]] * 8, [])


def test_the_box_that_the_feed_quotes_may_come_late():
    pages = blog(4, lambda n: box("lead", text(n, 400)) + box("words", prose(n, 700)))
    feed = [ListedPage(f"{HOME}posts/{name(n)}", opening=text(f"post {n}", 100)[:60]) for n in range(4)]
    assert links_in(pages, feed=feed) == citations(4)


@pytest.mark.parametrize(
    ("markup", "is_cited"),
    [
        ('<pre><code><span class="fu"><a href="{}">mean</a></span>(x)</code></pre>', False),
        ('<div class="highlight"><pre><a href="{}" class="backref"><span>mean</span></a></pre></div>', False),
        ('<pre class="language-r"><a href="{}">mean</a></pre>', False),
        ('<p>Call <code><a href="{}">mean()</a></code>.</p>', True),
        ('<p><code><a href="{0}">sum()</a></code><pre class="language-r"><a href="{0}">sum</a></pre>', False),
        ('<p>Call <a href="{}"><code>mean()</code></a>.</p>', True),
        ('<p>Edit <code><a href="{}">config.toml</a></code>.</p>', True),
        ('<pre>A letter about <a href="{}">bees</a></pre>', True),
        ('<pre><code># see <a href="{}">their notes</a></code></pre>', True),
    ],
)
def test_links_that_a_highlighter_made_are_no_citations(markup, is_cited):
    pages = blog(4, lambda n: box("words", prose(n) + markup.format(cited(n + 50))))
    assert links_in(pages) == [[cited(n), cited(n + 50)][: 1 + is_cited] for n in range(4)]


@pytest.mark.parametrize(
    "body",
    [
        '{prose}<ul><li class="task">{tool}</ul>',
        '{prose}<ol class="series"><li>{tool}</ol>',
        '<div class="callout">This series is about {tool}.</div>{prose}',
        '<aside class="series">This series is about {tool}.</aside>{prose}',
    ],
)
def test_what_a_series_repeats_is_cited(body):
    tool = "https://tool.example/"
    pages = blog(
        12, lambda n: box("words", body.format(prose=prose(n), tool=link(tool)) if n < 6 else prose(n))
    )
    assert [set(links) for links in links_in(pages)] == [{cited(n), *[tool] * (n < 6)} for n in range(12)]


@pytest.mark.parametrize(
    "rest", ["</div>{}", "</div><div>{}", "</div><div>{}</div>", '</div><div class="para">{}</div>']
)
@pytest.mark.parametrize("label", ["entry-content", "words"])
def test_a_stray_end_tag_does_not_end_the_body(label, rest):
    def post(n):
        body = box(label, prose(n) + box("para", text(n, 30)) + rest.format(prose(50)) * (n == 0))
        return box("post", body + box("end", link(f"https://host.example/{n}", "Report")))

    assert links_in(blog(12, post)) == [[cited(0), cited(50)], *citations(12)[1:]]


def test_a_section_may_be_headed_like_furniture():
    def post(n):
        more = f'<section id="metadata"><h2>Metadata</h2>{link(cited(50))}</section>' * (n == 0)
        return box("words", f'{prose(n)}<section id="{name(n)}">{text(n, 50)}</section>{more}')

    assert links_in(blog(4, post)) == [[cited(0), cited(50)], *citations(4)[1:]]


NEW_THEMES = [
    f'<main><section class="wrap"><div class="prose">{{}}</div><footer>{MAKER}</footer></section></main>',
    f'<main><section class="wrap">{{}}<footer>{MAKER}</footer></section></main>',
    f'<main><div class="text">{{}}</div><div class="small">{MAKER}</div></main>',
    f'<main><article><div class="entry-content"><div>{{}}</div><aside>{MAKER}</aside></div></article></main>',
]


@pytest.mark.parametrize("new_posts", [1, 2, 5, 20])
@pytest.mark.parametrize("theme", NEW_THEMES)
def test_a_change_of_theme_adds_no_template_links(theme, new_posts):
    old = '<main><article><div class="entry-content">{}</div></article></main>'
    pages = blog(30, lambda n: (theme if n < new_posts else old).format(prose(n)), f"<aside>{MAKER}</aside>")
    assert links_in(pages) == citations(30)


@pytest.mark.parametrize("new_posts", [1, 2])
@pytest.mark.parametrize("theme", THEMES)
def test_nor_does_a_change_to_another_engine(theme, new_posts):
    new = replace(THEMES[theme], path=PLAIN.path, about=PLAIN.about).pages(21 + new_posts)
    pages = new | {url: html for url, html in PLAIN.pages(21).items() if url in PLAIN.expected(21)}
    assert {url: links for url, (_, _, links) in judged(pages).items()} == {
        url: links for url, (_, _, links) in PLAIN.expected(21 + new_posts).items()
    }


def test_a_side_note_is_cited_though_the_start_page_shows_its_post_in_full():
    def post(n):
        return box("words", f"{prose(n)}<aside>{link(cited(n + 50), name(n))}</aside>")

    assert links_in(blog(4, post, post(0))) == [[cited(n), cited(n + 50)] for n in range(4)]


def test_posts_that_a_selector_no_longer_matches_are_read_without_it_and_counted():
    warnings = []
    pages = blog(12, lambda n: box("old" if n < 9 else "new", prose(n)) + box("end", MAKER))
    assert links_in(pages, selector=".old", warn=warnings.append) == citations(12)
    assert [warning.partition(", so")[0] for warning in warnings] == [
        f"body=.old matches nothing in 3 posts, such as {HOME}posts/{name(11)}"
    ]
    assert judged(pages, selector=".neither") == {}


def test_a_post_has_the_pictures_of_its_body():
    def body(n):
        avatar = box("comments", f'<img src="/avatars/{n}.png">')
        return '<img src="/logo.png">' + box(
            "words", f'{prose(n)}<img src="{n}.png"><img src="/end.png">{avatar}'
        )

    assert [post.pictures for post in judge(site_of(blog(4, body))).values()] == [
        [f"{HOME}posts/{n}.png"] for n in range(4)
    ]


def test_an_embed_is_cited_unless_the_template_has_it():
    def body(n):
        frames = f"https://www.youtube.com/embed/abcdefghij{n}", "https://player.vimeo.com/video/12345"
        return box("words", prose(n) + "".join(f'<iframe src="{url}"></iframe>' for url in frames))

    assert links_in(blog(6, body)) == [
        [cited(n), f"https://www.youtube.com/embed/abcdefghij{n}"] for n in range(6)
    ]


def test_comments_that_were_pasted_below_a_post_are_not_the_authors():
    def body(n):
        remark = f"<p>{link(f'https://visitor{n}.example/', 'Bo')} said: {text(n, 900)}</p>"
        return box("words", prose(n) + f"<h2>Comments</h2>{remark}<div>{remark}</div>" * (n % 2))

    assert links_in(blog(6, body)) == citations(6)

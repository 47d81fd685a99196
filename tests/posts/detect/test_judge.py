import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import BlogmapError
from blogmap.posts.crawl.coverage import Coverage
from blogmap.posts.crawl.page_reading import read_html
from blogmap.posts.detect.judge import judge
from blogmap.urls import address
from tests.posts.detect.sites import judged, site_of
from tests.posts.themes import HOME, PLAIN, THEMES, Written, words


def with_body(addition, count=8):
    """The links of each post of a blog whose template adds this to the body."""
    theme = replace(PLAIN, post=PLAIN.post.replace("{p.body}", "{p.body}" + addition))
    return [links for _, _, links in map(judged(theme.pages(count)).get, PLAIN.expected(count))]


@pytest.mark.parametrize("count", [2, 5, 23])
@pytest.mark.parametrize("name", THEMES)
def test_an_engine_is_read_with_no_feed_and_no_sitemap(name, count):
    assert judged(THEMES[name].pages(count)) == THEMES[name].expected(count)


@pytest.mark.parametrize("name", ["WordPress blocks, plain permalinks", "Blogger", "Eleventy", "Substack"])
def test_a_blog_of_one_post(name):
    assert judged(THEMES[name].pages(1)) == THEMES[name].expected(1)


@pytest.mark.parametrize("name", ["Blogger", "Drupal", "LiveJournal", "Substack"])
def test_the_body_is_found_when_no_name_gives_it_away(name):
    def scrambled(html):
        return re.sub(r'\b(class|id)="(.*?)"', lambda found: f'{found[1]}="{found[2][::-1]}"', html)

    pages = {url: scrambled(html) for url, html in THEMES[name].pages(23).items()}
    assert judged(pages) == THEMES[name].expected(23)


def test_the_order_of_pages_does_not_matter():
    pages = list(THEMES["Drupal"].pages(12).items())
    assert judged(dict(Random(1).sample(pages, len(pages)))) == judged(dict(pages))


def test_a_body_that_is_a_list_of_links_counts_in_full():
    links = [f"https://cited.example/{n}" for n in range(30)]
    items = "".join(f'<li><a href="{link}">{link}</a></li>' for link in links)
    pages = {url: html.replace(Written(1).body, f"<ul>{items}</ul>") for url, html in PLAIN.pages(3).items()}
    assert judged(pages)[PLAIN.url(Written(1))][2] == links


def test_two_links_in_the_body_and_five_in_navigation_are_two():
    menu = "".join(f'<a href="https://menu.example/{n}">Item</a>' for n in range(5))
    pages = replace(PLAIN, side=f"<nav>{menu}</nav>").pages(1)
    assert judged(pages)[PLAIN.url(Written(0))][2] == [
        "https://cited.example/0/0",
        "https://cited.example/0/1",
    ]


@pytest.mark.parametrize(
    "addition",
    [
        '<a href="https://social.example/sharer.php?u={p.n}">Share</a>',
        '<a rel="tag" href="https://tags.example/{p.n}">A tag</a>',
        '<div class="yarpp-related"><a href="https://other.example/{p.n}">Related</a></div>',
        '<p class="credit"><a href="https://editor.example/">Written with an editor</a></p>',
        '<p><a href="https://forge.example/blob/{p.slug}.md">Source of this page</a></p>',
        '<footer><a href="https://news.example/{p.n}">Discuss</a></footer>',
    ],
)
def test_what_a_template_adds_to_the_body_is_not_cited(addition):
    assert with_body(addition) == [links for _, _, links in PLAIN.expected(8).values()]


@pytest.mark.parametrize(
    "addition",
    [
        '<section id="related-work"><a href="https://more.example/{p.n}">{p.title}</a></section>',
        '<aside><a href="https://more.example/{p.n}">A side note</a></aside>',
        '<footer class="footnotes"><a href="https://more.example/{p.n}">{p.title}</a></footer>',
        '<blockquote><footer><a href="https://more.example/{p.n}">Its author</a></footer></blockquote>',
        '<a href="https://more.example/{p.n}"><img src="a.png"></a>',
    ],
)
def test_what_only_looks_like_furniture_is_cited(addition):
    assert [links[-1] for links in with_body(addition)] == [f"https://more.example/{n}" for n in range(8)]


def test_a_long_part_of_every_post_is_not_taken_for_the_whole():
    story = "<p>{p.title} " + words(1, 40) + ' <a href="https://more.example/{p.n}">A cook</a></p>'
    recipe = '<div class="recipe">{p.title} ' + words(2, 400) + "</div>"
    assert [links[-1] for links in with_body(story + recipe)] == [
        f"https://more.example/{n}" for n in range(8)
    ]


def test_the_title_of_a_link_post_is_a_citation():
    linked = '<h1><a href="https://story.example/{p.n}">{p.title}</a></h1>'
    pages = replace(PLAIN, post=PLAIN.post.replace("<h1>{p.title}</h1>", linked)).pages(4)
    assert judged(pages)[PLAIN.url(Written(2))][2] == ["https://story.example/2"]


def test_a_series_keeps_its_name_in_the_title():
    theme = replace(PLAIN, post=PLAIN.post.replace("<h1>", "<h1>Finds: "), title="Finds: {} - Own")
    assert judged(theme.pages(9))[PLAIN.url(Written(2))][0] == f"Finds: {Written(2).title}"


def test_old_posts_may_keep_an_old_theme():
    old, new = replace(THEMES["LiveJournal"], path=PLAIN.path), replace(THEMES["Blogger"], path=PLAIN.path)
    pages = new.pages(20) | {url: html for url, html in old.pages(8).items() if url in old.expected(8)}
    assert judged(pages) == PLAIN.expected(20)


def test_copies_count_once_and_later_parts_join_their_post():
    pages, url = PLAIN.pages(6), PLAIN.url(Written(2))
    pages[url.replace("-2/", "-2-copy/")] = pages[HOME + "?p=2"] = pages[url]
    pages[url + "2/"] = pages[url].replace(Written(2).body, '<a href="https://cited.example/part">More</a>')
    expected = PLAIN.expected(6)
    expected[url][2].append("https://cited.example/part")
    assert judged(pages) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<body>", '<body class="page page-id-7">'),
        ("<body>", '<body class="attachment single">'),
        (Written(2).body, '<form action="/wp-login.php?action=postpass"></form>'),
    ],
)
def test_pages_attachments_and_protected_posts_are_not_posts(old, new):
    pages, url = PLAIN.pages(6), PLAIN.url(Written(2))
    pages[url] = pages[url].replace(old, new)
    assert judged(pages).keys() == PLAIN.expected(6).keys() - {url}


def test_category_pages_with_plain_names_are_not_posts():
    entry = (
        '<div class="entry"><h3>{p.title}</h3><div class="text">{p.body}</div><p>{p.day} | '
        '<a href="/topic-{p.day:%a}/">Topic</a> | <a href="{url}">Permalink</a></p></div>'
    )
    theme = replace(PLAIN, post=entry, teaser=entry)
    pages = theme.pages(30)
    for day in {f"{Written(n).day:%a}" for n in range(30)}:
        filed = [entry.format(p=p, url=theme.url(p)) for p in map(Written, range(30)) if f"{p.day:%a}" == day]
        pages[f"{HOME}topic-{day}/"] = theme.html(day, "".join(filed))
    assert judged(pages) == theme.expected(30)


@pytest.mark.parametrize("claim", ["post-template", "page-template"])
def test_a_theme_that_says_the_same_of_every_page_is_not_believed(claim):
    pages = {url: html.replace("<body>", f'<body class="{claim}">') for url, html in PLAIN.pages(12).items()}
    assert judged(pages) == PLAIN.expected(12)


def test_a_post_that_only_the_sidebar_and_a_drop_down_list_lead_to():
    oldest = PLAIN.url(Written(0))
    pages = replace(PLAIN, side=f'<select><option value="{oldest}">Best</select>').pages(11)
    del pages[HOME + "page/3/"]
    assert judged(pages) == PLAIN.expected(11)
    assert address(oldest) in {anchor.to for anchor in site_of(pages).pages[address(HOME)].anchors}


def test_a_feed_that_lists_every_page_adds_no_posts():
    pages = THEMES["Eleventy"].pages(12)
    assert judged(pages, feed=pages) == THEMES["Eleventy"].expected(12)


def test_the_feed_shows_what_a_post_is_when_scripts_draw_the_index():
    theme = THEMES["Substack"]
    pages = replace(theme, teaser="").pages(12)
    assert judged(pages, feed=list(theme.expected(3))) == theme.expected(12)


def test_day_pages_are_the_posts_of_a_blog_that_has_no_others():
    theme = replace(PLAIN, path="{p.day:%Y/%m/%d}.html", teaser='{p.body}<a href="{url}#a1">#</a>')
    assert judged(theme.pages(9)) == theme.expected(9)


def test_a_selector_overrides_what_is_learnt():
    found = judged(PLAIN.pages(2), selector="aside a")
    assert [links for _, _, links in found.values()] == [["https://friend.example/"]] * 2


def test_a_page_nested_past_the_limit_is_refused():
    with pytest.raises(BlogmapError, match="nested more than"):
        read_html("<div>" * 10_000, HOME, "", is_listing=False)


TAGS = [
    "div",
    "/div",
    "article",
    "nav",
    "td",
    "table",
    "h1",
    "/h1",
    "p",
    "form",
    "svg",
    "frameset",
    "title",
    "/title",
    "/a",
]
HREFS = ["/", "/a/", "/2019/02/", "/2019/02/31/b", "//[", "?p=1", "http://x.example"]
PIECES = [
    *(f"<{tag}>" for tag in TAGS),
    *(f'<a href="{href}">' for href in HREFS),
    *(f'<div class="{name}">' for name in ["entry-content", "comments", "entry-more", "/ 1", "title"]),
    '<time datetime="2019-13-45T99">', '<base href="http://[">',
    '<meta http-equiv="refresh" content="0;url=/a/">', "<option value=/>",
    '<link rel="canonical" href>', "31/31/99", "1 Mai 2019", " | ", "\x00", words(1, 30),
]  # fmt: skip
PATHS = ["", "a/", "a/2/", "2019/02/", "2019/03/", "2019/02/31/b", "?p=1", "page/2/", "tag/x", "blog"]
HTML = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=25).map("".join)


@given(
    st.dictionaries(st.sampled_from(PATHS), HTML), st.sets(st.sampled_from(PATHS)), st.sampled_from(["", "p"])
)
def test_any_pages_give_posts_that_are_among_them(pages, feed, selector):
    site = site_of(
        {HOME + path: html for path, html in pages.items()}, [HOME + path for path in feed], selector
    )
    posts = judge(site, selector)
    coverage = Coverage(site, set(posts))
    assert posts.keys() <= site.pages.keys()
    assert (coverage.how[:4], coverage.warnings) == ("its ", [])

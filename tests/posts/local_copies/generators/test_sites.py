"""What no real build could be asked: Zola, sites without a configuration, and damaged ones."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import BlogmapError
from blogmap.posts.local_copies.generators.common import site_settings
from tests.posts.local_copies.generators.builds import NAMES, files_of
from tests.posts.local_copies.samples import BLOG, read, read_posts, write

POST = "---\ntitle: Tea\ndate: 2020-06-30\n---\n"
JEKYLL = {"_config.yml": f"url: {BLOG}"}
HUGO = {"hugo.toml": f'baseURL = "{BLOG}"'}


def links_in(tmp_path, site, path, text):
    [(_, _, _, links)] = read(write(tmp_path / "site", site | {path: POST + text}))
    return links


def test_zola(tmp_path):
    dated = "+++\ndate = 2020-06-30\n+++\n"
    text = """[a](<@/blog/2020-01-02_Über Uns.md#part>), https://no.example/bare, {{ youtube(id="Abc") }}
{% quote(who="Ann", url="https://quote.example/") %}[b](https://inside.example/){% end %}
{{/* card(url="https://no.example/shown") */}} {{ image(src="https://no.example/picture") }}"""
    files = {
        "config.toml": f'base_url = "{BLOG}"\nignored_content = ["*.skip.md"]\n[languages.fr]',
        "content/blog/_index.md": "+++\n+++",
        "content/blog/2020-01-02_Über Uns.md": "+++\n+++\n",
        "content/blog/Bundle/index.fr.md": dated,
        "content/blog/Bundle/index.md": dated + text,
        "content/blog/a.skip.md": dated,
        "content/blog/own.md": '+++\ndate = 2020-06-30\npath = "Else/where"\n+++',
        "content/blog/slugged.md": '+++\ndate = 2020-06-30\nslug = "A & B"\n+++',
        "content/later/_index.md": "+++\ndraft = true\n+++",
        "content/later/deep/a.md": dated,
        "content/about.md": dated,
    }
    links = [f"{BLOG}blog/uber-uns/#part", "https://www.youtube.com/watch?v=Abc", "https://quote.example/"]
    assert [(post[0], *post[2:]) for post in read(write(tmp_path / "site", files))] == [
        (f"{BLOG}blog/uber-uns/", "2020-01-02", []),
        (f"{BLOG}Else/where/", "2020-06-30", []),
        (f"{BLOG}blog/a-b/", "2020-06-30", []),
        (f"{BLOG}fr/blog/bundle/", "2020-06-30", []),
        (f"{BLOG}blog/bundle/", "2020-06-30", [*links, "https://inside.example/"]),
    ]


@pytest.mark.parametrize(
    ("rules", "slug"),
    [('paths = "safe"', "Été"), ("paths_keep_dates = true", "2020-01-02-ete"), ('paths = "off"', "Été%3F")],
)
def test_zolas_other_ways_to_make_a_slug(tmp_path, rules, slug):
    files = {"zola.toml": f"[slugify]\n{rules}", "content/2020-01-02-Été?.md": "+++\n+++"}
    assert read(write(tmp_path / "site.zip", files), BLOG)[0][0] == f"{BLOG}{slug}/"


@pytest.mark.parametrize(
    ("folder", "files", "link"),
    [
        ("notes", {"tea.md": POST, "README.md": "[No](https://no.example/)"}, "tea/"),
        ("_posts", {"2020-06-30-tea.md": POST}, "2020/06/30/tea.html"),
        ("site", {"wrapper/_posts/tea.md": POST}, "2020/06/30/tea.html"),
        ("content", {"posts/tea.md": POST}, "posts/tea/"),
        ("site", {"content/posts/tea.md": POST, "config.json": "[]"}, "posts/tea/"),
        (
            "site",
            {"posts/tea.md": POST, "package.json": '{"dependencies": {"@11ty/eleventy": "3"}}'},
            "posts/tea/",
        ),
        ("site", {"src/content/blog/Tea.md": POST, "astro.config.mjs": ""}, "blog/tea/"),
    ],
)
def test_files_that_do_not_say_where_they_are_go_under_base(tmp_path, folder, files, link):
    assert read(write(tmp_path / folder, files), f"{BLOG}b") == [(f"{BLOG}b/{link}", "Tea", "2020-06-30", [])]


def test_a_cname_file_gives_the_address(tmp_path):
    files = {"_config.yml": "", "CNAME": "own.example\n", "_posts/2020-06-30-tea.md": POST}
    assert read(write(tmp_path / "site", files))[0][0] == f"{BLOG}2020/06/30/tea.html"


def test_an_example_site_within_another_is_not_the_blog(tmp_path):
    posts = {f"_posts/2020-06-30-{name}.md": POST for name in "ab"}
    example = {"demo/astro.config.mjs": "", "demo/src/pages/a.md": POST, "themes/a/hugo.toml": ""}
    assert len(read(write(tmp_path / "site", JEKYLL | posts | example))) == len(posts)


@pytest.mark.parametrize("other", [{"tea.md": POST}, JEKYLL, {"content/a.md": POST}])
def test_a_built_site_is_left_to_the_page_crawl(tmp_path, other):
    assert read(write(tmp_path / "public", {"index.html": "<html></html>"} | other)) is None


@pytest.mark.parametrize(
    ("shortcode", "url"),
    [
        ("{{< youtube w7Ft2 >}}", "https://www.youtube.com/watch?v=w7Ft2"),
        ('{{< vimeo id="123" >}}', "https://vimeo.com/123"),
        ('{{< x user="ann" id="123" >}}', "https://twitter.com/i/status/123"),
        ("{{< gist ann 1a2b >}}", "https://gist.github.com/ann/1a2b"),
        ('<iframe src="//player.example/1"></iframe>', "https://player.example/1"),
    ],
)
def test_an_embed_is_a_link(tmp_path, shortcode, url):
    assert links_in(tmp_path, HUGO, "content/posts/a.md", shortcode) == [url]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("{% twitter https://toots.example/1 %}", ["https://toots.example/1"]),
        ("{% include embed/youtube.html id='Abc' %}", ["https://www.youtube.com/watch?v=Abc"]),
        ("{% note %}\n[a](https://a.example/)\n{% endnote %}", ["https://a.example/"]),
        ("[a]({{ site.baseurl }}{% post_url 2020-06-30-a %})", ["/b/2020/06/30/a.html"]),
        ("[a]({{ 'https://a.example/' | a_plugins_filter }})", ["https://a.example/"]),
    ],
)
def test_liquid_that_needs_a_plugin_a_theme_or_an_older_jekyll(tmp_path, text, links):
    site = {"_config.yml": f"url: {BLOG}\nbaseurl: /b"}
    assert links_in(tmp_path, site, "_posts/2020-06-30-a.md", text) == links


@pytest.mark.parametrize(
    "liquid",
    [
        "{{ never closed",
        "{% if %}",
        "{% if page.title %}",
        "{% for %}{% endfor %}",
        "{% endfor %}",
        "{{ a b ( }}",
        "{{ 1 | divided_by: 0 }}",
        "{% include itself.html %}",
        "{% for n in (1..999999999) %}{% endfor %}",
    ],
)
def test_broken_liquid_loses_no_link(tmp_path, liquid):
    site = JEKYLL | {"_includes/itself.html": "{% include itself.html %}" * 3}
    text = f"[a](https://a.example/)\n\n{liquid}\n\n[b](https://b.example/)"
    assert links_in(tmp_path, site, "_posts/2020-06-30-a.md", text) == [
        "https://a.example/",
        "https://b.example/",
    ]


def test_a_hugo_section_that_is_a_draft_hides_its_posts(tmp_path):
    files = HUGO | {"content/posts/_index.md": "---\ndraft: true\n---", "content/posts/a.md": POST}
    assert read(write(tmp_path / "site", files)) == []


def test_a_post_may_be_about_themes(tmp_path):
    files = HUGO | {"content/posts/themes/index.md": POST, "themes/a/content/posts/example.md": POST}
    assert [post[0] for post in read(write(tmp_path / "site", files))] == [f"{BLOG}posts/themes/"]


def test_eleventys_functions_and_plugins_are_not_taken_for_settings(tmp_path):
    files = {
        "eleventy.config.js": 'plugin({input: "app.js"});\nexport const config = {dir: {input: "src"}};',
        "src/posts/posts.11tydata.js": "export default {layout: data => data.live ? data.published : false}",
        "src/posts/a.md": POST,
    }
    assert [post[0] for post in read(write(tmp_path / "site", files), BLOG)] == [f"{BLOG}posts/a/"]


def test_a_setting_that_is_half_a_character(tmp_path):
    files = JEKYLL | {"_data/a.json": '"https://a.example/\\ud800"'}
    assert links_in(tmp_path, files, "_posts/2020-06-30-a.md", "[a]({{ site.data.a }})") == [
        "https://a.example/"
    ]


def test_a_link_post_cites_what_it_is_about(tmp_path):
    files = JEKYLL | {"_posts/2020-06-30-a.html": "---\ntitle: 1984\nexternal-url: http://a.example\n---"}
    assert read(write(tmp_path / "site", files))[0][1:] == ("1984", "2020-06-30", ["http://a.example"])


@pytest.mark.parametrize(
    "data", ["permalink(data) { return data.title }", "permalink: '/{{ title | own_filter }}/'"]
)
def test_a_permalink_that_only_code_can_tell_is_a_warning(tmp_path, data):
    files = {".eleventy.js": "", "posts/posts.11tydata.js": f"export default {{{data}}}", "posts/a.md": POST}
    [post], blog = read_posts(write(tmp_path / "site", files), BLOG)
    assert (post.url, len(blog.warnings)) == (f"{BLOG}posts/a/", 1)
    assert "cannot be worked out" in blog.warnings[0]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("_config.yml", "url: a\ndefaults: [", r"_config\.yml is not valid YAML: .* on line 3"),
        ("hugo.toml", "baseURL = a", r"hugo\.toml is not valid TOML: .*line 1"),
        ("pelicanconf.py", "A = (", r"pelicanconf\.py is not valid Python: .*line 1"),
        ("_config.yml", "a: " + "[" * 100_000, "nested more than 100 deep|nesting depth"),
        (
            "_config.yml",
            "n0: &n0 a\n" + "".join(f"n{n + 1}: &n{n + 1} [*n{n}, *n{n}]\n" for n in range(40)),
            "more than 1,000 values",
        ),
    ],
    ids=range(5),
)
def test_a_broken_configuration_is_an_error_since_it_may_hide_drafts(
    tmp_path, monkeypatch, name, text, cause
):
    monkeypatch.setattr(site_settings, "MAX_VALUES", 1000)
    with pytest.raises(BlogmapError, match=cause):
        read(write(tmp_path / "site", {name: text, "_posts/2020-06-30-a.md": POST, "content/a.md": POST}))


SITES = [files_of(name) for name in NAMES]
NOISE = st.text(max_size=6) | st.sampled_from(
    [
        *"\"'[]{}():,*|/.\n\t\0\\",
        "{{",
        "{%",
        "%}",
        "---\n",
        "../",
        "null",
        "0001-01-01",
        "9999-12-31T23:00-12:00",
    ]
)


@given(st.data())
def test_any_damage_gives_posts_or_one_line(tmp_path_factory, data):
    files = dict(data.draw(st.sampled_from(SITES)))
    for name in data.draw(st.lists(st.sampled_from(list(files)), min_size=1, max_size=6)):
        cut, length = data.draw(st.integers(0, len(files[name]))), data.draw(st.integers(0, 12))
        files[name] = files[name][:cut] + data.draw(NOISE) + files[name][cut + length :]
    with suppress(BlogmapError):
        for post in read(write(tmp_path_factory.getbasetemp() / "damaged.zip", files)) or []:
            assert post[0] and "".join(post[:3]).encode()


def test_comments_in_a_source_file_are_not_the_authors(tmp_path):
    text = "See https://cited.example/\n\n## Old comments\n\n[Bo](https://bo.example/): https://spam.example/"
    assert links_in(tmp_path, HUGO, "content/posts/tea.md", text) == ["https://cited.example/"]


def test_a_number_sign_in_a_pelican_title_starts_no_comment(tmp_path):
    files = {
        "pelicanconf.py": f"SITEURL = '{BLOG}'",
        "content/a.md": "Title: Notes #3\nDate: 2020-06-30\n",
        "content/b.md": "Title: Later\nDate: 2020-06-30\nStatus: draft # for now\n",
    }
    assert [post[:2] for post in read(write(tmp_path / "site", files))] == [
        (f"{BLOG}notes-3.html", "Notes #3")
    ]


@pytest.mark.parametrize(
    ("site", "path", "setting", "others"),
    [
        (
            HUGO,
            "content/posts/tea.md",
            "aliases: [/2014/tea.html, cha]",
            ["2014/tea.html", "cha", "posts/cha"],
        ),
        (JEKYLL, "_posts/2020-06-30-tea.md", "redirect_from: /old/tea/", ["old/tea/"]),
    ],
)
def test_a_post_has_its_former_addresses(tmp_path, site, path, setting, others):
    [post], _ = read_posts(
        write(tmp_path / "site", site | {path: POST.replace("title", f"{setting}\ntitle")})
    )
    assert post.other_urls == [BLOG + other for other in others]


@pytest.mark.parametrize(
    "files",
    [
        HUGO
        | {
            "layouts/shortcodes/wiki.html": '<a href="https://wiki.example/{{ .Get 0 }}">wiki</a>',
            "content/posts/tea.md": POST + "{{< wiki Tea >}} {{< wiki Milk >}}",
        },
        JEKYLL
        | {
            "_plugins/wiki.rb": """%(<a href="https://wiki.example/#{name}">)\nregister_tag('wiki', Wiki)""",
            "_posts/2020-06-30-tea.md": POST + "{% wiki Tea %}",
        },
    ],
)
def test_links_that_only_the_build_can_make_point_to_the_built_folder(tmp_path, files):
    _, blog = read_posts(write(tmp_path / "site", files))
    assert blog.warnings == [
        "The links that the site's own wiki tag makes are missing. "
        "To get all, build the site, and give its built folder as the start."
    ]


@pytest.mark.parametrize(("engine", "path"), [("md", "{{1}}"), ("liquid,md", "1")])
def test_eleventy_runs_no_template_in_a_post_that_is_only_markdown(tmp_path, engine, path):
    post = f"---\ndate: 2020-06-30\ntemplateEngineOverride: {engine}\n---\n[a](https://a.example/{{{{1}}}})"
    [(_, _, _, links)] = read(write(tmp_path / "site", {".eleventy.js": "", "posts/a.md": post}), BLOG)
    assert links == [f"https://a.example/{path}"]

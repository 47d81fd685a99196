import pytest

from blogmap.errors import BlogmapError
from tests.posts.exports.samples import BLOG, read, write

TEXT = """
[Inline](https://a.example/é), [reference][r], <https://c.example/>, <a href="https://d.example/">HTML</a>,
a note[^1], `[code](https://no.example/)`, ![an image](https://no.example/a.png) and https://bare.example/x.

{% highlight html %}
<a href="https://no.example/">code</a>
{% endhighlight %}

[r]: https://b.example/
[^1]: [Footnote](https://e.example/)
"""
LINKS = ["https://a.example/é", *(f"https://{name}.example/" for name in "bcde")]


def test_jekyll(tmp_path):
    files = {
        "_config.yml": "url: https://own.example\nbaseurl: /blog\npermalink: pretty\n",
        "_posts/2020-06-30-cafe.md": f"---\ntitle: Café\ncategories: Food Drink\n---{TEXT}",
        "_posts/2020-07-01-link.html": "---\ntitle: 1984\npermalink: /l\nexternal_url: http://f.example\n---",
        "_posts/2020-07-02-withdrawn.md": "---\npublished: false\n---",
        "_posts/2999-01-01-scheduled.md": "---\ntitle: Later\n---",
        "_drafts/2020-07-03-draft.md": "---\ntitle: Draft\n---",
        "_site/index.html": "<html></html>",
        "about.md": "---\ntitle: About\n---",
    }
    assert read(write(tmp_path / "site", files)) == [
        (f"{BLOG}blog/food/drink/2020/06/30/cafe/", "Café", "2020-06-30", LINKS),
        (f"{BLOG}blog/l", "1984", "2020-07-01", ["http://f.example"]),
    ]


def test_hugo(tmp_path):
    files = {
        "hugo.toml": f'baseURL = "{BLOG}"\n[permalinks]\nnotes = "/:year/:slug/"\n',
        "content/notes/a.md": '+++\ntitle = "A Note"\ndate = 2020-07-01\n+++',
        "content/posts/Cafe/index.md": f'+++\ntitle = "Café"\ndate = 2020-06-30T23:00:00-07:00\n+++{TEXT}',
        "content/posts/_index.md": "---\ndate: 2020-01-01\n---",
        "content/posts/draft.md": "+++\ndate = 2020-01-01\ndraft = true\n+++",
        "content/posts/expired.md": "---\ndate: 2020-01-01\nexpiryDate: 2021-01-01\n---",
        "content/posts/later.md": "---\ndate: 2020-01-01\npublishDate: 2999-01-01\n---",
        "content/posts/undated.md": "---\ntitle: Undated\n---",
        "content/legal/privacy.md": "---\ntitle: Privacy\n---",
        "content/about.md": "---\ndate: 2020-01-01\n---",
        "archetypes/default.md": "---\ntitle: {{ .Name }}\n---",
    }
    assert read(write(tmp_path / "site.zip", files)) == [
        (f"{BLOG}2020/a-note/", "A Note", "2020-07-01", []),
        (f"{BLOG}posts/cafe/", "Café", "2020-06-30T23:00:00-07:00", [*LINKS, "https://bare.example/x"]),
        (f"{BLOG}posts/undated/", "Undated", "", []),
    ]


def test_loose_files_are_placed_by_base(tmp_path):
    files = {"tea.md": "---\ntitle: Tea\n---\n", "README.md": "[No](https://no.example/)"}
    assert read(write(tmp_path / "notes", files), BLOG + "blog") == [(f"{BLOG}blog/tea/", "Tea", "", [])]


def test_a_built_site_is_left_to_the_page_crawl(tmp_path):
    files = {"index.html": "<html></html>", "tea.md": "---\ntitle: Tea\n---\n"}
    assert read(write(tmp_path / "public", files)) is None


def test_front_matter_that_might_hide_a_draft_is_named(tmp_path):
    with pytest.raises(BlogmapError, match=r"tea\.md is not valid YAML: .* on line 3"):
        read(write(tmp_path / "notes", {"tea.md": "---\ndraft: true\ntitle: Tea: why\n---\n"}))

import subprocess
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.html.markup import parse_html
from blogmap.link_health.mending.replacing import LinkInPost, Replacements
from blogmap.link_health.mending.source_files import mend_folder, patch_of
from blogmap.posts.local_copies.markdown import markdown_as_html

OLD, NEW = "http://old.example/a", "https://new.example/b"


def replacing(old=OLD, new=NEW):
    return Replacements([LinkInPost(old, new, "https://mine.example/1/", "A post")])


def mended(text, suffix=".md", **links):
    return replacing(**links).mend(text.encode(), suffix).content.decode()


def git(folder, *words, patch=None):
    subprocess.run(["git", *words], cwd=folder, input=patch, check=True, capture_output=True)


# @ is replaced, and OLD stays.
MARKDOWN = [
    "[a](@) [b](@ 'title') [c](<@>) [d](@#part) [e]( @ )",
    "[a][1] and [1]\n\n[1]: @\n",
    '[a][1]\n\n  [1]:\n    <@#part> "title"\n',
    "See <@>, @. Or (@), or @#part!",
    "[OLD](@)",
    '<a href="@">OLD</a> <a href=@>b</a>',
    "<div>\n\n    <a href='@'>a</a>\n\n</div>\n",
    "> - [a](@)\n>\n>   [b](@)\n",
    "Note.[^1]\n\n[^1]: First.\n\n    [second](@)\n",
    "| a |\n|---|\n| [b](@) |\n",
    "[![picture](OLD)](@) <img src='OLD'> <iframe src='OLD'></iframe>",
    "`OLD` ``[a](OLD)`` <code>OLD</code> [a](@)",
    "```\n[a](OLD)\n```\n\n~~~sh\ncurl OLD\n~~~\n\n    [a](OLD)\n\n[a](@)",
    "1. Step\n\n   ```\n   OLD\n   ```\n\n   [a](@)",
    "{% highlight sh %}\ncurl OLD\n{% endhighlight %}\n{{< highlight sh >}}\nOLD\n{{< /highlight >}}\n[a](@)",
    '{{< embed "OLD" >}} <!-- [a](OLD) --> [a](@)',
    "---\nimage: OLD\n---\n[a](@)",
    "\ufeff---\r\nimage: OLD\r\n---\r\n```\r\nOLD\r\n```\r\n[a](@)\r\n",
    "[a](OLDb) [a](OLD/b) [a](OLD.html) [a](OLD?page=2) OLD-2 [a](@)",
    "[a](https://web.archive.org/web/2020/OLD) [a](http://other.example/?to=OLD) [a](@)",
    "title: Hexo\n\ntags:\n- OLD\nsource: OLD\n---\nAt @",
    "Title: Pelican\nSummary: See\n    OLD\nSource: OLD\n\nAt @\n\n---\n",
    "@ is the first word.",
    "<details>\n<summary>Log</summary>\n\n    GET OLD 200\n\n</details>\n\n@",
    "<kbd>OLD</kbd> <samp>OLD</samp> <code><a href='OLD'>a</a></code> @",
]
MDX = ["export const source = 'OLD'\n\n{/* OLD */} {load('OLD')} <Card url='OLD' />\n\n    [a](@) @"]
RST = [
    "Wax\n###\n\n:date: 2024-05-01\n:source: OLD\n\nSee `wax <@>`_, `it <@#part>`__ and @.\n",
    "See wax_ and `more`__.\n\n.. _wax: @\n__ @\n",
    "``OLD``::\n\n    curl OLD\n\n.. code::\n\n    curl OLD\n\n.. OLD\n\n.. image:: OLD\n\n`OLD <@>`_\n",
    f"{'=' * 40} ===\n{OLD:40} one\n{'=' * 40} ===\n\nOLD\n{'-' * 40}\n\n@\n",
]
HTML = [
    """<A HREF="@">OLD</A> <a href='@#part'>b</a> <a\nhref = @>c</a> <map><area href="@"></map>""",
    '<p>OLD</p><!-- <a href="OLD"> --><script>a = \'<a href="OLD">\'</script><a href="@">a</a>',
    '<pre>&lt;a href="OLD"&gt;</pre><textarea><a href="OLD"></textarea><a title="OLD" href="@">a</a>',
    '<link rel="canonical" href="OLD"><img src="OLD"><a href="{{ base }}/">a</a><a href=" @ ">a</a>',
]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (suffix, text)
        for suffix, texts in {".md": MARKDOWN, ".html": HTML, ".mdx": MDX, ".rst": RST}.items()
        for text in texts
    ],
)
def test_links_are_replaced_and_nothing_else(suffix, text):
    text = text.replace("OLD", OLD)
    assert mended(text.replace("@", OLD), suffix) == text.replace("@", NEW)


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        (f"{OLD}?a=1&b=2", f"{NEW}?c&d", f'<a href="{OLD}?a=1&amp;b=2">', f'<a href="{NEW}?c&amp;d">'),
        (f"{OLD}?a=1&b=2", f"{NEW}?c&d", f"[a]({OLD}?a=1&b=2)", f"[a]({NEW}?c&d)"),
        (f"{OLD}?a=1&b=2", NEW, f"[a]({OLD}?a=1&#38;b=2#c)", f"[a]({NEW}#c)"),
        (f"{OLD}_(x)", f"{NEW}_(x)", f"([a]({OLD}_(x)))", f"([a]({NEW}_(x)))"),
        (f"{OLD}_(x)", f"{NEW})", rf"[a]({OLD}\_\(x\))", f"[a]({NEW}%29)"),
        (f"{OLD}/caf%C3%A9", NEW, f"[a]({OLD}/café)", f"[a]({NEW})"),
        (f"{OLD}%20b", NEW, f"[a](<{OLD} b>)", f"[a](<{NEW}>)"),
        (f"{OLD}?utm_source=x", NEW, f"[a]({OLD}?utm_source=x)", f"[a]({NEW})"),
        (OLD, NEW, f"[a]({OLD}?utm_source=x)", f"[a]({OLD}?utm_source=x)"),  # it was not judged so
        (OLD, NEW, "[a](//old.example/a)", f"[a]({NEW})"),
        (OLD, NEW, "[a](HTTP://OLD.example/a)", f"[a]({NEW})"),
        ("http://old.example/", NEW, "[a](http://old.example)", f"[a]({NEW})"),
        ("http://www.old.example/a", NEW, "At www.old.example/a.", f"At {NEW}."),
        (OLD, f"{NEW}#new", f"[a]({OLD}) [b]({OLD}#old)", f"[a]({NEW}#new) [b]({NEW}#old)"),
        (OLD, f"{NEW}_Inc.", f"See {OLD} now", f"See {NEW}_Inc%2E now"),
        (OLD, NEW + "{{x}}", f"[a]({OLD})", f"[a]({NEW}%7B%7Bx%7D%7D)"),
        ("http://me:key@old.example/a", "http://old.example/b", "<http://me:key@old.example/a>", "<http://me:key@old.example/b>"),
    ],
)  # fmt: skip
def test_addresses_are_known_and_written_in_each_spelling(old, new, before, after):
    assert mended(before, old=old, new=new) == after


@given(
    st.text("ab/?&#;()<>\"'`\\ *_[]{}|=.é", max_size=12),
    st.sampled_from(["[a](@)", "<@>", '<a href="@">a</a>']),
)
def test_no_replacement_can_end_its_link_or_start_anything_else(tail, link):
    html = markdown_as_html(mended(f"Before {link.replace('@', OLD)} after.", new=NEW + tail))
    [anchor] = parse_html(html).css("p > *")
    assert escape(anchor.attrs["href"]).startswith(NEW)
    assert html.startswith("<p>Before <a") and html.endswith("</a> after.</p>\n")


@given(
    st.lists(
        st.sampled_from([*"[]()<>`\\\"'#&\n\r", "\xff", "```", "    ", "{%", "zq0mend.", "//", OLD]),
        max_size=25,
    )
)
def test_any_file_keeps_every_byte_but_its_links(pieces):
    content = "".join(pieces).encode("latin-1")
    for suffix in (".md", ".mdx", ".html", ".rst"):
        assert replacing().mend(content, suffix).content.replace(NEW.encode(), OLD.encode()) == content


def test_a_file_gets_the_capture_of_its_own_post():
    other = "http://other.example/"
    replacements = Replacements(
        [
            LinkInPost(OLD, f"{NEW}/1", "post-1", "Plums"),
            LinkInPost(OLD, f"{NEW}/2", "post-2", "Pears"),
            LinkInPost(OLD, f"{NEW}/3", "post-3", "Figs"),
            LinkInPost(other, "", "post-3", "Figs"),
        ]
    )
    texts = {f"<{OLD}>": "1", f"# Pears\n<{OLD}>": "2", f"<{OLD}> <{other}>": "3"}
    for text, post in texts.items():
        assert replacements.mend(text.encode(), ".md").content.decode() == text.replace(OLD, f"{NEW}/{post}")


FILES = {
    "crlf.md": b"a\r\n\r\n[a](@)\r\nb\r\n",
    "no newline.md": b"a\n[a](@)",
    "last line.md": b"[a](@)\nb",
    "bom.md": "\ufeff[é](@)\n".encode(),
    "old mac.md": b"a\r\r[a](@)\r",
    "latin.html": "<p>Grüße \x81<a href='@'>é</a>\n".encode("latin-1"),
    "japanese.md": "表示、ソ連、チ、[リンク](@)、チ\n".encode("shift_jis"),
    'deep/é "q"\t\\ -.markdown': b"[a](@)\n",
    "-- a/long.MD": b"".join(b"[a](@)\n" + b"-- line\n\x0c\n" * gap for gap in range(8)),
}


@pytest.mark.parametrize("where", ["no repository", "at the top", "below the top", "with autocrlf"])
def test_git_applies_the_patch_to_any_file(tmp_path, where):
    folder = tmp_path / "blog/content"
    for name, content in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.replace(b"@", OLD.encode()))
    (folder / "link.md").symlink_to("bom.md")
    if where != "no repository":
        git(folder.parent if where == "below the top" else folder, "init")
    patch = b"".join(file.patch for file in mend_folder(folder, replacing(), tmp_path / "workspace"))
    git(folder, "-c", f"core.autocrlf={'input' if 'crlf' in where else 'false'}", "apply", patch=patch)
    assert {name: (folder / name).read_bytes() for name in FILES} == {
        name: content.replace(b"@", NEW.encode()) for name, content in FILES.items()
    }


def test_a_last_underscore_names_no_target_in_restructured_text():
    assert mended(f"`a <{OLD}>`_", ".rst", new=f"{NEW}_") == f"`a <{NEW}%5F>`_"


@pytest.mark.parametrize(
    ("mended_files", "others"),
    [
        (["content/layouts/a.md", "about.html"], ["layouts/a.html", "src/components/a.mdx", "public/a.html"]),
        (["public/a.html", "README.md"], ["templates/a.html"]),
    ],
)
def test_layouts_and_what_a_generator_built_are_left(tmp_path, mended_files, others):
    for name in [*mended_files, *others, "notes.org"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f'<a href="{OLD}">a</a>')
    files = list(mend_folder(tmp_path, replacing(), tmp_path / "workspace"))
    assert {file.patch.split()[2].decode()[2:] for file in files if file.patch} == set(mended_files)
    assert ["notes.org" in file.problem for file in files if file.problem] == [True]


def test_an_address_in_a_legacy_encoding_is_known():
    page = '<meta charset="windows-1251"><a href="@">Привет</a>'
    before, after = (page.replace("@", url).encode("cp1251") for url in (f"{OLD}/груша", NEW))
    assert replacing(f"{OLD}/груша").mend(before, ".html").content == after


def test_a_patch_is_in_gits_format():
    assert patch_of("a b.md", b"1\n2", b"1\n3").decode().splitlines() == [
        'diff --git "a/a b.md" "b/a b.md"',
        '--- "a/a b.md"',
        '+++ "b/a b.md"',
        "@@ -1,2 +1,2 @@",
        *(" 1", "-2", "\\ No newline at end of file", "+3", "\\ No newline at end of file"),
    ]

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.errors import BlogmapError
from blogmap.posts.local_copies import documents
from tests.posts.local_copies import samples
from tests.posts.local_copies.samples import BLOG, BODY, CITED, read, write, wxr, wxr_item

HIDDEN = [
    *(wxr_item("no", status=status) for status in ("draft", "private", "future", "pending", "trash")),
    *(wxr_item("no", kind=kind) for kind in ("page", "attachment", "nav_menu_item")),
    wxr_item("no", password="secret"),
]
WXR = wxr(*HIDDEN, wxr_item("cafe"))
IN_WXR = (f"{BLOG}cafe/", "Café", "2020-06-30T23:00:00", [CITED])
IN_UTC = "2020-06-30T23:00:00+00:00"
IN_TAKEOUT = (f"{BLOG}2020/06/post.html", "Café", IN_UTC, [CITED])
FILES = {
    "own.xml": (WXR, IN_WXR),
    "blog.xml": (
        samples.blogger_classic(),
        (f"{BLOG}2020/06/post.html", "Café", "2020-06-30T23:00:00-07:00", [CITED]),
    ),
    "feed.atom": (samples.takeout(), IN_TAKEOUT),
    "ghost.json": (samples.ghost(), (f"{BLOG}cafe/", "Café", IN_UTC, [CITED, f"{BLOG}older/"])),
    "export.txt": (
        samples.movable_type(),
        (f"{BLOG}2020/06/cafe.html", "Café", "2020-06-07T23:00:00", [CITED, "https://more.example/"]),
    ),
}
FOLDERS = {
    "substack": (samples.substack(), (f"{BLOG}p/cafe", "Café", IN_UTC, [CITED])),
    "medium": (samples.medium(), ("https://medium.com/@own/cafe-1", "Café", IN_UTC, [CITED])),
    "takeout": (
        {
            "Takeout/archive_browser.html": "<html></html>",
            "Takeout/Blogger/Blogs/Own/feed.atom": samples.takeout(),
            "Takeout/Blogger/Comments/Own/feed.atom": samples.takeout(),
        },
        IN_TAKEOUT,
    ),
    "split": ({"own.000.xml": wxr(*HIDDEN), "own.001.xml": WXR, "__MACOSX/._own.xml": WXR}, IN_WXR),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_file_gives_its_public_posts_alone(tmp_path, name, encoding, newline):
    text, post = FILES[name]
    assert read(write(tmp_path / name, text.replace("\n", newline).encode(encoding)), BLOG) == [post]


@pytest.mark.parametrize("name", FOLDERS)
@pytest.mark.parametrize("suffix", ["", ".zip"])
def test_a_folder_and_its_zip_give_the_same(tmp_path, name, suffix):
    files, post = FOLDERS[name]
    assert read(write(tmp_path / f"{name}{suffix}", files), BLOG) == [post]


@pytest.mark.parametrize("name", FILES)
def test_a_truncated_export_is_an_error(tmp_path, name):
    with pytest.raises(BlogmapError, match="is cut short"):
        read(write(tmp_path / name, FILES[name][0][:-20]))


def test_so_is_a_truncated_zip_and_a_missing_post(tmp_path):
    whole = write(tmp_path / "own.zip", samples.substack())
    with pytest.raises(BlogmapError, match="damaged, cut short"):
        read(write(whole, whole.read_bytes()[:-30]))
    with pytest.raises(BlogmapError, match=r"lists 1\.cafe, which has no file"):
        read(write(tmp_path / "posts.csv", samples.substack()["posts.csv"]))


def test_without_an_address_posts_are_named_by_their_paths(tmp_path):
    path = write(tmp_path / "ghost.json", samples.ghost(published_at=1593558000000))
    assert read(path) == [("/cafe/", "Café", "2020-06-30T23:00:00Z", [CITED, "/older/"])]


def test_substack_names_its_blog_in_a_file_name(tmp_path):
    assert read(write(tmp_path / "own", samples.substack()))[0][0] == "https://own.substack.com/p/cafe"


def test_a_very_deep_post_keeps_its_links(tmp_path):
    body = "<div>" * 30_000 + BODY + "<!-- <a href='https://no.example/'> -->"
    assert read(write(tmp_path / "own.xml", wxr(wxr_item("cafe", body=body)))) == [IN_WXR]


def test_two_posts_never_share_an_address(tmp_path):
    path = write(tmp_path / "export.txt", samples.movable_type() * 2)
    assert [post[0] for post in read(path)] == ["/2020/06/cafe.html", "/2020/06/cafe.html?post=2"]


def test_a_charset_that_a_post_shows_is_not_the_files(tmp_path):
    text = samples.movable_type().replace("Above the rule", '<code><meta charset="latin1"></code>')
    assert read(write(tmp_path / "export.txt", text))[0][1] == "Café"


@pytest.mark.parametrize("chunk_size", [400, 401, 403, 407, 1000])
def test_the_faults_that_engines_write_lose_nothing(tmp_path, monkeypatch, chunk_size):
    monkeypatch.setattr(documents, "CHUNK_SIZE", chunk_size)
    item = wxr_item("cafe", title="A & B &amp; C&mdash;D&#233;&#1;\x0c" * 40, body=BODY + "\x08")
    text = "\nWarning: PHP\n" + wxr("<atom:link/>", item) + "<b>Served from a cache"
    assert read(write(tmp_path / "own.xml", text)) == [(IN_WXR[0], "A & B & C—Dé" * 40, *IN_WXR[2:])]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", WXR.replace("<rss", '<!DOCTYPE rss [<!ENTITY a "aaaa">]><rss'), "declares XML entities"),
        ("a.xml", wxr("<a>" * 3000), "nested more than 2048 deep"),
        ("a.xml", wxr(wxr_item("a", title="1 < 2")), "not well-formed XML: .*line 4"),
        ("a.json", '{"db": [' + "[" * 3000, "nested more than 2048 deep"),
        ("a", {"Blogs/A/feed.atom": samples.takeout(), "Blogs/B/feed.atom": samples.takeout()}, "of 2 blogs"),
    ],
    ids=range(5),
)
def test_refusals_name_their_cause(tmp_path, name, content, cause):
    with pytest.raises(BlogmapError, match=cause):
        read(write(tmp_path / name, content))


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("MAX_FILES", 2, dict.fromkeys("abc", "")),
        ("MAX_ZIP_GROWTH", 1000, {"a.xml": " " * 9000}),
        ("MAX_POST_SIZE", 1_000_000, {"a.xml": wxr(wxr_item("a", body="a" * 3_000_000))}),
        ("MAX_POST_SIZE", 1_000_000, {"a.json": samples.ghost(html="a" * 3_000_000)}),
        ("MAX_POST_SIZE", 1000, {"a.txt": samples.movable_type() + "a\n" * 1000}),
    ],
    ids=range(5),
)
def test_limits(tmp_path, monkeypatch, limit, value, content):
    monkeypatch.setattr(documents, limit, value)
    with pytest.raises(BlogmapError, match="which is the limit"):
        read(write(tmp_path / "own.zip", content))


WHOLE = [
    *((name, {name: text}) for name, (text, _) in FILES.items()),
    ("posts.csv", samples.substack()),
    ("posts/2020-06-30_cafe.html", samples.medium()),
    ("a.csv", {"a.csv": 'title,html,date,status,url\nA,"<a href=""b"">c</a>",30/06/2020,draft,/a\nB,c,,,'}),
    ("ghost.json", {"ghost.json": samples.ghost(html=None, lexical=samples.LEXICAL)}),
    ("ghost.json", {"ghost.json": samples.ghost(html=None, mobiledoc=samples.MOBILEDOC)}),
]
NOISE = st.text(max_size=8) | st.sampled_from(
    [
        *"<>&\"'[]{}:,\n\0\\",
        "&#xD800;",
        "\\ud800",
        "<?a?>",
        "null",
        "1e999",
        "0001-01-01",
        "-----\n",
        "9" * 30,
    ]
)


@given(st.sampled_from(WHOLE), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), NOISE), max_size=4))
def test_any_damage_gives_posts_or_one_line(tmp_path_factory, export, edits):
    name, files = export
    text = files[name]
    for position, length, noise in edits:
        cut = int(position * len(text))
        text = text[:cut] + noise + text[cut + length :]
    with suppress(BlogmapError):
        for post in read(write(tmp_path_factory.getbasetemp() / "damaged.zip", files | {name: text})) or []:
            assert post[0] and "".join(post[:3]).encode()


@given(st.integers(0, 700), st.binary(min_size=1, max_size=4))
def test_any_damage_to_a_zip_gives_posts_or_one_line(tmp_path_factory, offset, noise):
    path = write(tmp_path_factory.getbasetemp() / "damaged.zip", {"own.xml": WXR})
    whole = path.read_bytes()
    with suppress(BlogmapError):
        assert read(write(path, whole[:offset] + noise + whole[offset + len(noise) :])) in ([IN_WXR], None)

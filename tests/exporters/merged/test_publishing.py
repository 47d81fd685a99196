import json
import re
from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from blogmap.config import Day, MergedFeed
from blogmap.dates import iso_moment
from blogmap.exporters.seals import is_blogmaps, sealed
from blogmap.html.markup import parse_html
from tests.answer.world import World
from tests.feeds.samples import DAY, NOON, NOW, Reader, contents, post, times

pytestmark = pytest.mark.usefixtures("small_pages")
PUBLIC = MergedFeed("public", publish="site")


def test_a_folder_gets_only_what_changed(reader):
    reader.definitions, site = [PUBLIC], reader.workspace.folder / "site"
    reader.poll(*map(post, range(30)), advertised=True)
    assert reader.export() == [f"Published {len(contents(site))} files of public to site."]
    assert contents(site) == {
        file: text for file, text in contents(reader.folder).items() if "public" in file
    }
    before = times(site)
    assert (reader.export(), times(site)) == ([], before)
    reader.poll(post(2, title="Edited"))
    (site / "public.atom").unlink()
    assert reader.export() == ["Published 2 files of public to site."]


@pytest.mark.parametrize("digest", [None, "weekly"])
def test_a_private_feed_leaves_no_trace(reader, tmp_path, digest):
    without = Reader(tmp_path / "without")
    without.definitions = reader.definitions = [replace(PUBLIC, digest=digest)]
    fuller = [post(n, id=f"urn:members:{n}", content="For members") for n in range(20)]
    reader.poll(*fuller, post(99, id=post(21).id), blog="members", site="http://a.example/", advertised=True)
    reader.export()
    reader.feeds["members"].advertised = False
    for one in (reader, without):
        one.poll(*map(post, range(30)), advertised=True)
    without.export()
    assert reader.export()[-1] == (
        "feeds/public.atom is for publishing, so it leaves out 1 feed that no blog is known to advertise."
    )
    assert contents(reader.workspace.folder / "site") == contents(without.workspace.folder / "site")
    without.workspace.close()


def test_a_target_that_cannot_be_used(reader):
    reader.definitions = [MergedFeed("public", publish="ftp://me:secret@a.example/")]
    reader.export(
        ["Cannot publish public to ftp://a.example/: publish must be a folder or s3://BUCKET/PREFIX."]
    )


def test_digests_begin_with_the_first_poll(reader, monkeypatch):
    reader.definitions = [
        MergedFeed("week", digest="weekly"),
        MergedFeed("past", digest="weekly", since=Day("2024-02")),
    ]
    reader.poll(*map(post, range(70)), first_polled=NOON + 58 * DAY)
    monkeypatch.setattr("time.time", lambda: NOON + 59 * DAY)
    assert (reader.export(), reader.titles("week")) == (
        ["feeds/week.atom gets its first digest on 2024-03-04."],
        [],
    )
    monkeypatch.setattr("time.time", lambda: NOON + 200 * DAY)
    assert reader.titles("week") == ["week, week of 2024-03-04", "week, week of 2024-02-26"]
    assert reader.titles("past")[-1] == "past, week of 2024-01-29"


def test_digests_as_files_for_a_static_site(reader):
    weekly = MergedFeed("week", 'The "best"', digest="weekly", formats=["markdown", "html"], publish="site")
    reader.definitions, site = [weekly], reader.workspace.folder / "site/week"
    site.mkdir(parents=True)
    (site / "2020-01-06.md").write_text("The user's own")
    title, text = "*1* [a](b) <i> {{ x }} {% y %} `z` &amp;", "1. # Not a list"
    reader.poll(
        post(0, title=title, content=text, link="http://a.example/(a) {{b}}"), post(7), advertised=True
    )
    reader.export()

    _, front_matter, body = (site / "2024-01-01.md").read_text().split("---\n")
    assert yaml.safe_load(front_matter)["title"] == 'The "best", week of 2024-01-01'
    for source, html in ((body, MarkdownIt().render(body)), ((site / "2024-01-01.html").read_text(),) * 2):
        (item,) = parse_html(html).css("li")
        assert (item.css_first("a").text(), item.text().endswith(text), "{" in source) == (title, True, False)

    reader.poll(post(7, title="Edited"))
    assert reader.export() == ["Published 3 files of week to site."]
    reader.definitions = [replace(weekly, formats=["markdown"])]
    reader.export()
    assert sorted(file.name for file in site.glob("*.[mh]*")) == [
        "2020-01-06.md",
        "2024-01-01.md",
        "2024-01-08.md",
    ]


def test_a_page_of_the_users_own_is_not_overwritten(reader):
    reader.definitions = [MergedFeed("week", digest="weekly", formats=["markdown"], publish="site")]
    (own := reader.workspace.folder / "site/week/2024-01-01.md").parent.mkdir(parents=True)
    own.write_text("Mine")
    reader.poll(post(0), advertised=True)
    cause = "blogmap did not write week/2024-01-01.md there. Move it away, or publish elsewhere"
    reader.export([f"Cannot publish week to site: {cause}."])
    assert own.read_text() == "Mine"


@pytest.mark.parametrize("text", ["<feed><entry><title>Mine</title><id>1</id></entry></feed>", "Mine"])
def test_a_feed_of_the_users_own_is_not_overwritten(reader, text):
    reader.definitions = [PUBLIC]
    (own := reader.workspace.folder / "site/public.atom").parent.mkdir()
    own.write_text(text)
    reader.poll(*map(post, range(30)), advertised=True)
    cause = "blogmap did not write public.atom there. Move it away, or publish elsewhere"
    for _ in range(2):
        reader.export([f"Cannot publish public to site: {cause}."])
    assert contents(own.parent) == {"public.atom": text.encode()}


def test_a_digest_that_the_user_has_edited_is_theirs(reader):
    reader.definitions = [MergedFeed("week", digest="weekly", formats=["markdown"], publish="site")]
    reader.poll(post(0), post(7), advertised=True)
    reader.export()
    edited, checked_out = sorted((reader.workspace.folder / "site/week").glob("*.md"))
    edited.write_text(text := edited.read_text().replace("Text 0", "I liked this"))
    checked_out.write_bytes(checked_out.read_bytes().replace(b"\n", b"\r\n"))
    reader.poll(post(1), post(8))
    assert reader.export()[-1] == "Left as you edited it in site: week/2024-01-01.md."
    assert (edited.read_text(), "a 8" in checked_out.read_text()) == (text, True)


@pytest.mark.parametrize("digest", [None, "weekly"])
def test_a_fresh_store_adds_to_what_is_published(reader, tmp_path, digest):
    def links():
        return sorted(set(re.findall(r"\w\.example/post-\d+", str(contents(site)))))

    site, fresh = tmp_path / "site", Reader(tmp_path / "fresh")
    formats = ["markdown"] if digest else []
    reader.definitions = fresh.definitions = [
        MergedFeed("public", digest=digest, formats=formats, publish=str(site))
    ]
    reader.poll(*map(post, range(20)), advertised=True)
    reader.poll(post(3, "b"), blog="b", advertised=True)
    reader.export()
    before = links()
    fresh.poll(*map(post, range(15, 22)), advertised=True, first_polled=NOON + 21 * DAY)
    fresh.poll(post(4, "b"), blog="b")  # which it does not know to be public
    fresh.export()
    assert links() == sorted([*before, "a.example/post-20", "a.example/post-21"])
    assert str(contents(site)).count("a.example/post-16/") == 1
    assert not digest or "Text 3 of b" in (site / "public/2024-01-01.md").read_text()
    fresh.workspace.close()


def test_a_checkout_of_the_site_does_not_keep_what_the_user_took_out(reader):
    reader.definitions, site = [PUBLIC], reader.workspace.folder / "site"
    reader.poll(post(1), post(2), advertised=True)
    reader.export()
    (site / "public.atom").write_bytes((site / "public.atom").read_bytes())
    reader.definitions = [replace(PUBLIC, statuses=["new"])]
    reader.export()
    assert b"<entry>" not in (site / "public.atom").read_bytes()


@pytest.mark.parametrize("field", ["content", "summary"])
@pytest.mark.parametrize("new", ["Ich habe mich geirrt.", "Accused. I withdraw the rest…"])
def test_a_retraction_replaces_the_published_text(reader, field, new):
    reader.definitions, old = [PUBLIC], "Accused. " * 50 + "Stole."
    reader.poll(post(1, content=old, summary="He stole."), advertised=True)
    reader.poll(post(1, **{"content": "", field: new}), now=NOW + 1)
    (published,), (kept,) = reader.read("public"), reader.read()
    assert (published.content[0].value, kept.content[0].value) == (new, old)
    assert (published.updated == iso_moment(NOW + 1), b"tole" in contents(reader.folder)["public.atom"]) == (
        True,
        False,
    )
    reader.poll(post(1, content=old, summary="He stole."), now=NOW + 2)
    assert reader.read("public")[0].content[0].value == old


def test_a_text_that_its_author_has_deleted_is_not_published(reader):
    reader.definitions = [PUBLIC]
    reader.poll(post(1), advertised=True)
    reader.poll(post(1, title="Withdrawn", content=""))
    reader.export()
    assert [b"Text 1" in contents(reader.folder)[name] for name in ("all.atom", "public.atom")] == [
        True,
        False,
    ]


def test_a_small_feed_of_excerpts(reader):
    reader.definitions, site = [PUBLIC], reader.workspace.folder / "site"
    text = "<p>1 &lt; 2. " + "And so on. " * 60 + "</p><p>The end.</p>"
    reader.poll(*(post(n, content=text + str(n)) for n in range(30)), advertised=True)
    reader.export()
    reader.definitions = [replace(PUBLIC, content="excerpt", newest=2)]
    reader.poll(post(30, content=text, summary="<b>Its own</b> summary"))
    newest, second = reader.read("public")
    assert (newest.summary, second.title, "content" in second) == ("Its own summary", "a 29", False)
    assert re.fullmatch(r"1 &lt; 2\. [\w .]{380,400}…", second.summary)
    assert list(contents(site)) == ["public.atom"]


def test_only_the_newest_digests(reader):
    reader.definitions = [MergedFeed("week", digest="weekly", newest=2)]
    reader.poll(*map(post, range(30)), post(50))
    assert reader.titles("week") == ["week, week of 2024-02-19", "week, week of 2024-01-29"]


OLD_BLOGROLL = {
    "blogroll.html": '<ul class="blogroll">\n'
    '  <li><a href="https://elm.example">Elm</a> (<a href="https://elm.example/feed">feed</a>)</li>\n</ul>\n',
    "blogroll.opml": "<?xml version='1.0' encoding='UTF-8'?>\n"
    '<opml version="2.0">\n  <head>\n    <title>Blogroll</title>\n  </head>\n  <body>\n'
    '    <outline type="rss" text="Elm" title="Elm" xmlUrl="https://elm.example/feed" '
    'htmlUrl="https://elm.example"/>\n  </body>\n</opml>\n',
}


def blogroll_world(folder, *names):
    world = World(folder)
    for name in names:
        world.blog(name)
    world.write(*names)
    world.settings = '[blogroll]\npublish = "../site"'
    world.corrections = "\n".join(f'"https://{name}.example" = {{ follow = true }}' for name in names)
    return world


def test_a_blogroll_from_before_there_were_seals_is_replaced_unless_it_was_edited(tmp_path):
    world, site = blogroll_world(tmp_path / "world", "ash", "elm"), tmp_path / "site"
    world.corrections = world.corrections.replace('elm.example" = { follow', 'elm.example" = { drop')
    site.mkdir()
    for name, text in OLD_BLOGROLL.items():
        (site / name).write_text(text)
        assert not is_blogmaps(text.replace("</", "<p>Mine</p></", 1).encode())
    world.export()
    assert [
        ("ash.example" in text, "elm." in text)
        for text in ((site / name).read_text() for name in OLD_BLOGROLL)
    ] == [(True, False)] * 2


def test_a_store_that_knows_less_leaves_the_blogroll_until_it_knows_why(tmp_path):
    blogroll_world(tmp_path / "first", "ash", "elm").export()
    before = (tmp_path / "site/blogroll.html").read_text()
    fresh = blogroll_world(tmp_path / "fresh", "ash", "oak")
    assert "It has 1 blog that this workspace would leave out, such as Elm." in fresh.export()[-1]
    assert (tmp_path / "site/blogroll.html").read_text() == before
    fresh.corrections += '\n"https://elm.example" = { ignore = true }'
    fresh.export()
    assert "oak.example" in (tmp_path / "site/blogroll.html").read_text()


@given(st.sampled_from(["a.json", "a.md", "a.html"]), st.text(), st.data())
def test_any_edit_breaks_a_seal(name, text, data):
    content = json.dumps({"blogs": text}) if name == "a.json" else f"---\ntitle: a\n---\n{text}"
    whole = sealed(name, content.encode())
    at = data.draw(st.integers(0, len(whole)))
    assert (is_blogmaps(whole), is_blogmaps(whole[:at] + b"!" + whole[at:])) == (True, False)
    assert name != "a.json" or json.loads(whole)["blogs"] == text


@pytest.fixture
def s3(reader, monkeypatch):
    """A client of moto's server on loopback, which the reader's settings name too."""
    server = pytest.importorskip("moto.server").ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    url = "http://{}:{}".format(*server.get_host_and_port())
    reader.settings.setdict(
        {"AWS_ENDPOINT_URL": url, "AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "key"}
    )
    yield pytest.importorskip("boto3").client(
        "s3", "us-east-1", endpoint_url=url, aws_access_key_id="id", aws_secret_access_key="key"
    )
    server.stop()


def test_s3(reader, s3):
    def bucket():
        keys = [one["Key"] for one in s3.list_objects_v2(Bucket="site")["Contents"]]
        return {
            key.removeprefix("news/"): s3.get_object(Bucket="site", Key=key)["Body"].read() for key in keys
        }

    def ours():
        return {file: text for file, text in contents(reader.folder).items() if "public" in file}

    reader.definitions = [MergedFeed("public", publish="s3://id:secret@site/news")]
    reader.poll(*map(post, range(20)), advertised=True)
    cause = "An error occurred (NoSuchBucket) when calling the ListObjectsV2 operation"
    reader.export([f"Cannot publish public to s3://site/news: {cause}: The specified bucket does not exist."])

    s3.create_bucket(Bucket="site")
    assert reader.export() == [f"Published {len(ours())} files of public to s3://site/news."]
    assert bucket() == ours()
    assert s3.head_object(Bucket="site", Key="news/public.atom")["ContentType"] == "application/atom+xml"
    (reader.folder / "public.atom").unlink()
    assert reader.export() == []

    reader.poll(post(1, title="Edited"))
    s3.put_object(Bucket="site", Key="news/public.atom", Body=b"")
    assert reader.export() == ["Published 2 files of public to s3://site/news."]

    s3.put_object(Bucket="site", Key="news/public/index.html", Body=b"mine")
    reader.feeds["a"].advertised = False
    reader.export()
    assert bucket() == {"public.atom": ours()["public.atom"], "public/index.html": b"mine"}


def test_the_blogroll_is_published_when_it_changes(reader, s3, tmp_path):
    world = World(tmp_path / "world")
    world.blog("ash")
    world.write("ash")
    s3.create_bucket(Bucket="roll")
    for target in ("../site", "s3://roll/links"):
        world.settings = f'[blogroll]\nsuggestions = true\npublish = "{target}"'
        assert world.export(reader.settings)[-1].endswith(f" files of the blogroll to {target}.")
        assert len(world.export(reader.settings, since=Day(2030))) == 1
    for name, media_type in (("blogroll.opml", "text/xml"), ("blogroll.html", "text/html; charset=utf-8")):
        stored, written = (
            s3.get_object(Bucket="roll", Key=f"links/{name}"),
            (tmp_path / "site" / name).read_bytes(),
        )
        assert (stored["Body"].read(), stored["ContentType"], b"ash.example" in written) == (
            written,
            media_type,
            True,
        )

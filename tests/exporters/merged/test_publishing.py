from dataclasses import replace

import pytest
import yaml
from markdown_it import MarkdownIt

from blogmap.config import Day, MergedFeed
from blogmap.html.markup import parse_html
from tests.answer.world import World
from tests.feeds.samples import DAY, NOON, Reader, contents, post, times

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
    cause = "week/2024-01-01.md there is not one that this store wrote. Move it away or delete it"
    reader.export([f"Cannot publish week to site: {cause}."])
    assert own.read_text() == "Mine"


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
        world.settings = f'[blogroll]\npublish = "{target}"'
        assert world.export(reader.settings)[-1] == f"Published the blogroll to {target}."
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

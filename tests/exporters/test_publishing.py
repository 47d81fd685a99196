from dataclasses import replace

import pytest

from blogmap.config import MergedFeed
from tests.feeds.samples import Reader, contents, post, times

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

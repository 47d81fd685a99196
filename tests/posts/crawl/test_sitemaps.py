import gzip
import tracemalloc

import pytest

from blogmap.errors import BlogmapError
from blogmap.posts.crawl import sitemaps
from blogmap.posts.crawl.bounds import Bounds
from blogmap.posts.crawl.page_reading import read_list
from tests.posts.themes import HOME

ENTRY = f"<url><loc>{HOME}?a=1&amp;b=2</loc><lastmod>2020</lastmod></url>"
WHOLE = f"<urlset>{ENTRY}</urlset>"


def read(body):
    page = read_list(body, HOME + "sitemap.xml", Bounds(HOME))
    return page.kind, [(entry.url, entry.stamp) for entry in page.mentions]


@pytest.mark.parametrize(
    "body",
    [
        WHOLE.encode(),
        gzip.compress(WHOLE.encode(), mtime=0),  # or each worker would give this case another name
        WHOLE.encode("utf-16"),
        f'\ufeff\n <?xml version="1.0"?><!-- made by a plug-in -->{WHOLE}'.encode(),
        WHOLE.replace("<", "<s:")
        .replace("<s:/", "</s:")
        .replace("urlset>", 'urlset xmlns:s="urn:x">', 1)
        .encode(),
        WHOLE.replace("&amp;", "&").encode(),
        WHOLE.replace(f"{HOME}?a=1&amp;b=2", f"\n<![CDATA[{HOME}?a=1&b=2]]> ").encode(),
        WHOLE.replace("</url>", '<i:image xmlns:i="urn:i"><i:loc>/a.png</i:loc></i:image></url>').encode(),
        f"<urlset>{ENTRY}<url><loc>{HOME}cut-o".encode(),
    ],
)
def test_a_sitemap_as_generators_write_it(body):
    assert read(body) == ("sitemap", [(f"{HOME}?a=1&b=2", "2020")])


def test_a_long_sitemap_is_read_whole():
    assert len(read(f"<urlset>{ENTRY * 5000}</urlset>".encode())[1]) == 5000


def test_an_index_is_read_without_the_lists_of_tags():
    names = ["sitemap-posts.xml", "sitemap.xml?year=2020", "sitemap-tags.xml", "categories/bees.xml"]
    body = "".join(f"<sitemap><loc>{HOME}{name}</loc></sitemap>" for name in names)
    assert read(f"<sitemapindex>{body}</sitemapindex>".encode()) == (
        "sitemaps",
        [(HOME + name, "") for name in names[:2]],
    )


def test_an_entity_reads_no_file(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    body = f'<!DOCTYPE urlset [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    body += f"<urlset><url><loc>{HOME}&e;</loc></url></urlset>"
    assert "hidden" not in str(read(body.encode()))


def test_a_compressed_sitemap_past_the_limit_is_refused_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(sitemaps, "LARGEST_LIST", 1 << 20)
    body = gzip.compress(b"<urlset>" + b" " * (40 << 20), 1)
    tracemalloc.start()
    with pytest.raises(BlogmapError, match="it unpacks to more than 1 MB, the limit"):
        read(body)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 << 20


def test_so_is_one_that_is_nested_without_end():
    with pytest.raises(BlogmapError, match="nested more than 100 deep, the limit"):
        read(b"<urlset>" + b"<url>" * 1000)


def test_so_is_one_with_too_many_entries(monkeypatch):
    monkeypatch.setattr(sitemaps, "MOST_ENTRIES", 10)
    with pytest.raises(BlogmapError, match="more than 10 entries, the limit"):
        read(f"<urlset>{ENTRY * 11}</urlset>".encode())

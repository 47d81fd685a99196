import pytest

from tests.feeds.samples import Reader


@pytest.fixture
def reader(tmp_path):
    reader = Reader(tmp_path / "workspace")
    yield reader
    reader.workspace.close()


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr("blogmap.store.merged.PAGE_ENTRIES", 4)
    monkeypatch.setattr("blogmap.exporters.merged.pages.HEAD_ENTRIES", 3)

import pytest

from tests.posts.local_copies.generators.builds import NAMES, SITES, files_of, listed
from tests.posts.local_copies.samples import read, write


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("copy", "folder"), [("site", ""), ("repository.zip", "repository-main/")])
def test_addresses_and_links_are_those_of_the_real_build(tmp_path, name, copy, folder):
    posts = read(write(tmp_path / copy, {folder + path: text for path, text in files_of(name).items()}))
    built = (SITES / f"{name}.built").read_text(encoding="utf-8")
    assert listed((url, links) for url, _, _, links in posts) == built

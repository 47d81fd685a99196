import pytest

from tests.answer.world import World


@pytest.fixture
def world(tmp_path):
    return World(tmp_path / "workspace")

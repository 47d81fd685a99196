import pytest

from tests.browser import browser, faults, page  # noqa: F401
from tests.review.app import App, fill_workspace


@pytest.fixture
def world(user):
    return fill_workspace(user.workspace)


@pytest.fixture
def start(user):
    """Starts `review` with these words, and stops it when the test ends."""
    started = []

    def start(*words, browser=False):  # noqa: F811
        started.append(App(user, *words, *([] if browser else ["--no-browser"])))
        return started[-1]

    yield start
    for app in started:
        if app.process.returncode is None:
            app.stop()


@pytest.fixture
def app(world, start):
    return start()

import pytest

from tests.browser import browser, faults, page  # noqa: F401
from tests.exporters.report.answers import report_of


@pytest.fixture
def show(page, faults, tmp_path):  # noqa: F811
    """Opens an answer's report. Any request that it makes fails the test."""
    page.on(
        "request", lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url)
    )

    def show(answer, view="", health=()):
        path = tmp_path / "report.html"
        path.write_bytes(report_of(answer, health))
        page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{view}")
        return page

    return show

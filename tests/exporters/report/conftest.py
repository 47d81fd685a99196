import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from blogmap.exporters.report import render_report

FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]


@pytest.fixture(scope="module")  # Playwright's event loop must not outlast the tests that use it
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="module")
def context(browser):
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(20_000)
    return context


@pytest.fixture
def faults():
    return []


@pytest.fixture
def page(context, faults):
    """Any error, refusal by the policy or request fails the test."""
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def show(page, tmp_path):
    """Opens an answer's report."""

    def show(answer):
        path = tmp_path / "report.html"
        path.write_bytes(render_report(answer))
        page.goto(path.as_uri())
        return page

    return show

"""Chromium, for the tests of the report and of `review`. It can reach 127.0.0.1 and nothing else."""

import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
DESKTOP, PHONE = 1280, 390
PATIENCE = 60_000  # milliseconds; only a failing test waits so long


@pytest.fixture(scope="module")  # Playwright's event loop must not outlast the tests that use it
def browser(chromium):
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def faults():
    return []


@pytest.fixture
def page(browser, faults):
    """An error in a script, or a refusal by the page's policy, fails the test."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Failed to load" in message.text or faults.append(message.text))
    yield page
    context.close()
    assert faults == []


def set_width(page, width):
    page.set_viewport_size({"width": width, "height": 800})


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def names(page):
    return texts(page, "main .item .name")


def item(page, name):
    return page.locator("main .item").filter(has=page.get_by_role("button", name=name, exact=True))


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def choose(page, label):
    """One of the buttons that say what a list shows. Each ends in a count."""
    page.locator("main .chip", has_text=label).click()


def go_to(page, *labels):
    """A tab, and perhaps one of the views under it."""
    for row, label in zip(["#tabs", "#views"], labels, strict=False):
        link = page.locator(f"{row} a", has_text=label)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")


def details(page, name):
    press(page.locator("main"), name)
    return page.locator("#details")


def close_details(page):
    page.keyboard.press("Escape")
    expect(page.locator("#details")).to_be_empty()


def is_too_wide(page):
    return page.evaluate(
        "[document.documentElement, ...document.querySelectorAll('dialog[open]')]"
        ".some(element => element.scrollWidth > element.clientWidth)"
    )


def open_app(page, app, view="people"):
    page.goto(f"{app.address}#{view}")
    page.locator("nav a").first.wait_for()


def bar(page):
    return page.locator(".bar:visible")


def wait_for_outputs(page):
    expect(bar(page)).to_contain_text("the outputs are up to date")

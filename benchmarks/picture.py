"""python -m benchmarks.picture: docs/report.png, from `review` of a generated web. It needs pngquant."""

import subprocess

from benchmarks.review import chromium_page, crawled
from tests.conftest import CHECKOUT
from tests.review.app import App

BLOGS, PEOPLE_SHOWN = 300, 3
WIDTH, SCALE, COLOURS = 1240, 1.5, 128


def screenshot(page, address):
    """The first people to decide on: short enough for the README's first screen."""
    page.goto(f"{address}#people")
    page.get_by_role("button", name="Keep it up to date").wait_for()
    last = page.locator(".person").nth(PEOPLE_SHOWN - 1).bounding_box()
    page.keyboard.press("j")
    return page.screenshot(clip={"x": 0, "y": 0, "width": WIDTH, "height": last["y"] + last["height"] + 1})


if __name__ == "__main__":
    screen = {"viewport": {"width": WIDTH, "height": 900}, "device_scale_factor": SCALE}
    with crawled(BLOGS) as user, chromium_page(**screen) as page:
        app = App(user, "--no-browser")
        picture = screenshot(page, app.address)
        app.stop()
    with (CHECKOUT / "docs/report.png").open("wb") as file:
        subprocess.run(
            ["pngquant", "--nofs", "--strip", str(COLOURS), "-"], input=picture, stdout=file, check=True
        )

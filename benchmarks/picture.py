"""python -m benchmarks.picture: docs/report.png, from `review` of a generated web. It needs pngquant."""

import subprocess
from base64 import b64encode

from benchmarks.review import chromium_page, crawled
from tests.conftest import CHECKOUT
from tests.review.app import App

BLOGS, PEOPLE_SHOWN = 300, 3
WIDTH, COLOURS = 1240, 40


def screenshots(page, address):
    """The first people to decide on, and the map."""
    page.goto(address)
    last = page.locator(".person").nth(PEOPLE_SHOWN - 1).bounding_box()
    page.keyboard.press("j")
    yield page.screenshot(clip={"x": 0, "y": 0, "width": WIDTH, "height": last["y"] + last["height"] + 1})
    page.goto(f"{address}#map")
    card = page.locator(".map-card").bounding_box()
    clip = {"x": 0, "y": card["y"] - 12, "width": WIDTH, "height": card["height"] + 36}
    yield page.screenshot(clip=clip, full_page=True)


def stacked(page, pictures):
    images = (
        f'<img width="{WIDTH}" src="data:image/png;base64,{b64encode(png).decode()}">' for png in pictures
    )
    page.goto("about:blank")
    page.set_content(f'<body style="margin: 0; display: grid">{"".join(images)}')
    return page.screenshot(full_page=True)


if __name__ == "__main__":
    with crawled(BLOGS) as user, chromium_page(viewport={"width": WIDTH, "height": 900}) as page:
        app = App(user, "--no-browser")
        picture = stacked(page, list(screenshots(page, app.address)))
        app.stop()
    with (CHECKOUT / "docs/report.png").open("wb") as file:
        subprocess.run(
            ["pngquant", "--nofs", "--strip", str(COLOURS), "-"], input=picture, stdout=file, check=True
        )

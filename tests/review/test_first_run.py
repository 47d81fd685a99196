"""From an empty folder to followed people and a schedule, in the browser alone."""

import asyncio
import json
import threading
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from blogmap.dates import iso_moment
from blogmap.review.first_run import Form, save_form
from blogmap.review.uploads import LARGEST, keep_upload
from blogmap.workspace import Workspace
from tests.browser import PHONE, is_too_wide, item, open_app, press, set_width, wait_for_outputs
from tests.neighbours import blog, feeds_in, my_posts, opml
from tests.own_blog import HOME, OwnBlog
from tests.readers.google_reader import PASSWORD, USER, GoogleReaderMock
from tests.review.app import wait_until
from tests.schedulers import IS_LINUX, use_stand_ins


def mistake(page, field):
    return page.locator(f".failure[data-field={field}]")


def choose_file(page, number, file):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a").nth(number).click()
    chooser.value.set_files(file)


def hold_back(web, word):
    """No address with this word is answered until the event is set."""
    released = threading.Event()
    web.instead = lambda hit: word in hit.url and released.wait() and None
    return released


@pytest.mark.skipif(not IS_LINUX, reason="The stand-in is for cron.")
def test_from_an_empty_folder_to_followed_people_and_a_schedule(user, web, start, page):
    del user.env["BLOGMAP_WORKSPACE"]
    user.workspace = Path(user.env["XDG_DATA_HOME"], "blogmap/workspace")
    crontab = use_stand_ins(user)
    OwnBlog(web, 4)
    for n in range(4):
        blog(web, f"http://friend{n}.example/", title=f"Friend {n}")
    app = start()
    set_width(page, PHONE)
    page.goto(app.address)

    press(page, "Start")
    expect(mistake(page, "blog")).to_contain_text("Give the address of your blog")
    assert not user.workspace.exists()
    page.get_by_label("Your blog").fill("misspelt.example")
    choose_file(page, 1, user.file("cv.opml", "I am a gardener."))
    press(page, "Start")
    expect(mistake(page, "list")).to_contain_text("cv.opml is not a subscription list")
    choose_file(page, 1, opml(user, "http://friend0.example/feed/"))
    press(page, "Start")
    expect(mistake(page, "blog")).to_contain_text("misspelt.example")
    assert not is_too_wide(page)

    released = hold_back(web, "growing-apple")
    page.get_by_label("Your blog").fill(HOME)
    press(page, "Start")
    expect(page.locator(".progress")).to_contain_text("Reading pages")
    press(page, "Stop")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert app.stop()[0] == 0

    released.set()
    released = hold_back(web, "friend3")
    page.goto(start().address)
    press(page, "Resume")
    page.locator("nav a", has_text="People").click()
    item(page, "Friend 1").get_by_role("button", name="Follow").click()  # while the run waits for a site
    expect(page.locator(".updates-line")).to_contain_text("Visiting sites")
    press(page, "Stop")
    expect(page.locator(".updates-line")).to_contain_text("Stopped")
    released.set()
    press(page, "Resume")
    expect(item(page, "Friend 3")).to_be_visible()
    expect(page.locator(".updates-line")).to_contain_text("Updated just now")
    wait_for_outputs(page)
    assert feeds_in(user, "proposed.opml") == [f"http://friend{n}.example/feed/" for n in (0, 1)]
    assert [file.name for file in user.workspace.glob("uploads/*/*")] == ["feeds.opml"]

    press(page, "Keep it up to date")
    page.get_by_role("link", name="hourly updates are on").click()
    assert f"update --workspace {user.workspace} " in crontab.read_text()
    press(page, "Update now")
    expect(page.locator(".updates")).to_contain_text("checked 4 links")
    choose_file(page, 0, opml(user, "http://friend2.example/feed/", name="newer.opml"))
    wait_until(lambda: "http://friend0.example/feed/" not in feeds_in(user, "proposed.opml"))
    press(page, "Turn off")
    expect(page.get_by_role("button", name="Keep it up to date")).to_be_visible()
    assert crontab.read_text() == ""
    assert not is_too_wide(page)


def test_with_an_export_and_a_reader_whose_plan_is_shown_and_applied(user, web, start, page):
    reader = GoogleReaderMock(web)
    reader.add("http://old.example/feed/")
    blog(web, "http://old.example/")
    posts = my_posts(user, blog(web, "http://ann.example/", title="Ann <b>"))
    app = start()
    page.goto(app.address)
    choose_file(page, 0, posts)
    page.get_by_label("My feed reader").check()
    for label, text in {"Address": reader.url, "User": USER, "Password": "wrong"}.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Start")
    expect(mistake(page, "reader")).to_contain_text("password")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Start")
    page.locator("nav a", has_text="People").click()
    item(page, "Ann <b>").get_by_role("button", name="Follow").click()
    page.get_by_role("link", name="Updated just now").click()
    assert app.request("jobs/apply", {})[0] == 400  # only a plan that has been shown

    press(page, "Show what would change")
    expect(page.locator(".updates li")).to_contain_text("Ann <b>")
    assert len(reader.held) == 1
    press(page, "Make these changes")
    expect(page.locator(".updates")).to_contain_text("1 added")
    assert [url for url, _ in reader.held] == ["http://ann.example/feed/", "http://old.example/feed/"]
    page.get_by_label("Carry out my decisions at each update").check()
    wait_until(lambda: tomllib.loads(app.config_file.read_text())["reader"]["sync"])
    assert not any(b"4417" in file.read_bytes() for file in user.workspace.rglob("*") if file.is_file())


def test_the_page_says_when_updates_have_stopped_or_keep_failing(user, app, page):
    long_ago, now = "2020-01-01T00:00:00Z", iso_moment(time.time())
    installed = {"system": "cron", "workspace": str(user.workspace), "at": long_ago}
    user.file("workspace/runs/schedule.json", json.dumps(installed))
    open_app(page, app)
    expect(page.locator("#notices")).to_contain_text("Updates have stopped")
    failed = {
        "finished": now,
        "exit_status": 1,
        "message": "No <b>.",
        "failing_since": long_ago,
        "failures": 9,
    }
    user.file("workspace/runs/update.json", json.dumps(failed))
    expect(page.locator("#notices")).to_contain_text("has failed. The last one said: No <b>.")


def test_every_route_is_guarded_and_a_workspace_is_set_up_only_once(app):
    before = app.config_file.read_bytes()
    for path in (
        "setup",
        "setup/list",
        "uploads/blog",
        "jobs/update",
        "jobs/stop",
        "schedule",
        "sync-by-itself",
    ):
        assert app.request(path, {}, query="token=guess")[0] == 403
        assert app.request(path, {}, Origin="https://elsewhere.example")[0] == 403
    assert [app.request(path, query="")[0] for path in ("setup", "updates", "plan")] == [403] * 3
    assert b"set up already" in app.request("setup", {"blog": "https://other.example/"})[1]
    assert [app.request("setup/list", body)[0] for body in (b"[", {"list": 1}, {"list": "nowhere"})] == [
        400
    ] * 3
    status, body = app.request(
        "uploads/subscriptions", b"", **{"Content-Length": str(LARGEST["subscriptions"] + 1)}
    )
    assert (status, json.loads(body)["failure"]) == (400, "That file is over 32 MB, too large to upload.")
    status, body = app.request("uploads/subscriptions", b"small", **{"Content-Encoding": "identity"})
    assert (status, json.loads(body)["failure"]) == (400, "An upload must say how large it is.")
    assert app.config_file.read_bytes() == before


names = st.text(max_size=300) | st.sampled_from(["..", "../../blogmap.toml", "C:\\a\\nul.xml", "con", "/"])


@given(names, st.lists(st.binary(max_size=20), max_size=3))
def test_any_upload_is_kept_whole_in_a_folder_of_its_own(tmp_path_factory, name, chunks):
    async def arriving():
        for chunk in chunks:
            yield chunk

    folder, content = tmp_path_factory.getbasetemp(), b"".join(chunks)
    with ThreadPoolExecutor(1) as thread:  # Playwright's loop may be running in this one
        file = thread.submit(
            asyncio.run, keep_upload(folder, "blog", name, len(content), arriving())
        ).result()
    assert (file.resolve().parent.parent, file.read_bytes()) == (folder / "uploads", content)
    assert list(file.parent.iterdir()) == [file]


typed = st.text('a.:/~"\0é[ ', max_size=8) | st.sampled_from(
    ["a.example", "https://[", "x" * 5000, "greader"]
)


@given(st.builds(Form, typed, typed, st.sampled_from(["list", "reader", "none"]), typed, typed, typed, typed))
def test_any_form_is_saved_or_explained(tmp_path_factory, form):
    workspace = Workspace(tmp_path_factory.mktemp("form"))
    if mistakes := save_form(workspace, form):
        assert set(mistakes) <= {"blog", "base", form.subscriptions}
        assert not workspace.config_file.exists()
    else:
        assert len(workspace.saved_config().source) == 1

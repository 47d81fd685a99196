"""What each action makes of corrections that are already there."""

import pytest

from blogmap.config.corrections_file import save_change
from blogmap.errors import BlogmapError
from blogmap.exporters.report.directory import Directory
from blogmap.review.actions import Action, apply_action
from tests.review.app import fill_workspace


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return fill_workspace(tmp_path_factory.mktemp("user") / "workspace")


def act(world, before, name, title, value=""):
    """Gives the lines of corrections afterwards. A `value` may be a blog's title, for its id."""
    world.corrections = "".join(f"{line}\n" for line in before)
    directory, file = Directory(world.answer()), world.workspace / "blogmap.toml"
    ids = {blog.title: blog_id for blog_id, blog in directory.blogs.items()}
    action = Action(name, [ids[title]], ids.get(value, value))
    save_change(file, lambda corrections: apply_action(action, directory, corrections))
    return file.read_text().partition("[corrections]\n")[2].splitlines()


@pytest.mark.parametrize(
    ("before", "action", "after"),
    [
        (
            ['"http://www.Ash.example/" = { kind = "person" }'],
            ("follow", "Ash"),
            ['"http://www.Ash.example/" = { kind = "person", follow = true }'],
        ),
        (
            ['"ash.example/feed" = { drop = true }'],
            ("follow", "Ash"),
            ['"https://ash.example" = { follow = true }'],
        ),
        (
            ['"ash.example/2020/01/a-post" = { follow = true }'],
            ("drop", "Ash"),
            ['"https://ash.example" = { drop = true }'],
        ),
        (['"ash.example" = { follow = true }'], ("ignore", "Ash"), ['"ash.example" = { ignore = true }']),
        (
            ['"ash.example/feed" = { title = "Old" }'],
            ("title", "Old", " New\nname "),
            ['"https://ash.example" = { title = "New name" }'],
        ),
        (['"ash.example" = { title = "Old" }'], ("title", "Old", ""), []),
        (['"never.example" = { drop = true }'], ("undecide", "never.example"), []),
        (
            [],
            ("root", "Ash", "ash.example/a/b/"),
            ['"https://ash.example/a/b" = { root = "https://ash.example/a/b" }'],
        ),
        # Another feed of the site stays dropped.
        (
            ['"quiet.example/comments" = { drop = true }'],
            ("undecide", "Quiet"),
            ['"quiet.example/comments" = { drop = true }'],
        ),
        # What was said against the old address must not pass to the blog.
        (
            ['"ash.example" = { drop = true, title = "Old" }'],
            ("merge", "Old", "Quiet"),
            ['"ash.example" = { same_as = "https://quiet.example" }'],
        ),
        # Matching goes by the last line that steers it, so that one must not be hidden.
        (
            ['"ash.example" = { feed = "ash.example/x" }', '"http://ash.example" = { kind = "person" }'],
            ("follow", "Ash"),
            [
                '"ash.example" = { feed = "ash.example/x", follow = true }',
                '"http://ash.example" = { kind = "person" }',
            ],
        ),
    ],
)
def test_an_action_takes_the_place_of_what_it_contradicts(world, before, action, after):
    assert act(world, before, *action) == after


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (("merge", "Ash", "Ash"), "one address already"),
        (("merge", "Ash", "Plain"), "plain.example has no feed"),
        (("merge", "Plain", "shop.example"), "shop.example has no feed"),
        (("merge", "Ash", "https://typo.example"), "no longer listed"),
        (("root", "Ash", "elm.example"), "neither above nor below"),
        (("feed", "Ash", "javascript:void(0)"), "must be a web address"),
        (("feed", "Ash", f"ash.example/{'a' * 2000}"), "may have 2,000 characters"),
        (("title", "Ash", "a" * 201), "may have 200 characters"),
        (("kind", "Ash", "robot"), "The kinds are"),
        (("remove", "Ash", "ash.example"), "no correction"),
    ],
)
def test_an_action_that_would_do_harm_is_refused(world, action, words):
    with pytest.raises(BlogmapError, match=words):
        act(world, [], *action)

"""Saving corrections in a blogmap.toml however its owner wrote it."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogmap.config import Correction, Url, read_config
from blogmap.config.corrections_file import save_change, undo_change
from blogmap.errors import BlogmapError
from blogmap.text import one_line

A, B, C = map(Url, ("a.example", "b.example", "c.example"))

# Each says that A is followed and B is a person named Bee. Lines with - are what CHANGES take, and + add.
LAYOUTS = {
    "a line each": """
 [corrections]  # one
-  "a.example" = {follow=true}  # two
+  # two

-  "b.example"   = { Kind = "person", title = "Bee" } # three
+  "b.example"   = { Kind = "publication", own = true } # three
+  "https://c.example" = { drop = true }

 # My rules
 [[rule]]
""",
    "a table each": """
-[corrections.'a.example']
-follow = true

 # one
 [ corrections . "b.example" ] # two
-kind = 'person' # three
-title = 'Bee'
+kind = "publication" # three
+own = true
+
+[corrections."https://c.example"]
+drop = true

 # My rules
 [[rule]]
""",
    "dotted keys": """
 [Corrections]
-"b.example".title = '''
-Bee''' # one
-"a.example".follow = true # two
-"b.example".kind = "person"
+# one
+# two
+"b.example".kind = "publication"
+"b.example".own = true
+"https://c.example" = { drop = true }
""",
    "dotted keys at the top": """
-corrections."a.example".follow = true
-corrections."b.example" = { kind = "person", title = "Bee" }
+corrections."b.example" = { kind = "publication", own = true }
+corrections."https://c.example" = { drop = true }
 min_posts = 2 # one
""",
    "one value": """
-corrections = { "a.example".follow = true, "b.example" = { kind = "person", title = "Bee" } }
+corrections = { "b.example" = { kind = "publication", own = true }, "https://c.example" = { drop = true } }
""",
    "apart, below a long value": """
 source = [
   # [corrections]
   { start = "x.example" },
 ]
 [corrections."a.example"] # one
-follow = true
 [[rule]]
 [corrections]
-"b.example" = { kind = "person", title = "Bee" }
+"b.example" = { kind = "publication", own = true }
+"https://c.example" = { drop = true }
""",
}
CHANGES = {A: Correction(), B: Correction(kind="publication", own=True), C: Correction(drop=True)}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "blogmap.toml"


def versions(layout):
    """The text before, and after."""
    lines = LAYOUTS[layout].splitlines()[1:]
    return ["".join(f"{line[1:]}\n" for line in lines if not line.startswith(other)) for other in "+-"]


def saying(changes):
    return lambda corrections: corrections | changes


def said_in(file):
    return {url: said for url, said in read_config(file).corrections.items() if said != Correction()}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_lines_at_stake_change_and_undo_gives_back_every_byte(file, layout, encoding, newline):
    before, after = (text.replace("\n", newline).encode(encoding) for text in versions(layout))
    file.write_bytes(before)
    saved = save_change(file, saying(CHANGES))
    assert file.read_bytes() == after
    undo_change(file, saved)
    assert file.read_bytes() == before


@pytest.mark.parametrize("before", ["", "min_posts = 2", "[[rule]]\n", "# [corrections]\n"])
def test_a_file_with_no_corrections_gets_the_table(file, before):
    file.write_text(before)
    save_change(file, saying({C: Correction(drop=True)}))
    assert (
        file.read_text()
        == before.removesuffix("\n") + '\n\n[corrections]\n"https://c.example" = { drop = true }\n'
    )


corrections = st.builds(
    Correction,
    drop=st.booleans(),
    kind=st.sampled_from([None, "person"]),
    title=st.text().map(one_line) | st.sampled_from(['"', "\\", "'''", "] = {"]),
)
addresses = st.sampled_from([A, B, C, Url('d.example/"\\é?a=b')])


@given(st.sampled_from(list(LAYOUTS)), st.lists(st.dictionaries(addresses, corrections), max_size=4))
def test_any_changes_are_read_back_keep_every_comment_and_can_be_undone(tmp_path_factory, layout, steps):
    file = tmp_path_factory.mktemp("workspace") / "blogmap.toml"
    file.write_text(text := versions(layout)[0], encoding="utf-8")
    wanted, history = (at_first := said_in(file)), []
    for changes in steps:
        history.append(save_change(file, saying(changes)))
        wanted = {url: said for url, said in (wanted | changes).items() if said != Correction()}
        assert said_in(file) == wanted
    file.write_bytes(b"# by hand\n" + file.read_bytes())
    for saved in reversed(history):
        undo_change(file, saved)
    assert said_in(file) == at_first
    assert re.findall("# .*", file.read_text(encoding="utf-8")) == ["# by hand", *re.findall("# .*", text)]


def test_undo_keeps_what_the_user_has_written_since_and_does_not_overrule_it(file):
    file.write_text("[corrections]\n")
    saved = save_change(file, saying({A: Correction(title="Ay")}))
    file.write_text('[corrections]\n"a.example" = { title = "Mine", drop = true }\n')
    with pytest.raises(BlogmapError, match=r"says of a\.example has been changed since"):
        undo_change(file, saved)
    file.write_text('[corrections]\n"a.example" = { title = "Ay", drop = true }\n')
    undo_change(file, saved)
    assert file.read_text() == '[corrections]\n"a.example" = { drop = true }\n'


def test_a_loop_is_not_saved(file):
    file.write_text(before := '[corrections]\n"a.example" = { same-as = "b.example" }\n')
    with pytest.raises(BlogmapError, match="makes a loop"):
        save_change(file, saying({B: Correction(same_as=A)}))
    assert file.read_text() == before
    save_change(file, lambda said: said | {A: replace(said[A], same_as=C)})
    assert file.read_text() == before.replace("b.example", "https://c.example")


def test_a_link_to_the_file_stays_a_link(file, tmp_path):
    (real := tmp_path / "dotfiles.toml").write_text("[corrections]\n")
    file.symlink_to(real)
    save_change(file, saying({A: Correction(follow=True)}))
    assert (file.is_symlink(), said_in(real)) == (True, {A: Correction(follow=True)})

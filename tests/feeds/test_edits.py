"""An author's edit applies. A poorer copy of the text does not."""

import pytest

from tests.feeds.samples import NOW, post, times

LINK = post(1).link
PARAGRAPHS = [f"<p>{f'Step {n} of pruning takes a while. ' * 6}Then rest.</p>" for n in range(12)]
FOOTER = "<p>This post first appeared on A. Subscribe for more.</p>"


def opening(count):
    return "".join(PARAGRAPHS[:count])


ESSAY, NOTE = opening(12), "<p>Pears are pruned in winter, when the sap is down.</p>"
TEASERS = {
    "nothing": (ESSAY, ""),
    "empty markup": (NOTE, "<p> </p>"),
    "a notice": (ESSAY, "<p>Dieser Beitrag ist kostenpflichtig.</p>"),
    "a notice for a short post": (NOTE, "For members only"),
    "a notice for a photograph": (f'<img src="{LINK}a-pear-in-winter.jpg">', "Log in to see it"),
    "a summary": (ESSAY, "How to prune, in twelve steps."),
    "the opening": (ESSAY, opening(4)),
    "the opening and the footer": (ESSAY + FOOTER, opening(1) + FOOTER),
    "an excerpt": (NOTE, "Pears are pruned […]"),
    "a cut in a word": (NOTE, "Pears are pru"),
    "a long preview": (ESSAY, opening(9) + "<p>Subscribe to read the rest.</p>"),
    "a preview with a link": (ESSAY, opening(9) + f'<a href="{LINK}?utm_source=rss">Weiterlesen</a>'),
}
EDITS = {
    "a correction": (NOTE, NOTE.replace("winter", "March")),
    "a short post rewritten": (NOTE, "I was wrong."),
    "a small cut that trails off": (NOTE, NOTE.replace(" is down.", "…")),
    "the end cut": (ESSAY, opening(5)),
    "the start cut": (ESSAY + FOOTER, "".join(PARAGRAPHS[6:]) + FOOTER),
    "a new ending": (ESSAY, opening(8) + "<p>That is all.</p>"),
    "a much shorter version": (ESSAY, "".join(PARAGRAPHS[8:])),
    "the full text after a teaser": ("Step 0 […]", ESSAY),
}


def body_after(reader, old, new, old_field, new_field):
    for field, html in ((old_field, old), (new_field, new)):
        reader.poll(post(1, **{"content": "", field: html}))
    (entry,) = reader.read()
    return entry.content[0].value if "content" in entry else entry.summary


@pytest.mark.parametrize("old_field", ["content", "summary"])
@pytest.mark.parametrize("new_field", ["content", "summary"])
@pytest.mark.parametrize(("old", "new"), TEASERS.values(), ids=TEASERS)
def test_a_teaser_leaves_the_text(reader, old, new, old_field, new_field):
    assert body_after(reader, old, new, old_field, new_field) == old


@pytest.mark.parametrize("field", ["content", "summary"])
@pytest.mark.parametrize(("old", "new"), EDITS.values(), ids=EDITS)
def test_an_edit_applies(reader, old, new, field):
    assert body_after(reader, old, new, field, field) == new


def test_the_summary_does_not_become_the_text_and_other_edits_still_apply(reader):
    reader.poll(post(1, content=NOTE, summary="On pruning"))
    reader.poll(post(1, content="<p>On pruning</p>", title="Better"))
    assert [(entry.title, entry.content[0].value) for entry in reader.read()] == [("Better", NOTE)]


def in_session(key):
    link = f"{LINK}?sid={key * 32}"
    return post(1, link=link, content=f'<a href="{link}&amp;p=2">Reply</a>')


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (post(1, content=ESSAY), post(1, content="Members only")),
        (post(1, title="Café", content="Thé"), post(1, title="Caf\ufffd", content="Th\ufffd")),
        (in_session("1"), in_session("2")),
    ],
    ids=["teaser", "bad bytes", "session"],
)
def test_what_is_no_edit_rewrites_no_file(reader, old, new):
    reader.poll(old)
    reader.export()
    before = times(reader.folder)
    reader.poll(new, now=NOW + 1)
    reader.export()
    assert times(reader.folder) == before


def test_a_coauthor_can_be_removed(reader):
    reader.poll(post(1, author="A", coauthors=["B"]))
    reader.poll(post(1, author="A"))
    assert reader.read()[0].authors == [{"name": "A"}]

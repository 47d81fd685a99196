import pytest

from blogmap.html.comments import without_comments

POST = '<p>See <a href="https://cited.example/">this</a>.</p>'
VISITOR = '<a href="https://visitor.example/">Bo</a>'


@pytest.mark.parametrize(
    "comments",
    [
        f'<div id="comments"><div class="comment">{VISITOR}</div></div>',
        f'<ol class="commentlist"><li>{VISITOR}</ol>',
        f'<section class="archived-comments">{VISITOR}</section>',
        f"<h2>Archived comments</h2><p>{VISITOR}</p>",
        f"<h2>Comments from the old blog</h2>{VISITOR}",
        f"<h3>2 Responses</h3><p>{VISITOR}</p>",
        f"<h2>Comments</h2><h4>{VISITOR} on 3 May 2009</h4><p>Yes.</p>",
        f"<h2>Comments</h2>\n<p><strong>{VISITOR}:</strong> Yes.</p>",
        f"<p><b>Comments:</b></p><blockquote>{VISITOR} said: Yes.</blockquote>",
    ],
)
def test_comments_within_a_post_are_cut(comments):
    html = without_comments(POST + comments)
    assert "cited.example" in html and "visitor.example" not in html


@pytest.mark.parametrize(
    "own",
    [
        f"<h2>Comments</h2><p>In this language they start with a hash, as {VISITOR} shows.</p>",
        f"<h2>Comments</h2><p>I closed them on 3 May 2009.</p><h2>Feeds</h2>{VISITOR}",
        f"<h2>Comments on a draft</h2><p>{VISITOR} said: Yes.</p>",
        f"<h2>Original response</h2>{VISITOR}",
        f'<div class="commentary">{VISITOR}</div>',
        f'<div class="post with-comments">{VISITOR}</div>',
    ],
)
def test_what_the_author_writes_about_comments_stays(own):
    assert without_comments(POST + own) == POST + own

import pytest

from blogmap.html.markup import is_tangled, parse_html

LINK = '<a href="http://a.example/">text</a>'


@pytest.mark.parametrize(
    "html",
    ["<div>" * 20_000 + LINK + "</div>" * 20_000, f"<p {' '.join(f'a{n}' for n in range(200_000))}>{LINK}"],
    ids=["deep", "wide"],
)
def test_tangled_html_keeps_its_links_and_text(html):
    page = parse_html(html)
    assert is_tangled(html)
    assert ([a.html for a in page.css("body > a")], page.text()) == ([LINK], "text")


def test_a_long_page_that_is_only_sloppy_is_parsed_whole():
    html = "<select>" + "<option>a" * 9000 + "</select><script>" + "if (a<b) c();" * 9000 + "</script>"
    assert len(parse_html(html + f"<ul>{f'<li><p>{LINK}' * 5000}</ul>").css("li")) == 5000


@pytest.mark.parametrize(
    ("start", "repeated", "selector"),
    [
        ("<dl>", "<dt>term<dd><p>meaning", "dl > dd"),
        ("", "<dl><dt>term<dd>meaning</dl>", "body > dl"),
        ("<dl>", "<div><dt>term<dd><ul><li>one<li>two</ul></div>", "dl > div"),
        ("", "<ruby>漢<rp>(<rt>kan<rp>)</ruby>", "body > ruby"),
        ("<select>", "<optgroup><option>a", "select > optgroup"),
        ("", "<table><caption>a<thead><tr><th>b<tbody><tr><td>c</table>", "body > table"),
    ],
)
def test_end_tags_that_html_lets_one_omit_are_no_nesting(start, repeated, selector):
    html = start + repeated * 5000
    assert not is_tangled(html)
    assert len(parse_html(html).css(selector)) == 5000


@pytest.mark.parametrize(
    "repeated", ["<dd><li>", "<dl><dd>", "<rt>", "<span><dd></span><li>", "<dd></ul><li>"]
)
def test_the_same_tags_count_where_they_do_nest(repeated):
    assert is_tangled("<dl>" + repeated * 10_000)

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

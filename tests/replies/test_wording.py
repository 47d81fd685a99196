import pytest

from blogmap.replies.sameness import could_be_one_of
from blogmap.replies.wording import terms_in, wording_of

URL, SCRIPT = "http://site.example/page", '<script src="/app.js"></script>'


@pytest.mark.parametrize(
    "html",
    [
        "<nav>Menu</nav><main><header><h1>Pears</h1></header>Ripe</main><p>Imprint",
        "<header><h1>Site</h1></header><h1>Pears</h1>Ripe<aside>About</aside><footer>Imprint</footer>",
        '<div id="menu" class="nav"><div class="sidebar">About</div></div><div class="has-nav">Pears, ripe',
        "<body><style>a {}</style><noscript>Enable it</noscript>Pears <a href=/>Home</a> ripe",
    ],
)
def test_prose_leaves_out_furniture_and_links(html):
    assert wording_of(html, URL).prose == ("pears", "ripe")


def test_text_without_spaces_has_terms_too():
    assert list(terms_in("梨の木, Grüße_2")) == ["梨の", "の木", "grüsse", "2"]


@pytest.mark.parametrize(
    ("html", "is_gate", "is_shell"),
    [
        ('<h1>Sorry</h1><form><input name="q"></form>', False, False),
        ('<h1>Sorry</h1><aside><input type="password"></aside>', False, False),
        ('<h1>Sign in</h1><input type="PASSWORD">', True, False),
        ('<h1>Members</h1><form><input type="email"></form>', True, False),
        (f"<h1>Sorry</h1>{SCRIPT}", False, False),
        (f"Loading{SCRIPT}", False, True),
        (f'<h1>Tracker</h1><div id="view"></div>{SCRIPT}', False, True),
    ],
)
def test_gates_and_shells_are_told_from_error_pages(html, is_gate, is_shell):
    wording = wording_of(html, URL)
    assert (wording.is_gate, wording.is_shell) == (is_gate, is_shell)


def test_only_a_page_with_nothing_to_say_redirects_by_script():
    script = '<script>if (isPhone) location.href = "/mobile"</script>'
    assert wording_of(script, URL).script_redirect == "http://site.example/mobile"
    assert wording_of(script + "word " * 30, URL).script_redirect == ""
    assert wording_of('<script>location = "/to/" + name</script>', URL).script_redirect == ""


@pytest.mark.parametrize(("heading", "expected"), [("Sorry", True), ("Pears", False)])
def test_short_pages_under_one_heading_may_be_one_page_with_changing_words(heading, expected):
    page, other = f"<h1>{heading}</h1><p>Try cheap flights", "<h1>Sorry</h1><p>Try garden sheds"
    assert could_be_one_of(wording_of(page, URL), wording_of(other, URL)) == expected

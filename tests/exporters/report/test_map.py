"""The report's map, and the chart below it."""

from itertools import combinations

import pytest

from tests.browser import DESKTOP, PHONE, choose, close_details, set_width, texts
from tests.exporters.report.answers import answer_of, blog, crowd, neighbourhood, post, with_links_back

LONG_NAMES = ["The Quarterly Journal of Leaf Mould", "Unhyphenatedcompoundwordblog", "Pears"]


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )


def lines(page):
    """The width of each, by the names of the blogs at its two ends."""
    found = page.locator(".tie").evaluate_all("""ties => ties.map(tie => {
        const nameAt = length => {
            const {x, y} = tie.getPointAtLength(length).matrixTransform(tie.getScreenCTM());
            return [...document.querySelectorAll(".node")].find(node => {
                const mark = node.querySelector(".mark").getBoundingClientRect();
                return mark.left < x && x < mark.right && mark.top < y && y < mark.bottom;
            }).textContent;
        };
        return [nameAt(0), nameAt(tie.getTotalLength()), parseFloat(getComputedStyle(tie).strokeWidth)];
    })""")
    return {frozenset((start, end)): width for start, end, width in found}


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_it_shows_the_most_cited_with_whole_names_and_skips_none(page, show, width):
    answer = crowd(200)
    for number, cited in enumerate(answer.blogs):
        cited.title = f"{LONG_NAMES[number % 3]} {number}"
    set_width(page, width)
    show(answer, "map")
    shown = page.locator(".node").all_text_contents()
    assert len(shown) >= 24
    assert shown == [cited.title for cited in answer.blogs[: len(shown)]]
    assert not page.locator(".node, .node bdi").evaluate_all(
        "all => all.some(each => each.scrollWidth > each.clientWidth + 1)"
    )
    (area,), nodes, marks = boxes(page, ".map"), boxes(page, ".node, .you"), boxes(page, ".node .mark")
    assert marks[0]["width"] > marks[-1]["width"]
    for node in nodes:
        assert area["left"] <= node["left"] and node["right"] <= area["right"]
        assert area["top"] - 1 <= node["top"] and node["bottom"] <= area["bottom"] + 1
    for a, b in combinations(nodes, 2):
        assert a["right"] <= b["x"] or b["right"] <= a["x"] or a["bottom"] <= b["y"] or b["bottom"] <= a["y"]


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_each_circle_is_a_shaded_group_with_lines_that_can_be_seen(page, show, width):
    set_width(page, width)
    show(crowd(200), "map")
    circles_inside = page.locator(".group").evaluate_all("""groups => groups.map(group => {
        const isInside = node => {
            const {x, y, width, height} = node.getBoundingClientRect();
            const middle = new DOMPoint(x + width / 2, y + height / 2);
            return group.isPointInFill(middle.matrixTransform(group.getScreenCTM().inverse()));
        };
        const inside = [...document.querySelectorAll(".node")].filter(isInside);
        return [...new Set(inside.map(node => node.textContent.slice(0, 5)))];
    })""")
    assert circles_inside == [["ring0"], ["ring1"], ["ring2"], ["ring3"]]
    assert min(lines(page).values()) >= 1.25
    assert page.locator(".tie").first.evaluate("tie => Number(getComputedStyle(tie).opacity)") >= 0.6


def test_the_blogs_most_often_cited_together_have_the_thickest_line(show):
    """Though each of the two has several small neighbours that are never cited without it."""
    shared = [post(f"both-{n}") for n in range(6)]
    apart = {name: [post(f"{name}-{n}") for n in range(20)] for name in ("ash", "elm")}
    blogs = [blog(name, "new", *shared, *posts) for name, posts in apart.items()]
    blogs += [
        blog(f"{name}{n}", "new", *posts[4 * n : 4 * n + 4])
        for name, posts in apart.items()
        for n in range(5)
    ]
    widths = lines(show(answer_of(blogs), "map"))
    assert max(widths, key=widths.get) == {"ash.example", "elm.example"}


def test_it_opens_on_people_or_on_all_if_none_is_known(show):
    page = show(neighbourhood(), "map")
    assert texts(page, ".node") == [
        "Orchard",
        "Ledger",
        "Átlas",
        "Kiln",
        "Wanderer",
        "Ember",
        "Sold",
        "Sleepy",
    ]
    choose(page, "Publications")
    assert texts(page, ".node") == ["Gazette"]
    show(answer_of([blog("later", "unvisited", post("tea"))]), "map")
    assert page.locator(".node").all_text_contents() == ["later.example"]


def test_a_very_long_name_loses_its_motto_or_gives_way_to_the_address(show):
    titles = {"ash": "Ash – " + "a motto " * 9, "elm": "A name " * 9}
    page = show(
        answer_of([blog(name, "new", post("tea"), title=title) for name, title in titles.items()]), "map"
    )
    assert page.locator(".node").all_text_contents() == ["Ash", "elm.example"]


def test_a_blog_that_links_back_has_a_ring(show):
    page = show(with_links_back(neighbourhood()), "map")
    ringed = page.locator(".node").evaluate_all(
        "all => all.filter(node => getComputedStyle(node.firstChild).outlineStyle === 'solid')"
        ".map(node => node.ariaLabel)"
    )
    assert ringed == ["Ledger: Subscribed. Cited in 3 of your posts. It links back."]
    assert "Links back to you" in page.inner_text(".map-key")


def test_it_is_drawn_again_for_a_new_width(page, show):
    set_width(page, DESKTOP)
    show(crowd(200), "map")
    set_width(page, PHONE)
    page.wait_for_function("() => document.querySelectorAll('.node').length === 24")


def test_by_keyboard(show):
    page = show(neighbourhood(), "map")
    page.locator(".chip").last.focus()
    for key in ("Tab", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert texts(page, "#details h2") == ["Átlas"]
    close_details(page)
    assert (
        page.locator(":focus").get_attribute("aria-label") == "Átlas: Aggregated. Cited in 2 of your posts."
    )
    assert texts(page, ".node.faded") == ["Kiln", "Wanderer", "Ember", "Sold"]  # they share no post with it


def test_years_count_dated_links_and_keep_the_gaps(show):
    page = show(neighbourhood(), "map")
    assert texts(page, ".years thead th") == ["Blog", "2021", "2022", "2023", "2024"]
    assert texts(page, ".years tbody tr:first-child > *") == ["Orchard", "1", "", "", "2"]
    show(answer_of([blog("old", "new", post("now", "2024-01-01"), post("then", "0001-01-01"))]), "map")
    assert texts(page, ".years thead th") == ["Blog", "1", "2024"]

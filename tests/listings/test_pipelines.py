"""A row is one item, so what a user's pipeline does to it shows in every output."""

import json
import os

import pytest

from tests.conftest import CHECKOUT
from tests.listings.sites import feed_of, numbers, paged, printed

DIRECTORY = "https://directory.example/"
MINE = """
from itemadapter import ItemAdapter
from scrapy.exceptions import DropItem
from blogmap.settings import *

class Mine:
    def process_item(self, item):
        if not (title := ItemAdapter(item).get("title")):
            return item
        print(title, file=open("seen.txt", "a"))
        if title in ("Blog 2", "Blog 5"):
            raise DropItem("dull")
        for link in ItemAdapter(item)["links"]:
            link.root = link.root.replace("blog3", "moved")
        {ending}

ITEM_PIPELINES = {{**ITEM_PIPELINES, "mine.Mine": {order}}}
"""
IN_PLACE = 'item["title"] += " !"; item["stars"] = 5; return item'
NEW_DICT = 'return {**item, "title": title + " !", "stars": 5}'


@pytest.fixture(autouse=True)
def directory(web):
    blogs = [
        f'<li><a href="https://blog{n}.example/">Blog {n}</a> 2024-03-0{9 - n}</li>' for n in range(1, 7)
    ]
    web.sites["directory.example"] = paged(blogs, 3)


def add_pipeline(user, order, ending=IN_PLACE):
    user.file("mine.py", MINE.format(order=order, ending=ending))
    user.env |= {"SCRAPY_SETTINGS_MODULE": "mine", "PYTHONPATH": os.pathsep.join([".", str(CHECKOUT)])}


@pytest.mark.parametrize(("order", "ending"), [(250, IN_PLACE), (250, NEW_DICT), (800, IN_PLACE)])
def test_drops_and_changes_show_in_every_output_and_apply_once(user, order, ending):
    add_pipeline(user, order, ending)
    queries = user.file("queries.toml", "[[query]]\noutput = 'query.json'")
    for arguments in (
        {"start": DIRECTORY, "queries": queries},
        {},
    ):  # the second recalls page 2 from the store
        done = user.crawl("listing", "-O", "rows.json", "-O", "-:jsonl", name="blogs", **arguments)
        files = [json.loads((user.folder / name).read_text()) for name in ("rows.json", "query.json")]
        tables = [printed(done), *files, user.rows("listings/blogs/rows.csv")]
        for rows in [*tables, feed_of(user, "blogs")]:
            assert [row["title"] for row in rows] == [f"Blog {n} !" for n in (1, 3, 4, 6)]
        assert {str(row["stars"]) for rows in tables for row in rows} == {"5"}
        roots = [f"https://{name}.example" for name in ("blog1", "blog4", "blog6", "moved")]
        assert sorted(row["root"] for row in user.rows("listings/blogs/blogs.csv")) == roots
        assert order > 290 or all(sorted(row["root"] for row in rows) == roots for rows in tables)
    assert "1 page read" in done.stderr
    assert (user.folder / "seen.txt").read_text().splitlines() == [f"Blog {n}" for n in range(1, 7)] * 2


def test_a_new_pipeline_applies_to_rows_that_the_run_does_not_reach(user):
    user.crawl("listing", start=DIRECTORY, name="blogs")
    add_pipeline(user, 250)
    assert numbers(printed(user.crawl("listing", name="blogs", limit=2))) == [1, 3]
    assert [row["title"] for row in user.rows("listings/blogs/rows.csv")] == [
        f"Blog {n} !" for n in (1, 3, 4, 6)
    ]


def test_fields_may_have_the_names_of_a_row_s_attributes(user):
    fields = {"field.url": "a", "field.links": "a", "field.base": "a"}
    [row] = printed(user.crawl("listing", start=DIRECTORY, rows="li", limit=1, **fields))
    assert (row["links"], row["base"], row["root"]) == ("Blog 1", "Blog 1", "https://blog1.example")

from blogmap.config import Url
from blogmap.items.crawled_pages import Heading, Page
from blogmap.store.writing import from_json, to_json


def test_an_item_keeps_the_shape_of_format_1_whatever_kind_of_text_it_holds():
    stored = from_json(to_json(Page(Url("https://own.example/"), headings=[Heading(1, "Über")])))
    assert (stored["url"], stored["headings"]) == ("https://own.example/", [[1, "Über"]])

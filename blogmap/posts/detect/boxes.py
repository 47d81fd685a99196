"""Finding one's way among the nested boxes of a page, which are numbered in document order."""

from collections.abc import Callable, Iterator

from blogmap.items.pages import Page


def lineage(page: Page, number: int) -> Iterator[int]:
    """A box, then those around it."""
    while number >= 0:
        yield number
        number = page.boxes[number].parent


def descendants(page: Page, number: int) -> range:
    """The boxes inside one, at any depth."""
    end = number + 1
    while end < len(page.boxes) and page.boxes[end].parent >= number:
        end += 1
    return range(number + 1, end)


def with_descendants(page: Page, amounts: list[int]) -> list[int]:
    """For each box, its amount and those of all the boxes inside it."""
    totals = amounts.copy()
    for number in range(len(totals) - 1, 0, -1):
        totals[page.boxes[number].parent] += totals[number]
    return totals


def depths_in(page: Page, is_named: Callable[[str], bool]) -> list[int]:
    """For each box, how many of it and those around it have such a label.

    A wrapper may bear any name and still hold the post, so one that holds the title is not counted.
    """
    titles = " ".join(page.titles)
    titled = {heading.text: heading.box for heading in reversed(page.headings) if heading.text in titles}
    wrappers = set(lineage(page, titled[max(titled, key=len)])) if titled else set()
    depths = [0]
    for number, box in enumerate(page.boxes[1:], 1):
        depths.append(depths[box.parent] + (is_named(box.label) and number not in wrappers))
    return depths

"""The rows of a listing."""

from dataclasses import dataclass, field

from blogmap.items.posts import Link


@dataclass(slots=True)
class Row:
    fields: dict[str, str]
    base: str  # what its relative links start from
    html: str = ""  # the part of the page that it was read from
    links: list[Link] = field(default_factory=list)
    context: str = ""  # for the match of a regular expression: the source since the match before it
    date: str = ""  # its date field in ISO 8601, if that can be read in only one way
    key: str = ""  # the same for this row in every run
    kept: bool = False  # a query took it

    @property
    def url(self) -> str:
        return self.fields.get("url") or self.fields.get("link", "")


@dataclass(slots=True)
class ListingRead:
    """Comes before a listing's rows, and again after them if the run reached its end."""

    listing: str
    finished_as: str = ""  # a digest of the recipe that was carried through


@dataclass(slots=True)
class RowsRead:
    listing: str
    rows: list[Row]
    site: str = ""
    at: float = 0  # when the run began; 0 for rows that were recalled from the store

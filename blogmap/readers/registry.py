"""The readers' APIs, by the word for each under [reader]. config.Reader lists the same words."""

from blogmap.readers.api import ReaderApi
from blogmap.readers.greader import GoogleReader
from blogmap.readers.ttrss import TinyTinyRss

APIS: dict[str, type[ReaderApi]] = {"greader": GoogleReader, "ttrss": TinyTinyRss}

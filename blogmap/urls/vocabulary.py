"""What the words of an address say that it is: a picture, another file, or a list of posts on one topic."""

import re

from blogmap.urls.parts import without_fragment, without_query

_PICTURES = "jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|heic"
_DOCUMENTS = "psd|pdf|ps|eps|epub|mobi|docx?|xlsx?|pptx?|pps|od[tsp]|rtf|ipynb"
_PACKAGES = "zip|t?gz|bz2|xz|7z|rar|tar|jar|exe|msi|dmg|iso|deb|rpm|apk|bin|xpi"
_RECORDINGS = "mp[34]|m4[av]|og[gva]|wav|flac|mov|avi|wm[av]|webm|mkv|flv|swf|mpe?g"
_DATA = "css|json|xml|rss|atom|rdf|opml|kml|kmz|gpx|ics|csv|tsv|txt|bib|asc|sig|patch|diff|woff2?|ttf"

_PICTURE = re.compile(rf"(?i:{_PICTURES})")
_FILE = re.compile(rf"(?i:{_PICTURES}|{_DOCUMENTS}|{_PACKAGES}|{_RECORDINGS}|{_DATA})")

# Parts of patterns: the names of the folders and the parameters by which blogs list some of their posts.
SUBJECT_FOLDER = "(?:tags?|tagged|categor(?:y|ies|ias?|ie)|kategorien?|labels?|topics?|series|taxonomy)"
SUBJECT_PARAMETER = "(?:cat|catid|category(?:_name)?|tags?|label)"
TOPIC_FOLDER = f"(?:{SUBJECT_FOLDER}|authors?)"  # on a blog of several people, each is a topic too
TOPIC_PARAMETER = f"(?:{SUBJECT_PARAMETER}|author)"


def is_picture(link: str) -> bool:
    """By its ending. The link may be relative."""
    return bool(_PICTURE.fullmatch(_ending(link)))


def is_file(link: str) -> bool:
    """Whether it is a download and no web page, by its ending. The link may be relative."""
    return bool(_FILE.fullmatch(_ending(link)))


def _ending(link: str) -> str:
    """Empty for a host, some of which end as files do."""
    folders, _, name = without_query(without_fragment(link)).rpartition("/")
    return name.rpartition(".")[2] if "." in name and not folders.endswith(":/") else ""

"""Addresses as people write them: without a scheme, as feed://, or with a slip of the hand."""

import re

from blogmap.urls.parts import split

_FEED_SCHEME = re.compile(r"^(?:feed|itpc|pcast):(?://)?(?=https?://)", re.IGNORECASE)
_NO_SCHEME = re.compile(
    r"^(?:(?:feed|itpc|pcast):)?//|^(?=[\w-]++(?:\.[\w-]++)++(?::\d+)?(?:[/?#]|$))",
    re.IGNORECASE,
)
_MISTYPED_SCHEME = re.compile(r"^(https?)(?::+/+|//)", re.IGNORECASE)


def web_address(written: str, scheme: str = "http") -> str:
    """The HTTP(S) address that `written` means, or nothing.

    `scheme` is for one that has none. Old links and lists mean http, and whoever types one today means https.
    """
    url = written.strip()
    if not split(url):
        url = _NO_SCHEME.sub(f"{scheme}://", _FEED_SCHEME.sub("", url))
        url = _MISTYPED_SCHEME.sub(r"\1://", url)
    return url if split(url) else ""


def typed_address(text: str) -> str:
    """The address in an argument or in blogmap.toml. Raises ValueError with words that follow its name."""
    if not (url := web_address(text, "https")):
        raise ValueError("must be a web address such as https://blog.example/")
    return url

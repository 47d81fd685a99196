"""From a link as it is written to the page that is checked, and back."""

from urllib.parse import quote

from blogmap.urls import without_fragment, without_tracking

_UNESCAPED = "%/:?@!$&'()*+,;=[]"


def page_url(url: str) -> str:
    """What is asked for to check a link: no fragment, no tracking parameter, and one way of escaping."""
    scheme, _, rest = without_fragment(without_tracking(url)).partition("://")
    page, question_mark, query = rest.partition("?")
    host, _, path = page.partition("/")
    path = quote(path + question_mark + query, _UNESCAPED, errors="replace")
    return f"{scheme.lower()}://{host if '@' in host else host.lower()}/{path}"


def with_fragment_of(url: str, new_url: str) -> str:
    fragment = url.partition("#")[2]
    return f"{without_fragment(new_url)}#{fragment}" if fragment else new_url

"""The Link header, which says what a page's link tags would."""

import re

_LINK = re.compile(r"<([^<>]*)>([^<]*)")
_RELATIONS = re.compile(r"""\brel\s*=\s*(?:"([^"]*)|'?([^\s,;']*))""", re.IGNORECASE)


def header_links(header: str, relation: str) -> list[tuple[str, str]]:
    """Each link that has this relation: its address and its parameters, as written."""
    return [
        (href, parameters)
        for href, parameters in _LINK.findall(header)
        if (named := _RELATIONS.search(parameters)) and relation in "".join(named.groups("")).lower().split()
    ]

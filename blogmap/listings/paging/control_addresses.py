"""Where a button, a form or a select leads, as far as its markup shows."""

import json
import re
from contextlib import suppress

from selectolax.lexbor import LexborNode

from blogmap.html.pagers.page_numbers import (
    Step,
    is_cursor_key,
    is_offset_key,
    is_page_key,
    position_of,
    step,
    with_parameters,
)
from blogmap.html.pagers.pager_links import PagerLink, link_at, upwards
from blogmap.urls import absolute, without_query
from blogmap.urls.vocabulary import is_picture

# The attributes that most often hold an address or a position, likeliest first.
CARRIERS = (
    *("hx-get", "data-hx-get", "hx-post", "data-next-url", "data-next-page-url", "data-next-href"),
    *("data-next-link", "data-next", "data-next-page", "data-url", "data-href", "data-endpoint"),
    *("data-next-cursor", "data-cursor", "data-page", "data-offset"),
)
_LONGEST_SCRIPT = 2000  # characters that are searched for an address
_END_OF_A_FORM = 100  # characters, in which "of 12" stands
_ADDRESS = re.compile(r"(?:https?://|\.{0,2}/|\?|[\w./-]+(?:\?|\.(?:html?|php|json|aspx?)$))[^\s<>{}]*")
_QUOTED = re.compile(r"""(['"])(.*?)\1(?!\s*\+)""")  # whole, and not the start of one that a script makes up
_RANGE, _PAGE_SIZE = re.compile(r"\d ?[-–] ?\d"), re.compile(r"(?i)size|per|limit")
_PAGE_IN_TEMPLATE = re.compile(r"\{\{?[#\w]*\}\}?")


def address_of(node: LexborNode, base: str, url: str, number: int) -> str:
    """Empty if only a script knows it, or if it must be posted to. The page at `url` is page `number`."""
    attributes = {name: (value or "").strip() for name, value in node.attributes.items()}
    if {"hx-post", "data-hx-post"} & attributes.keys() or attributes.get("data-method", "").lower() == "post":
        return ""
    written, parameters = _written_address(node, attributes, number), _data_parameters(attributes, number)
    parameters |= _htmx_values(attributes)
    if written:
        target = absolute(base, written) or ""
        is_complete = not target or (position_of(target).has_number_or_cursor and "hx-vals" not in attributes)
        return target if is_complete else with_parameters(target, parameters)
    if _submits(node) and (form := _form_of(node)):
        own = {attributes["name"]: attributes.get("value", "")} if attributes.get("name") else {}
        return _submitted(form, base, url, own, attributes.get("formaction", ""))
    return with_parameters(url, parameters) if parameters else ""


def selected_next(select: LexborNode, base: str, url: str, number: int) -> str | None:
    """The address of the option after the current page. None if it is no pager, or is at its end."""
    options = _numbered_options(select)
    are_pages = [option.number for option in options] == list(range(1, len(options) + 1))
    are_ranges = all(_RANGE.search(option.text) for option in options)
    chosen = (place for place, option in enumerate(options, 1) if "selected" in option.node.attributes)
    if not ((are_pages or are_ranges) and (later := options[next(chosen, number) :])):
        return None
    option, name = later[0], select.attrs.sget("name") or select.attrs.sget("id")
    if _ADDRESS.fullmatch(option.href):
        return _address_of_option(option, base, url)
    if not (_names_a_position(name) or (are_pages and option.is_in_pager and not _PAGE_SIZE.search(name))):
        return None
    if form := _form_of(select):
        return _submitted(form, base, url, {name: option.href})
    return with_parameters(url, {name or "page": option.href})


def _numbered_options(select: LexborNode) -> list[PagerLink]:
    """Each with its value as its href."""
    texts = ((node, node.text().strip()) for node in select.css("option"))
    options = (link_at(node, node.attrs.sget("value", text), text) for node, text in texts)
    return [option for option in options if option.number is not None]


def _address_of_option(option: PagerLink, base: str, url: str) -> str | None:
    target = absolute(base, option.href) or ""
    is_onward = target and step(position_of(url), position_of(target)) in (Step.NEXT, Step.ONWARD)
    return target if is_onward or option.is_in_pager else None


def _names_a_position(name: str) -> bool:
    return is_page_key(name) or is_offset_key(name) or name == "p"


def typed_next(box: LexborNode, base: str, url: str, number: int) -> str | None:
    """For a box that shows this page's number: the next page's address, if the form says there is one."""
    name, form = box.attrs.sget("name"), _form_of(box)
    if not (form and is_page_key(name) and box.attrs.sget("value") == str(number)):
        return None
    last = re.search(
        r"\b\d{1,9}\b(?=\D*$)", box.attrs.sget("max") or form.text(separator=" ")[-_END_OF_A_FORM:]
    )
    return _submitted(form, base, url, {name: str(number + 1)}) if last and int(last[0]) > number else None


def _written_address(node: LexborNode, attributes: dict[str, str], number: int) -> str:
    data = [
        name for name in attributes if name.startswith("data-") and not re.search("prev|first|last", name)
    ]
    for name in (*CARRIERS, *data, "src" if node.tag == "turbo-frame" else "href"):
        value = _PAGE_IN_TEMPLATE.sub(str(number + 1), attributes.get(name, ""))
        is_sure = (
            name.endswith(("get", "url", "href"))
            and value
            and not value.lower().startswith(("#", "javascript:"))
        )
        if (is_sure or _ADDRESS.fullmatch(value)) and not is_picture(value):
            return value
    script = attributes.get("onclick") or attributes.get("href", "")
    return next(
        (
            text
            for _, text in _QUOTED.findall(script[:_LONGEST_SCRIPT])
            if _ADDRESS.fullmatch(text) and not text.endswith("=")
        ),
        "",
    )


def _data_parameters(attributes: dict[str, str], number: int) -> dict[str, str]:
    """What a script would add to the address: page=2 for data-page="2" or data-next-page="2"."""
    parameters = {}
    for name, value in attributes.items():
        key = re.sub(r"^data-(?:next-|current-)?", "", name).replace("-", "_")
        if (
            not name.startswith("data-")
            or not value
            or _ADDRESS.fullmatch(value)
            or re.search("max|total|last|per", key)
        ):
            continue
        if (key in ("page", "paged", "next")) and value.isdecimal():
            is_current = value in ("0", str(number)) and "next" not in name
            parameters["page" if key == "next" else key] = str(int(value) + 1) if is_current else value
        elif (is_offset_key(key) and value.isdecimal()) or is_cursor_key(key):
            parameters["cursor" if key == "next" else key] = value
    return parameters


def _htmx_values(attributes: dict[str, str]) -> dict[str, str]:
    with suppress(ValueError, AttributeError, RecursionError):
        return {name: str(value) for name, value in json.loads(attributes.get("hx-vals", "{}")).items()}
    return {}


def _submits(node: LexborNode) -> bool:
    return node.tag in ("button", "input") and node.attrs.sget("type", "submit").lower() in (
        "submit",
        "image",
    )


def _form_of(node: LexborNode) -> LexborNode | None:
    return next((above for above in upwards(node) if above.tag == "form"), None)


def _submitted(form: LexborNode, base: str, url: str, own: dict[str, str], action: str = "") -> str:
    """The address that a browser would ask for; empty if the form is posted."""
    if form.attrs.sget("method", "get").lower() == "post":
        return ""
    values = {}
    for field in form.css("input[name]:not([disabled]), select[name]:not([disabled])"):
        kind = field.attrs.sget("type").lower()
        if field.tag == "select":
            if option := field.css_first("option[selected]") or field.css_first("option"):
                values[field.attrs.sget("name")] = option.attrs.sget("value", option.text())
        elif kind not in ("submit", "button", "image", "checkbox", "radio") or "checked" in field.attributes:
            values[field.attrs.sget("name")] = field.attrs.sget("value")
    action = action or form.attrs.sget("action") or form.attrs.sget("hx-get")
    target = absolute(base, action) if action else url
    return with_parameters(without_query(target), values | own) if target else ""

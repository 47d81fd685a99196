"""One page that holds the styles and scripts of data/report. There is no build step: they are only joined."""

import json
from base64 import b64encode
from hashlib import sha256
from string import Template

from blogmap.files import shipped
from blogmap.text import printable
from blogmap.urls import without_passwords

# The scripts are joined into one module, in which each may use those before it.
COMMON = ["dom", "wording", "storage", "answer", "statuses", "labels", "routes", "lists", "tables", "details"]
VIEWS = [
    "matching",
    "people",
    "subscriptions",
    "sites",
    "groups",
    "layout",
    "years",
    "map",
    "mentions",
    "dead-links",
]
SHARED_SCRIPTS = [
    *(f"common/{name}" for name in COMMON),
    *(f"views/{name}" for name in VIEWS),
    *("common/frame", "common/keyboard"),
]
REPORT_SCRIPTS = ["offline/ticks", "offline/main"]
REVIEW_SCRIPTS = [
    f"review/{name}" for name in ("server", "actions", "decisions", "corrections", "search", "main")
]
STYLES = ["theme", "page", "parts", "people", "tables", "map", "details"]


def report_page(shown: object, download: object) -> bytes:
    """It holds its data, and may make no request."""
    opening, closing = b'<script type="application/json" id="%s">', b"</script>"
    data = [
        *(opening % b"answer-data", shown_json(shown).encode(), closing, b"\n"),
        *(opening % b"download-data", _json(download).encode(), closing),
    ]
    return _page(REPORT_SCRIPTS, data=data, may_connect_to="'none'")


def shown_in(report: bytes) -> bytes:
    """The answer's JSON in a report, or nothing if that was written for other scripts than these."""
    frame, opening, _ = report_page(None, None).partition(b'id="answer-data">')
    is_readable = report.startswith(frame + opening)  # its policy holds the hash of its script
    return report[len(frame + opening) :].partition(b"</script>")[0] if is_readable else b""


def review_page() -> bytes:
    """It asks its server for the data."""
    return _page(REVIEW_SCRIPTS, data=[], may_connect_to="'self'")


def shown_json(value: object) -> str:
    """Reasons and warnings quote addresses too, so passwords are taken out of the whole text."""
    return without_passwords(_json(value))


def _page(own_scripts: list[str], *, data: list[bytes], may_connect_to: str) -> bytes:
    """The `data` may be many megabytes, so it is copied only once."""
    style = "\n".join(_asset(f"styles/{name}.css") for name in STYLES)
    script = "\n".join(_asset(f"{name}.js") for name in [*SHARED_SCRIPTS, *own_scripts])
    values = {"style": style, "style_hash": _hash(style), "script": script, "script_hash": _hash(script)}
    before, after = (
        Template(half).substitute(values, may_connect_to=may_connect_to).encode()
        for half in _asset("page.html").split("$data")
    )
    return b"".join([before, *data, after])


def _asset(name: str) -> str:
    return shipped("report").joinpath(*name.split("/")).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """How a Content-Security-Policy names the one inline script or style that it allows."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _json(value: object) -> str:
    """With no `<`, so that nothing in it can end the script element that holds it."""
    return printable(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).replace("<", r"\u003c")

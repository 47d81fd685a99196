"""One page that holds the styles and modules of data/report. The browser links them: nothing is built."""

import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from string import Template

from blogmap.files import shipped
from blogmap.text import printable
from blogmap.urls import without_passwords

REPORT_MODULE, REVIEW_MODULE, FIRST_RUN_MODULE = "offline/main.js", "review/main.js", "review/first-run.js"
REPORT_REQUESTS = "connect-src 'none'; img-src data:"
APP_REQUESTS = "connect-src 'self'; img-src data: http: https:"  # an entry's pictures, if the user asks
FIRST_STYLES = ["theme.css", "page.css", "parts.css"]  # the others build on these
# The policy lets a module import others only if a script that it trusts has put it in the page.
START = 'document.body.append(Object.assign(document.createElement("script"), {type: "module", src: "%s"}));'
RELATIVE_IMPORT = re.compile(r'(?<= from ")\.[^"]+\.js(?=";$)', re.MULTILINE)


def report_page(shown: object, download: object) -> bytes:
    """It holds its data, and may make no request."""
    opening, closing = b'<script type="application/json" id="%s">', b"</script>"
    data = [
        *(opening % b"answer-data", shown_json(shown).encode(), closing, b"\n"),
        *(opening % b"download-data", _json(download).encode(), closing),
    ]
    return _page(REPORT_MODULE, data=data)


def shown_in(report: bytes) -> bytes:
    """The answer's JSON in a report, or nothing if that was written for other scripts than these."""
    frame, opening, _ = report_page(None, None).partition(b'id="answer-data">')
    is_readable = report.startswith(frame + opening)  # its policy holds the hash of its modules
    return report[len(frame + opening) :].partition(b"</script>")[0] if is_readable else b""


def review_page() -> bytes:
    """It asks its server for the data."""
    return _page(REVIEW_MODULE, data=[])


def first_run_page() -> bytes:
    return _page(FIRST_RUN_MODULE, data=[])


def shown_json(value: object) -> str:
    """Reasons and warnings quote addresses too, so passwords are taken out of the whole text."""
    return without_passwords(_json(value))


def _page(main: str, *, data: list[bytes]) -> bytes:
    """The `data` may be many megabytes, so it is copied only once."""
    before, after = _frame(main)
    return b"".join([before, *data, after])


@cache
def _frame(main: str) -> list[bytes]:
    styles = sorted(
        file.name for file in shipped("report").joinpath("styles").iterdir() if file.name.endswith(".css")
    )
    inline = {
        "style": "\n".join(_asset(f"styles/{name}") for name in dict.fromkeys(FIRST_STYLES + styles)),
        "modules": json.dumps({"imports": _modules(main)}, indent=0),
        "start": START % _as_address(f'import "{main}";'),
    }
    values = inline | {f"{name}_hash": _hash(source) for name, source in inline.items()}
    return [
        Template(half)
        .substitute(values, requests=REPORT_REQUESTS if main == REPORT_MODULE else APP_REQUESTS)
        .encode()
        for half in _asset("page.html").split("$data")
    ]


def _modules(main: str) -> dict[str, str]:
    """`main` and all that it imports, each as a data: address under its path."""
    modules, waiting = {}, [main]
    while waiting:
        if (path := waiting.pop()) not in modules:
            source, imported = _with_whole_paths(path)
            modules[path] = _as_address(f"{source}//# sourceURL={path}")  # its name in a debugger
            waiting += imported
    return modules


def _with_whole_paths(path: str) -> tuple[str, list[str]]:
    """A module's source and what it imports. Nothing can be relative to a data: address."""
    source, folder = _asset(path), posixpath.dirname(path)
    whole = {name: posixpath.normpath(f"{folder}/{name}") for name in RELATIVE_IMPORT.findall(source)}
    return RELATIVE_IMPORT.sub(lambda found: whole[found[0]], source), list(whole.values())


def _as_address(script: str) -> str:
    return f"data:text/javascript;base64,{b64encode(script.encode()).decode()}"


def _asset(name: str) -> str:
    return shipped("report").joinpath(*name.split("/")).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """How a Content-Security-Policy names an inline script or style that it allows."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def _json(value: object) -> str:
    """With no `<`, so that nothing in it can end the script element that holds it."""
    return printable(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).replace("<", r"\u003c")

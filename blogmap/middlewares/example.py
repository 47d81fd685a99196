"""The bundled example: a small web of files that stands in for the network."""

from importlib.resources.abc import Traversable
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.http import HtmlResponse, Response, XmlResponse

from blogmap.files import shipped
from blogmap.middlewares.terms import NoResponse, terms_of
from blogmap.replies.verdicts import NO_SUCH_HOST

EXAMPLE_FOLDER = "blogmap-example"
EXAMPLE_BLOG = "https://windowsill.example/"
EXAMPLE_OPML = "https://reader.example/subscriptions.opml"


class ExampleWeb:
    """Serves data/example/HOST/PATH. A host's file named `moved` holds the address that it redirects to."""

    def process_request(self, request: Request) -> Response | None:
        if not ((terms := terms_of(request)) and terms.is_example):
            return None
        url = urlsplit(request.url)
        site = shipped("example") / (url.hostname or "")
        if not site.is_dir():
            raise NoResponse(NO_SUCH_HOST)
        if (site / "moved").is_file():
            location = (site / "moved").read_text().strip() + url.path
            return Response(request.url, 301, {"Location": location})
        if not (file := _file_at(site, url.path)):
            return Response(request.url, 404)
        kind = HtmlResponse if file.name.endswith(".html") else XmlResponse
        return kind(request.url, body=file.read_bytes(), encoding="utf-8")


def _file_at(site: Traversable, path: str) -> Traversable | None:
    name = path.strip("/")
    files = (
        (site / name, site / f"{name}.html", site / name / "index.html") if name else (site / "index.html",)
    )
    return next((file for file in files if file.is_file()), None)

"""A web for tests: a loopback proxy that answers for any host name and forwards nothing."""

import hashlib
import ssl
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import trustme


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    type: str = "text/html"
    headers: dict = field(default_factory=dict)


@dataclass
class Hit:
    url: str
    headers: dict  # names in lower case
    at: float
    status: int = 0
    posted: bytes | None = None
    method: str = "GET"


def redirect(to, status=301):
    return Reply(status=status, headers={"Location": to})


class Web:
    """`web[url] = page` serves a page; `web.sites[host] = function` serves the rest of a host.

    A page is HTML, a Reply, or a function of the Hit that gives one. A status of 0 drops the connection.
    Asked directly, at `web.origin`, it is an ordinary loopback server.
    """

    def __init__(self, folder):
        self.pages, self.sites, self.hits = {}, {}, []
        self.latency, self.etags = 0, True
        self.instead = None  # a function of the Hit that may give another page, as on a bad day
        self.most_at_once = Counter()  # by the last two labels of the host
        self._at_once, self._lock = Counter(), threading.Lock()
        self.authority = trustme.CA()
        self.authority.cert_pem.write_to_path(folder / "authority.pem")
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.web = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.env = {
            "http_proxy": self.origin,
            "https_proxy": self.origin,
            "no_proxy": "",
            "SSL_CERT_FILE": str(folder / "authority.pem"),
        }
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __setitem__(self, url, page):
        self.pages[url.partition("://")[2]] = page

    def __delitem__(self, url):
        del self.pages[url.partition("://")[2]]

    @property
    def urls(self):
        """What was asked for, in order, apart from robots.txt."""
        return [hit.url for hit in self.hits if not hit.url.endswith("/robots.txt")]

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, hit):
        host = urlsplit(hit.url).hostname
        site = ".".join(host.split(".")[-2:])
        with self._lock:
            self.hits.append(hit)
            self._at_once[site] += 1
            self.most_at_once[site] = max(self.most_at_once[site], self._at_once[site])
        time.sleep(self.latency)
        page = self.pages.get(hit.url.partition("://")[2], self.sites.get(host))
        page = (self.instead and self.instead(hit)) or (page(hit) if callable(page) else page)
        with self._lock:
            self._at_once[site] -= 1
        reply = Reply("Not found", 404) if page is None else page if isinstance(page, Reply) else Reply(page)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        status, headers = reply.status, {"Content-Type": reply.type} | reply.headers
        if status == 200 and self.etags:
            headers["ETag"] = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
            if hit.headers.get("if-none-match") == headers["ETag"]:
                status, body = 304, b""
        hit.status = status
        return status, headers, body


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        with suppress(OSError):  # a client that was killed, or that refused the certificate
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm, tunnel = "HTTP/1.1", True, ""

    def do_CONNECT(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        host = self.path.rpartition(":")[0].replace("impostor.", "")  # which has another host's certificate
        self.server.web.authority.issue_cert(host).configure_cert(context)
        self.send_response(200)
        self.end_headers()
        self.tunnel = "https://" + self.path.removesuffix(":443")
        self.request = context.wrap_socket(self.request, server_side=True)
        self.setup()
        self.close_connection = False

    def do_GET(self):
        url = (
            self.path
            if "://" in self.path[:8]
            else (self.tunnel or f"http://{self.headers['Host']}") + self.path
        )
        url = url if urlsplit(url).path else urlsplit(url)._replace(path="/").geturl()
        hit = Hit(url, {name.lower(): value for name, value in self.headers.items()}, time.monotonic())
        hit.method = self.command
        if self.command == "POST":
            hit.posted = self.rfile.read(int(self.headers["Content-Length"]))
        status, headers, body = self.server.web.answer(hit)
        if not status:
            self.close_connection = True
            return
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass

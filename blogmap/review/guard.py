"""Only the page that `review` printed the address of may ask or change anything."""

from secrets import compare_digest

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

HOST = "127.0.0.1"
# A tunnel may bring the app to another port, so the port is not compared.
OWN_HOSTS = (HOST, "localhost")
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # the rest of the policy is in the page
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def guard(token: str) -> Middleware:
    """The token is in each address, and not in a cookie, which every port of this machine would be sent."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if reason := _reason_to_refuse(request, token):
            return web.Response(status=403, text=reason, headers=HEADERS)
        response = await handler(request)
        response.headers.update(HEADERS)
        return response

    return check


def _reason_to_refuse(request: web.Request, token: str) -> str:
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    if host.partition(":")[0] not in OWN_HOSTS:  # anyone can point a name of theirs at this machine
        return f"blogmap review answers only as {HOST}."
    if origin != f"http://{host}" and (origin or request.method != "GET"):
        return "blogmap review answers only its own page."
    if not compare_digest(request.query.get("token", "").encode(errors="replace"), token.encode()):
        return "Open the address that `blogmap review` printed, with its token. It is new at each start."
    return ""

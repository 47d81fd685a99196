"""Which redirects are followed. Each comes through the middlewares as a request of its own."""

from scrapy import Request
from scrapy.downloadermiddlewares.redirect import MetaRefreshMiddleware
from scrapy.http import Response

from blogmap.middlewares.terms import LedAway, terms_of


class StayWithinBounds:
    """Stops a redirect that leaves the request's bounds, before even robots.txt is asked for there."""

    def process_request(self, request: Request) -> None:
        terms = terms_of(request)
        if terms and terms.stay and request.meta.get("redirect_times") and not terms.stay(request.url):
            raise LedAway(request)


class RefreshAnswersOnly(MetaRefreshMiddleware):
    """An error page that refreshes to a captcha or to the front page would otherwise pass for an answer."""

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        return super().process_response(request, response) if response.status == 200 else response

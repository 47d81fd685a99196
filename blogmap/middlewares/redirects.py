"""Which redirects are followed. Each comes through the middlewares as a request of its own."""

from scrapy import Request
from scrapy.downloadermiddlewares.redirect import MetaRefreshMiddleware, RedirectMiddleware
from scrapy.http import HtmlResponse, Response

from blogmap.middlewares.terms import LedAway, headers_of, terms_of
from blogmap.replies.landing import refresh_is_a_redirect
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import ANSWER


class StayWithinBounds:
    """Stops a redirect that leaves the request's bounds, before even robots.txt is asked for there."""

    def process_request(self, request: Request) -> None:
        if not (terms := terms_of(request)):
            return
        if terms.avoid and terms.avoid(request.url):
            raise LedAway(request)
        if terms.stay and request.meta.get("redirect_times") and not terms.stay(request.url):
            raise LedAway(request)


class Redirects(RedirectMiddleware):
    """One that depends on the reader's language is no move, whatever its status says."""

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        result = super().process_response(request, response)
        if isinstance(result, Request) and "accept-language" in headers_of(response).get("vary", "").lower():
            result.meta["redirect_reasons"][-1] = 302
        return result


class Refreshes(MetaRefreshMiddleware):
    """An error page that refreshes to a captcha or to the front page would otherwise pass for an answer."""

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if response.status != 200 or not isinstance(response, HtmlResponse):
            return response
        result = super().process_response(request, response)
        if isinstance(result, Request) and (refresh := response.meta_refresh):
            page = Reply(response.url, ANSWER, is_html=True, decode=lambda: response.text)
            return result if refresh_is_a_redirect(refresh.delay, page) else response
        return result

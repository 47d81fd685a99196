"""Scrapy's responses and failures as replies, which is how all the rest of blogmap sees them."""

from typing import Any

from scrapy.http import HtmlResponse, Response, TextResponse

from blogmap.middlewares.terms import LedAway, NoResponse, headers_of
from blogmap.replies.markers import is_domain_dealer
from blogmap.replies.reply import Reply
from blogmap.replies.verdicts import PARKED, Verdict, judge_reply
from blogmap.replies.waits import retry_after


def reply_of_response(response: Response) -> Reply:
    headers, is_html = headers_of(response), isinstance(response, HtmlResponse)
    finding = judge_reply(response.url, response.status, headers, response.body if is_html else b"")
    return Reply(
        response.url,
        finding,
        response.status,
        headers,
        response.body,
        _redirects(response.meta),
        wait=retry_after(headers) if finding.verdict == Verdict.REFUSED else 0,
        is_html=is_html,
        is_skimmed="download_stopped" in response.flags,
        decode=lambda: response.text if isinstance(response, TextResponse) else "",
    )


def reply_of_failure(url: str, failure: NoResponse) -> Reply:
    if not isinstance(failure, LedAway):
        return Reply(url, failure.finding, wait=failure.wait)
    request = failure.request
    if is_domain_dealer(request.url):
        return Reply(url, PARKED)
    return Reply(request.url, failure.finding, redirects=_redirects(request.meta), led_away=True)


def _redirects(meta: dict[str, Any]) -> list[tuple[str, Any]]:
    return list(zip(meta.get("redirect_urls", ()), meta.get("redirect_reasons", ()), strict=False))

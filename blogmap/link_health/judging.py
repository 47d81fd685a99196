"""Whether a cited page is still there, judged in any language beside addresses that cannot exist.

Each rule says dead only on evidence that a living, blocked or resting site would not give. So three kinds of
rot pass for alive: a page rewritten into another long text, a front page whose new owner answers 404 for
other addresses, and a fragment that is gone. No script is run, so a page that an app draws is unsure.
"""

from dataclasses import replace

from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.impostors import judge_redirect_to_index, judge_stand_in, lands_on_an_index
from blogmap.link_health.moved_pages import judge_move
from blogmap.link_health.verdict import AT_A_GATE, DRAWN_BY_SCRIPT, MOVED, OK, Judgement, LinkEvidence, alive
from blogmap.link_health.wayback import is_in_the_archive
from blogmap.replies import page_names
from blogmap.replies.landing import Landing, Look
from blogmap.replies.made_up import made_up_alike
from blogmap.replies.markers import is_domain_dealer
from blogmap.replies.verdicts import PARKED

PARTS_OF_A_TITLE = 3  # words and an id; "about-me" has fewer, and its page need not repeat them

NO_PICTURE = "it gives a web page in place of the picture"


async def judge_link(cited: CitedPage, page: Landing, look: Look) -> Judgement:
    """`page` is what the link gave. `look` asks for any other address."""
    judgement = await _judge_reply(evidence := LinkEvidence(cited, page, look))
    if cited.is_picture and judgement.state in (OK, MOVED) and page.wording and page.wording.headline:
        return evidence.unsure(AT_A_GATE) if page.is_gate else evidence.dead(NO_PICTURE)
    return judge_move(cited, judgement) if judgement.state == MOVED else judgement


async def _judge_reply(evidence: LinkEvidence) -> Judgement:
    cited, page = evidence.cited, evidence.page
    if page.absent:
        return await _judge_absence(evidence)
    if not page.answered:
        return evidence.unsure(page.finding.reason)
    if is_in_the_archive(page.url) or is_domain_dealer(cited.url):
        return Judgement(OK, "", page)
    if page.has_parking_mark and (page.is_bare or is_domain_dealer(page.url)):
        return evidence.dead(PARKED.reason)
    if cited.target and not page.was_redirected:
        return alive(page)  # a wrapper's own page
    if page.was_redirected and not page_names.keeps_name(cited.url, page.url):
        return await _judge_redirect_to_another_name(evidence)
    return await _judge_page(evidence)


async def _judge_absence(evidence: LinkEvidence) -> Judgement:
    """An app on a static host is sent as the error page, and works in a browser all the same."""
    page = evidence.page
    if page.is_shell:
        front = await evidence.look(page_names.front_of(page.url))
        if front.answered and front.wording == page.wording:
            return evidence.unsure(DRAWN_BY_SCRIPT)
    return evidence.dead(page.finding.reason)


async def _judge_redirect_to_another_name(evidence: LinkEvidence) -> Judgement:
    cited, page = evidence.cited, evidence.page
    if made_up := await _made_up_alike(evidence, cited.url):
        return await judge_stand_in(replace(evidence, made_up=made_up), cited.url)
    if lands_on_an_index(evidence):
        return judge_redirect_to_index(evidence)
    if page.is_gate or (page.is_short and page_names.passes_on(cited.url, page.url)):
        return evidence.unsure(AT_A_GATE)
    judgement, had_a_title = (
        await _judge_page(evidence),
        page_names.title_in(cited.url) and not cited.is_short,
    )
    if judgement.state in (OK, MOVED) and had_a_title and not cited.is_named_on(page):
        return replace(judgement, doubt="it redirects to a page with another name")
    return judgement


async def _judge_page(evidence: LinkEvidence) -> Judgement:
    cited, page = evidence.cited, evidence.page
    if not page.wording:
        return alive(page)
    if made_up := await _made_up_alike(evidence, page.url):
        return await judge_stand_in(replace(evidence, made_up=made_up), page.url)
    words, has_id = (
        page_names.title_words(cited.url),
        any(map(str.isdigit, page_names.path_of(cited.url))),
    )
    lacks_title = len(words) + has_id >= PARTS_OF_A_TITLE and words.isdisjoint(page.wording.heading_terms)
    if lacks_title and page.is_notice and not cited.is_named_on(page):
        return replace(alive(page), doubt="a notice stands in its place")
    return alive(page)


async def _made_up_alike(evidence: LinkEvidence, url: str) -> tuple[Landing, ...]:
    made_up = await made_up_alike(evidence.page, url, evidence.look)
    return () if made_up and made_up[0].absent and evidence.cited.is_front else made_up

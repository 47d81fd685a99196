"""Why a link gives a page that is not its own: parking, a new owner, an error page, a gate or a day off."""

from blogmap.link_health.cited_pages import CitedPage
from blogmap.link_health.verdict import (
    AT_A_GATE,
    DRAWN_BY_SCRIPT,
    SOFT_404,
    Judgement,
    LinkEvidence,
    alive,
    has_moved,
)
from blogmap.replies import page_names
from blogmap.replies.landing import Landing
from blogmap.replies.made_up import made_up_like, section_of
from blogmap.replies.verdicts import PARKED
from blogmap.urls import host_of
from blogmap.urls.sites import site_of

ONE_PAGE_FOR_ALL = "its site gives one page for every address"
TAKEN_OVER = "its site makes up a page for every address, as one that has been taken over does"


async def judge_stand_in(evidence: LinkEvidence, url: str) -> Judgement:
    """Addresses made up like `url` give the link's page too."""
    cited, page, made_up = evidence.cited, evidence.page, evidence.made_up
    if page.looks_parked or page.has_parking_mark or _is_a_dealers_offer(evidence):
        return evidence.dead(PARKED.reason)
    if not page.wording:
        return evidence.dead(SOFT_404)
    if made_up[0].is_another_text_than(made_up[-1]):
        return evidence.dead(TAKEN_OVER) if await _makes_up_pages(evidence) else alive(page)
    if page.is_gate:
        return evidence.unsure(AT_A_GATE)
    if cited.is_front:
        return _judge_front_given_for_all(evidence)
    if lands_on_an_index(evidence):
        return judge_redirect_to_index(evidence)
    if made_up[0].absent:
        return evidence.dead(SOFT_404)
    if page.is_shell or (page.is_bare and page.has_own_script):  # the latter may be a challenge
        return evidence.unsure(DRAWN_BY_SCRIPT)
    if page_names.passes_on(cited.url, page.url):
        return evidence.in_doubt(SOFT_404)  # a wall, or an error page that is told why
    front, section = page_names.front_of(url), section_of(url)
    if section == front or _is_alike(evidence, await evidence.look(made_up_like(front))):
        return _judge_beside_front_page(evidence, await evidence.look(front))
    return _judge_beside_section(evidence, await evidence.look(section))


def lands_on_an_index(evidence: LinkEvidence) -> bool:
    """Whether the link named a page, and is sent to a front page or to a folder above that page."""
    url, landed = evidence.cited.url, evidence.page.url
    if evidence.cited.is_front or not evidence.page.was_redirected or page_names.keeps_name(url, landed):
        return False
    if site_of(landed) != site_of(url) and not evidence.made_up:
        return False  # a short link, or a page that has become a site
    path, above = page_names.path_of(url), page_names.path_of(landed)
    is_named = any(map(page_names.is_name, path)) or page_names.is_named_by_query(url)
    if page_names.is_front_page(landed):
        return is_named or bool(evidence.made_up)
    is_above = len(above) < len(path) and above == path[: len(above)] and "?" not in landed
    return is_named and is_above and not page_names.is_name(above[-1])


def judge_redirect_to_index(evidence: LinkEvidence) -> Judgement:
    page = evidence.page
    reason = (
        f"it redirects to {'a front page' if page_names.is_front_page(page.url) else 'the index above it'}"
    )
    if page.is_gate:
        return evidence.unsure(AT_A_GATE)
    if page.is_bare and not has_moved(page):  # it may be a challenge, or down for the day
        return evidence.unsure(reason) if page.has_own_script else evidence.in_doubt(reason)
    return evidence.dead(reason)


def _judge_beside_front_page(evidence: LinkEvidence, front: Landing) -> Judgement:
    """The whole site gives this page. It is the site's error page if the front page is another."""
    page = evidence.page
    if not _is_alike(evidence, front):
        return evidence.dead(SOFT_404) if front.answered or front.absent else evidence.unsure(SOFT_404)
    if evidence.cited.is_named_on(page):
        return alive(page)  # a site of one page
    if page.has_own_script and not page.was_redirected:
        return evidence.unsure(DRAWN_BY_SCRIPT)
    if page.is_long or has_moved(page):
        return evidence.dead(ONE_PAGE_FOR_ALL)
    return evidence.in_doubt(ONE_PAGE_FOR_ALL)  # it may be down for the day


def _judge_beside_section(evidence: LinkEvidence, section: Landing) -> Judgement:
    """One section gives this page. That may be the very page, which ignores the rest of its address."""
    cited, page = evidence.cited, evidence.page
    if section.answered and not _is_alike(evidence, section):
        return evidence.dead(SOFT_404)
    is_named = any(map(page_names.is_name, page_names.path_of(section.asked)[-1:]))
    has_idle_query = page_names.is_named_by_query(cited.url) and not page_names.has_id_in_query(cited.url)
    if is_named or (has_idle_query and not page.is_short) or cited.is_named_on(page):
        return alive(page)
    return evidence.in_doubt(SOFT_404)


def _judge_front_given_for_all(evidence: LinkEvidence) -> Judgement:
    """Many a living site gives its front page for any address, so that alone shows nothing."""
    page = evidence.page
    stays = site_of(page.url) == site_of(evidence.cited.url)
    if evidence.cited.is_named_on(page) or (stays and not page.is_short):
        return alive(page)
    if page.is_shell or (page.is_short and page.has_own_script):
        return alive(page) if stays and not page.is_bare else evidence.unsure(DRAWN_BY_SCRIPT)
    return evidence.in_doubt(ONE_PAGE_FOR_ALL if stays else "its site sends every address to another site")


def _is_a_dealers_offer(evidence: LinkEvidence) -> bool:
    """Whether another site is told the domain alone, and names it in a heading."""
    page, first, host = evidence.page, evidence.made_up[0], host_of(evidence.cited.url)
    is_told_domain = site_of(page.url) != site_of(page.asked) and host in page.url
    names_it = bool(page.wording and host in page.wording.headline.casefold())
    return is_told_domain and names_it and not page_names.passes_on(first.asked, first.url)


async def _makes_up_pages(evidence: LinkEvidence) -> bool:
    """A made-up id may exist and a section may be a search, so a made-up name at the top decides."""
    page, first = evidence.page, evidence.made_up[0]
    if evidence.cited.is_named_on(page) and not CitedPage(first.asked).is_named_on(first):
        return False
    nonsense = await evidence.look(made_up_like(page_names.front_of(page.url)))
    return not nonsense.was_redirected and _is_alike(evidence, nonsense)


def _is_alike(evidence: LinkEvidence, other: Landing) -> bool:
    return other.answered and (other.is_like(*evidence.made_up) or evidence.page.shares_destination(other))

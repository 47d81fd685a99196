"""Tracking parameters and session ids, which change no page."""

import re

_TRACKING = re.compile(
    r"""(?:amp;)?(?:
        (?:utm|pk|mtm|piwik|hsa|oly|vero|itm)_\w*+ | wt[._]mc_id | _hs(?:enc|mi) | __hs(?:tc|sc|fp)
        | (?:fb|g|d|ms|y|tw|tt)clid | [gw]braid | gclsrc | gad_source | srsltid | _g[al] | igsh(?:id)?
        | mc_[ce]id | mkt_tok | ck_subscriber_id | _bhlid | ml_subscriber(?:_hash)? | hmsr | xtor
        | fb_(?:action_ids|action_types|ref|source) | ref_(?:src|url) | at_(?:medium|campaign) | ncid
        | showcomment | triedredirect | guccounter | guce_referrer(?:_sig)? | phpsessid | jsessionid
        | oscsid | zenid | cfid | cftoken
    )(?:=|$)
    # These names mean something on other sites, so the value decides.
    | (?:source|src|ref|from)=(?:rss|atom|feed)(?:$|-)
    | ref=(?:[\w-]++\.)++[a-z]{2,}$
    | (?:amp;)?(?:sid|sess(?:ion)?_?(?:id)?)=(?=[a-z]*\d)[\da-z]{24,}$
    | spm=\w++(?:\.\w++){2}""",
    re.VERBOSE | re.IGNORECASE,
)
# Java and ASP.NET keep a session in the path. Forums keep it first in the query, as s.
_SESSION = re.compile(r";jsessionid=[^/?#]*|/\(S\(\w+\)\)|(?<=\.php\?)s=[\da-f]{32}\b&?", re.IGNORECASE)
_TRACKING_FRAGMENT = re.compile(r"utm_\w+=|xtor=|[ai]xzz\w+$|\.[\w-]{9,11}(?:\.\w+)?$")


def is_tracking(parameter: str) -> bool:
    """Whether this name=value of a query only says where a reader came from, or who they are."""
    return bool(_TRACKING.match(parameter))


def without_tracking(url: str) -> str:
    """What stays, stays exactly as written."""
    if not ("?" in url or "#" in url or ";" in url or "(" in url):
        return url
    if (sessionless := _SESSION.sub("", url)) != url:
        url = re.sub(r"\?(?=#|$)", "", sessionless)
    page, hash_sign, fragment = url.partition("#")
    path, _, query = page.partition("?")
    parameters = query.split("&")
    kept = [parameter for parameter in parameters if not is_tracking(parameter)]
    if kept != parameters:
        page = f"{path}?{'&'.join(kept)}" if any(kept) else path
    return page if _TRACKING_FRAGMENT.match(fragment) else page + hash_sign + fragment

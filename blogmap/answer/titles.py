"""What to call a blog, and which address to show for it."""

import re

from blogmap.feeds.field_values import web_link
from blogmap.urls import address, without_password

# What a front page is called on any site.
_HOME = (
    "home|home ?page|front page|main page|start|startseite|accueil|page d'accueil|inicio|início"
    "|página inicial|pagina iniziale|hem|hjem|forside|etusivu|strona główna|úvod|главная"
    "|ホーム|トップページ|首页|首頁|主页|홈"
)
_SAYS_NOTHING = re.compile(
    rf"\W*(?:{_HOME}|index|welcome|untitled|no title|(?:my |the )?(?:we)?blog|archives?|notes|writing"
    r"|(?:(?:all|latest|recent|blog) )?(?:posts|articles|entries)|(?:rss|atom)(?: feed)?|feed)?\W*",
    re.IGNORECASE,
)
_HOME_AT_AN_END = re.compile(rf"^(?:{_HOME}) [|·•»–—:-]+ | [|·•»–—:-]+ (?:{_HOME})$", re.IGNORECASE)


def title_for(site: str, *titles: str) -> str:
    """The first title that tells the blog from others, or else its address."""
    for title in titles:
        if not _SAYS_NOTHING.fullmatch(title := _HOME_AT_AN_END.sub("", title)):
            return without_password(title)
    return address(site)


def site_to_show(site: str, feed_url: str) -> str:
    """Empty if a feed names only its own address as its site, since that may be secret."""
    return web_link("", site) if site != feed_url else ""

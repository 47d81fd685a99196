"""Page furniture: what a template puts around the content, by the tags and class names that it bears.

The names are alternatives of a regular expression, in lower case.
"""

FURNITURE_TAGS = frozenset({"nav", "aside", "footer", "header"})
# Elements whose text is not part of what a page says.
UNSEEN_TAGS = frozenset({"script", "style", "template", "svg", "button", "textarea", "iframe"})

# The parts of a layout, which stand beside the content of any page.
LAYOUT = (
    r"(?:sub|top|main|mega)?(?:nav|menu)(?:bar|igation)?|side-?bar|footer|masthead|complementary|contentinfo"
    r"|dropdown|modal|carousel|slider|cookies?|facets?|popular|tagcloud|toc|calendar"
)
# Ways on to other pages, which may also stand inside the content.
SIGNPOSTS = (
    r"breadcrumbs?|pagination|pager|related(?:posts)?|yarpp|crp|linkwithin"
    r"|shar(?:e|ing)(?:daddy|this|buttons?)?|social|sociable|addthis|addtoany|aa_kit|shariff"
)

# The rest is furniture around a post only. On a listing, comments or adverts may be the very rows.
WIDGETS = r"widget|blogroll"
APPEALS = r"subscribe|newsletter|signup|donate|advert\w*|adsense"
POST_DETAILS = (
    r"tags|labels|categories|posted|byline|(?:post|entry)?meta(?:data)?|author[_-](?:bio|box|info)"
    r"|(?:post|entry|article)[_-]?(?:footer|copyright|nav|utility)"
)
DISCUSSION = r"comments?(?:list)?|pingbacks?|trackbacks?|webmentions?|disqus|respond|replies|backlinks"
REACTIONS = r"notes|reactions"  # likes and reblogs; inside a post, notes are the author's

"""A source file's text as HTML, by the markup that its suffix names."""

import re
from contextlib import suppress
from html import escape

from blogmap.html.hyperlinks import anchor_to
from blogmap.posts.local_copies.generators.common.front_matter import SourceFile
from blogmap.posts.local_copies.generators.common.shortcodes import COMPONENT, expanded
from blogmap.posts.local_copies.generators.common.site_folders import MARKDOWN
from blogmap.posts.local_copies.generators.common.site_settings import javascript_literals
from blogmap.posts.local_copies.markdown import Dialect, links_to_addresses_in, markdown_as_html

HTML = (".html", ".htm")
OTHER_MARKUPS = (".rst", ".org", ".adoc", ".asciidoc", ".textile")

_MDX_CODE = re.compile(r"^(?:import|export)\s.*(?:\n[ \t}\])].*)*", re.MULTILINE)
_MDX_COMMENT = re.compile(r"\{\s*/\*(?:(?!\{\s*/\*).)*?\*/\s*\}", re.DOTALL)
_MDX_VALUE = re.compile(r"""=\{\s*+(?:["'`]([^"'`\n]*+)["'`]|(frontmatter\.)?(\w++))\s*+\}""")
# Code and comments in Org, AsciiDoc and Textile.
_NOT_PROSE = re.compile(
    r"^[ \t]*+#\+begin_(?:src|example|comment).*?(?:#\+end_|\Z)|^(----|\.\.\.\.|////)$.*?(?:^\1$|\Z)"
    r"|<(pre|code)\b.*?(?:</\2>|\Z)|^(?:#|//) [^\n]*|image::?\S+|!https?:\S+!",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


def markup_as_html(file: SourceFile, text: str, dialect: Dialect) -> str:
    """`text` is the file's body, after the generator's templates or shortcodes."""
    suffix = file.path.suffix.lower()
    if suffix == ".mdx":
        return markdown_as_html(
            _without_javascript(file, text), dialect._replace(is_mdx=True, is_classic=False)
        )
    if suffix in MARKDOWN:
        return markdown_as_html(text, dialect)
    if suffix == ".rst":
        return restructured_text_links(text)
    if suffix in OTHER_MARKUPS:  # each of them spells a link with its whole address
        return links_to_addresses_in(re.sub(r"[\[\]]", " ", _NOT_PROSE.sub("", text)))
    return text


def _without_javascript(file: SourceFile, text: str) -> str:
    constants = javascript_literals("\n".join(_MDX_CODE.findall(text)))

    def attribute(value: re.Match[str]) -> str:
        literal, in_front_matter, name = value.groups()
        return f'="{literal or (file.matter.text(name) if in_front_matter else constants.get(name, ""))}"'

    return expanded(_MDX_VALUE.sub(attribute, without_mdx_code(text)), COMPONENT)


def without_mdx_code(text: str) -> str:
    return _MDX_COMMENT.sub("", _MDX_CODE.sub("", text))


def restructured_text_links(text: str, *, only_in_prose: bool = False) -> str:
    """Its links as HTML. `only_in_prose` leaves out fields, and tables and headings, whose widths count."""
    from docutils import core, nodes

    settings = {
        "_disable_config": True,
        "file_insertion_enabled": False,
        "syntax_highlight": "none",
        "report_level": 5,  # a fault in the markup is neither printed
        "halt_level": 5,  # nor raised
    }
    with suppress(RecursionError):
        tree = core.publish_doctree(text, settings_overrides=settings)
        rigid = (nodes.table, nodes.title, nodes.subtitle, nodes.field_list) if only_in_prose else ()
        for left_out in list(tree.findall(lambda node: isinstance(node, (nodes.docinfo, *rigid)))):
            left_out.clear()
        links = [
            anchor_to(link["refuri"], link.astext())
            for link in tree.findall(nodes.reference)
            if "refuri" in link and not isinstance(link.parent, nodes.substitution_definition)
        ]
        pictures = [f'<img src="{escape(image["uri"])}">' for image in tree.findall(nodes.image)]
        return "".join([*links, *pictures, *(raw.astext() for raw in tree.findall(nodes.raw))])
    return "" if only_in_prose else links_to_addresses_in(text)

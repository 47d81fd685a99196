"""The Liquid in a post, run as Jekyll and Eleventy run it before they read the Markdown."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any

from blogmap.posts.local_copies.blog import ExportedBlog
from blogmap.posts.local_copies.documents import MAX_POST_SIZE, Documents, ending_in
from blogmap.posts.local_copies.generators.common.front_matter import SourceFile
from blogmap.posts.local_copies.generators.common.shortcodes import (
    TEMPLATE_TAG,
    Shortcode,
    expanded,
    links_of,
)
from blogmap.posts.local_copies.generators.common.site_folders import MARKDOWN

if TYPE_CHECKING:
    from liquid import Environment

MAX_LOOP_TURNS = 100_000
MAX_INCLUDES = 10_000  # in one post
_LIQUID_TAGS = {
    "assign", "capture", "if", "elsif", "else", "unless", "case", "when", "for", "break", "continue", "cycle",
    "tablerow", "increment", "decrement", "raw", "echo", "liquid",
}  # fmt: skip
_INCLUDE_PARAMETER = re.compile(r"""([\w-]+)\s*[=:]\s*("[^"]*"|'[^']*'|[\w.-]+)""")
_OUTPUT = re.compile(r"\{\{(?:(?!\{\{).)*?\}\}", re.DOTALL)
# Liquid passes over braces around a value within a tag, though not within quotes.
_OUTPUT_IN_A_TAG = re.compile(r""""[^"]*+"|'[^']*+'|\{\{-?(?P<value>[^{}]+?)-?\}\}""")


class TemplateError(Exception):
    """A template cannot be run. The message is a few words that say why."""


class Templates:
    """The Liquid of one site.

    `expand_tag` gives the text for a tag of the generator's own, or None. An unknown filter is passed over,
    unless `knows_all_filters` makes it an error.
    """

    def __init__(
        self,
        includes: Documents,
        filters: Mapping[str, Callable[..., object]],
        expand_tag: Callable[[Shortcode], str | None] = lambda tag: None,
        *,
        knows_all_filters: bool = False,
    ) -> None:
        self._includes = ending_in(includes, *MARKDOWN, ".html", ".liquid", ".njk", ".txt", ".ext")
        self._includes |= {name: document for name, document in includes.items() if "." not in name}
        self._filters, self._expand_own_tag, self._knows_all_filters = filters, expand_tag, knows_all_filters
        self._included = count()

    def run_post(self, file: SourceFile, text: str, variables: Mapping[str, Any], blog: ExportedBlog) -> str:
        """`text` is the file's body. If its Liquid does not run as a whole, only its values are filled in."""
        try:
            return self.run(text, variables)
        except TemplateError as problem:
            blog.warn_of_build(
                f"The Liquid in {file.document.name} fails, so links may be missing: {problem}."
            )
        text = expanded(
            text, TEMPLATE_TAG, lambda tag: "" if tag.name in _LIQUID_TAGS else self._expand_own_tag(tag)
        )
        return _OUTPUT.sub(lambda output: self._value_of(output[0], variables), text)

    def run(self, text: str, variables: Mapping[str, Any]) -> str:
        if "{%" in text:
            text = self._as_plain_liquid(text)
        text = _without_unclosed(_without_unclosed(text, "{{", "}}"), "{%", "%}")
        if "{{" not in text and "{%" not in text:
            return text
        from liquid.exceptions import LiquidError

        self._included = count()
        try:
            template = self._environment.from_string(text)
            template.globals = variables  # as they are, so that data files are read only when they are used
            return template.render()
        except (LiquidError, RecursionError) as error:
            raise TemplateError(str(error).partition("\n")[0][:100]) from None

    def _value_of(self, output: str, variables: Mapping[str, Any]) -> str:
        with suppress(TemplateError):
            return self.run(output, variables)
        return ""

    @cached_property
    def _environment(self) -> "Environment":
        from liquid import CachingDictLoader, Environment

        class Limited(Environment):
            loop_iteration_limit = MAX_LOOP_TURNS
            output_stream_limit = local_namespace_limit = MAX_POST_SIZE

        includes = {name: self._as_plain_liquid(file.read()) for name, file in self._includes.items()}
        environment = Limited(
            strict_filters=self._knows_all_filters,
            loader=CachingDictLoader(includes),
        )
        environment.filters.update(self._filters, parameters=self._parameters)
        return environment

    def _as_plain_liquid(self, text: str) -> str:
        return expanded(text, TEMPLATE_TAG, self._expand_tag)

    def _expand_tag(self, tag: Shortcode) -> str | None:
        if tag.name in _LIQUID_TAGS:
            return _OUTPUT_IN_A_TAG.sub(lambda found: found["value"] or found[0], tag.written[0])
        if tag.name in ("set", "elif"):  # Nunjucks, which is otherwise much the same
            return f"{{% {'assign' if tag.name == 'set' else 'elsif'} {tag.written['arguments']} %}}"
        if tag.name in ("include", "include_cached", "render") and tag.unnamed:
            return self._include(tag)
        return self._expand_own_tag(tag)

    def _include(self, tag: Shortcode) -> str:
        """Jekyll hands a file its parameters as `include`, and Liquid as variables. This does both."""
        name = tag.unnamed[0].rstrip(",").lstrip("/")
        known = (name + suffix for suffix in ("", ".liquid") if name + suffix in self._includes)
        if not (file := next(known, "")):  # it is the theme's
            return links_of(Shortcode(name, tag.arguments[1:], tag.written))
        pairs = [f"{key}: {value}" for key, value in _INCLUDE_PARAMETER.findall(tag.written["arguments"])]
        table = f"{{% assign passed = '' | parameters: {', '.join(['_: 0', *pairs])} %}}"
        return f"{table}{{% include '{file}', {', '.join(['include: passed', *pairs])} %}}"

    def _parameters(self, _value: object, /, **parameters: object) -> dict[str, object]:
        if next(self._included) > MAX_INCLUDES:
            raise RecursionError(f"it includes more than {MAX_INCLUDES:,} files, which is the limit")
        return parameters


def _without_unclosed(text: str, opening: str, closing: str) -> str:
    """Liquid would search the whole rest of the text from each of them."""
    closed, last, rest = text.rpartition(closing)
    return closed + last + rest.replace(opening, " ")

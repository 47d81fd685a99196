"""Hugo's configuration: its files and folders, its languages, and where their content lies."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from blogmap.posts.local_copies.documents import Documents, below
from blogmap.posts.local_copies.generators.common.site_settings import Settings, read_settings

_SYNTAXES = ("toml", "yaml", "yml", "json")
_ROOT_NAMES = ("hugo", "config")
_TABLES = ("languages", "permalinks", "markup", "module", "params", "frontmatter", "cascade", "uglyurls")


class Mount(NamedTuple):
    """A folder that is part of the content."""

    source: str  # in the site's folder
    target: str  # in the content
    language: str


class HugoConfig:
    def __init__(self, documents: Documents) -> None:
        self.settings = _read(documents, *_ROOT_NAMES)
        for environment in ("_default", "production"):
            folder = below(documents, f"config/{environment}")
            self.settings |= _read(folder, *_ROOT_NAMES)
            for name in _TABLES:
                if (table := _read(folder, name)).as_written:
                    self.settings |= (
                        table if list(table.as_written) == [name] else Settings({name: table.as_written})
                    )
        self.default_language = self.settings.text("defaultContentLanguage").lower() or "en"

    @cached_property
    def languages(self) -> dict[str, Settings]:
        """The whole settings of each language."""
        tables = self.settings.table("languages")
        codes = [self.default_language, *map(str.lower, tables.as_written)]
        return {code: self.settings | tables.table(code) for code in codes}

    def is_built(self, language: str) -> bool:
        disabled = map(str.lower, self.settings.texts("disableLanguages"))
        return (
            language in self.languages
            and language not in disabled
            and not self.languages[language].is_on("disabled")
        )

    def root_of(self, language: str) -> str:
        """What a language's addresses start with: a host of its own, a folder, or nothing."""
        if host := self.settings.table("languages", language).text("baseURL"):
            return host.rstrip("/")
        is_at_top = language == self.default_language and not self.settings.is_on(
            "defaultContentLanguageInSubdir"
        )
        return "" if is_at_top else f"/{language}"

    def mounts(self) -> list[Mount]:
        if mounted := list(self._mounted()):
            return mounted
        folders = {
            code: settings.text("contentDir") or "content" for code, settings in self.languages.items()
        }
        owners = {folder: code for code, folder in reversed(folders.items())}
        return [Mount(folder, "", code) for folder, code in owners.items()]

    def _mounted(self) -> Iterator[Mount]:
        for mount in self.settings.table("module").tables("mounts"):
            top, _, target = mount.text("target").strip("/").partition("/")
            if top == "content":
                named = mount.texts("lang") or mount.table("sites", "matrix").texts("languages")
                yield Mount(
                    mount.text("source"), target, named[0].lower() if named else self.default_language
                )


def _read(documents: Documents, *names: str) -> Settings:
    return read_settings(documents, *(f"{name}.{syntax}" for name in names for syntax in _SYNTAXES))

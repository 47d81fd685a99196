"""Where something that the user names is: at a web address, or on this computer."""

from pathlib import Path

from blogmap.urls.parts import web_parts
from blogmap.urls.secrets import host_alone, without_keys
from blogmap.urls.typed import web_address

_FILE_ENDINGS = (
    ".xml", ".json", ".csv", ".tsv", ".txt", ".zip", ".rss", ".atom", ".wxr", ".html", ".md", ".gz",
)  # fmt: skip


class Location(str):
    """A blog, a subscription list, or a place to publish."""

    @classmethod
    def of_a_blog(cls, typed: str) -> "Location":
        """People leave the scheme out. A name that is no file, and ends like none, is a site."""
        is_file = Path(typed).expanduser().exists() or typed.partition("/")[0].lower().endswith(_FILE_ENDINGS)
        return cls(typed if is_file else web_address(typed, "https") or typed).absolute()

    @classmethod
    def of_a_list(cls, typed: str) -> "Location":
        """A name in a folder that exists is a file's, whatever its ending, and even while it is missing."""
        return cls(typed).absolute() if Path(typed).expanduser().parent.is_dir() else cls.of_a_blog(typed)

    @property
    def is_web(self) -> bool:
        return bool(web_parts(self))

    @property
    def path(self) -> Path | None:
        """None if it is empty or an address of any kind, such as a bucket's."""
        return Path(self) if self and "://" not in self else None

    def absolute(self, folder: Path | None = None) -> "Location":
        """A relative path starts from `folder`, or else from the present one."""
        return Location(((folder or Path()) / path.expanduser()).resolve()) if (path := self.path) else self

    @property
    def shown(self) -> str:
        """For a message. A missing path may be an address without its scheme, so only its host is shown."""
        if self.is_web or (path := Path(self)).exists():
            return self
        if not self.path:
            return host_alone(self.partition("://")[2])
        folder = next(folder for folder in path.parents if folder.exists())
        shown = folder / host_alone(path.relative_to(folder).as_posix())
        if shown.is_relative_to(here := Path.cwd()):  # a site's checkout is often named after its host
            shown = here / without_keys(shown.relative_to(here).as_posix())
        return str(shown)

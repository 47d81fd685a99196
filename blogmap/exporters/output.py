"""What the writers of one export share. An output that cannot be written does not stop the rest."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from blogmap.answer.build import build_public_answer, build_saved_answer
from blogmap.answer.link_states import LinkHealth, link_health
from blogmap.answer.model import Answer
from blogmap.files import replace_file
from blogmap.store.own_posts import post_count
from blogmap.workspace import Workspace

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.failures: list[str] = []

    def write(self, name: str, content: bytes) -> bool:
        """Replace a file if its bytes differ. Says whether it now has this content."""
        try:
            replace_file(self.folder / name, content)
        except OSError as error:
            remedy = (
                " If it is open in another program, close it." if isinstance(error, PermissionError) else ""
            )
            self.failures.append(f"Cannot write {self.folder / name}: {error.strerror}.{remedy}")
            return False
        return True


@dataclass
class Export:
    workspace: Workspace
    answer: Answer
    settings: "BaseSettings"
    output: Output
    is_whole: bool = True  # the run read all that it set out to
    is_update: bool = False

    @cached_property
    def lacks_the_posts(self) -> bool:
        """The files were written from posts, and the store has none, as after a restore or a new `start`."""
        sources = self.answer.config.source
        has_posts = any(post_count(self.workspace.db, source.start) for source in sources)
        return bool(sources) and not has_posts and (self.workspace.folder / "posts.csv").exists()

    @cached_property
    def link_health(self) -> list[LinkHealth]:
        return link_health(self.workspace, self.answer.posts)

    @cached_property
    def saved_workspace(self) -> Workspace:
        """Without the arguments of this run. It is read once, so that all writers see the same one."""
        return self.workspace.as_saved()

    @cached_property
    def saved_answer(self) -> Answer:
        return build_saved_answer(self.saved_workspace, self.answer)

    @cached_property
    def public_answer(self) -> Answer:
        """All that is published comes from this."""
        return build_public_answer(self.saved_workspace, self.saved_answer)

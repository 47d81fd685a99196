"""Copying files to the user's site, one changed file at a time. A file there is one of three things:

- What this store last sent. It is replaced, and removed when it is no longer wanted.
- blogmap's, but from another store, or from this one later than the backup that it came back from. It may
  hold what this store lacks, so the caller looks at it first: see `unknown_files`.
- The user's, because they wrote it or edited it. It is never touched.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from blogmap.errors import BlogmapError
from blogmap.exporters.destinations import Bucket, Folder, destination_of, failing_clearly, target_name
from blogmap.exporters.output import Output
from blogmap.exporters.seals import digest_of, is_blogmaps
from blogmap.store.caches.merged import forget_file, note_file, sent_versions, written_files
from blogmap.text import counted
from blogmap.workspace import Workspace

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

Writer = Literal["this store", "another store", "the user"]


class Publication:
    """The files of `folder` that go to `target`: those that are named, or else those of the feed `name`.

    What goes wrong is added to `output.failures`, and nothing more is sent after it.
    """

    def __init__(
        self,
        name: str,
        folder: Path,
        target: str,
        *,
        workspace: Workspace,
        settings: "BaseSettings",
        output: Output,
        files: Sequence[str] = (),
    ) -> None:
        self.name, self.target_name = name, target_name(target)
        self._source, self._target, self._files = Folder(folder), target, files
        self._workspace, self._settings, self._output = workspace, settings, output
        self._db, self._label = workspace.db, f"{name} > {self.target_name}"
        self._has_failed = False

    def unknown_files(self, suffix: str) -> Iterator[bytes]:
        """Those at the target that another store wrote. `send` replaces them."""
        with self._reporting():
            for file, writer in self._writers.items():
                if writer == "another store" and file.endswith(suffix):
                    yield self._destination.read(file)

    def send(self) -> list[str]:
        """Make the target hold what the folder holds. Gives lines for the summary."""
        lines: list[str] = []
        if not self._has_failed:
            with self._reporting():
                lines += self._mirror()
        return lines

    def _mirror(self) -> Iterator[str]:
        ours, sent = self._stamps(self._source), 0
        in_the_way = [file for file in sorted(ours) if self._writers.get(file) == "the user"]
        foreign = [file for file in in_the_way if file not in self._noted or file.endswith(".atom")]
        if not any(file.endswith(".atom") for file in foreign):  # a feed's pages link to each other
            # Pages come before the head that links to them, and removals last.
            for file in sorted(ours.keys() - in_the_way, key=lambda file: ("/" not in file, file)):
                sent += self._put(file, ours[file])
            for file in self._theirs.keys() - ours.keys():
                self._remove(file)
        if sent:
            yield f"Published {counted(sent, 'file')} of {self.name} to {self.target_name}."
        if edited := [file for file in in_the_way if file not in foreign]:
            yield f"Left as you edited it in {self.target_name}: {', '.join(edited)}."
        if foreign:
            raise ValueError(f"blogmap did not write {foreign[0]} there. Move it away, or publish elsewhere")

    def _put(self, file: str, source_stamp: str) -> bool:
        version, stamp = self._noted.get(file, ("", ""))
        if version.startswith(f"{source_stamp}|") and stamp == self._theirs.get(file):
            return False
        content = self._source.read(file)
        changed, stamp = self._destination.put(file, content, self._theirs.get(file))
        with self._db:
            note_file(self._db, self._label, file, f"{source_stamp}|{digest_of(content)}", stamp)
        return changed

    def _remove(self, file: str) -> None:
        """Only the entries of another store's feed are taken over, so its other pages stay."""
        writer = self._writers[file]
        if writer == "this store" or (writer == "another store" and file.endswith(".atom")):
            self._destination.remove(file)
            with self._db:
                forget_file(self._db, self._label, file)

    @cached_property
    def _writers(self) -> dict[str, Writer]:
        """A checkout or a move of the site changes a file's stamp, and then its content tells."""
        digests = {version.partition("|")[2] for version in sent_versions(self._db, self.name)}

        def writer_of(file: str, stamp: str) -> Writer:
            version, noted_stamp = self._noted.get(file, ("", ""))
            if stamp == noted_stamp:
                return "this store"
            content = self._destination.read(file)
            if not content.strip() or digest_of(content) in digests:
                return "this store"
            if not is_blogmaps(content):
                return "the user"
            was_noted_without_digest = version and "|" not in version  # in a store of format 2
            return "this store" if was_noted_without_digest else "another store"

        return {file: writer_of(file, stamp) for file, stamp in self._theirs.items()}

    @cached_property
    def _noted(self) -> dict[str, tuple[str, str]]:
        return written_files(self._db, self._label)

    @cached_property
    def _theirs(self) -> dict[str, str]:
        return self._stamps(self._destination)

    @cached_property
    def _destination(self) -> Folder | Bucket:
        return destination_of(self._target, self._workspace.folder, self._settings)

    def _stamps(self, holder: Folder | Bucket) -> dict[str, str]:
        if self._files:
            return {file: stamp for file in self._files if (stamp := holder.stamp(file))}
        return holder.stamps(self.name)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            with failing_clearly(self.name, self._target):
                yield
        except BlogmapError as error:
            self._has_failed = True
            self._output.failures.append(str(error))

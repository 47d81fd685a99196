"""Writing outputs so that one that cannot be written does not stop the rest."""

from pathlib import Path

from blogmap.files import replace_file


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

import argparse

from blogmap.errors import WrongUsage
from blogmap.middlewares.example import EXAMPLE_FOLDER
from blogmap.offline_command import OfflineCommand
from blogmap.workspace import Workspace

HIGHEST_PORT = 65535


class Command(OfflineCommand):
    """Decide whom to follow, in your browser.

    It serves the report on 127.0.0.1 until you press Ctrl-C, and prints its address. Each decision is saved
    in blogmap.toml at once and can be undone, and the outputs follow. Scheduled runs go on meanwhile.
        blogmap review
        blogmap review --no-browser --port 8400
    """

    usage = "[--no-browser] [--port PORT]"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--no-browser", action="store_true", help="only print the address")
        parser.add_argument("--port", default="0", help="the port to listen on; by default any free one")

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        from blogmap.review.server import review

        if args:
            raise WrongUsage(f"Unexpected {args[0]}. To choose a workspace, give --workspace FOLDER.")
        if not opts.port.isdecimal() or int(opts.port) > HIGHEST_PORT:
            raise WrongUsage(f"--port must be a whole number up to {HIGHEST_PORT}.")
        review(self._workspace(), opts.set, port=int(opts.port), open_browser=not opts.no_browser)

    def _workspace(self) -> Workspace:
        """Someone who has only run the example reviews that."""
        assert self.settings is not None
        folder = self.settings["BLOGMAP_WORKSPACE"]
        workspace, example = Workspace(folder), Workspace(EXAMPLE_FOLDER)
        has_only_the_example = not (folder or workspace.config_file.exists()) and example.store_file.exists()
        return example if has_only_the_example else workspace

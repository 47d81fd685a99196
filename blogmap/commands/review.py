import argparse

from blogmap.errors import WrongUsage
from blogmap.offline_command import OfflineCommand
from blogmap.workspace import Workspace
from blogmap.workspace_folder import find_workspace

HIGHEST_PORT = 65535


class Command(OfflineCommand):
    """Set up, decide whom to follow, and read, in your browser.

    The first time, it asks for your blog and your subscriptions. It serves the app on 127.0.0.1 until you
    press Ctrl-C, and prints its address. Each decision is saved in blogmap.toml at once and can be undone,
    and the outputs follow. Scheduled runs go on meanwhile.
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
        assert self.settings is not None
        workspace = Workspace(find_workspace(self.settings["BLOGMAP_WORKSPACE"], new_here=False))
        review(workspace, opts.set, port=int(opts.port), open_browser=not opts.no_browser)

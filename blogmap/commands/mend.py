import argparse
import sys
from contextlib import closing

from blogmap.errors import WrongUsage
from blogmap.offline_command import OfflineCommand
from blogmap.relocation import follow_move
from blogmap.workspace import Workspace


class Command(OfflineCommand):
    """Print a patch that replaces the moved and dead links in your blog's source files.

    It replaces a link that was dead on two days, or has moved to the same page. It changes no file in FOLDER.
        blogmap mend ~/my-blog > links.patch
        git -C ~/my-blog apply < links.patch
    """

    usage = "FOLDER"

    def do(self, args: list[str], opts: argparse.Namespace) -> None:
        from blogmap.answer.link_patch import link_patch

        assert self.settings is not None
        if len(args) != 1:
            raise WrongUsage("Give the one folder that holds your blog's source files.")
        with closing(Workspace(self.settings["BLOGMAP_WORKSPACE"])) as workspace:
            if workspace.store_file.exists():
                workspace.lock_if_upgrade_is_due()
                if workspace.try_lock():
                    follow_move(workspace)
                    workspace.unlock()
            patch = link_patch(workspace, args[0])
        sys.stdout.buffer.write(patch.content)
        sys.stdout.flush()
        print(
            *(f"Warning: {problem}" for problem in patch.problems), *patch.summary, sep="\n", file=sys.stderr
        )
        self.exitcode = int(bool(patch.problems))

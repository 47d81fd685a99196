"""The `blogmap` command: Scrapy's command line with this project's settings, from any folder."""

import os
import sys
from pathlib import Path
from pkgutil import iter_modules

from blogmap import __version__
from blogmap.errors import suggestion

USAGE = """blogmap finds the people your blog links to, and helps you follow them.

Start here:
  blogmap review          set up in your browser, decide whom to follow, and read
  blogmap update          do whatever is due: the feeds, your blog, its links
  blogmap schedule        have this computer run the update every hour

Now and then:
  blogmap search WORDS    search every stored entry
  blogmap sync            carry out your decisions in your feed reader
  blogmap mend FOLDER     print a patch that replaces dead and moved links
  blogmap export          rewrite the outputs after an edit of blogmap.toml
  blogmap restore         bring back a lost or damaged store

Tools:
  blogmap crawl archive   map a blog without a browser, or try the bundled example
  blogmap crawl listing   turn a paginated site into rows
  blogmap crawl feeds     only poll the feeds
  blogmap crawl links     only check the links
  blogmap root URL        say which blog a link belongs to
  blogmap merge FILE...   merge feed files

Every command takes --help, and --workspace FOLDER to choose where your settings and results are kept."""


def main() -> None:
    words = sys.argv[1:]
    if words == ["--version"]:
        print(f"blogmap {__version__}")
        return
    if words[:1] == ["--workspace"]:  # before the command, where Scrapy would take the folder for one
        words[:2] = ["=".join(words[:2])]
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    if not (command := next((word for word in words if not word.startswith("-")), None)):
        print(USAGE)
        return
    from scrapy.cmdline import execute

    _refuse_if_unknown(command)
    os.environ["SCRAPY_SETTINGS_MODULE"] = "blogmap.settings"
    if "--unattended" in words[:-1]:  # its variables may name other settings, so this cannot wait for Scrapy
        from blogmap.schedule.unattended import load_variables

        load_variables(Path(words[words.index("--unattended") + 1]))
    sys.argv = ["blogmap", *words]
    execute()


def _refuse_if_unknown(command: str) -> None:
    """Scrapy would name itself, which someone who installed blogmap with pipx cannot run."""
    from scrapy import commands as scrapys

    from blogmap import commands
    from blogmap.urls import without_keys

    own = [module.name for module in iter_modules(commands.__path__)]
    if command not in own + [module.name for module in iter_modules(scrapys.__path__)]:
        is_a_spider = f"blogmap crawl {command} " in USAGE
        hint = f"did you mean `blogmap crawl {command}`?" if is_a_spider else suggestion(command, own)
        print(f"Failed: There is no command named {without_keys(command)}; {hint}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()

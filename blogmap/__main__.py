"""The `blogmap` command: Scrapy's command line with this project's settings, from any folder."""

import os
import sys

from blogmap import __version__

USAGE = """blogmap finds the people your blog links to, and helps you follow them.

  blogmap crawl archive                              try it on a bundled example, offline
  blogmap crawl archive -a start=URL -a opml=FILE    map your blog against your subscriptions
  blogmap review                                     decide whom to follow, in your browser
  blogmap crawl feeds                                poll the feeds and update the merged ones
  blogmap crawl links                                find the dead and moved links in your posts
  blogmap crawl listing -a start=URL -o rows.csv     turn a paginated site into rows
  blogmap sync [--apply] [--all]                     keep your feed reader in step
  blogmap search WORDS                               search every stored entry
  blogmap export                                     rewrite the outputs from the store, offline
  blogmap restore                                    bring back a lost or damaged store
  blogmap mend FOLDER                                print a patch that replaces dead and moved links
  blogmap root URL...                                say which blog a link belongs to
  blogmap merge A.xml B.xml -o OUT.xml               merge feed files

Results go to ./workspace or to your data folder, unless you give --workspace FOLDER or set BLOGMAP_WORKSPACE.
Each command has its own --help."""


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        print(f"blogmap {__version__}")
    elif sys.argv[1:] in ([], ["-h"], ["--help"], ["help"]):
        from blogmap.spiders.archive import ArchiveSpider
        from blogmap.spiders.feeds import FeedsSpider
        from blogmap.spiders.links import LinksSpider
        from blogmap.spiders.listing import ListingSpider

        print(
            USAGE,
            ArchiveSpider.help(),
            FeedsSpider.help(),
            LinksSpider.help(),
            ListingSpider.help(),
            sep="\n\n",
        )
    else:
        from scrapy.cmdline import execute

        if sys.argv[1] == "--workspace":  # before the command, where Scrapy would take the folder for one
            sys.argv[1:3] = ["=".join(sys.argv[1:3])]
        os.environ["SCRAPY_SETTINGS_MODULE"] = "blogmap.settings"
        execute()


if __name__ == "__main__":
    main()

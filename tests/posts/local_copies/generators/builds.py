"""The small sites in sites/, and what real generators made of them.

NAME.txt holds a site's files, each after a line `=== PATH`. NAME.built lists the posts of its real build,
each with its links. To write those lists anew, put the generators on the PATH and Node's packages in a
node_modules above the temporary folder, and run
`python -m tests.posts.local_copies.generators.builds [NAME...]`.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote, urljoin

from selectolax.lexbor import LexborHTMLParser

from tests.posts.local_copies.samples import write

SITES = Path(__file__).with_name("sites")
NAMES = sorted(path.stem for path in SITES.glob("*.txt"))
BUILD = {
    "astro": "astro build --outDir built",
    "eleventy": "eleventy --output=built",
    "hexo": "hexo generate && mv public built",
    "hugo": "hugo --destination built",
    "jekyll": "jekyll build --destination built",
    "pelican": "pelican --settings publishconf.py --output built",
}


def files_of(name):
    _, *parts = re.split(r"(?m)^=== (.+)\n", (SITES / f"{name}.txt").read_text(encoding="utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def listed(posts):
    """Addresses, each with the other pages that it links to, in one spelling."""
    lines = []
    for url, links in sorted((unquote(url), links) for url, links in posts):
        targets = {unquote(urljoin(url, link)) for link in links if not link.startswith("#")}
        lines += [url, *(f"    {target}" for target in sorted(targets))]
    return "\n".join(lines) + "\n"


def built_posts(folder):
    """Each site's layout puts a post in an article, which gives the blog's address."""
    for page in folder.rglob("*.html"):
        if article := LexborHTMLParser(page.read_text(encoding="utf-8")).css_first("article[data-blog]"):
            path = page.relative_to(folder).as_posix().removesuffix("index.html")
            yield article.attrs["data-blog"] + path, [a.attrs.sget("href") for a in article.css("a[href]")]


if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        with tempfile.TemporaryDirectory() as scratch:
            site = write(Path(scratch), files_of(name))
            command = BUILD[name.partition("-")[0]]
            subprocess.run(command, shell=True, cwd=site, check=True, env=os.environ | {"TZ": "UTC"})
            (SITES / f"{name}.built").write_text(listed(built_posts(site / "built")), encoding="utf-8")

"""`sync`, a blogroll, and the reading of a hosted blog, against the mocks of the tests."""

from tests.neighbours import blog, opml, rss
from tests.readers.google_reader import GoogleReaderMock, configure
from tests.stages.platforms import Blog
from tests.web import Reply, redirect


def sync(user, web, count):
    """Of every twenty feeds, one is replaced and one is dropped. Every third feed has a star."""
    reader, said = GoogleReaderMock(web), ["[corrections]"]
    for n in range(count):
        site, new_site = f"http://blog{n}.example/", f"http://new{n}.example/"
        reader.add(f"{site}feed", f"Folder {n % 30}", stars=n % 3 == 0)
        web[f"{new_site}feed"] = rss(new_site, f"{new_site}a-post/")
        fates = {0: redirect(f"{new_site}feed"), 1: Reply("", 410)}
        web[f"{site}feed"] = fates.get(n % 20) or rss(site, f"{site}a-post/")
        if decision := {0: f'feed = "{new_site}feed"', 1: "drop = true"}.get(n % 20):
            said.append(f'"{site}feed" = {{ {decision} }}')
    configure(user, reader, "\n".join(said))
    user.crawl("feeds")
    yield "`sync`", user.command("sync")
    yield "`sync --apply`, to a fifteenth of the feeds", user.command("sync", "--apply")
    yield "…again", user.command("sync", "--apply")


def blogroll(user, web, count):
    """Every subscription is in it, and none is cited."""
    roots = [f"http://blog{n}.example/" for n in range(count)]
    for root in roots:
        blog(web, root)
    listed = opml(user, *(f"{root}feed/" for root in roots))
    user.file("workspace/blogmap.toml", f'opml = "{listed}"\nblogroll.folders = ["Friends"]')
    yield "`crawl feeds` that makes a blogroll", user.command("crawl", "feeds")
    yield "…again", user.command("crawl", "feeds")


def substack(user, web, posts):
    hosted = Blog(posts, "https://ann.substack.com/", most=50)
    hosted.serve(web, {"/api/v1/posts": hosted.substack_list})
    yield "`crawl archive` of a Substack", user.command("crawl", "archive", start=hosted.home, visit="no")
    yield "…again", user.command("crawl", "archive", visit="no")

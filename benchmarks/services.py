"""`sync`, and the reading of a hosted blog, against the mocks of the tests."""

from tests.neighbours import rss
from tests.readers.google_reader import GoogleReaderMock, configure
from tests.stages.platforms import Blog
from tests.web import Reply, redirect


def sync(user, web, count):
    """Of every twenty feeds, one has moved and one is gone. Every third feed has a star."""
    reader = GoogleReaderMock(web)
    for n in range(count):
        site, new_site = f"http://blog{n}.example/", f"http://new{n}.example/"
        reader.add(f"{site}feed", f"Folder {n % 30}", stars=n % 3 == 0)
        web[f"{new_site}feed"] = rss(new_site, f"{new_site}a-post/")
        fates = {0: redirect(f"{new_site}feed"), 1: Reply("", 410)}
        web[f"{site}feed"] = fates.get(n % 20) or rss(site, f"{site}a-post/")
    configure(user, reader)
    user.crawl("feeds")
    yield "`sync`", user.command("sync")
    yield "`sync --apply`, to a fifteenth of the feeds", user.command("sync", "--apply")
    yield "…again", user.command("sync", "--apply")


def substack(user, web, posts):
    blog = Blog(posts, "https://ann.substack.com/", most=50)
    blog.serve(web, {"/api/v1/posts": blog.substack_list})
    yield "`crawl archive` of a Substack", user.command("crawl", "archive", start=blog.home, visit="no")
    yield "…again", user.command("crawl", "archive", visit="no")

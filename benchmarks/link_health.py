"""`crawl links` and `mend`, on a web in which a fifth of the links are dead and a tenth have moved."""

from benchmarks.inputs import HOME, day, prose
from tests.link_health.wayback_machine import WaybackMachine
from tests.web import Reply, redirect

LINKS_A_POST, LINKS_A_SITE = 5, 4


def page(number):
    menu = "".join(f'<li><a href="/topic/{n}/">{prose(n, 2)}</a></li>' for n in range(60))
    text = "".join(f"<p>{prose(number + n, 80)}</p>" for n in range(15))
    return f"<title>Page {number}</title><nav><ul>{menu}</ul></nav><h1>{prose(number, 5)}</h1>{text}"


def link(web, archive, number):
    site = number // LINKS_A_SITE
    url = f"http://site{site}.example/notes/note-{number}/"
    if site % 10 > 2:
        web[url] = page(number)
    elif site % 10 == 2:
        web[url] = redirect(new := url.replace("//site", "//new"))
        web[new] = page(number)
    else:
        for age in (-300, 20, 900):
            archive.keep(url, day(number // LINKS_A_POST + age), page(number))
        if site % 10:
            web.sites[f"site{site}.example"] = lambda hit: (
                page(0) if hit.url.count("/") == 3 else "<h1>Sorry</h1>"
            )
    return url


def links(user, web, count):
    archive = WaybackMachine(web)
    user.file("site/_config.yml", f"url: {HOME}")
    for post in range(count // LINKS_A_POST):
        urls = (link(web, archive, post * LINKS_A_POST + n) for n in range(LINKS_A_POST))
        text = "\n\n".join(f"{prose(post + n, 120)} [this]({url})." for n, url in enumerate(urls))
        web[picture := f"{HOME}{post}.png"] = Reply(b"PNG", type="image/png")
        text += f"\n\n![]({picture})"
        user.file(f"site/_posts/{day(post)}-post-{post}.md", f"---\ntitle: Post {post}\n---\n{text}\n")
    user.crawl("archive", start="site", visit="no")
    check = user.command("crawl", "links", "-s", "BLOGMAP_WAYBACK_DELAY=0")
    yield "`crawl links`", check
    yield "…again", check
    yield "`mend`", user.command("mend", "site")

"""Generated inputs of any size. Nothing in blogmap was tuned to them."""

import random
from datetime import date, timedelta
from html import escape

from tests.neighbours import advertising, rss

HOME = "http://mine.example/"
WORDS = "soil rain seed frost root leaf shade stone heap worm bean pot sill wind light".split()  # noqa: SIM905
SHAPES = (
    "http://{name}.example/{year}/01/{slug}/",
    "http://{name}.blogspot.com/{year}/01/{slug}.html",
    "http://medium.com/@{name}/{slug}?utm_source=feed",
    "http://college.example/~{name}/blog/{slug}",
    "http://web.archive.org/web/2019/http://{name}.example/posts/{slug}",
)


def prose(seed, words):
    return " ".join(random.Random(seed).choices(WORDS, k=words))


def links(count):
    return [
        SHAPES[n % 5].format(name=f"blog{n // 7}", year=2000 + n % 25, slug=f"post-{n}") for n in range(count)
    ]


def day(number):
    return date(2026, 1, 1) - timedelta(days=number % 9000)


def body(number, blogs):
    cited = random.Random(number).choices(range(blogs), k=6)
    anchors = (
        f'<a href="http://blog{n}.example/2020/01/post-{number % 20}/">{prose(n, 3)}</a>' for n in cited
    )
    return "".join(f"<p>{prose(number + n, 40)} {anchor}.</p>" for n, anchor in enumerate(anchors))


def feed(number, first=0, entries=20):
    site = f"http://blog{number}.example/"
    items = (
        {
            "title": f"{prose(n + number, 4)} {n}",
            "link": f"{site}2020/01/post-{n}/",
            "pubDate": f"{day(3000 - n % 3000):%d %b %Y} 12:00:00 GMT",
            "description": f"<p>{prose(n * number, 150)}</p>",
        }
        for n in range(first, first + entries)
    )
    return rss(site, *items, title=f"Blog {number}")


def index_page(number, pages):
    rows = "".join(
        f'<article><h2><a href="/{day(n):%Y/%m}/post-{n}/">{prose(n, 4)} {n}</a></h2>'
        f"<time>{day(n)}</time></article>"
        for n in range(number * 10 - 10, number * 10)
    )
    older = f'<a href="/page/{number + 1}/">Older posts</a>' if number < pages else ""
    return f"<html><title>Mine</title><main>{rows}</main><nav>{older}</nav></html>"


def serve(web, posts):
    """A blog of this many posts that cites as many others, each with a feed."""
    sidebar = "".join(f'<li><a href="http://friend{n}.example/">Friend</a></li>' for n in range(30))
    for page in range(1, posts // 10 + 1):
        web[f"{HOME}page/{page}/" if page > 1 else HOME] = index_page(page, posts // 10)
    for n in range(posts):
        article = f"<article><h1>Post {n}</h1><time>{day(n)}</time><div>{body(n, posts)}</div></article>"
        web[f"{HOME}{day(n):%Y/%m}/post-{n}/"] = f"<title>Post {n}</title>{article}<ul>{sidebar}</ul>"
        web[f"http://blog{n}.example/feed"] = feed(n)
        web.sites[f"blog{n}.example"] = lambda hit: None if "robots" in hit.url else advertising("/feed")


def write_wordpress_export(path, posts):
    spaces = (
        'xmlns:wp="http://wordpress.org/export/1.2/" xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    )
    with path.open("w") as file:
        file.write(
            f'<rss version="2.0" {spaces}><channel><link>{HOME}</link><wp:wxr_version>1.2</wp:wxr_version>'
        )
        padding = f"<p>{prose(0, 8000)}</p>"
        for n in range(posts):
            file.write(
                f"<item><title>Post {n}</title><link>{HOME}?p={n}</link><wp:post_type>post</wp:post_type>"
                f"<wp:status>publish</wp:status><wp:post_date>{day(n)} 12:00:00</wp:post_date>"
                f"<content:encoded>{escape(body(n, 1000) + padding)}</content:encoded></item>"
            )
        file.write("</channel></rss>")

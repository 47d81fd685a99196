"""Small blogs in the markup of many engines. Every link that the author wrote is to cited.example."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

HOME = "https://own.example/"
WORDS = "amber birch cedar delta ember fjord grove heron inlet juniper kelp larch moss nettle osier"


def words(seed, count):
    return " ".join(Random(seed).choices(WORDS.split(), k=count))


@dataclass
class Written:
    n: int

    def __post_init__(self):
        n = self.n
        self.title, self.slug = f"On {words(n, 2)} {n}", f"{words(n, 2).replace(' ', '-')}-{n}"
        self.day = date(2019, 1, 13) + timedelta(days=9 * n)
        self.links = [f"https://cited.example/{n}/{k}" for k in range((n + 2) % 4)]
        anchors = [f'<a href="{link}">{words(link, 2)}</a>' for link in self.links]
        prose = f"<p>{words(-n - 1, 15 + 7 * (n % 5))}.</p>" + "".join(
            f"<p>See {anchor}.</p>" for anchor in anchors
        )
        self.body = f"<ul><li>{'<li>'.join(anchors)}</ul>" if n % 4 == 1 else prose

    def comments(self, markup):
        """Most posts have some, and they are longer than the post."""
        visitors = [f"https://visitor.example/{self.n}/{k}" for k in range(self.n % 3)]
        return "".join(markup.format(url=url, text=words(url, 60)) for url in visitors)


@dataclass
class Theme:
    path: str
    post: str
    teaser: str = '<h2><a href="{url}">{p.title}</a></h2>'
    comment: str = '<li><a href="{url}">A visitor</a><p>{text}</p></li>'
    frame: str = (
        '<body><header><h1><a href="/">Own</a></h1><a href="{about}">About</a></header>{main}{side}</body>'
    )
    side: str = '<aside><a href="https://friend.example/">A friend</a></aside>'
    page: str = "<article><h1>About</h1><div>{body}</div></article>"
    about: str = "/about/"
    title: str = "{} | Own"

    def url(self, post):
        return HOME + self.path.format(p=post)

    def html(self, title, main):
        head = f"<!doctype html><title>{self.title.format(title)}</title>"
        return head + self.frame.format(main=main, side=self.side, about=self.about)

    def pages(self, count, per_page=5):
        posts, pages = [Written(n) for n in reversed(range(count))], {}
        for p in posts:
            main = self.post.format(p=p, url=self.url(p), comments=p.comments(self.comment))
            pages[self.url(p)] = self.html(p.title, main)
        for number, start in enumerate(range(0, count, per_page), 1):
            teasers = [self.teaser.format(p=p, url=self.url(p)) for p in posts[start : start + per_page]]
            older = f'<p><a href="/page/{number + 1}/">Older posts</a></p>' * (start + per_page < count)
            pages[HOME + f"page/{number}/" * (number > 1)] = self.html(
                "Home", f"<div>{''.join(teasers)}{older}</div>"
            )
        about = f'<p>{words("about", 40)} <a href="https://employer.example/">Work</a></p>'
        return pages | {HOME + self.about[1:]: self.html("About", self.page.format(body=about))}

    def expected(self, count):
        return {self.url(p): (p.title, str(p.day), p.links) for p in map(Written, range(count))}


THEMES = {
    "WordPress blocks, plain permalinks": Theme(
        "?p={p.n}",
        '<main class="wp-block-group"><h1 class="wp-block-post-title">{p.title}</h1>'
        '<div class="entry-content wp-block-post-content">{p.body}<div class="sharedaddy">'
        '<a href="https://social.example/?u={url}">Share</a></div></div>'
        '<div class="wp-block-post-date"><time datetime="{p.day}T23:30:00-08:00">then</time></div>'
        '<div class="wp-block-comments"><ol>{comments}</ol></div></main>',
        page='<main class="wp-block-group"><h1>About</h1><div class="entry-content">{body}</div></main>',
        about="/?page_id=2",
    ),
    "Blogger": Theme(
        "{p.day:%Y/%m}/{p.slug}.html",
        '<div class="widget Blog"><h2 class="date-header">{p.day:%A, %d %B %Y}</h2><div class="post">'
        '<h3 class="post-title">{p.title}</h3><div class="post-body" id="post-body-{p.n}"><div dir="ltr">'
        '{p.body}</div><div><br></div></div><div class="post-footer"><a href="https://host.example/e?{p.n}">'
        'Edit</a></div></div><div id="comments"><ol>{comments}</ol></div></div>',
        about="/p/about.html",
        title="Own: {}",
    ),
    "TypePad, with a fold": Theme(
        "weblog/{p.day:%Y/%m}/{p.slug}.html",
        '<div id="beta"><h2 class="date-header">{p.day:%B %d, %Y}</h2><h3 class="entry-header">{p.title}</h3>'
        '<div class="entry-body"><p>{p.title} is a long story, and this is how it starts.</p></div>'
        '<div class="entry-more">{p.body}</div><div class="trackbacks"><ul>{comments}</ul></div></div>',
    ),
    "LiveJournal": Theme(
        "{p.n}77.html",
        '<table><tr><td class="s2-a">{p.day:%b}. {p.day.day}th, {p.day.year}<td class="s2-b"><b>{p.title}</b>'
        '<tr><td class="s2-c">{p.body}</table><div id="talk">{comments}</div>',
        teaser='<div><b>{p.title}</b>{p.body}<ul class="links"><li><a href="{url}">Link</a></ul></div>',
        comment='<div class="ljcmt"><span><a href="{url}">visitor</a></span>'
        '<div class="t">{text}</div></div>',
        about="/profile",
    ),
    "Drupal": Theme(
        "node/1{p.n}",
        '<h1>{p.title}</h1><article class="node"><footer>Submitted on {p.day:%m/%d/%Y}</footer>'
        '<div class="field field--name-body">{p.body}</div><section class="field--type-comment">{comments}'
        "</section></article>",
        comment='<article><a href="{url}">visitor</a>'
        '<div class="field field--name-body">{text}</div></article>',
        page='<h1>About</h1><article class="node"><div class="field field--name-body">{body}</div></article>',
        about="/node/2",
    ),
    "Eleventy": Theme(
        "{p.slug}/",
        '<main><h1>{p.title}</h1><ul class="post-metadata"><li><time datetime="{p.day}">then</time></ul>'
        "{p.body}</main>",
        teaser='<li><a href="{url}">{p.title}</a></li>',
        page="<main><h1>About</h1>{body}</main>",
    ),
    "Next.js, with cards": Theme(
        "posts/{p.slug}",
        '<div class="mx-auto"><div class="mb-8"><h1>{p.title}</h1>'
        '<div class="text-sm">{p.day:%b %d, %Y}</div>'
        '</div><div class="css-1x9k prose">{p.body}</div><div class="pt-6">'
        '<a href="https://social.example/search?q={url}">Discuss</a></div></div>',
        teaser='<a href="{url}"><div class="p-4"><h3>{p.title}</h3></div></a>',
    ),
    "Substack": Theme(
        "p/{p.slug}",
        '<article class="newsletter-post post"><div class="post-header"><h1>{p.title}</h1>'
        "<div>{p.day:%b %d, %Y}"
        '</div></div><div class="available-content"><div class="body markup">{p.body}'
        '<div class="subscribe-widget"><a href="https://host.example/{p.n}">Subscribe</a></div></div></div>'
        '</article><div id="discussion"><ul>{comments}</ul></div>',
    ),
    "micro.blog": Theme(
        "{p.day:%Y/%m/%d}/{p.slug}.html",
        '<article class="h-entry"><h1 class="p-name">{p.title}</h1>'
        '<section class="e-content">{p.body}</section>'
        "</article><ul>{comments}</ul>",
        teaser='<div class="h-entry"><a class="u-url" href="{url}">{p.day}</a><div class="e-content">{p.body}'
        "</div></div>",
    ),
    "a category in the permalink": Theme(
        "{p.day:%a}/{p.slug}/",
        '<div id="text"><h2>{p.title}</h2><p>{p.day.day}.{p.day.month}.{p.day.year}</p>{p.body}</div>',
    ),
    "written by hand": Theme(
        "{p.slug}.html",
        "<h2>{p.title}</h2><i>{p.day:%d %B %Y}</i>{p.body}",
        teaser='<a href="{url}">{p.title}</a><br>',
        frame='<a href="/">Home</a> <a href="{about}">About</a><hr>{main}<hr>{side}',
        side='<a href="https://friend.example/">A friend</a>',
        page="<h2>About</h2>{body}",
        about="/about.html",
        title="{}",
    ),
}
PLAIN = Theme(
    "{p.day:%Y/%m}/{p.slug}/",
    '<article><h1>{p.title}</h1><time datetime="{p.day}"></time><div class="words">{p.body}</div></article>',
)

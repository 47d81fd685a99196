"""Listings with render=yes, in a real Chromium. `update` reads many of them in one run."""

import json
import random

import pytest

from tests.web import Reply, Web, redirect

pytestmark = pytest.mark.usefixtures("chromium")

COMMON = """
const story = (n, link = `/stories/${n}`) =>
    `<article style="height: 400px"><h2><a href="${link}">Story ${n}</a></h2><p>On day ${n}.</p></article>`;
let page = 0;
async function load(replaces) {
    const {stories, isLast} = await (await fetch(`/api?page=${++page}`)).json();
    if (replaces) list.innerHTML = "";
    list.insertAdjacentHTML("beforeend", stories.map(n => story(n)).join(""));
    return isLast;
}
"""
MORE = "<button id=more>Load more</button>"
SHAPES = {
    "button": (MORE, "load(); more.onclick = async () => more.hidden = await load()"),
    "lasting-button": (MORE, "load(); more.onclick = () => load().catch(() => {})"),
    "turning": (
        "<a href=# id=more>Next</a>",
        "load(); more.onclick = async () => more.hidden = await load(1)",
    ),
    "sentinel": (
        "<div id=end></div>",
        "new IntersectionObserver(([seen]) => seen.isIntersecting && page < 3 && load()).observe(end)",
    ),
    "late-scroll": (
        "",
        """setTimeout(load, 800); let timer; onscroll = () => { clearTimeout(timer); timer = setTimeout(() =>
            innerHeight + scrollY > document.body.scrollHeight - 50 && page < 3 && load(), 400) }""",
    ),
    "virtual": (
        "",
        """list.style = "height: 6000px; box-sizing: border-box"; (onscroll = () => {
            const first = Math.floor(scrollY / 400); list.style.paddingTop = `${first * 400}px`;
            list.innerHTML = [1, 2, 3, 4, 5].map(n => n + first)
                .filter(n => n < 16).map(n => story(n)).join("")
        })()""",
    ),
    "button-then-link": (
        MORE,
        """if (location.search) { page = 2; load(); more.outerHTML = "<a href=#>Next</a>" } else { load();
            more.onclick = async () => { await load(); more.outerHTML = "<a href=?page=2>Next</a>" } }""",
    ),
    "routes": (
        "<nav id=pager></nav>",
        """(onhashchange = async () => { page = (location.hash.split("/")[2] ?? 1) - 1;
            pager.innerHTML = await load(1) ? "" : `<a href="#/page/${page + 1}">Next</a>` })()""",
    ),
}


def app(web, name, markup="", script="load()"):
    site = f"https://{name}.example/"
    web[site] = (
        f"<!doctype html><title>News</title><main id=list></main>{markup}<script>{COMMON}{script}</script>"
    )
    web[f"{site}?page=2"] = web.pages[f"{name}.example/"]
    for page in (1, 2, 3):
        answer = {"stories": list(range(5 * page - 4, 5 * page + 1)), "isLast": page == 3}
        web[f"{site}api?page={page}"] = Reply(json.dumps(answer), type="application/json")
    return site


def update(user, recipes, *flags, status=0):
    """Gives each listing's stories, and all that was printed."""
    user.file("workspace/blogmap.toml", "")
    for name, more in recipes.items():
        recipe = f'start = "https://{name}.example/"\nrender = true\n{more}'
        user.file(f"workspace/listings/{name}/listing.toml", recipe)
    printed = user.scrapy("update", *flags, status=status).stderr
    files = {name: f"listings/{name}/rows.csv" for name in recipes}
    rows = {name: user.rows(file) for name, file in files.items() if (user.workspace / file).exists()}
    return {name: [int(row["title"].split()[1]) for row in its] for name, its in rows.items()}, printed


def test_each_way_of_bringing_more(web, user):
    for name, shape in SHAPES.items():
        app(web, name, *shape)
    app(web, "named", "<b id=more>Zeig</b>", SHAPES["button"][1])
    recipes = dict.fromkeys(SHAPES, "") | {"named": 'next = "#more"'}
    stories, printed = update(user, recipes)
    assert stories == {name: list(range(1, 16)) for name in recipes}
    assert printed.count("that was the last page") == len(recipes)


def test_the_end_is_honest(web, user):
    web[app(web, "failing", *SHAPES["button"]) + "api?page=3"] = Reply("", 503)
    app(web, "dead", MORE)
    gives_up = "more.onclick = async () => { await load(); more.replaceWith('Showing 10 of 15') }"
    app(web, "counted", MORE, f"load(); {gives_up}")
    stories, printed = update(user, dict.fromkeys(("failing", "dead", "counted"), ""), status=1)
    assert {name: len(its) for name, its in stories.items()} == {"failing": 10, "dead": 5, "counted": 10}
    assert "Listing failing: Cannot read page 3, https://failing.example/: its script needs" in printed
    assert 'Listing dead: Page 1 offers more ("Load more"), but pressing it does nothing' in printed
    assert '("10 of 15"), but neither scrolling nor a button brings it' in printed


def test_a_linked_page_whose_data_fails_is_no_end_but_a_failing_widget_is_no_fault(web, user):
    markup, script = SHAPES["routes"]
    site = app(web, "routes", markup, f"fetch('/counter'); {script}")
    web[f"{site}counter"], web[f"{site}api?page=3"] = Reply("", 500), Reply("", 503)
    done = user.crawl("listing", start=site, render="yes", status=1)
    assert len(done.stdout.splitlines()) == 10
    assert "Cannot read page 3" in done.stderr


def test_limits(web, user):
    app(
        web, "endless", "", "load(); onscroll = () => list.insertAdjacentHTML('beforeend', story(++page + 4))"
    )
    app(web, "restless", "", "load(); setInterval(() => document.body.append('.'), 20)")
    web[app(web, "barred") + "robots.txt"] = Reply("User-agent: *\nDisallow: /api", type="text/plain")
    app(web, "greedy", "", "load(); for (let n = 0; n < 600; n++) fetch('https://ad.example/same')")
    app(web, "huge", "", "load(); document.body.append('x '.repeat(600000))")
    recipes = dict.fromkeys(("barred", "greedy", "huge"), "")
    recipes |= {"endless": "max_pages = 3", "restless": "limit = 5"}
    stories, printed = update(user, recipes, "-sDOWNLOAD_MAXSIZE=1000000", status=1)
    assert (stories.keys(), stories["endless"][:7]) == ({"endless", "restless"}, list(range(1, 8)))
    assert "the limit of 3 pages (max_pages) was reached" in printed
    assert "of barred.example, and robots.txt forbids it" in printed
    assert "more than 500 requests, the limit" in printed
    assert "larger than the size limit" in printed
    assert "pipe closed" not in printed


def test_a_script_that_never_ends_meets_the_time_limit(web, user):
    site = app(web, "stuck", "", "for (;;);")
    done = user.crawl("listing", "-sBLOGMAP_RENDER_TIMEOUT=2", start=site, render="yes", status=1)
    assert "more than 2 seconds" in done.stderr


def test_rows_own_pages_are_drawn_on_its_site_alone_and_the_choice_is_saved(web, user):
    script = """const n = location.hash.split("/")[2]; list.innerHTML = n ? `<p>All of day ${n}.</p>` :
        story(1, "#/stories/1") + story(2, "#/stories/2") + story(3, "https://other.example/")"""
    site = app(web, "news", "", script)
    web["https://other.example/"] = "<p>As served.</p><script>document.body.append('As drawn.')</script>"
    assert "add -a render=yes" in user.crawl("listing", start=site, status=1).stderr
    user.crawl("listing", start=site, name="news", render="yes", **{"detail.content": "auto"})
    printed = user.crawl("listing", name="news").stdout
    assert [(row["url"], row["content"]) for row in map(json.loads, printed.splitlines())] == [
        (f"{site}#/stories/1", "All of day 1."),
        (f"{site}#/stories/2", "All of day 2."),
        ("https://other.example/", "As served."),
    ]


WAYS_TO_ASK = [
    "fetch('{}', {{mode: 'no-cors'}})",
    "fetch('{}', {{method: 'POST', body: 'x'}})",
    "add('script').src = '{}'",
    "Object.assign(add('link'), {{rel: 'stylesheet', href: '{}'}})",
    "new Worker(URL.createObjectURL(new Blob([`fetch('{}')`])))",
]
NEVER_SENT = [
    "add('img').src = '{}'",
    "new FontFace('f', 'url({})').load()",
    "add('iframe').src = '{}'",
    "add('video').src = '{}'",
    "Object.assign(add('link'), {{rel: 'prefetch', href: '{}'}})",
    "navigator.sendBeacon('{}')",
    "new EventSource('{}')",
    "new WebSocket('{}'.replace('http', 'ws'))",
    "open('{}')",
]


@pytest.mark.parametrize("seed", [1, 2])
def test_however_a_page_asks_the_usual_rules_hold(web, user, tmp_path_factory, seed):
    """No private address is reached, through the proxy or past it; no picture is loaded; the pace is kept."""
    private, pick = Web(tmp_path_factory.mktemp("private")), random.Random(seed)
    web["http://cdn.example/hop"], web.latency = redirect(f"{private.origin}/secret"), 0.02
    places = [f"{private.origin}/secret", "http://cdn.example/hop", "http://cdn.example/plain"]
    asks = [way.format(f"{pick.choice(places)}") for way in WAYS_TO_ASK * 4]
    asks += [way.format(place) for way in WAYS_TO_ASK + NEVER_SENT for place in places[:1]]
    asks += [way.format("http://cdn.example/never") for way in NEVER_SENT]
    pick.shuffle(asks)
    script = "const add = tag => document.body.appendChild(document.createElement(tag)); load();"
    app(web, "nosy", "", script + "".join(f"try {{ {ask} }} catch {{}};" for ask in asks))
    web["http://nosy.example/"] = web.pages["nosy.example/"]
    try:
        printed = user.crawl("listing", start="http://nosy.example/", render="yes").stdout
    finally:
        private.close()
    assert len(printed.splitlines()) == 5
    assert private.hits == []
    assert {url for url in web.urls if "nosy" not in url} == set(places[1:])
    assert web.most_at_once["cdn.example"] <= 2

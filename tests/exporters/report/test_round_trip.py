"""From a real run to the report, and from its corrections back to the report."""

from tests.exporters.report.test_page import open_row, texts


def test_lines_copied_from_the_report_correct_it(page, user):
    links = ["shop.example/a", "old.example/a", "new.example/a", "host.example/one/a", "host.example/two/a"]
    body = "\n".join(f"[a](https://{link})" for link in links)
    user.file("posts/2024-05-01-links.md", f"---\ntitle: Links\n---\n{body}")
    user.crawl("archive", start="posts", base="https://mine.example", visit="no")
    page.goto((user.workspace / "report.html").as_uri())
    assert texts(page, ".blog .name") == ["host.example", "new.example", "old.example", "shop.example"]

    settings = user.workspace / "blogmap.toml"
    lines = settings.read_text(encoding="utf-8").splitlines()
    if "[corrections]" not in lines:
        lines.append("[corrections]")
    for name, kind, typed in [
        ("shop.example", "ignore", ""),
        ("old.example", "same_as", "new.example"),
        ("new.example", "feed", "new.example/atom.xml"),
        ("host.example", "root", ""),
    ]:
        open_row(page, name)
        page.select_option(".opened select", kind)
        if typed:
            page.fill(".opened input", typed)
        lines.append(page.inner_text(".opened .paste code"))
        open_row(page, name)
    settings.write_text("\n".join(lines), encoding="utf-8")
    user.scrapy("export")

    page.reload()
    assert texts(page, ".blog :is(th, .status)") == [
        *("new.example", "New", "host.example", "Unvisited"),
        *("host.example/one", "Unvisited", "shop.example", "Ignored"),
    ]
    assert texts(page, "#moved li") == ["new.example Your links: old.example → new.example"]

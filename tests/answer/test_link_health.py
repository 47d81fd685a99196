from blogmap.answer.link_states import LinkHealth, dead_links
from blogmap.items.link_checks import LinkState
from blogmap.items.posts import Link, Post


def test_dead_links_are_counted_by_post_and_by_year():
    posts = {"2021-05-01": "dead ok", "2020-02-01": "ok unsure", "2020-01-01": "dead dead moved", "": "dead"}
    health = [
        LinkHealth(post, Link("http://a.example/"), LinkState(state), "")
        for post in (Post(f"post {day}", published=day) for day in posts)
        for state in posts[post.published].split()
    ]
    by_post, by_year = dead_links(health)
    assert [(post.published, len(rows)) for post, rows in by_post] == [
        ("2020-01-01", 2),
        ("2021-05-01", 1),
        ("", 1),
    ]
    assert by_year == [("", 1, 1), ("2020", 2, 5), ("2021", 1, 2)]

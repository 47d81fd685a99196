"""For each tuned number, a blog that is misread if it is halved and one that is misread if it is doubled.

Most have four posts, which is too few for a second choice to mend the first.
"""

from tests.posts.detect.sites import (
    blog,
    box,
    citations,
    cited,
    judged,
    link,
    links_in,
    listing,
    name,
    page,
    prose,
    section,
    text,
)  # fmt: skip
from tests.posts.themes import HOME


def remark(n, length, rel=""):
    """A comment in a box whose name does not give it away."""
    return box(
        "talk", f'{text(f"talk {n}", length)} <a href="https://visitor{n}.example/" rel="{rel}">Bo</a>'
    )


def plain(n):
    return box("words", prose(n))


def dated(n):
    return box("when", f"{n % 28 + 1} May 2021") + plain(n)


class TestPictureLength:
    def test_a_linked_picture_outweighs_a_short_line(self):
        pages = blog(4, lambda n: box("place", text(n, 15)) + box("photo", link(cited(n), "<img>")))
        assert links_in(pages) == citations(4)

    def test_a_sentence_outweighs_a_linked_icon(self):
        pages = blog(
            4,
            lambda n: box("icons", link(f"https://mirror.example/{n}", "<img>")) + box("words", prose(n, 32)),
        )
        assert links_in(pages) == citations(4)


class TestSummaryLength:
    def test_the_post_outweighs_the_summary_before_it(self):
        assert links_in(
            blog(4, lambda n: box("lead", text(n, 200)) + box("words", prose(n, 700)))
        ) == citations(4)

    def test_the_post_outweighs_a_longer_comment_after_it(self):
        assert links_in(blog(4, lambda n: box("words", prose(n, 300)) + remark(n, 1000))) == citations(4)


class TestCommentPenalty:
    def test_a_long_text_with_only_nofollow_links_is_a_comment(self):
        pages = blog(4, lambda n: box("words", prose(n, 100)) + remark(n, 700, "nofollow"))
        assert links_in(pages) == citations(4)

    def test_an_author_may_mark_every_link_nofollow(self):
        pages = blog(4, lambda n: box("lead", text(n, 100)) + box("words", prose(n, 1200, "nofollow")))
        assert links_in(pages) == citations(4)


class TestQuorum:
    def test_a_box_that_holds_a_minority_of_the_posts_is_not_the_body(self):
        pages = blog(10, lambda n: box("words", box("quote", prose(n) * (n < 4)) + prose(n) * (n >= 4)))
        assert links_in(pages) == citations(10)

    def test_a_few_votes_for_long_comments_do_not_widen_the_body(self):
        pages = blog(10, lambda n: box("both", box("words", prose(n, 100)) + remark(n, 900 if n < 2 else 30)))
        assert links_in(pages) == citations(10)


class TestQuorumForAUsualName:
    def test_a_theme_may_give_the_usual_name_to_a_summary(self):
        def post(n):
            return box("entry-content", text(n, 100) + link(cited(0)) * (n == 9)) + box(
                "words", prose(n, 30 if n < 2 else 900)
            )

        assert links_in(blog(10, post)) == citations(10)

    def test_the_usual_name_holds_though_most_posts_are_shorter_than_their_comments(self):
        pages = blog(10, lambda n: box("entry-content", prose(n, 100)) + remark(n, 900 if n < 6 else 30))
        assert links_in(pages) == citations(10)


class TestSameTheme:
    def test_themes_that_share_a_few_plain_boxes_are_told_apart(self):
        def post(n):
            parts = "".join(box(f"{'new' if n < 7 else 'old'}-{part}", "") for part in "abcd")
            body = plain(n) if n < 7 else box("story", prose(n))
            return f"<main>{parts}{body}{remark(n, 30)}</main>"

        assert links_in(blog(10, post)) == citations(10)


class TestParagraph:
    def test_a_long_byline_is_furniture_even_on_a_blog_without_words(self):
        def post(n):
            shop = link(f"https://shop.example/{n}", f"lens {n}")
            return box("photo", link(cited(n), "<img>") + box("post-meta", text(n, 90) + shop))

        assert links_in(blog(4, post)) == citations(4)

    def test_short_posts_overrule_the_name_of_their_box(self):
        pages = blog(4, lambda n: box("lead", text(n, 50)) + box("page-navbar", prose(n, 180)))
        assert links_in(pages) == citations(4)


class TestDateLength:
    def test_a_byline_is_not_the_prose_of_a_post_that_is_only_a_link(self):
        pages = blog(
            4,
            lambda n: (
                box("when", f"Posted on Monday, {n + 10} September 2021 by")
                + box("words", link(cited(n), text(n, 12)))
            ),
        )
        assert links_in(pages) == citations(4)

    def test_a_short_post_may_mention_a_date(self):
        pages = blog(
            4, lambda n: box("place", text(n, 12)) + box("words", f"On {n + 1} May 2021 {prose(n, 60)}")
        )
        assert links_in(pages) == citations(4)


class TestDatedWorth:
    def test_a_few_dated_posts_outweigh_a_longer_list_of_projects(self):
        projects = section("projects/", 10, lambda n: box("work", prose(n)), first=50)
        assert links_in(blog(4, dated, listing("works", projects)) | projects) == citations(4)

    def test_undated_posts_outweigh_a_few_dated_talks(self):
        talks = section(
            "talks/", 2, lambda n: box("day", f"{n - 40} May 2021") + box("talk", prose(n)), first=50
        )
        assert links_in(blog(10, plain, listing("talks", talks)) | talks) == citations(10)


class TestOffIndexWeight:
    def test_the_index_may_have_any_name(self):
        posts, projects = (
            section("t/", 14, plain),
            section("projects/", 3, lambda n: box("work", prose(n)), first=50),
        )
        home = page("Own", link("/thoughts") + listing("works", projects))
        assert links_in(
            posts | projects | {HOME: home, HOME + "thoughts": page("T", listing("all", posts))}
        ) == citations(14)

    def test_a_manual_may_have_more_pages_than_the_blog(self):
        manual = section("manual/", 14, lambda n: box("help", prose(n)), first=50)
        pages = (
            blog(6, plain, link("/manual"))
            | manual
            | {HOME + "manual": page("Manual", listing("parts", manual))}
        )
        assert links_in(pages) == citations(6)


class TestPeriodsForAPost:
    def test_each_post_may_have_a_page_for_its_day_its_month_and_its_year(self):
        posts = {f"{HOME}202{n}/05/17/{name(n)}": page(name(n), plain(n)) for n in range(4)}
        periods = {
            f"{HOME}202{n}/{rest}": page("Archive", listing("all", [url]))
            for n, url in enumerate(posts)
            for rest in ("", "05/", "05/17/")
        }
        assert judged(posts | periods | {HOME: page("Own", listing("all", posts))}).keys() == posts.keys()

    def test_a_journal_of_five_days(self):
        days = {f"{HOME}2002/05/1{n}.html": page(name(n), plain(n)) for n in range(5)}
        assert links_in(days | {HOME: page("Own", listing("all", days))}) == citations(5)


class TestMenuShare:
    def test_an_unlisted_post_that_many_posts_link_to_is_not_in_the_menu(self):
        posts = section("", 10, lambda n: box("words", prose(n) + link(name(9)) * (n < 5)))
        assert links_in(posts | {HOME: page("Own", listing("all", list(posts)[:9]))}) == citations(10)

    def test_a_page_in_the_menu_is_no_post_though_some_pages_lack_the_menu(self):
        posts = section("", 10, lambda n: link("/about") * (n > 1) + plain(n))
        pages = {
            HOME: page("Own", link("/about") + listing("all", posts)),
            HOME + "about": page("About", plain(50)),
        }
        assert links_in(posts | pages) == citations(10)


class TestFewestToCompare:
    def test_two_posts_may_be_of_one_day(self):
        posts = section("posts/", 2, lambda n: box("when", "3 May 2021") + plain(n))
        projects = section("projects/", 3, lambda n: box("work", prose(n)), first=50)
        assert links_in(
            posts | {HOME: page("Own", listing("all", posts) + listing("works", projects))}
        ) == citations(2)

    def test_three_pages_show_what_the_menu_is(self):
        posts = section("", 3, lambda n: link("/about") + plain(n))
        pages = {
            HOME: page("Own", link("/about") + listing("all", posts)),
            HOME + "about": page("About", plain(50)),
        }
        assert links_in(posts | pages) == citations(3)


class TestFewestToDoubt:
    def warnings(self, count):
        warnings = []
        pages = blog(
            10, lambda n: box("words", text(n, 400)) + box("credit", link(cited(n), name(n)) * (n < count))
        )
        assert links_in(pages, warn=warnings.append) == [[]] * 10
        return warnings

    def test_a_few_posts_with_links_outside_their_body_are_chance(self):
        assert self.warnings(3) == []

    def test_more_are_a_warning(self):
        assert self.warnings(6) == [
            f"No link was found in the body of 6 posts whose pages have links, such as {HOME}posts/note-aa. "
            "If the body was mistaken, name it: -a body=SELECTOR."
        ]


def ending_in(ending, count, among):
    """How many of the posts that end so are taken to cite what the ending links to."""
    pages = blog(
        among, lambda n: box("words", prose(n) + ending.format(link("https://tool.example/")) * (n < count))
    )
    return sum("https://tool.example/" in links for links in links_in(pages))


class TestTemplateShare:
    def test_an_author_may_cite_one_page_in_half_of_the_posts(self):
        assert ending_in("<p>{}</p>", 6, among=12) == 6

    def test_or_in_all_of_a_few(self):
        assert ending_in("<p>{}</p>", 4, among=4) == 4

    def test_but_not_in_nearly_all_of_many(self):
        assert ending_in("<p>{}</p>", 7, among=8) == 0


class TestSignatureUses:
    def test_three_posts_may_end_in_the_same_note(self):
        assert ending_in('<p class="small">{}</p>', 3, among=12) == 3

    def test_five_have_a_signature(self):
        assert ending_in('<p class="small">{}</p>', 5, among=12) == 0


class TestMost:
    def test_an_added_box_with_a_third_of_the_prose_is_still_cut(self):
        def post(n):
            other = link(f"https://other{n}.example/", name(n))
            return box("words", prose(n, 600) + box("related", text(n, 300) + other))

        assert links_in(blog(4, post)) == citations(4)


class TestRepeatingShare:
    def site(self, other_pages):
        def entry(n):
            return box("entry", box("when", f"{n % 28 + 1} May 2021") + plain(n))

        posts = section("posts/", 12, entry)
        months = {f"{HOME}2021/0{n}": page("Month", entry(n)) for n in (1, 2)}
        others = section("more/", 5, lambda n: other_pages(n, entry), first=50)
        return (
            posts
            | months
            | others
            | {HOME: page("Own", entry(0) + entry(1) + listing("all", posts | others))}
        )

    def test_a_topic_is_known_by_its_look_though_most_archives_list_one_post(self):
        assert len(judged(self.site(lambda n, entry: entry(n - 50) + entry(n - 49)))) == 12

    def test_a_post_that_embeds_another_does_not_make_its_folder_an_archive(self):
        assert len(judged(self.site(lambda n, entry: entry(n) + entry(0) * (n == 50)))) == 17


class TestBylines:
    def test_a_series_that_is_half_of_the_blog_keeps_its_name(self):
        titles = [f"Weeknotes: {name(n)}" if n < 5 else name(n) for n in range(10)]
        posts = {f"{HOME}posts/{name(n)}": f"<title>{titles[n]}</title>{plain(n)}" for n in range(10)}
        found = judged(posts | {HOME: page("Own", listing("all", posts))})
        assert [title for title, _, _ in found.values()] == titles

    def test_three_posts_may_be_of_one_day(self):
        pages = blog(3, lambda n: box("post-meta", "3 May 2021") + plain(n))
        assert [day for _, day, _ in judged(pages).values()] == ["2021-05-03"] * 3

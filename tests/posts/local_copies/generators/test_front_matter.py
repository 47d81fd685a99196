import re

import pytest

from blogmap.posts.local_copies.blog import MAX_FILE_WARNINGS
from tests.posts.local_copies.samples import BLOG, CITED, read_posts, write

TEXT = f"[a]({CITED})\n"


def read_with(tmp_path, header, config=""):
    files = {"_config.yml": f"url: {BLOG}\n{config}", "_posts/2020-06-30-a.md": f"{header}\n\n{TEXT}"}
    return read_posts(write(tmp_path / "site", files))


@pytest.mark.parametrize(
    "mark",
    [
        *(
            "draft: true",
            "Draft: 'True'",
            "DRAFT: yes",
            "is_draft: 1",
            "isDraft: on",
            "draft: true # for now",
        ),
        *("published: false", 'Published: "no"', "publish: off", "public: false", "visible: false"),
        *("private: true", "hidden: true", "hide: true", "unlisted: true", "listed: false", "headless: true"),
        *("visibility: private", "Visibility: Unlisted", "visibility: [hidden]", "access: private"),
        *("status: draft", "Status: Hidden", "status: pending", "post_status: private", "published: draft"),
        *("password: 1234", "encrypt: true", "encrypt: a phrase", "encrypted: true", "protected: true"),
        *(
            "eleventyExcludeFromCollections: true",
            "eleventyExcludeFromCollections: [posts]",
            "permalink: false",
        ),
        *("_build: {list: never}", "build: {render: link}", "_build: {render: false}", "render: false"),
        *(
            "published: “false”",
            "status: Draft.",
            "status: ｄｒａｆｔ",
            "draft\xa0: true",
            "---\ndraft: true",
        ),
        *("params: {private: true}", "extra: {Hidden: 'true'}"),
        *("date: 2999-01-01", "publishDate: 2999-01-01", "expiryDate: 2021-01-01"),
    ],
)
def test_a_private_post_is_left_out(tmp_path, mark):
    assert read_with(tmp_path, f"---\n{mark}\n---")[0] == []


@pytest.mark.parametrize(
    "mark",
    [
        *(
            "draft: false",
            "draft: 'False'",
            "draft:",
            "published: true",
            "published: 2020-06-30",
            "hidden: no",
        ),
        *(
            "password: ''",
            "password: null",
            "password: false",
            "hide: [toc]",
            "status: evergreen",
            "paid: false",
        ),
        *("visibility: Public", "members: [Ann, Bo]", "build: {list: local}", "comments: {hidden: true}"),
        *("expiryDate: 2999-01-01", "audience: developers", "title: A post\t"),
    ],
)
def test_a_public_post_is_read(tmp_path, mark):
    [post], blog = read_with(tmp_path, f"---\n{mark}\n---")
    assert (post.members_only, blog.warnings) == (False, [])


@pytest.mark.parametrize(
    "mark",
    [
        *("visibility: members", "Visibility: PAID", "visibility: friends", "audience: only_paid"),
        *("paid: true", "premium: 'yes'", "membersOnly: true", "members: true", "params: {paywall: true}"),
    ],
)
def test_a_post_for_members_is_read_and_marked(tmp_path, mark):
    [post], _ = read_with(tmp_path, f"---\n{mark}\n---")
    assert (post.members_only, [link.url for link in post.links]) == (True, [CITED])


def test_a_mark_may_be_inherited(tmp_path):
    [post], _ = read_with(tmp_path, "---\n---", "defaults: [{values: {paid: true}}]")
    assert post.members_only
    assert read_with(tmp_path, "---\n---", "defaults: [{values: {Hidden: true}}]")[0] == []


BROKEN = {
    "---\ntitle: Bees: a story\nMARK\n---": "is not valid YAML: .* on line 2",
    '---\ntitle: Bees: a story\ntags: [a\nquote: "open\nMARK\n---': "is not valid YAML",
    "---\ntitle: 'Bees: a story'\n MARK\n---": "is not valid YAML",
    "---\ntitle: 'Bees: a story'\n\tMARK\n---": "is not valid YAML",
    "---\ntitle: 'Bees: a story'\nnote: \x07\nMARK\n---": "is not valid YAML",
    "---\ntitle: 'Bees: a story'\nMARK": "has no closing line",
    "+++\ntitle = “Bees: a story”\nMARK\n+++": "is not valid TOML",
    '{\n"title": "Bees: a story",\nMARK,\n}': "is not valid JSON",
}


@pytest.mark.parametrize("header", BROKEN, ids=range(len(BROKEN)))
def test_broken_front_matter_is_a_warning_and_keeps_the_post(tmp_path, header):
    [post], blog = read_with(tmp_path, header.replace("MARK", "draft: false"))
    assert (post.url, post.title, len(post.links)) == (f"{BLOG}2020/06/30/a.html", "Bees: a story", 1)
    [warning] = blog.warnings
    assert re.search(rf"2020-06-30-a\.md {BROKEN[header]}", warning)


@pytest.mark.parametrize("header", BROKEN, ids=range(len(BROKEN)))
@pytest.mark.parametrize("mark", ["draft: true", "draft:true", "published = false", "build: {list: never}"])
def test_broken_front_matter_does_not_publish_a_draft(tmp_path, header, mark):
    assert read_with(tmp_path, header.replace("MARK", mark))[0] == []


def test_many_faults_are_counted(tmp_path):
    files = {f"_posts/2020-06-30-{n}.md": "---\ntitle: a: b\n---" for n in range(MAX_FILE_WARNINGS + 5)}
    posts, blog = read_posts(write(tmp_path / "site", files))
    assert len(posts) == len(files)
    assert blog.warnings[MAX_FILE_WARNINGS:] == ["Faults in 5 more files are not listed."]


def test_a_date_that_is_none_is_a_warning(tmp_path):
    [post], blog = read_with(tmp_path, "---\ndate: 2020-13-45\n---")
    assert post.published == "2020-06-30"
    assert 'has "2020-13-45" for a date' in blog.warnings[0]

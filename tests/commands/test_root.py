def test_arguments_are_explained_and_no_workspace_is_made(user):
    done = user.scrapy("root", "--explain", "https://a.blogspot.de/2012/03/a.html", "b.example/blog/a-post")
    assert done.stdout.splitlines() == [
        "https://a.blogspot.com\tplatform\tBlogger's country domains",
        "http://b.example/blog\tgeneral\tgeneral rule: a folder named as a blog",
    ]
    assert not user.workspace.exists()


def test_each_line_of_input_gets_a_line_by_the_workspaces_rows(user):
    user.file("workspace/blogmap.toml", "[[rule]]\ndomain = 'a.example'\npattern = '/{name}'")
    done = user.scrapy(
        "root", stdin="\ufeffhttp://a.example/b/c\r\n\nno link\nhttp://d.example/b/c", status=1
    )
    assert (done.stdout, done.stderr) == (
        "http://a.example/b\n\n\nhttp://d.example\n",
        "Not a web address: no link\n",
    )


def test_a_bad_row_is_one_line(user):
    user.file("workspace/blogmap.toml", "[[rule]]\npattern = '/a'")
    done = user.scrapy("root", "http://a.example/", status=1)
    assert (done.stdout, done.stderr) == ("", "Failed: blogmap.toml, rule 1: domain is missing.\n")


def test_a_misspelt_option_is_wrong_usage(user):
    assert "--explian" in user.scrapy("root", "--explian", "http://a.example/", status=2).stderr

from lxml import etree

from blogmap.blogs.opml import write_opml
from blogmap.blogs.subscription_lists import Subscription, SubscriptionList, read_subscriptions

MINE = read_subscriptions(
    b"""<opml xmlns:x="urn:reader"><body>
      <outline title="Work"><outline title="Deep">
        <outline text="a" xmlUrl="feed://a.example/" x:fullText="1" sortOrder="2" htmlUrl="javascript:x"/>
      </outline></outline>
      <outline text="Fun"><outline text="b" type="atom" xmlUrl="http://b.example/"/></outline>
      <outline text="Old" isComment="true"><outline text="c" xmlUrl="http://c.example/"/></outline>
      <outline text="A note"/>
    </body></opml>""",
    "mine.opml",
)
A = {"text": "a", "xmlUrl": "feed://a.example/", "{urn:reader}fullText": "1", "sortOrder": "2", "type": "rss"}
B = {"text": "b", "type": "rss", "xmlUrl": "http://b.example/"}
WORK = {"title": "Work", "text": "Work"}, [({"title": "Deep", "text": "Deep"}, [A])]
FUN = {"text": "Fun"}, [B]
OTHERS = [
    ({"text": "Old", "isComment": "true"}, [{"text": "c", "xmlUrl": "http://c.example/"}]),
    {"text": "A note"},
]


def tree(document):
    def shape(outline):
        return (dict(outline.attrib), [*map(shape, outline)]) if len(outline) else dict(outline.attrib)

    return [*map(shape, etree.fromstring(document).find("body"))]


def only(title):
    return lambda subscription: subscription.title == title


def test_the_whole_tree_comes_back():
    assert tree(write_opml("All", MINE)) == [WORK, FUN, *OTHERS]


def test_a_selection_keeps_its_folders_and_nothing_else():
    assert tree(write_opml("Some", MINE, only("a"))) == [WORK]
    assert tree(write_opml("None", MINE, only("z"))) == []


def test_whole_drops_only_the_refused_feeds_and_the_folders_that_they_leave_empty():
    assert tree(write_opml("Most", MINE, only("b"), whole=True)) == [FUN, *OTHERS]


def test_moved_and_added_feeds():
    added = [Subscription("http://d.example/", "d", folders=[("Fun",), ("Fun", "New")])]
    written = write_opml("Next", MINE, only("b"), {"http://b.example/": "https://b.example/"}, added)
    d = {"type": "rss", "text": "d", "title": "d", "xmlUrl": "http://d.example/"}
    new = {"text": "New", "title": "New"}, [d]
    assert tree(written) == [({"text": "Fun"}, [B | {"xmlUrl": "https://b.example/"}, d, new])]


def test_a_feed_inside_a_dropped_feed_stays():
    nested = b"""<opml><body><outline text="a" xmlUrl="http://a.example/">
        <outline text="An episode"/><outline text="b" xmlUrl="http://b.example/"/></outline></body></opml>"""
    assert tree(write_opml("Some", read_subscriptions(nested, ""), only("b"), whole=True)) == [B]


def test_a_list_without_a_tree_is_written_from_its_folders():
    listed = SubscriptionList([Subscription("http://b.example/", "b", folders=[("Fun",)])])
    assert tree(write_opml("All", listed)) == [({"text": "Fun", "title": "Fun"}, [B | {"title": "b"}])]


def test_other_peoples_text_is_escaped():
    added = [Subscription("http://a.example/?a=1&b=2", 'R&D\x00 <"b">', "http://a.example/")]
    assert write_opml("Q&A", added=added).decode() == (
        "<?xml version='1.0' encoding='UTF-8'?>\n"
        '<opml version="2.0">\n  <head>\n    <title>Q&amp;A</title>\n  </head>\n  <body>\n'
        '    <outline type="rss" text="R&amp;D &lt;&quot;b&quot;&gt;" title="R&amp;D &lt;&quot;b&quot;&gt;"'
        ' xmlUrl="http://a.example/?a=1&amp;b=2" htmlUrl="http://a.example/"/>\n  </body>\n</opml>\n'
    )

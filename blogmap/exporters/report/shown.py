"""All that the page may show, as plain data. data/report/common/answer.js reads it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from blogmap.answer.link_states import LinkHealth
from blogmap.answer.model import NOTHING, Answer, Blog, KnownSubscription, Mention, PageGroup, Recommendation
from blogmap.config import Correction
from blogmap.exporters.report.command_line import command_line
from blogmap.exporters.report.directory import Directory
from blogmap.exporters.report.shown_links import shown_link_health
from blogmap.items.looked_up import HistoryRead, Preview
from blogmap.store.polls import pages_key
from blogmap.text import shortened
from blogmap.urls import address, loses_a_key, without_password

DESCRIPTION_LENGTH = 240  # characters: two or three lines beside a name
MOST_EXAMPLES = 50  # of a group of pages; pages.csv has them all
COMMANDS = ("review", "crawl archive", "crawl links", "sync --apply", "mend FOLDER")  # that the page names

Record = dict[str, Any]


def shown_answer(directory: Directory, folder: Path, health: Sequence[LinkHealth]) -> Record:
    """To keep it small, a post and a piece of evidence are named by their index in a list."""
    answer, listed = directory.answer, directory.answer.subscription_list
    post_index = {post.url: index for index, post in enumerate(answer.posts)}
    why_index = defaultdict[str, int](count().__next__)
    ids, corrected = {blog: name for name, blog in directory.blogs.items()}, directory.corrected_addresses()

    def blog_record(blog: Blog) -> Record:
        citations = [
            (post_index[citation.post.url], citation.link.url, citation.link.text, why_index[citation.why])
            for citation in blog.citations
        ]
        corrections = [
            (without_password(url), key, value)
            for url in corrected.get(blog, ())
            for key, value in _said(answer.config.corrections[url]).items()
        ]
        return _facts(blog) | _without_blanks(
            id=ids[blog],
            suggested=blog not in directory.recommendations and _is_suggested(blog, answer),
            found=_found(blog, directory.found_for(blog)),
            history=blog.said.history
            and _history(answer.history_reads.get(blog.feed_url or pages_key(blog.root))),
            subscription=blog.subscription and _subscription(directory.subscriptions[blog.subscription]),
            citations=citations,
            recommendedBy=_recommenders(directory.recommendations.get(blog)),
            corrections=corrections,
        )

    def mention_record(mention: Mention) -> Record:
        linking = (
            blog for blog in directory.blogs_at(mention.entry_url or mention.blog_url) if blog.links_back
        )
        return _mention(mention) | {"blogId": next(map(ids.get, linking), None)}

    blogs = list(map(blog_record, directory.blogs.values()))
    return {
        "workspace": str(folder),
        "commands": {words: command_line(words, folder) for words in COMMANDS},
        "sources": [{"name": read.home or read.source, "how": read.how} for read in answer.sources],
        "warnings": [
            *(warning for read in answer.sources for warning in read.warnings),
            *(listed.warnings if listed else ()),
            *answer.warnings,
        ],
        "hasList": listed is not None,
        "hasReader": answer.config.reader is not None,
        "posts": [(post.url, post.title, post.published[:10]) for post in answer.posts],
        "pageGroups": list(map(_page_group, answer.page_groups)),
        "whys": list(why_index),
        "blogs": blogs,
        "mentions": [mention_record(mention) for mention in answer.mentions],
        "linkHealth": shown_link_health(health, post_index, answer.config),
    }


def _page_group(group: PageGroup) -> Record:
    examples = sorted(group.pages, key=lambda page: -page.links)[:MOST_EXAMPLES]
    return {
        "name": group.name,
        "place": group.place,
        "reason": group.reason,
        "size": len(group.pages),
        "counted": sum(page.counted for page in group.pages),
        "links": sum(page.links for page in group.pages),
        "ownLinks": group.own_links,
        "unread": group.unread,
        "mayBePosts": group.may_be_posts,
        "examples": [
            {
                "url": without_password(page.url),
                "path": "/" + address(page.url).partition("/")[2],
                "title": page.title,
                "links": page.links,
                "counted": page.counted,
            }
            for page in examples
        ],
    }


def _facts(blog: Blog) -> Record:
    return _without_blanks(
        root=without_password(blog.root),
        title=blog.title,
        status=blog.status,
        reason=blog.reason,
        feed=without_password(blog.feed_to_add),
        formerFeed=blog.new_feed and without_password(blog.feed_url),
        movedFrom=blog.moved_from,
        kind=blog.shown_kind,
        kindReason=blog.kind_reason,
        description=shortened(blog.description, DESCRIPTION_LENGTH),
        latest=blog.activity.latest,
        howOften=blog.activity.how_often,
        health=blog.health,
        healthReason=blog.health_reason,
        score=round(blog.score, 3),
        dormant=blog.dormant,
        unconfirmed=not blog.confirmed,
        noLongerCited=blog.no_longer_cited,
        linksBack=blog.links_back,
        followed=blog.followed,
        dropped=blog.dropped,
        kept=blog.said.keep,
        blogroll={True: "in", False: "out", None: ""}[blog.said.blogroll],
        note=blog.said.note,
    )


def _found(blog: Blog, found: Preview | None) -> Record | None:
    if not found:
        return None
    return _without_blanks(
        isAHome=bool(blog.now_at),
        root=found.root,
        title=found.title,
        feed=found.feed_url,
        latest=found.latest,
        notice=blog.now_at and blog.now_at.notice,
        noticeUrl=blog.now_at and blog.now_at.notice_url,
    )


def _history(read: HistoryRead | None) -> Record:
    return {"posts": read.posts if read else 0, "failure": read.failure if read else ""}


def _is_suggested(blog: Blog, answer: Answer) -> bool:
    """Whether new.opml would offer it if the user had not decided yet."""
    if blog.followed or blog.dropped:
        blog = replace(blog, followed=False, dropped=False)
    return not blog.subscription and answer.is_wanted(blog) and answer.is_cited_enough(blog)


def _subscription(known: KnownSubscription) -> Record:
    """Its citations include those of its site's other feeds and, for a planet, of its members."""
    return {"posts": known.posts} | _without_blanks(
        lastCited=known.last_cited,
        folders=[" / ".join(path) for path in known.subscription.folders if path],
        aggregate=known.aggregate,
        ignored=known.ignored,
        losesAKey=known.moved_to and loses_a_key(known.subscription.feed_url, known.moved_to),
        replaces=list(map(without_password, known.subscription.replaces)),
    )


def _recommenders(recommendation: Recommendation | None) -> list[Record]:
    return [
        {
            "name": person.title,
            "site": person.site,
            "cited": person.link,
            "entries": person.entries,
            "inBlogroll": person.in_blogroll,
        }
        for person in (recommendation.people if recommendation else ())
    ]


def _mention(mention: Mention) -> Record:
    """Its post is spelt out, since the filters may have left it out of the list."""
    return {
        "number": mention.number,
        "url": mention.entry_url,
        "title": mention.entry_title,
        "day": mention.published[:10],
        "blogName": mention.blog,
        "blogUrl": mention.blog_url,
        "postUrl": mention.post.url,
        "postTitle": mention.post.title,
    }


def _said(correction: Correction) -> Record:
    return {
        key: without_password(value) if isinstance(value, str) else value
        for key, value in vars(correction).items()
        if value != getattr(NOTHING, key)
    }


def _without_blanks(**fields: object) -> Record:
    return {name: value for name, value in fields.items() if value}

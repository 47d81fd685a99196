"""mentions.csv and recommended.csv: what the links in other people's entries tell."""

from collections.abc import Callable

from blogmap.answer.model import Answer, Mention, Recommendation
from blogmap.exporters.tables import table

MENTION_COLUMNS: dict[str, Callable[[Mention], object]] = {
    "post_url": lambda mention: mention.post.url,
    "entry_url": lambda mention: mention.entry_url,
    "post_title": lambda mention: mention.post.title,
    "entry_title": lambda mention: mention.entry_title,
    "published": lambda mention: mention.published,
    "blog": lambda mention: mention.blog,
    "blog_url": lambda mention: mention.blog_url,
    "link": lambda mention: mention.link,
}
RECOMMENDATION_COLUMNS: dict[str, Callable[[Recommendation], object]] = {
    "root": lambda blog: blog.root,
    "people": lambda blog: len(blog.people),
    "last_cited": lambda blog: blog.last_cited,
    "cited_by": lambda blog: "; ".join(person.title for person in blog.people),
    "entries": lambda blog: " ".join(entry.url for by in blog.people for entry in by.entries if entry.url),
    "links": lambda blog: " ".join(dict.fromkeys(by.link for by in blog.people if by.entries)),
}


def mentions_csv(answer: Answer) -> bytes:
    return table(MENTION_COLUMNS, answer.mentions)


def recommended_csv(answer: Answer) -> bytes:
    return table(RECOMMENDATION_COLUMNS, answer.recommendations)

"""Noticing what has changed since the last run.

To add a kind of change, write a function like those below and add it to NOTICERS. It gives each thing that it
watches a subject, and asks the Memory what that subject's state was before. The summary and
feeds/changes.atom need nothing more.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from blogmap.answer.model import Answer, Blog, Health
from blogmap.items.looked_up import NewHome, Preview
from blogmap.store.caches.link_queue import queued_counts
from blogmap.store.change_log import Change, add_changes, noticed_states
from blogmap.urls import address, address_key, host_of, is_under, possible_keys, without_password
from blogmap.workspace import Workspace

ALIVE = "alive"
MENTION = "Mentioned by"


class Memory:
    """The state of each subject as the last run left it."""

    def __init__(self, before: dict[str, str]) -> None:
        self.before, self.changed = before, dict[str, str]()

    def note(self, subject: str, state: str = "") -> str | None:
        """Remember a subject's present state. Gives its former one, or None if the subject is new."""
        former = self.before.get(subject)
        if state != former:
            self.changed[subject] = state
        return former


@dataclass(frozen=True)
class Survey:
    """All that one search for changes works with."""

    workspace: Workspace
    answer: Answer  # by the saved configuration, so that the arguments of one run change nothing
    memory: Memory
    is_whole: bool  # the run read all that it set out to


def notice_changes(workspace: Workspace, answer: Answer, *, is_whole: bool) -> None:
    """Store what differs from the last run. The first run only takes note."""
    memory = Memory(noticed_states(workspace.db))
    changes = [
        change for notice in NOTICERS for change in notice(Survey(workspace, answer, memory, is_whole))
    ]
    is_first_run = memory.note("first run") is None
    if memory.changed:
        add_changes(workspace.db, [] if is_first_run else changes, memory.changed, time.time())


def _newly_cited(survey: Survey) -> Iterator[Change]:
    """A blog is known by its links as well as by its root, which a visit or a correction may change."""
    memory, known_sources = survey.memory, _known_sources(survey)
    for blog in survey.answer.blogs:
        if not blog.citations or _is_an_unopened_short_link(blog, survey):
            continue
        names = {address_key(blog.root), *(citation.link.url for citation in blog.citations)}
        former = {memory.note(f"cited {name}") for name in names}
        is_new = former == {None} and not any(
            f"cited {address_key(old)}" in memory.before for old in blog.moved_from
        )
        if (
            is_new
            and blog.is_a_neighbour
            and all(citation.post.source in known_sources for citation in blog.citations)
        ):
            about = ", ".join(filter(None, (blog.status, blog.shown_kind)))
            post = blog.citations[0].post
            detail = f"{blog.title}, cited in “{post.title or post.url}”"
            yield Change("Newly cited", f"{_name(blog.root, blog, survey)} ({about})", blog.root, detail)


def _known_sources(survey: Survey) -> set[str]:
    """Those that an earlier run read whole. What a source cites when it is first read is no news."""
    known = set()
    for read in survey.answer.sources:
        subjects = [f"source {name}" for name in (read.source, read.home) if name]
        if any(subject in survey.memory.before for subject in subjects):
            known.add(read.source)
        for subject in subjects if survey.is_whole else ():
            survey.memory.note(subject)
    return known


def _is_an_unopened_short_link(blog: Blog, survey: Survey) -> bool:
    """It is told later, under the name of the blog that it leads to."""
    is_first_look = f"source {blog.citations[0].post.source}" not in survey.memory.before
    if blog.status != "unvisited" or is_first_look:
        return False
    root = survey.workspace.table.root(blog.citations[0].link.target)
    return bool(root and root.only_redirects)


def _new_mentions(survey: Survey) -> Iterator[Change]:
    """What is found when the entries, or a source's posts, are first read is no news."""
    memory, known_sources = survey.memory, _known_sources(survey)
    were_read = "links of entries" in memory.before
    if survey.answer.feeds and not queued_counts(survey.workspace.db):
        memory.note("links of entries")
    for mention in survey.answer.mentions:
        # Two names, since the post's address may change, and so may the link that the entry gives.
        names = {address(mention.post.url), address(mention.link)}
        former = {memory.note(f"mention {mention.number} {name}") for name in names}
        if former == {None} and were_read and not mention.is_old and mention.post.source in known_sources:
            entry, post = mention.entry_title or mention.entry_url, mention.post.title or mention.post.url
            site = host_of(mention.entry_url or mention.blog_url or mention.feed_url)
            detail = f"{mention.blog}, in “{entry}”, links to your “{post}”"
            yield Change(MENTION, site, mention.entry_url or mention.blog_url, detail)


def _subscription_changes(survey: Survey) -> Iterator[Change]:
    blogs = {blog.subscription: blog for blog in survey.answer.blogs if blog.subscription}
    for known in survey.answer.subscriptions:
        if known.ignored or known.dropped:
            continue
        feed_url = known.subscription.feed_url
        site = known.site or known.subscription.site or f"https://{host_of(feed_url)}"
        health = "moved" if known.health == "gone" and known.moved_to else known.health
        found = [
            _move_of_feed(survey.memory, feed_url, known.moved_to, health),
            _change_of_health(survey.memory, f"feed {feed_url}", health, known.reason, at_first=ALIVE),
        ]
        for kind, detail in filter(None, found):
            name = _name(site, blogs.get(known.subscription), survey)
            yield Change(kind, name, site, f"{known.title}: {detail}")


def _blog_changes(survey: Survey) -> Iterator[Change]:
    """Of the cited blogs that are not subscribed to."""
    for blog in survey.answer.blogs:
        if blog.subscription or blog.dropped or not blog.is_a_neighbour or blog.status == "unvisited":
            continue
        subject, health = f"site {address_key(blog.root)}", blog.health or "ok"
        found = [
            _move_of_site(survey, blog) or _move_of_feed(survey.memory, blog.feed_url, blog.new_feed, health),
            _change_of_health(survey.memory, subject, health, blog.health_reason),
        ]
        for kind, detail in filter(None, found):
            yield Change(kind, _name(blog.root, blog, survey), blog.root, f"{blog.title}: {detail}")


def _people_found_again(survey: Survey) -> Iterator[Change]:
    """Each place is told once, though it be lost and found again."""
    answer, blogs = survey.answer, {blog.subscription: blog for blog in survey.answer.blogs}

    def is_news(site: str, found: Preview) -> bool:
        return survey.memory.note(f"found {address_key(site)} at {address_key(found.feed_url)}") is None

    def new_home(site: str, title: str, home: NewHome | None, blog: Blog | None) -> Iterator[Change]:
        if home and is_news(site, home.blog):
            detail = f"{title} now writes at {address(home.blog.root)}"
            yield Change("New home", _name(site, blog, survey), home.blog.root, detail)

    for blog in answer.blogs:
        if not (blog.subscription or blog.dropped):
            yield from new_home(blog.root, blog.title, blog.now_at, blog)
    for known in (known for known in answer.subscriptions if not known.dropped):
        cited = blogs.get(known.subscription)
        yield from new_home(known.site, known.title, known.now_at, cited)
        if known.found_feed and is_news(known.site, known.found_feed):
            detail = f"{known.title}: it goes on in another feed"
            yield Change("New feed", _name(known.site, cited, survey), known.site, detail)


def _move_of_feed(memory: Memory, feed_url: str, moved_to: str, health: Health) -> tuple[str, str] | None:
    if not feed_url or health in ("gone", "failing", "blocked"):
        return None
    subject = f"address {feed_url}"
    if moved_to == memory.before.get(subject, ""):
        return None
    memory.note(subject, moved_to)
    return "Moved", f"its feed is {'now' if moved_to else 'back'} at {without_password(moved_to or feed_url)}"


def _move_of_site(survey: Survey, blog: Blog) -> tuple[str, str] | None:
    """A site that was seen at one address leads to another, and not because the user said so."""
    for old in blog.moved_from:
        subject = f"site {address_key(old)}"
        if survey.memory.before.get(subject, "moved") != "moved" and survey.memory.note(subject, "moved"):
            corrections = survey.answer.config.corrections.items()
            if not any(said.same_as and is_under(old, url) for url, said in corrections):
                return "Moved", f"it was at {without_password(old)}"
    return None


def _change_of_health(
    memory: Memory, subject: str, health: Health, reason: str, at_first: str | None = None
) -> tuple[str, str] | None:
    """A failure that may pass says nothing. `at_first` is the state of a subject that is new."""
    if health in ("failing", "blocked", "unpolled"):
        return None
    state = health if health in ("gone", "changed hands") else ALIVE
    former = memory.note(subject, state) or at_first or state
    if state == former or (state == ALIVE and former != "gone"):
        return None
    return ("Back", "it answers again") if state == ALIVE else (state.capitalize(), reason)


def _name(site: str, blog: Blog | None, survey: Survey) -> str:
    """Its address, or only its host if the rest could be a key."""
    root = survey.workspace.table.root(site)
    is_public = (
        not possible_keys(site)
        or (root and root.kind == "platform" and address_key(root.url) == address_key(site))
        or any(
            not cited.post.members_only and is_under(cited.link.url, site)
            for cited in (blog.citations if blog else ())
        )
    )
    return address(site) if is_public else f"{host_of(site)}/…"


NOTICERS: tuple[Callable[[Survey], Iterator[Change]], ...] = (
    _newly_cited,
    _new_mentions,
    _subscription_changes,
    _blog_changes,
    _people_found_again,
)

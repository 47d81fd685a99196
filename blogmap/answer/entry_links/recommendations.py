"""The blogs that the user's people cite or list in their blogrolls, and that the user does not know yet."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from heapq import heapreplace, nlargest
from typing import NamedTuple

from blogmap.answer.decisions import Decisions
from blogmap.answer.feed_facts import FeedFacts
from blogmap.answer.matching.matcher import Matcher
from blogmap.answer.model import Answer, Recommendation, Recommender, StoredFeed
from blogmap.blogs.citing import blog_key
from blogmap.blogs.general import is_personal
from blogmap.dates import DAY
from blogmap.feeds.activity import headline_of
from blogmap.items.looked_up import BlogrollRead, Introduction, Preview
from blogmap.items.posts import Link, Post
from blogmap.store.caches.cited_blogs import LISTING_WORTH, FeedCitation, citations_of, most_cited, worth_of
from blogmap.store.entries import entry_by_number, feed_numbers
from blogmap.store.look_up_results import look_ups
from blogmap.urls import address_key, host_of, is_under, prefixes, without_password

MOST_RECOMMENDATIONS = 100  # more than anyone looks through, and each has evidence to be read
ENTRIES_SHOWN = 10  # for one blog, shared among the people who cited it last


class _Candidate(NamedTuple):
    introduction: Introduction
    root: str
    citations: list[FeedCitation]


class Recommendations:
    def __init__(self, answer: Answer, matcher: Matcher) -> None:
        self._answer, self._matcher = answer, matcher
        self._facts, self._decisions = FeedFacts(matcher, to_judge=()), Decisions(answer.config, matcher)
        self._db, numbers = matcher.db, feed_numbers(matcher.db)
        self._blogs = {blog.feed_url: blog for blog in answer.blogs if answer.is_wanted(blog)}
        read = self._blogs.keys() | {
            known.subscription.feed_url for known in answer.subscriptions if not known.dropped
        }
        self._feeds = {
            numbers[feed.key]: feed
            for feed in answer.feeds
            if feed.url in read and feed.key in numbers and not self._only_copies(feed)
        }
        self._sites = {number: feed.shown_site for number, feed in self._feeds.items()}
        self._is_a_person = cache(self._judge)

    def people(self, among: Callable[[StoredFeed], bool]) -> Iterator[StoredFeed]:
        """The feeds of the user's people that name a site, the most cited first."""
        for number, feed in sorted(self._feeds.items(), key=lambda pair: -pair[1].posts):
            if host_of(feed.site) and among(feed) and self._is_a_person(number):
                yield feed

    def to_visit(self, posts: list[Post], now: float) -> list[tuple[Introduction, str]]:
        """Those that a visit may show to be worth recommending, best first, each with its root."""
        known = self._known_blogs(posts)
        candidates = self._candidates(known, now, lambda introduction: introduction.is_due(now))
        return [(introduction, root) for introduction, root, _ in candidates if introduction.is_due(now)]

    def best_first(self, posts: list[Post], now: float) -> list[Recommendation]:
        """Those that a visit has shown to be wanted. `posts` are all the user's."""
        by_blog, previews = defaultdict[str, list[FeedCitation]](list), dict[str, Preview]()
        known = self._known_blogs(posts)
        for introduction, _, citations in self._candidates(known, now, lambda _: False):
            if preview := self._if_wanted(introduction.blog, known):
                by_blog[address_key(preview.feed_url)] += citations  # two addresses may lead to one blog
                previews.setdefault(address_key(preview.feed_url), preview)
        best = nlargest(MOST_RECOMMENDATIONS, by_blog, key=lambda blog: worth_of(by_blog[blog]))
        found = [self._recommendation(previews[blog], by_blog[blog]) for blog in best]
        return sorted(found, key=_place)

    def _candidates(
        self, known: set[str], now: float, may_be_wanted: Callable[[Introduction], bool]
    ) -> list[_Candidate]:
        """Telling a person from a publication takes time, so it stops once no other blog could be best."""
        best, found, today = [0.0] * MOST_RECOMMENDATIONS, [], now // DAY * DAY  # `best` is a heap
        introductions, listings = look_ups(self._db, Introduction), self._listings()
        for blog, worth_at_most, feeds in most_cited(self._db, self._feeds, list(listings), today):
            if worth_at_most <= best[0]:
                break
            introduction = introductions.get(blog) or Introduction(blog)
            is_open = may_be_wanted(introduction) or self._if_wanted(introduction.blog, known)
            if blog in known or not is_open or not (people := list(filter(self._is_a_person, feeds))):
                continue
            citations = citations_of(self._db, blog, people, today)
            citations += [listings[blog, feed] for feed in sorted(people) if (blog, feed) in listings]
            if (worth := worth_of(citations)) > best[0] and (root := self._root_if_unknown(citations, known)):
                heapreplace(best, worth)
                found.append(_Candidate(introduction, root, citations))
        return sorted(found, key=lambda candidate: -worth_of(candidate.citations))

    def _listings(self) -> dict[tuple[str, int], FeedCitation]:
        """Each place in a blogroll as a citation with no entry, by the blog's key and the owner's feed."""
        reads = look_ups(self._db, BlogrollRead)
        return {
            (blog_key(root), number): FeedCitation(number, LISTING_WORTH, root, root, True, [])
            for number, feed in self._feeds.items()
            if feed.key in reads
            for root in reads[feed.key].sites
        }

    def _if_wanted(self, preview: Preview | None, known: set[str]) -> Preview | None:
        """A visit may have led to a blog that the user knows. Their word on its kind comes first."""
        if (
            not preview
            or blog_key(preview.root) in known
            or self._matcher.subscribed.with_feed(preview.feed_url)
        ):
            return None
        said = self._decisions.about(preview.root, preview.feed_url)
        if said.kind:
            preview = replace(preview, kind=said.kind, kind_reason="you said so")
        is_of_a_wanted_kind = preview.kind.replace("unknown", "person") in self._answer.config.kinds
        is_unwanted = said.drop or self._matcher.match_url(preview.root).status in (
            "subscribed",
            "own",
            "ignored",
        )
        return preview if is_of_a_wanted_kind and not is_unwanted else None

    def _only_copies(self, feed: StoredFeed) -> bool:
        state = self._matcher.states[feed.url]
        return bool(state.members) or state.is_merged

    def _judge(self, number: int) -> bool:
        feed = self._feeds[number]
        if self._matcher.match_url(feed.site).status == "own":
            return False
        blog = self._blogs.get(feed.url)
        kind = blog.kind if blog else self._decisions.about(feed.url, feed.site).kind
        return (kind or self._facts.kind(feed.url, feed.site).kind) == "person"

    def _known_blogs(self, posts: list[Post]) -> set[str]:
        """A blog whose entries are stored was once subscribed to or followed, if it is not now."""
        roots = {link.root for post in posts for link in post.links}
        roots |= {root for blog in self._answer.blogs for root in (blog.root, *blog.moved_from)}
        roots |= {
            url for feed in self._answer.feeds for url in (feed.site, feed.url.rstrip("/").rpartition("/")[0])
        }
        return set(map(blog_key, roots))

    def _root_if_unknown(self, citations: list[FeedCitation], known: set[str]) -> str:
        """The usual root of the links, as the user's corrections and earlier visits leave it."""
        ((root, _),) = Counter(citation.root for citation in citations).most_common(1)
        target = next(citation.target for citation in citations if citation.root == root)
        by_table = self._matcher.table.root(target)
        match = self._matcher.match(Link(target, target=target, root=root, by_table=by_table))
        if match.status in ("subscribed", "own", "ignored", "not-a-blog") or blog_key(match.root) in known:
            return ""
        is_a_section = by_table and by_table.url == match.root and not is_personal(by_table)
        if is_a_section and not known.isdisjoint(prefixes(address_key(match.root))):
            return ""
        return "" if self._decisions.about(match.root).drop else without_password(match.root)

    def _recommendation(self, blog: Preview, citations: list[FeedCitation]) -> Recommendation:
        """A person counts once, though they have two feeds or another feed copies their entry."""
        listing = {citation.feed for citation in citations if not citation.entries}
        by_person: dict[object, FeedCitation] = {}
        for citation in sorted(citations, key=lambda citation: -citation.worth):
            latest = by_person.setdefault(blog_key(self._sites[citation.feed]) or citation.feed, citation)
            if latest is not citation:
                latest.entries.extend(citation.entries)
        each = max(1, ENTRIES_SHOWN // len(by_person))
        people = [
            (citation, self._recommender(citation, entries=each if rank < ENTRIES_SHOWN else 0))
            for rank, citation in enumerate(by_person.values())
        ]
        originals = {entry.url for _, by in people for entry in by.entries if is_under(entry.url, by.site)}
        people = [(citation, by) for citation, by in people if not _only_reposts(by, originals)]
        for citation, by in people:
            by.in_blogroll = citation.feed in listing
        return Recommendation(blog, worth_of([citation for citation, _ in people]), [by for _, by in people])

    def _recommender(self, citation: FeedCitation, entries: int) -> Recommender:
        shown = (entry_by_number(self._db, number) for number in citation.entries[:entries])
        headlines = list(dict.fromkeys(headline_of(kept.entry, kept.date) for kept in shown))
        return Recommender(
            self._feeds[citation.feed].title, self._sites[citation.feed], citation.target, headlines
        )


def _place(found: Recommendation) -> tuple[bool, float, int]:
    return found.blog.kind == "unknown", -found.score, -sum(len(by.entries) for by in found.people)


def _only_reposts(person: Recommender, originals: set[str]) -> bool:
    copied = [entry.url in originals and not is_under(entry.url, person.site) for entry in person.entries]
    return bool(copied) and all(copied)
